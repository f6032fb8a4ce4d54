"""The default engine: ranks moves through filters of growing depth, and judges the cube."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from bgvision.engine import short_bearoff
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove, Rollout
from bgvision.engine.boards import ROLLS, to_board
from bgvision.engine.cube import EQUITIES, cubeless_equity
from bgvision.engine.encoding import cumulative
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.rollout import Progress, Settings, Start, could_be_nothing, roll_out, standard_error
from bgvision.engine.search import Search
from bgvision.engine.stakes import PRESENT, Stakes, after_take, doubled_state, stakes_of
from bgvision.game.moves import Move, legal_moves
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

MOVE_FILTERS = {1: (12, 0.2), 2: (6, 0.07), 3: (4, 0.04)}
"""At most so many moves, within this much of the best, go on to each depth. The best two always do."""
ROLLOUT_FILTER = (5, 0.06)
"""The same, for the moves that are rolled out."""
EQUITY = EQUITIES + PRESENT


def _probabilities(value: np.ndarray) -> Probabilities:
    return Probabilities(*cumulative(value[:EQUITIES]).clip(0, 1).tolist())


def _steps(equity: float) -> int:
    """Equities that differ only by rounding are equal."""
    return math.floor(equity * 1e6 + 0.5)


def _merit(stakes: Stakes, equity: float, outcomes: np.ndarray) -> tuple[float, float]:
    """Chances break ties, such as among moves that all cash or all lose one point."""
    return _steps(equity), cubeless_equity(stakes, 0, 0, outcomes)


def _cube_action(
    state: GameState, stakes: Stakes, held: float, taken: float, outcomes: np.ndarray, depth: int
) -> CubeAction:
    taken = float(after_take(stakes, PRESENT, taken))
    # When any loss ends the match a double risks nothing, so only noise could put waiting ahead of a take.
    free = state.match_length and state.away(-state.turn) <= state.cube
    no_double = float(min(held, taken) if free else held)
    return CubeAction(no_double, taken, 1.0, _probabilities(outcomes), depth, beavers=stakes.beaver_levels > 0)


def _filtered(
    judge: Callable[[int, int], np.ndarray], stakes: Stakes, count: int, plies: Sequence[int], played: int | None
) -> list[tuple[int, float, int, np.ndarray]]:
    """Each move's number, equity, depth and value, best first. `judge` values a move's number at a depth.

    Values at different depths don't compare, so a dropped move is put as far behind the best as it was when dropped.
    """
    values: list[dict[int, np.ndarray]] = [{} for _ in range(count)]

    def merit(k: int, ply: int) -> tuple[float, float]:
        if ply not in values[k]:
            values[k][ply] = judge(k, ply)
        return _merit(stakes, values[k][ply][EQUITY], values[k][ply])

    kept = sorted(range(count), key=partial(merit, ply=plies[0]), reverse=True)
    for before, ply in pairwise(plies):
        most, margin = MOVE_FILTERS[ply]
        floor = values[kept[0]][before][EQUITY] - margin
        kept = kept[:2] + [k for k in kept[2:most] if values[k][before][EQUITY] > floor]
        kept += [played] if played is not None and played not in kept else []
        kept.sort(key=partial(merit, ply=ply), reverse=True)
    while True:
        best, rows = values[max(kept, key=partial(merit, ply=plies[-1]))], []
        for k, by_ply in enumerate(values):
            ply, value = max(by_ply.items())
            behind = max(0.0, best[ply][EQUITY] - value[EQUITY])
            rows.append((k, float(value[EQUITY] if k in kept else best[plies[-1]][EQUITY] - behind), ply, value))
        rows.sort(key=lambda row: (_steps(row[1]), row[2], merit(row[0], row[2])), reverse=True)
        if count == 1 or (second := rows[1][0]) in kept:
            return rows
        kept.append(second)
        for ply in plies:
            merit(second, ply)


def _is_exact(state: GameState, depth: int) -> bool:
    return depth > 0 and short_bearoff.is_short(state.position)


def _solved(state: GameState, cubeless: bool = False) -> short_bearoff.Solution:
    """Without the dice, so that a turn's cube action and its play share one solution."""
    return short_bearoff.solve(replace(state, dice=None), cubeless)


class NeuralEngine:
    """Threads may share one."""

    def __init__(self, models: Path | None = None) -> None:
        self.evaluator = load_evaluator(models)
        self._per_thread = threading.local()

    @property
    def search(self) -> Search:
        if not hasattr(self._per_thread, "search"):
            self._per_thread.search = Search(self.evaluator)
        return self._per_thread.search

    def rank_moves(
        self, state: GameState, depth: int, cubeless: bool = False, played: Move | None = None
    ) -> list[RankedMove]:
        """Every legal move, best first. The best two and `played` are searched to the full depth."""
        stakes, exact = stakes_of(state, cubeless), _is_exact(state, depth)
        moves = legal_moves(state.position, state.dice) if state.dice else []
        if not moves:
            return []

        def judge(k: int, ply: int) -> np.ndarray:
            if exact:
                return _solved(state, cubeless).after_move(moves[k].result)
            return self.search.after_move(to_board(moves[k].result.flipped()), ply, stakes)

        made = next((k for k, move in enumerate(moves) if played and move.result == played.result), None)
        rows = _filtered(judge, stakes, len(moves), [depth] if exact else range(depth + 1), made)
        ranked = []
        for k, equity, ply, value in rows:
            xgid, loss = to_xgid(state.after(moves[k])), max(0.0, rows[0][1] - equity)
            ranked.append(RankedMove(moves[k], xgid, ply, equity, loss, _probabilities(value), exact=exact))
        return ranked

    def cube_action(self, state: GameState, depth: int) -> CubeAction | None:
        if state.why_no_double():
            return None
        stakes, exact = stakes_of(state), _is_exact(state, depth)
        if exact:
            value = _solved(state).before_roll
        else:
            value = self.search.before_roll(to_board(state.position), depth, stakes)
        taken = value[EQUITIES + doubled_state(stakes, 0, PRESENT)]
        return replace(_cube_action(state, stakes, value[EQUITY], taken, value, depth), exact=exact)

    def roll_out_moves(
        self,
        state: GameState,
        ranked: Sequence[RankedMove],
        games: int,
        cubeless: bool = False,
        played: Move | None = None,
        seed: int = 0,
        progress: Progress | None = None,
        horizon: int | None = None,
        cores: int | None = None,
    ) -> list[RankedMove]:
        """`ranked` again, with the best few and `played` rolled out and ahead of the others."""
        most, margin = ROLLOUT_FILTER
        chosen = [
            move
            for rank, move in enumerate(ranked)
            if rank < 2 or (rank < most and (move.loss or 0) < margin) or (played and move.move.result == played.result)
        ]
        others = [move for move in ranked if move not in chosen]
        rollout = Rollout(games, 0.0, seed=seed, horizon=horizon)
        if not ranked or ranked[0].exact:
            return [replace(move, rollout=rollout) if move in chosen else move for move in ranked]
        stakes = stakes_of(state, cubeless)
        starts = [Start(to_board(move.move.result.flipped()), 1, [PRESENT]) for move in chosen]
        found = roll_out(lambda: self.search, stakes, starts, Settings(games, seed, horizon, progress, cores))
        rollout = replace(rollout, games=found.equities.shape[1], interrupted=found.interrupted)
        means = found.equities.mean(1).tolist()
        order = sorted(range(len(chosen)), key=lambda k: _merit(stakes, means[k], found.outcomes[k]), reverse=True)
        best, rolled = order[0], []
        for k in order:
            too_close = k != best and could_be_nothing(found.equities[k] - found.equities[best])
            trust = replace(rollout, standard_error=standard_error(found.equities[k]), too_close=too_close)
            loss, chances = max(0.0, means[best] - means[k]), _probabilities(found.outcomes[k])
            rolled.append(replace(chosen[k], equity=means[k], loss=loss, probabilities=chances, rollout=trust))
        # The others stay as far behind the search's best move as they were.
        for move in others:
            equity = means[0] - (move.loss or 0)
            rolled.append(replace(move, equity=equity, loss=max(0.0, means[best] - equity)))
        return rolled

    def roll_out_cube(
        self,
        state: GameState,
        action: CubeAction,
        games: int,
        seed: int = 0,
        progress: Progress | None = None,
        horizon: int | None = None,
        cores: int | None = None,
    ) -> CubeAction:
        if action.exact:
            return replace(action, rollout=Rollout(games, 0.0, False, 0.0, False, seed, horizon))
        stakes = stakes_of(state)
        start = Start(to_board(state.position), 0, [PRESENT, doubled_state(stakes, 0, PRESENT)])
        found = roll_out(lambda: self.search, stakes, [start], Settings(games, seed, horizon, progress, cores))
        held, taken = found.equities
        rolled = _cube_action(state, stakes, held.mean(), taken.mean(), found.outcomes[0], action.depth)
        taken = 2 * taken if rolled.beaver else taken
        doubled = taken if rolled.take else rolled.double_pass
        beaver_open = rolled.beavers and could_be_nothing(taken)
        close = could_be_nothing(held - doubled), could_be_nothing(taken - rolled.double_pass) or beaver_open
        errors = standard_error(held), standard_error(taken)
        rollout = Rollout(len(held), errors[0], any(close), errors[1], found.interrupted, seed, horizon, *close)
        return replace(rolled, rollout=rollout)

    def luck(self, state: GameState, opening: bool = False) -> float:
        """What the state's roll gains over the mean roll, in normalised equity for the roller, by the raw net."""
        stakes, rolls = stakes_of(state), np.arange(len(ROLLS))

        def by_roll(player: int) -> np.ndarray:
            board = to_board(state.position.flipped() if player else state.position)
            choices = self.search.choices(board, stakes, player)
            return choices.values[rolls, choices.best[:, EQUITY], EQUITY]

        ours, unequal = by_roll(0), ROLLS[:, 0] != ROLLS[:, 1]
        # An opening roll is never a double, and might as well have been the opponent's.
        mean = np.mean((ours - by_roll(1))[unequal]) / 2 if opening else np.average(ours, weights=1 + unequal)
        return float(ours[ROLLS.tolist().index(sorted(state.dice or (), reverse=True))] - mean)
