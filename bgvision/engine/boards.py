"""Boards for the kernels: int8 rows that start with a `Position`'s 26 counts, and the move generator on them."""

from typing import Any

import numpy as np

from bgvision.engine.compiling.intrinsics import WIDTH, copy_board, counts_above, flip, highest_bit, lowest_bit
from bgvision.engine.jit import exact_kernel, inlined_kernel
from bgvision.game.position import Position

LAST_SOURCE = 26
"""Scratch byte: the point that the last step left."""
ANYWHERE = 2**26 - 1
MAX_BOARDS = 4096
"""Room for all four steps of a double: 1 + 15 + 120 + 680 + 3,060 boards."""
ROLLS = np.array([(high, low) for high in range(1, 7) for low in range(1, high + 1)])
ROLL_CHANCES = np.where(ROLLS[:, 0] == ROLLS[:, 1], 1 / 36, 2 / 36)


def to_board(position: Position) -> np.ndarray:
    board = np.zeros(WIDTH, np.int8)
    board[:26] = position.counts
    return board


START = to_board(Position.start())


def turned_boards(positions: list[Position]) -> np.ndarray:
    """From the other player's side."""
    boards = np.zeros((len(positions), WIDTH), np.int8)
    boards[:, 25::-1] = [position.counts for position in positions]
    return -boards


def to_position(board: np.ndarray) -> Position:
    return Position(tuple(board[:26].tolist()))


def new_move_buffer() -> np.ndarray:
    return np.zeros((MAX_BOARDS, WIDTH), np.int8)


@inlined_kernel
def occupied(board: np.ndarray) -> tuple[int, int]:
    """A bit for each index at which the mover has checkers, and the same for the opponent."""
    return counts_above(board, 0), counts_above(board, -1) ^ (2**26 - 1)


@inlined_kernel
def rearmost_points(board: np.ndarray) -> tuple[int, int]:
    """Each side's highest occupied point in its own numbering; 0 when it has borne off."""
    mover, opponent = occupied(board)
    return highest_bit(mover | 1), 25 - lowest_bit(opponent | 2**25)


@inlined_kernel
def board_key(board: np.ndarray) -> np.uint64:
    """The sum of the board's words, each scrambled by SplitMix64's mixer. The scratch bytes must be clear."""
    words, key = board.view(np.uint64), np.uint64(0)
    for index in range(WIDTH // 8):
        word = words[index] + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
        word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
        word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
        key += word ^ word >> np.uint64(31)
    return key


@inlined_kernel
def _step(boards: np.ndarray, row: int, end: int, die: int, allowed: int) -> int:
    """Append, from row `end` on, every way to play one die on a row, from the points that have a bit in `allowed`."""
    board = boards[np.uint64(row)]  # Unsigned indices spare numba the check for negative ones.
    held = counts_above(board, 0)
    rearmost = highest_bit(held | 1)
    sources = held & (counts_above(board, -2) & ~1) << die
    if 0 < rearmost <= 6:
        sources |= held & 1 << min(die, rearmost)
    sources &= allowed & (2**25 if rearmost == 25 else ANYWHERE)
    while sources:
        source = highest_bit(sources)
        sources ^= 1 << source
        after, target = boards[np.uint64(end)], np.uint64(max(source - die, 0))
        hit = (target > 0) & (board[target] == -1)
        copy_board(board, after)
        after[target] = board[target] + (target > 0) + hit
        after[0] = board[0] - hit
        after[np.uint64(source)] = board[np.uint64(source)] - 1
        after[LAST_SOURCE] = source
        end += 1
    return end


@exact_kernel
def _drop_repeats(boards: np.ndarray, start: int, stop: int) -> int:
    words = boards.view(np.int64)
    end = start
    for row in range(start, stop):
        boards[row, LAST_SOURCE] = 0
        seen = False
        for kept in range(start, end):
            if words[kept, 0] == words[row, 0] and words[kept, 1] == words[row, 1]:
                seen |= words[kept, 2] == words[row, 2] and words[kept, 3] == words[row, 3]
        if not seen:
            for word in range(4):
                words[end, word] = words[row, word]
            end += 1
    return end


@exact_kernel
def replies(board: np.ndarray, high: int, low: int, boards: np.ndarray) -> tuple[int, int]:
    """The range of rows of `boards` that holds each position after the roll, turned to the next player's side.

    A roll that cannot be played gives one row: the same position, turned.
    """
    copy_board(board, boards[0])
    boards[0, LAST_SOURCE] = 25
    start: Any = np.int64(0)  # Plain literals would make numba compile variants of the kernels for them.
    stop: Any = np.int64(1)
    if high == low:
        # Playing the rearmost step first makes each result of a double appear once.
        for _ in range(4):
            end = stop
            for row in range(start, stop):
                end = _step(boards, row, end, high, (2 << boards[row, LAST_SOURCE]) - 1)
            if end > stop:
                start, stop = stop, end
    else:
        after_high = _step(boards, start, stop, high, np.int64(ANYWHERE))
        after_low = end = _step(boards, start, after_high, low, np.int64(ANYWHERE))
        held = counts_above(board, 0)
        outside = held >> 7
        # With nothing to enter or bear off, the only repeats are the two orders, and one checker's two paths.
        plain = held < 2**25 and (outside & outside - 1 != 0 or (outside and board[highest_bit(held)] > 1))
        quiet_highs = (counts_above(board, -1) & ~1) << high
        for row in range(1, after_high):
            repeat = quiet_highs & 1 << boards[row, LAST_SOURCE] + low if plain else 0
            end = _step(boards, row, end, low, ~repeat)
        for row in range(after_high, after_low):
            source = boards[row, LAST_SOURCE]
            fresh = ANYWHERE
            if plain:
                passed = board[source - low]
                fresh = int(passed < 0 or (passed == 0 and not quiet_highs >> source & 1)) << source - low
            end = _step(boards, row, end, high, fresh)
        if end > after_low:
            start, stop = after_low, end if plain else _drop_repeats(boards, after_low, end)
        elif after_high > 1:
            start, stop = 1, after_high
        elif after_low > 1:
            start, stop = 1, after_low
    for row in range(start, stop):
        flip(boards[row])
    return start, stop
