"""Fast games by pubEval, whose positions no training changes."""

import numpy as np

from bgvision.engine.boards import START, WIDTH, copy_board, new_move_buffer, rearmost_points, replies
from bgvision.engine.jit import kernel
from bgvision.engine.pubeval import score_tables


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


@kernel
def _collect_pubeval(tables: np.ndarray, dice: np.ndarray, boards: np.ndarray, seen: np.ndarray) -> None:
    board = START.copy()
    for row in range(len(seen)):
        high, low = max(dice[row, 0], dice[row, 1]), min(dice[row, 0], dice[row, 1])
        start, stop = replies(board, high, low, boards)
        copy_board(boards[pubeval_reply(tables, board, boards, start, stop)], board)
        if rearmost_points(board)[1] == 0:
            copy_board(START, board)
        copy_board(board, seen[row])


def pubeval_positions(count: int, seed: int) -> np.ndarray:
    """`count` × 26 counts, in the order of play."""
    seen = np.zeros((count, WIDTH), np.int8)
    dice = np.random.RandomState(seed).randint(1, 7, (count, 2))  # numpy never changes this generator's stream.
    _collect_pubeval(score_tables(), dice, new_move_buffer(), seen)
    return np.ascontiguousarray(seen[:, :26])
