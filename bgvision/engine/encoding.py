"""The net's inputs, and which results are still possible."""

import numpy as np

from bgvision.engine.boards import rearmost_points
from bgvision.engine.compiling.intrinsics import WIDTH, side_totals, with_summary
from bgvision.engine.jit import inlined_kernel

PER_SIDE = 104
"""Four for each point and the bar (1, 2, 3 or more, half the excess over 3), then pips, rearmost, off, any off."""
INPUTS = 2 * PER_SIDE + 2
"""The mover's inputs, the opponent's, a race flag and the race lead."""
OUTCOME_POINTS = np.array([1, 2, 3, -1, -2, -3])
"""The six exclusive results for the player on roll: win a single game, gammon or backgammon, then lose each."""
SLOT_VALUES = 32
"""A slot's value counts modulo this, and 0 stands for no input."""
REARMOST, FLAGS, LEAD = 26, 28, 29
"""The slots after the counts: each side's rearmost point, who has borne off and whether it is a race, and the lead."""
LEAD_STEPS = 16**3 - 1
"""The lead runs from −2 to 2, as three hexadecimal digits."""


def slot_inputs() -> np.ndarray:
    """slot × value: what it adds to the inputs, and to a last one that is always 1."""
    inputs = np.zeros((WIDTH, SLOT_VALUES, INPUTS + 1))
    for side, base in enumerate((0, PER_SIDE)):
        for point, count in np.ndindex(25, 15):
            row = inputs[24 - point if side else point + 1, -1 - count if side else count + 1]
            row[base + 4 * point + min(count, 2)], row[base + 4 * point + 3] = 1, max(count - 2, 0) / 2
            row[base + 100], row[base + 102] = (point + 1) * (count + 1) / 100, -(count + 1) / 7.5
        inputs[REARMOST + side, :26, base + 101] = np.arange(26) / 12
    for flags in range(8):
        inputs[FLAGS, 1 + flags, [102, PER_SIDE + 102, INPUTS - 1, INPUTS]] = 2, 2, -2, 1
        inputs[FLAGS, 1 + flags, [103, PER_SIDE + 103, INPUTS - 2]] = flags >> np.arange(3) & 1
    inputs[LEAD:, :16, INPUTS - 1] = np.outer(16 ** np.arange(3), np.arange(16)) * 4 / LEAD_STEPS
    return inputs


@inlined_kernel
def _lead(mover_pips: int, opponent_pips: int) -> int:
    """In steps. The tanh is Lambert's continued fraction, since libraries' own differ in their last bits."""
    x = min(4.9, max(-4.9, (opponent_pips - mover_pips + 4) / (2.5 * np.sqrt(mover_pips + opponent_pips + 1.0))))
    y = x * x
    tanh = x * (135135 + y * (17325 + y * (378 + y))) / (135135 + y * (62370 + y * (3150 + y * 28)))
    return int((tanh + 1) * (LEAD_STEPS / 2) + 0.5)


@inlined_kernel
def describe(board: np.ndarray, last: np.ndarray, slots: np.ndarray) -> int:
    """Fill the slots, and return a bit for each outcome that is possible. `last` keeps the last pips and lead."""
    mover, opponent = rearmost_points(board)
    ours, theirs = side_totals(board)
    if last[0] != ours >> 4 or last[1] != theirs >> 4:
        last[0], last[1], last[2] = ours >> 4, theirs >> 4, _lead(ours >> 4, theirs >> 4)
    we_are_off, they_are_off, race = int(ours & 15 < 15), int(theirs & 15 < 15), int(mover + opponent <= 25)
    flags, lead = 1 + we_are_off + 2 * they_are_off + 4 * race, np.int64(last[2])
    digits = lead & 15 | (lead >> 4 & 15) << 8 | lead >> 8 << 16
    with_summary(board, mover | opponent << 8 | flags << 16 | digits << 24, slots)
    wins = 1 if they_are_off else 3 if race and opponent <= 18 else 7
    losses = 1 if we_are_off else 3 if race and mover <= 18 else 7
    return wins | losses << 3


def cumulative(outcomes: np.ndarray) -> np.ndarray:
    """Six exclusive outcomes as gnubg's five: win, win gammon, win backgammon, lose gammon, lose backgammon."""
    single, gammon, backgammon, _, gammoned, backgammoned = outcomes.T
    chances = [single + gammon + backgammon, gammon + backgammon, backgammon, gammoned + backgammoned, backgammoned]
    return np.array(chances).T


def exclusive(probabilities: np.ndarray) -> np.ndarray:
    """The inverse of `cumulative`, with any inconsistency in its input clipped away."""
    win, gammon, backgammon, lose_gammon, lose_backgammon = np.moveaxis(probabilities, -1, 0)
    parts = [win - gammon, gammon - backgammon, backgammon]
    parts += [1 - win - lose_gammon, lose_gammon - lose_backgammon, lose_backgammon]
    outcomes = np.stack(parts, -1).clip(0)
    return outcomes / outcomes.sum(-1, keepdims=True)
