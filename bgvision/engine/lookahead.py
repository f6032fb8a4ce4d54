"""One ply: the best play of each roll, for the cubeless game and for each cube state, as the raw net sees it."""

from typing import NamedTuple

import numpy as np

from bgvision.engine.boards import MAX_BOARDS, ROLL_CHANCES, ROLLS, WIDTH, copy_board, new_move_buffer, replies
from bgvision.engine.cube import EQUITIES, cube_efficiency, cubeless_equity, decide_and_turn, new_values, static_value
from bgvision.engine.evaluator import Evaluator, evaluate, new_cache
from bgvision.engine.intrinsics import stack_array
from bgvision.engine.jit import lean_kernel
from bgvision.engine.stakes import Stakes

PRUNED_WIDTH, PRUNED_MARGIN = 5, 0.07
"""The main net sees at most so many plays of a roll: those that the small net puts this near its best."""
TIE = 1e-6
"""A cube state follows the cubeless best play unless another is better by more than this."""


class Workspace(NamedTuple):
    """One thread's scratch space."""

    cache: np.ndarray
    boards: np.ndarray
    outcomes: np.ndarray
    shortfalls: np.ndarray


class Choices(NamedTuple):
    """The candidate plays of each roll."""

    boards: np.ndarray
    """roll × candidate: the board after it, with the opponent on roll."""
    values: np.ndarray
    """roll × candidate: its value for the mover."""
    best: np.ndarray
    """roll × column of a value: the candidate that is best for that column."""
    mean: np.ndarray
    """The mover's value before the roll."""


def new_workspace() -> Workspace:
    return Workspace(new_cache(), new_move_buffer(), np.zeros((MAX_BOARDS, 6), np.float32), np.zeros(MAX_BOARDS))


def new_choices(stakes: Stakes) -> Choices:
    values = new_values(stakes, len(ROLLS), PRUNED_WIDTH)
    boards = np.zeros((len(ROLLS), PRUNED_WIDTH, WIDTH), np.int8)
    return Choices(boards, values, np.zeros(values[:, 0].shape, np.int64), new_values(stakes))


@lean_kernel
def evaluate_value(
    evaluator: Evaluator, cache: np.ndarray, stakes: Stakes, player: int, board: np.ndarray, value: np.ndarray
) -> None:
    """The value for `player`, who is on roll and does not double now, with no look-ahead."""
    outcomes = stack_array(6, np.float32)
    evaluate(evaluator, cache, board, outcomes, np.bool_(False))
    static_value(outcomes, cube_efficiency(board), stakes, player, value)


@lean_kernel
def _shortlist(
    evaluator: Evaluator, work: Workspace, stakes: Stakes, player: int, start: int, stop: int, kept: np.ndarray
) -> int:
    """Copy the small net's favourites among the workspace's boards `start` to `stop` into `kept`, and count them.

    In a match the price of a gammon changes with the cube, so a play need only be near the best at one level.
    """
    cache, boards, outcomes, shortfalls = work
    if stop - start == 1:
        copy_board(boards[start], kept[0])
        return 1
    for row in range(start, stop):
        evaluate(evaluator, cache, boards[row], outcomes[row], np.bool_(True))
        shortfalls[row] = 1e9
    for level in range(stakes.aims.shape[1]):
        lowest = 1e9
        for row in range(start, stop):
            lowest = min(lowest, cubeless_equity(stakes, 1 - player, level, outcomes[row]))
        for row in range(start, stop):
            shortfall = cubeless_equity(stakes, 1 - player, level, outcomes[row]) - lowest
            shortfalls[row] = min(shortfalls[row], shortfall + level * TIE)
    for count in range(len(kept)):
        best = start
        for row in range(start, stop):
            best = row if shortfalls[row] < shortfalls[best] else best
        if shortfalls[best] > PRUNED_MARGIN:
            return count
        copy_board(boards[best], kept[count])
        shortfalls[best] = 1e9
    return len(kept)


@lean_kernel
def choose(
    evaluator: Evaluator,
    work: Workspace,
    stakes: Stakes,
    player: int,
    board: np.ndarray,
    roll: int,
    width: int,
    choices: Choices,
) -> None:
    """Fill one roll's part of `choices`, from at most `width` candidates."""
    boards, values, best = choices.boards[roll], choices.values[roll], choices.best[roll]
    start, stop = replies(board, ROLLS[roll, 0], ROLLS[roll, 1], work.boards)
    count = _shortlist(evaluator, work, stakes, player, start, stop, boards[:width])
    cubeless_best, highest = 0, -1e9
    for candidate in range(count):
        evaluate_value(evaluator, work.cache, stakes, 1 - player, boards[candidate], values[candidate])
        decide_and_turn(stakes, 1 - player, values[candidate])
        equity = cubeless_equity(stakes, player, 0, values[candidate])
        if equity > highest:
            cubeless_best, highest = candidate, equity
    for column in range(len(best)):
        best[column] = cubeless_best
        for candidate in range(count if column >= EQUITIES else 0):
            if values[candidate, column] > values[best[column], column] + TIE:
                best[column] = candidate


@lean_kernel
def look_ahead(
    evaluator: Evaluator, work: Workspace, stakes: Stakes, player: int, board: np.ndarray, width: int, choices: Choices
) -> None:
    """Fill `choices` for `player`, who is on roll and does not double now."""
    for column in range(len(choices.mean)):
        choices.mean[column] = 0.0
    for roll in range(len(ROLLS)):
        choose(evaluator, work, stakes, player, board, roll, width, choices)
        for column in range(len(choices.mean)):
            choices.mean[column] += ROLL_CHANCES[roll] * choices.values[roll, choices.best[roll, column], column]
