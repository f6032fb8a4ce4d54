"""Build the bear-off database by dynamic programming, from the fewest pips up."""

from itertools import combinations
from pathlib import Path

import numpy as np

from bgvision.engine.bearoff import MOST_ROLLS, MOST_ROLLS_TO_FIRST, POSITIONS, SCALE, home_index
from bgvision.engine.boards import ROLL_CHANCES, ROLLS, WIDTH, new_move_buffer, replies
from bgvision.engine.jit import kernel
from bgvision.system.checkpoints import save_arrays


@kernel
def _solve(homes: np.ndarray, boards: np.ndarray, chances: np.ndarray, left_when_done: int) -> None:
    """Each roll is played to minimise the mean number of rolls until only so many checkers are left."""
    means = np.zeros(POSITIONS)
    for k in range(len(homes)):
        home = homes[k]
        index, checkers = home_index(home, False)
        if checkers <= left_when_done:
            chances[index, 0] = 1
            continue
        for roll in range(len(ROLLS)):
            start, stop = replies(home, ROLLS[roll, 0], ROLLS[roll, 1], boards)
            best = home_index(boards[start], True)[0]
            for row in range(start + 1, stop):
                reached = home_index(boards[row], True)[0]
                best = reached if means[reached] < means[best] else best
            means[index] += ROLL_CHANCES[roll] * (1 + means[best])
            for rolls in range(1, chances.shape[1]):
                chances[index, rolls] += ROLL_CHANCES[roll] * chances[best, rolls - 1]


def build_table() -> np.ndarray:
    homes = np.zeros((POSITIONS, WIDTH), np.int8)
    homes[:, 1:7] = np.diff(np.array(list(combinations(range(21), 6))), prepend=-1) - 1
    homes = homes[np.argsort(homes[:, :7] @ np.arange(7), kind="stable")]
    all_off, first_off = np.zeros((POSITIONS, MOST_ROLLS)), np.zeros((POSITIONS, MOST_ROLLS_TO_FIRST))
    _solve(homes, new_move_buffer(), all_off, 0)
    _solve(homes, new_move_buffer(), first_off, 14)
    return np.rint(np.hstack([all_off, first_off]) * SCALE).astype(np.uint16)


def save_table(path: Path) -> None:
    save_arrays(path, columns=np.ascontiguousarray(build_table().T))
