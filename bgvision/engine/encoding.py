"""The net's inputs, and which results are still possible."""

import numpy as np

from bgvision.engine.boards import occupied, rearmost_points
from bgvision.engine.intrinsics import highest_bit, lowest_bit
from bgvision.engine.jit import lean_kernel

PER_SIDE = 104
"""Four for each point and the bar (1, 2, 3 or more, half the excess over 3), then pips, rearmost, off, any off."""
INPUTS = 2 * PER_SIDE + 2
"""The mover's inputs, the opponent's, a race flag and the race lead."""
MAX_ACTIVE = 64
OUTCOME_POINTS = np.array([1, 2, 3, -1, -2, -3])
"""The six exclusive results for the player on roll: win a single game, gammon or backgammon, then lose each."""


@lean_kernel
def encode(board: np.ndarray, indices: np.ndarray, values: np.ndarray, possible: np.ndarray) -> int:
    """Write the non-zero inputs and return how many there are. `possible` gets 1 or 0 for each outcome."""
    mover_rearmost, opponent_rearmost = rearmost_points(board)
    contact = mover_rearmost + opponent_rearmost > 25
    active = 0
    lead = 0.0
    both_pips = 0.0
    for side in range(2):
        base = side * PER_SIDE
        rearmost = opponent_rearmost if side else mover_rearmost
        pips, off = 0, 15
        held = occupied(board)[side]
        while held:
            index = highest_bit(held) if side else lowest_bit(held)
            held ^= 1 << index
            point, count = 25 - index if side else index, abs(board[index])
            pips += point * count
            off -= count
            # The second input is always written and only sometimes kept, since a branch would often be mispredicted.
            indices[active], values[active] = base + 4 * (point - 1) + min(count, 3) - 1, 1.0
            indices[active + 1], values[active + 1] = base + 4 * (point - 1) + 3, (count - 3) / 2
            active += 1 + (count > 3)
        values[active] = pips / 100
        values[active + 1] = rearmost / 12
        values[active + 2] = off / 7.5
        values[active + 3] = 1.0
        for extra in range(4):
            indices[active + extra] = base + 100 + extra
        active += 4 if off else 2
        lead += pips if side else -pips
        both_pips += pips
        loses = 0 if side else 3
        possible[loses] = 1.0
        possible[loses + 1] = 1.0 if off == 0 else 0.0
        possible[loses + 2] = 1.0 if off == 0 and (contact or rearmost > 18) else 0.0
    indices[active] = 2 * PER_SIDE + 1
    values[active] = 2 - 4 / (np.exp((lead + 4) / np.sqrt(both_pips + 1) / 1.25) + 1)  # 2 tanh, which is slower.
    active += 1
    if not contact:
        indices[active] = 2 * PER_SIDE
        values[active] = 1.0
        active += 1
    return active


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
