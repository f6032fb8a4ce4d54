"""The net's inputs, and which results are still possible."""

import numpy as np

from bgvision.engine.boards import occupied, rearmost_points
from bgvision.engine.intrinsics import highest_bit, lowest_bit
from bgvision.engine.jit import inlined_kernel, lean_kernel

PER_SIDE = 104
"""Four for each point and the bar (1, 2, 3 or more, half the excess over 3), then pips, rearmost, off, any off."""
INPUTS = 2 * PER_SIDE + 2
"""The mover's inputs, the opponent's, a race flag and the race lead."""
MAX_ACTIVE = 64
OUTCOME_POINTS = np.array([1, 2, 3, -1, -2, -3])
"""The six exclusive results for the player on roll: win a single game, gammon or backgammon, then lose each."""


@inlined_kernel
def _encode_side(board: np.ndarray, side: int, indices: np.ndarray, values: np.ndarray, start: int) -> tuple[int, ...]:
    """Write one side's inputs from `start` on. Returns where they end, its pips and its checkers off."""
    base, held, pips, off = side * PER_SIDE, occupied(board)[side], 0, 15
    active = np.uint64(start)  # Unsigned indices spare numba the check for negative ones.
    point = 0
    while held:
        index = highest_bit(held) if side else lowest_bit(held)
        held ^= 1 << index
        point, count = 25 - index if side else index, (1 - 2 * side) * board[np.uint64(index)]
        pips += point * count
        off -= count
        # The second input is always written and only sometimes kept, since a branch would often be mispredicted.
        indices[active], values[active] = base + 4 * (point - 1) + min(count, 3) - 1, 1.0
        active += np.uint64(1)
        indices[active], values[active] = base + 4 * (point - 1) + 3, np.float32(count - 3) * np.float32(0.5)
        active += np.uint64(count > 3)
    for extra, value in enumerate((pips / 100, point / 12, off / 7.5, 1.0)):
        indices[active + np.uint64(extra)], values[active + np.uint64(extra)] = base + 100 + extra, value
    return int(np.int64(active)) + (4 if off else 2), pips, off


@lean_kernel
def encode(board: np.ndarray, indices: np.ndarray, values: np.ndarray, possible: np.ndarray) -> int:
    """Write the non-zero inputs and return how many there are. `possible` gets 1 or 0 for each outcome."""
    mover_rearmost, opponent_rearmost = rearmost_points(board)
    contact = mover_rearmost + opponent_rearmost > 25
    active, mover_pips, mover_off = _encode_side(board, 0, indices, values, np.int64(0))
    active, opponent_pips, opponent_off = _encode_side(board, 1, indices, values, active)
    for loses, off, rearmost in ((0, opponent_off, opponent_rearmost), (3, mover_off, mover_rearmost)):
        possible[loses], possible[loses + 1] = 1, off == 0
        possible[loses + 2] = off == 0 and (contact or rearmost > 18)
    lead = (opponent_pips - mover_pips + 4) / np.sqrt(mover_pips + opponent_pips + 1) / 2.5
    indices[active], values[active] = 2 * PER_SIDE + 1, 2 - 4 / (np.exp(2 * lead) + 1)  # 2 tanh, which is slower.
    indices[active + 1], values[active + 1] = 2 * PER_SIDE, 1.0
    return active + (1 if contact else 2)


def cumulative(outcomes: np.ndarray) -> np.ndarray:
    """Six exclusive outcomes as gnubg's five: win, win gammon, win backgammon, lose gammon, lose backgammon."""
    at_least = np.array(
        [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 1, 0], [0, 0, 0, 1, 1]]
    )
    return outcomes @ at_least.astype(outcomes.dtype)


def exclusive(probabilities: np.ndarray) -> np.ndarray:
    """The inverse of `cumulative`, with any inconsistency in its input clipped away."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = np.moveaxis(probabilities, -1, 0)
    parts = [win - gammon, gammon - backgammon, backgammon]
    parts += [1 - win - lose_gammon, lose_gammon - lose_backgammon, lose_backgammon]
    outcomes = np.stack(parts, -1).clip(0)
    return outcomes / outcomes.sum(-1, keepdims=True)
