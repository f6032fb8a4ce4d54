"""One turn of a fast cubeless game: the roll, and the play of a raw net or of pubEval."""

import numpy as np

from bgvision.engine.boards import rearmost_points, to_board
from bgvision.engine.jit import kernel
from bgvision.engine.net import Net, finished, forward, money_equity
from bgvision.game.position import Position

START = to_board(Position.start())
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
    outcomes = np.empty(6, np.float32)
    best, lowest = start, 1e9
    if stop - start > 1:
        for row in range(start, stop):
            if finished(boards[row], outcomes):
                return row
            forward(net, boards[row], outcomes)
            equity = money_equity(outcomes) + (0.0 if noise is None else noise[row - start])
            if equity < lowest:
                best, lowest = row, equity
    return best


@kernel
def pubeval_reply(tables: np.ndarray, before: np.ndarray, boards: np.ndarray, start: int, stop: int) -> int:
    mover, opponent = rearmost_points(before)
    table = tables[1 if mover + opponent > 25 else 0]
    best, highest = start, -1e9
    for row in range(start, stop):
        if rearmost_points(boards[row])[1] == 0:
            return row
        score = 0.0
        for index in range(26):
            score += table[index, 15 - boards[row, 25 - index]]
        if score > highest:
            best, highest = row, score
    return best
