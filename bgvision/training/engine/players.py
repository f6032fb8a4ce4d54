"""One turn of a fast cubeless game: the roll, and the play of a raw net."""

import numpy as np

from bgvision.engine.evaluator import finished
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import MEMORY, Net, forward, money_equity

MAX_PLIES = 400


@kernel
def roll(rng: np.random.Generator, opening: bool) -> tuple[int, int]:
    while True:
        first, second = divmod(int(36 * rng.random()), 6)
        if first != second or not opening:
            return 1 + max(first, second), 1 + min(first, second)


@kernel
def best_reply(net: Net, boards: np.ndarray, start: int, stop: int, noise: np.ndarray | None = None) -> int:
    """The row that the net likes best for the player who moved, after adding each one's `noise` to its equity."""
    outcomes, memory = np.empty(6, np.float32), np.zeros(MEMORY, np.int16)
    best, lowest = start, 1e9
    if stop - start > 1:
        for row in range(start, stop):
            if finished(boards[row], outcomes):
                return row
            forward(net, memory, boards[row], outcomes)
            equity = money_equity(outcomes) + (0.0 if noise is None else noise[row - start])
            if equity < lowest:
                best, lowest = row, equity
    return best
