"""One ply: the best play of each roll, for the cubeless game and for each cube state, as the raw net sees it."""

from typing import Any, NamedTuple

import numpy as np

from bgvision.engine.boards import (
    MAX_BOARDS,
    ROLL_CHANCES,
    ROLLS,
    WIDTH,
    board_key,
    copy_board,
    new_move_buffer,
    replies,
)
from bgvision.engine.compiling.intrinsics import stack_array
from bgvision.engine.evaluator import Cache, Evaluator, evaluate, new_cache
from bgvision.engine.jit import exact_kernel, inlined_kernel
from bgvision.engine.worth.cube import EQUITIES, cube_efficiency, decide_and_turn, new_values, static_value, weighed
from bgvision.engine.worth.stakes import Stakes

PRUNED_WIDTH, PRUNED_MARGIN = 5, 0.07
"""The main net sees at most so many plays of a roll: those that the small net puts this near its best."""
TIE = 1e-6
"""A cube state follows the cubeless best play unless another is better by more than this."""
SHORTLISTS, ROW_BITS = 2**16, 12


class Workspace(NamedTuple):
    """One thread's scratch space."""

    cache: Cache
    shortlists: np.ndarray
    """The small net's favourites of rolls that were met before: a key, and what `_shortlist` said."""
    boards: np.ndarray
    outcomes: np.ndarray
    equities: np.ndarray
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
    shortlists, outcomes = np.zeros((SHORTLISTS, 2), np.int64), np.zeros((MAX_BOARDS, 6), np.float32)
    return Workspace(new_cache(), shortlists, new_move_buffer(), outcomes, np.zeros(MAX_BOARDS), np.zeros(MAX_BOARDS))


def new_choices(stakes: Stakes) -> Choices:
    values = new_values(stakes, len(ROLLS), PRUNED_WIDTH)
    boards = np.zeros((len(ROLLS), PRUNED_WIDTH, WIDTH), np.int8)
    return Choices(boards, values, np.zeros(values[:, 0].shape, np.int64), new_values(stakes))


@exact_kernel
def evaluate_value(
    evaluator: Evaluator, cache: Cache, stakes: Stakes, player: int, board: np.ndarray, value: np.ndarray
) -> None:
    """The value for `player`, who is on roll and does not double now, with no look-ahead."""
    outcomes = stack_array(6, np.float32)
    evaluate(evaluator, cache, board, outcomes, np.bool_(False))
    static_value(outcomes, cube_efficiency(board), stakes, player, value)


@inlined_kernel
def _shortlist(evaluator: Evaluator, work: Workspace, aims: np.ndarray, start: int, stop: int) -> int:
    """The small net's favourites among the boards `start` to `stop`: their rows in ROW_BITS each, the best lowest.

    In a match the price of a gammon changes with the cube, so a play need only be near the best at one level.
    """
    cache, _, boards, outcomes, equities, shortfalls = work
    rows: Any = range(np.uint64(start), np.uint64(stop))  # Unsigned indices spare numba the check for negative ones.
    for row in rows:
        evaluate(evaluator, cache, boards[row], outcomes[row], np.bool_(True))
        shortfalls[row] = 1e9
    for level in range(len(aims)):
        lowest = 1e9
        for row in rows:
            equities[row] = weighed(outcomes[row], aims[level])
            lowest = min(lowest, equities[row])
        for row in rows:
            shortfalls[row] = min(shortfalls[row], equities[row] - lowest + level * TIE)
    listed: Any = 0
    for rank in range(PRUNED_WIDTH):
        best, least = np.uint64(0), PRUNED_MARGIN
        for row in rows:
            if shortfalls[row] < least:
                best, least = row, shortfalls[row]
        if not best:
            break
        listed |= np.int64(best) << ROW_BITS * rank
        shortfalls[best] = 1e9
    return listed


@exact_kernel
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
    listed = start
    if stop - start > 1:
        key = np.int64(board_key(board)) + stakes.keys[player] + roll
        entry = work.shortlists[np.uint64(key & SHORTLISTS - 1)]
        if entry[0] != key:
            entry[0], entry[1] = key, _shortlist(evaluator, work, stakes.aims[1 - player], start, stop)
        listed = entry[1]
    count, cubeless_best, highest = 0, 0, -1e9
    for candidate in range(width):
        if candidate and not listed:
            break
        copy_board(work.boards[listed & MAX_BOARDS - 1], boards[candidate])
        count, listed = count + 1, listed >> ROW_BITS
        evaluate_value(evaluator, work.cache, stakes, 1 - player, boards[candidate], values[candidate])
        decide_and_turn(stakes, 1 - player, values[candidate])
        equity = weighed(values[candidate], stakes.aims[player, 0])
        if equity > highest:
            cubeless_best, highest = candidate, equity
    for column in range(len(best)):
        best[column] = cubeless_best
        for candidate in range(count if column >= EQUITIES else 0):
            if values[candidate, column] > values[best[column], column] + TIE:
                best[column] = candidate


@exact_kernel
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
