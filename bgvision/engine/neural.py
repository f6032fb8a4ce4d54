"""The default engine: ranks moves through filters of growing depth, and judges the cube."""

from pathlib import Path

import numpy as np

from bgvision.engine.advice import CubeAction, Probabilities, RankedMove
from bgvision.engine.boards import ROLL_CHANCES, ROLLS, to_board
from bgvision.engine.encoding import OUTCOME_POINTS, cumulative
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.search import Search
from bgvision.engine.stakes import UNAVAILABLE, stakes_of
from bgvision.game.moves import Move, legal_moves
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

MOVE_FILTERS = {1: (12, 0.2), 2: (6, 0.07), 3: (4, 0.04)}
"""At most so many moves, within this much of the best, go on to each depth. The best two always do."""


def _probabilities(outcomes: np.ndarray) -> Probabilities:
    return Probabilities(*cumulative(outcomes).clip(0, 1).tolist())


class NeuralEngine:
    def __init__(self, models: Path | None = None) -> None:
        self.evaluator = load_evaluator(models)
        self.search = Search(self.evaluator)

    def rank_moves(
        self, state: GameState, depth: int, cubeless: bool = False, played: Move | None = None
    ) -> list[RankedMove]:
        """Every legal move, best first. A move that a filter dropped never outranks one that was searched deeper.

        No filter drops `played`.
        """
        stakes = stakes_of(state, cubeless)
        moves = legal_moves(state.position, state.dice) if state.dice else []
        boards = [to_board(move.result.flipped()) for move in moves]
        equities: list[list[float]] = [[] for _ in moves]
        outcomes = {}
        order = list(range(len(moves)))
        kept = order[:]
        for ply in range(depth + 1):
            if ply:
                most, margin = MOVE_FILTERS[ply]
                kept = kept[:2] + [k for k in kept[2:most] if equities[k][-1] > equities[kept[0]][-1] - margin]
                kept += [k for k in order if played and moves[k].result == played.result and k not in kept]
            for k in kept:
                outcomes[k], by_cube = self.search.after_move(boards[k], ply, stakes)
                equities[k].append(float(by_cube[0, stakes.owner]))
            # Chances break ties, such as among moves that all cash or all lose one point.
            kept.sort(key=lambda k: (-round(equities[k][-1], 6), -float(outcomes[k] @ OUTCOME_POINTS)))
            order = kept + [k for k in order if k not in kept]
        ranked = []
        for k in order:
            ply = len(equities[k]) - 1
            loss = max(0.0, equities[order[0]][ply] - equities[k][ply])
            ranked.append(
                RankedMove(
                    moves[k], to_xgid(state.after(moves[k])), ply, equities[k][ply], loss, _probabilities(outcomes[k])
                )
            )
        return ranked

    def cube_action(self, state: GameState, depth: int) -> CubeAction | None:
        if state.why_no_double():
            return None
        stakes = stakes_of(state)
        outcomes, equities = self.search.before_roll(to_board(state.position), depth, stakes)
        return CubeAction(
            float(equities[0, stakes.owner]), float(equities[1, UNAVAILABLE]), 1.0, _probabilities(outcomes), depth
        )

    def luck(self, state: GameState, opening: bool = False) -> float:
        """What the state's roll gains over the mean roll, in normalised equity for the roller, by the raw net."""

        def after(dice: tuple[int, ...]) -> float:
            results = [move.result for move in legal_moves(state.position, (dice[0], dice[1]))] or [state.position]
            values = (self.search.after_move(to_board(result.flipped()), 0, stakes) for result in results)
            return max(float(value.equities[0, stakes.owner]) for value in values)

        stakes = stakes_of(state)
        return after(state.dice or ()) - float(ROLL_CHANCES @ [after(roll) for roll in ROLLS.tolist()])
