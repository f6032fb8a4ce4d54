"""Expectimax over the 21 rolls. Inside the tree each cube state plays each roll as the raw net would play it."""

import numpy as np

from bgvision.engine.boards import ROLL_CHANCES, rearmost_points
from bgvision.engine.cube import EQUITIES, decide_and_turn, new_values
from bgvision.engine.evaluator import Evaluator
from bgvision.engine.lookahead import PRUNED_WIDTH, Choices, evaluate_value, look_ahead, new_choices, new_workspace
from bgvision.engine.stakes import NO_DOUBLE, PRESENT, Stakes, doubled_state

ROOT_COLUMNS = frozenset([*range(EQUITIES), EQUITIES + PRESENT])
"""The outcomes, and the equity with the cube as it stands."""


class Search:
    """For one thread at a time. Only the `columns` of a value that were asked for are meaningful."""

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator = evaluator
        self.work = new_workspace()

    def choices(self, board: np.ndarray, stakes: Stakes, player: int = 0) -> Choices:
        choices = new_choices(stakes)
        look_ahead(self.evaluator, self.work, stakes, player, board, PRUNED_WIDTH, choices)
        return choices

    def before_roll(
        self, board: np.ndarray, depth: int, stakes: Stakes, player: int = 0, columns: frozenset[int] = ROOT_COLUMNS
    ) -> np.ndarray:
        """The value for `player`, who is on roll and does not double now; also with the states after a double."""
        value = new_values(stakes)
        if depth == 0 or rearmost_points(board)[1] == 0:
            evaluate_value(self.evaluator, self.work.cache, stakes, player, board, value)
            return value
        choices = self.choices(board, stakes, player)
        if depth == 1:
            return choices.mean
        doubles = [doubled_state(stakes, player, column - EQUITIES) for column in columns if column >= EQUITIES]
        columns |= {EQUITIES + cube for cube in doubles if cube != NO_DOUBLE}
        for boards, best, chance in zip(choices.boards, choices.best.tolist(), ROLL_CHANCES, strict=True):
            for candidate in {best[column] for column in columns}:
                served = [column for column in columns if best[column] == candidate]
                reply = self.after_move(boards[candidate], depth - 1, stakes, player, frozenset(served))
                value[served] += chance * reply[served]
        return value

    def after_move(
        self, board: np.ndarray, depth: int, stakes: Stakes, player: int = 0, columns: frozenset[int] = ROOT_COLUMNS
    ) -> np.ndarray:
        """The value for `player` of a board on which the opponent is now on roll, and may double."""
        value = self.before_roll(board, depth, stakes, 1 - player, columns)
        decide_and_turn(stakes, 1 - player, value)
        return value
