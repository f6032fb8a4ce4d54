"""Expectimax over the 21 rolls. Inside the tree each cube state plays each roll as the raw net would play it."""

import numpy as np

from bgvision.engine.boards import ROLL_CHANCES, ROLLS, WIDTH, rearmost_points
from bgvision.engine.evaluator import Evaluator
from bgvision.engine.jit import exact_kernel
from bgvision.engine.search.lookahead import (
    PRUNED_WIDTH,
    Choices,
    Workspace,
    evaluate_value,
    look_ahead,
    new_choices,
    new_workspace,
)
from bgvision.engine.worth.cube import EQUITIES, decide_and_turn, new_values
from bgvision.engine.worth.stakes import NO_DOUBLE, PRESENT, Stakes, doubled_state

ROOT_COLUMNS = frozenset([*range(EQUITIES), EQUITIES + PRESENT])
"""The outcomes, and the equity with the cube as it stands."""
FIRST_CANDIDATES = PRUNED_WIDTH * np.arange(len(ROLLS))[:, None]


@exact_kernel
def _shallow(
    evaluator: Evaluator,
    work: Workspace,
    stakes: Stakes,
    player: int,
    boards: np.ndarray,
    depth: int,
    choices: Choices,
    values: np.ndarray,
) -> None:
    """Each board's value at a depth of 0 or 1."""
    for row in range(len(boards)):
        if depth == 0 or rearmost_points(boards[row])[1] == 0:
            evaluate_value(evaluator, work.cache, stakes, player, boards[row], values[row])
        else:
            look_ahead(evaluator, work, stakes, player, boards[row], np.int64(PRUNED_WIDTH), choices)
            for column in range(len(choices.mean)):
                values[row, column] = choices.mean[column]


@exact_kernel
def _turn_all(stakes: Stakes, player: int, values: np.ndarray) -> None:
    for row in range(len(values)):
        decide_and_turn(stakes, player, values[row])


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
        self, boards: np.ndarray, depth: int, stakes: Stakes, player: int = 0, columns: frozenset[int] = ROOT_COLUMNS
    ) -> np.ndarray:
        """Each board's value for `player`, who is on roll and does not double now, and its states after a double."""
        values = new_values(stakes, len(boards))
        _shallow(self.evaluator, self.work, stakes, player, boards, int(depth == 1), new_choices(stakes), values)
        if depth < 2:
            return values
        doubles = [doubled_state(stakes, player, column - EQUITIES) for column in columns if column >= EQUITIES]
        columns |= {EQUITIES + cube for cube in doubles if cube != NO_DOUBLE}
        wanted = list(columns)
        for board, value in zip(boards, values, strict=True):
            if rearmost_points(board)[1]:
                choices = self.choices(board, stakes, player)
                plays, served = np.unique(FIRST_CANDIDATES + choices.best[:, wanted], return_inverse=True)
                replies = self.after_move(choices.boards.reshape(-1, WIDTH)[plays], depth - 1, stakes, player, columns)
                value[wanted] = total(ROLL_CHANCES[:, None] * replies[served.reshape(len(ROLLS), -1), wanted])
        return values

    def after_move(
        self, boards: np.ndarray, depth: int, stakes: Stakes, player: int = 0, columns: frozenset[int] = ROOT_COLUMNS
    ) -> np.ndarray:
        """The value for `player` of each board on which the opponent is now on roll, and may double."""
        values = self.before_roll(boards, depth, stakes, 1 - player, columns)
        _turn_all(stakes, 1 - player, values)
        return values


def total(terms: np.ndarray) -> np.ndarray:
    """Along the first axis, and strictly in order: numpy's own sum groups its terms, which changes the last bits."""
    return terms.cumsum(0)[-1]
