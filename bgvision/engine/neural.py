"""The default engine: ranks moves through filters of growing depth, and judges the cube."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bgvision.engine import short_bearoff
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove, Rollout
from bgvision.engine.boards import ROLLS, to_board
from bgvision.engine.cube import EQUITIES, cubeless_equity
from bgvision.engine.encoding import cumulative
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.rollout import Progress, Start, could_be_nothing, roll_out, standard_error
from bgvision.engine.search import Search
from bgvision.engine.stakes import PRESENT, Stakes, doubled_state, stakes_of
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


def _merit(stakes: Stakes, equity: float, outcomes: np.ndarray) -> tuple[float, float]:
    """Chances break ties, such as among moves that all cash or all lose one point."""
    return round(equity, 6), cubeless_equity(stakes, 0, 0, outcomes)


def _no_double(state: GameState, found: float, double_take: float) -> float:
    """When any loss ends the match a double risks nothing, so only noise could put waiting ahead of a take."""
    free = state.match_length and state.away(-state.turn) <= state.cube
    return float(min(found, double_take) if free else found)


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
        """Every legal move, best first. A move that a filter dropped never outranks one that was searched deeper.

        No filter drops `played`.
        """
        stakes, exact = stakes_of(state, cubeless), _is_exact(state, depth)
        moves = legal_moves(state.position, state.dice) if state.dice else []
        values: list[dict[int, np.ndarray]] = [{} for _ in moves]
        order = list(range(len(moves)))
        kept = order[:]
        for ply in [depth] if exact else range(depth + 1):
            if ply and not exact and moves:
                most, margin = MOVE_FILTERS[ply]
                floor = values[kept[0]][ply - 1][EQUITY] - margin
                kept = kept[:2] + [k for k in kept[2:most] if values[k][ply - 1][EQUITY] > floor]
                kept += [k for k in order if played and moves[k].result == played.result and k not in kept]
            for k in kept:
                if exact:
                    values[k][ply] = _solved(state, cubeless).after_move(moves[k].result)
                else:
                    values[k][ply] = self.search.after_move(to_board(moves[k].result.flipped()), ply, stakes)
            kept.sort(key=lambda k: _merit(stakes, values[k][ply][EQUITY], values[k][ply]), reverse=True)
            order = kept + [k for k in order if k not in kept]
        ranked = []
        for k in order:
            ply, value = max(values[k].items())
            equity, best = float(value[EQUITY]), float(values[order[0]][ply][EQUITY])
            xgid, loss = to_xgid(state.after(moves[k])), max(0.0, best - equity)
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
        double_take = value[EQUITIES + doubled_state(stakes, 0, PRESENT)]
        no_double = _no_double(state, value[EQUITY], double_take)
        return CubeAction(no_double, float(double_take), 1.0, _probabilities(value), depth, exact)

    def roll_out_moves(
        self,
        state: GameState,
        ranked: Sequence[RankedMove],
        games: int,
        cubeless: bool = False,
        played: Move | None = None,
        seed: int = 0,
        progress: Progress | None = None,
    ) -> list[RankedMove]:
        """`ranked` again, with the best few and `played` rolled out and ahead of the others."""
        most, margin = ROLLOUT_FILTER
        chosen = [
            move
            for rank, move in enumerate(ranked)
            if rank < 2 or (rank < most and (move.loss or 0) < margin) or (played and move.move.result == played.result)
        ]
        others = [move for move in ranked if move not in chosen]
        if not ranked or ranked[0].exact:
            return [replace(move, rollout=Rollout(games, 0.0)) for move in chosen] + others
        stakes = stakes_of(state, cubeless)
        starts = [Start(to_board(move.move.result.flipped()), 1, [PRESENT]) for move in chosen]
        found = roll_out(self.evaluator, stakes, starts, games, seed, progress)
        means = found.equities.mean(1).tolist()
        order = sorted(range(len(chosen)), key=lambda k: _merit(stakes, means[k], found.outcomes[k]), reverse=True)
        best, rolled = order[0], []
        for k in order:
            equities = found.equities[k]
            too_close = k != best and could_be_nothing(equities - found.equities[best])
            rollout = Rollout(len(equities), standard_error(equities), too_close, interrupted=found.interrupted)
            loss, chances = max(0.0, means[best] - means[k]), _probabilities(found.outcomes[k])
            rolled.append(replace(chosen[k], equity=means[k], loss=loss, probabilities=chances, rollout=rollout))
        # The others were measured against the search's best move, which the rollout may have put behind.
        behind = max(0.0, means[best] - means[0])
        return rolled + [replace(move, loss=(move.loss or 0) + behind) for move in others]

    def roll_out_cube(
        self, state: GameState, action: CubeAction, games: int, seed: int = 0, progress: Progress | None = None
    ) -> CubeAction:
        if action.exact:
            return replace(action, rollout=Rollout(games, 0.0, take_standard_error=0.0))
        stakes = stakes_of(state)
        start = Start(to_board(state.position), 0, [PRESENT, doubled_state(stakes, 0, PRESENT)])
        found = roll_out(self.evaluator, stakes, [start], games, seed, progress)
        held, taken = found.equities
        doubled = taken if taken.mean() < action.double_pass else action.double_pass
        too_close = could_be_nothing(held - doubled) or could_be_nothing(taken - action.double_pass)
        return replace(
            action,
            no_double=_no_double(state, held.mean(), taken.mean()),
            double_take=float(taken.mean()),
            probabilities=_probabilities(found.outcomes[0]),
            rollout=Rollout(len(held), standard_error(held), too_close, standard_error(taken), found.interrupted),
        )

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
