"""The default engine: ranks moves through filters of growing depth, and judges the cube."""

import threading
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from bgvision.engine.advice import CubeAction, Probabilities, RankedMove, Rollout
from bgvision.engine.boards import ROLL_CHANCES, ROLLS, to_board, turned_boards
from bgvision.engine.encoding import cumulative
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.search import short_bearoff
from bgvision.engine.search.every_play import every_play
from bgvision.engine.search.expectimax import Search, total
from bgvision.engine.search.filters import EQUITY, filtered, merit
from bgvision.engine.search.rollout import Progress, Settings, Start, could_be_nothing, mean, roll_out, standard_error
from bgvision.engine.worth.cube import EQUITIES
from bgvision.engine.worth.stakes import PRESENT, Stakes, after_take, doubled_state, stakes_of
from bgvision.game.moves import Move, legal_moves
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

ROLLOUT_FILTER = (5, 0.06)
"""At most so many moves, within this much of the best, are rolled out. The best two always are."""


def _probabilities(value: np.ndarray) -> Probabilities:
    return Probabilities(*cumulative(value[:EQUITIES]).clip(0, 1).tolist())


def _cube_action(
    state: GameState, stakes: Stakes, held: float, taken: float, outcomes: np.ndarray, depth: int
) -> CubeAction:
    taken = float(after_take(stakes, PRESENT, taken))
    # When any loss ends the match a double risks nothing, so only noise could put waiting ahead of a take.
    free = state.match_length and state.away(-state.turn) <= state.cube
    no_double = float(min(held, taken) if free else held)
    return CubeAction(no_double, taken, 1.0, _probabilities(outcomes), depth, beavers=stakes.beaver_levels > 0)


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

        boards = turned_boards([move.result for move in moves])

        def judge(chosen: list[int], ply: int) -> Sequence[np.ndarray]:
            if exact:
                return [_solved(state, cubeless).after_move(moves[k].result) for k in chosen]
            return list(self.search.after_move(boards[chosen], ply, stakes))

        made = next((k for k, move in enumerate(moves) if played and move.result == played.result), None)
        rows = filtered(judge, stakes, len(moves), [depth] if exact else range(depth + 1), made)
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
            value = self.search.before_roll(to_board(state.position)[None], depth, stakes)[0]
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
        rivals: Collection[tuple[int, ...]] = (),
    ) -> list[RankedMove]:
        """`ranked` again, with the best few and `played` rolled out and ahead of the others.

        `rivals` names plays to take the place of the best few, by the counts of their results.
        """
        most, margin = ROLLOUT_FILTER
        few = [move for rank, move in enumerate(ranked[:most]) if rank < 2 or (move.loss or 0) < margin]
        wanted = {*(rivals or (move.move.result.counts for move in few)), played and played.result.counts}
        chosen = [move for move in ranked if move.move.result.counts in wanted]
        others = [move for move in ranked if move not in chosen]
        rollout = Rollout(games, 0.0, seed=seed, horizon=horizon)
        if not ranked or ranked[0].exact:
            return [replace(move, rollout=rollout) if move in chosen else move for move in ranked]
        stakes = stakes_of(state, cubeless)
        starts = [Start(board, 1, [PRESENT]) for board in turned_boards([move.move.result for move in chosen])]
        found = roll_out(lambda: self.search, stakes, starts, Settings(games, seed, horizon, progress, cores))
        rollout = replace(rollout, games=found.equities.shape[1], interrupted=found.interrupted)
        means = [mean(games) for games in found.equities]
        order = sorted(range(len(chosen)), key=lambda k: merit(stakes, means[k], found.outcomes[k]), reverse=True)
        best, rolled = order[0], []
        for k in order:
            too_close = k != best and could_be_nothing(found.equities[k] - found.equities[best])
            trust = replace(rollout, standard_error=standard_error(found.equities[k]), too_close=too_close)
            loss, chances = max(0.0, means[best] - means[k]), _probabilities(found.outcomes[k])
            rolled.append(replace(chosen[k], equity=means[k], loss=loss, probabilities=chances, rollout=trust))
        # The others stay as far behind the first of those as they were.
        for move in others:
            equity = means[0] - max(0.0, (move.loss or 0) - (chosen[0].loss or 0))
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
        rolled = _cube_action(state, stakes, mean(held), mean(taken), found.outcomes[0], action.depth)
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
        usual = mean((ours - by_roll(1))[unequal]) / 2 if opening else total(ours * ROLL_CHANCES)
        return float(ours[ROLLS.tolist().index(sorted(state.dice or (), reverse=True))] - usual)

    def every_play(self, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For rows of 26 counts and each of `ROLLS`: how many results there are, the results, and rough equities.

        Results and their cubeless money equities are the mover's. A roll that cannot be played gives the position.
        """
        return every_play(self.evaluator, self.search.work, positions)
