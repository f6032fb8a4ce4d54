"""The default engine: ranks moves through filters of growing depth, and judges the cube."""

import threading
from dataclasses import replace
from pathlib import Path

import numpy as np

from bgvision.engine import short_bearoff
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove
from bgvision.engine.boards import ROLLS, to_board
from bgvision.engine.cube import EQUITIES, cubeless_equity
from bgvision.engine.encoding import cumulative
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.search import Search
from bgvision.engine.stakes import PRESENT, doubled_state, stakes_of
from bgvision.game.moves import Move, legal_moves
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

MOVE_FILTERS = {1: (12, 0.2), 2: (6, 0.07), 3: (4, 0.04)}
"""At most so many moves, within this much of the best, go on to each depth. The best two always do."""
EQUITY = EQUITIES + PRESENT


def _probabilities(value: np.ndarray) -> Probabilities:
    return Probabilities(*cumulative(value[:EQUITIES]).clip(0, 1).tolist())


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
            # Chances break ties, such as among moves that all cash or all lose one point.
            kept.sort(key=lambda k: (-round(values[k][ply][EQUITY], 6), -cubeless_equity(stakes, 0, 0, values[k][ply])))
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
        return CubeAction(float(value[EQUITY]), float(double_take), 1.0, _probabilities(value), depth, exact)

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
