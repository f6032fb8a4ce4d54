"""The one-sided bear-off database: how many rolls 15 checkers or fewer on 6 points need."""

from math import comb
from pathlib import Path

import numpy as np

from bgvision.engine.jit import exact_kernel
from bgvision.engine.nets.saved_arrays import saved_arrays

POSITIONS = comb(21, 6)
MOST_ROLLS, MOST_ROLLS_TO_FIRST = 32, 8
"""A row holds the chances of needing exactly n rolls to bear off all, then those of needing n to bear off one."""
SCALE = 65535
CHOOSE = np.array([[comb(n, k) for k in range(7)] for n in range(22)])


def load_table(path: Path) -> np.ndarray:
    with saved_arrays(path) as saved:
        return np.ascontiguousarray(saved["columns"].reshape(MOST_ROLLS + MOST_ROLLS_TO_FIRST, POSITIONS).T)


@exact_kernel
def home_index(board: np.ndarray, opponent: bool) -> tuple[int, int]:
    """A side's row in the table, and its number of checkers."""
    index, checkers = 0, 0
    for point in range(1, 7):
        checkers += max(0, -board[25 - point] if opponent else board[point])
        index += CHOOSE[checkers + point - 1, point]
    return index, checkers


@exact_kernel
def _chance_not_later(first: np.ndarray, second: np.ndarray, head_start: int) -> float:
    """The chance that a count of rolls drawn from `first`, plus `head_start`, is at most one drawn from `second`."""
    chance, done, all_first, all_second = 0.0, 0.0, 0.0, 0.0
    for rolls in range(len(first)):
        all_first += first[rolls]
    for rolls in range(len(second)):
        if rolls >= head_start:
            done += first[rolls - head_start]
        chance += done * second[rolls]
        all_second += second[rolls]
    return chance / (all_first * all_second)


@exact_kernel
def bearoff_outcomes(table: np.ndarray, board: np.ndarray, outcomes: np.ndarray) -> None:
    """For a board on which both sides are home."""
    mover_index, mover_checkers = home_index(board, False)
    opponent_index, opponent_checkers = home_index(board, True)
    mover, opponent = table[mover_index], table[opponent_index]
    win = _chance_not_later(mover[:MOST_ROLLS], opponent[:MOST_ROLLS], 0)
    gammon = _chance_not_later(mover[:MOST_ROLLS], opponent[MOST_ROLLS:], 0) if opponent_checkers == 15 else 0.0
    gammoned = _chance_not_later(opponent[:MOST_ROLLS], mover[MOST_ROLLS:], 1) if mover_checkers == 15 else 0.0
    outcomes[0], outcomes[1], outcomes[2] = max(0.0, win - gammon), gammon, 0.0
    outcomes[3], outcomes[4], outcomes[5] = max(0.0, 1 - win - gammoned), gammoned, 0.0
