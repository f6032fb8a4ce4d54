"""Positions from fast cubeless games, to train on and to render."""

import numpy as np

from bgvision.engine.boards import START, WIDTH, copy_board, new_move_buffer, replies
from bgvision.engine.evaluator import finished
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import Net
from bgvision.training.engine.players import MAX_PLIES, best_reply, roll

ODD_GAMES = 0.22
"""The share of varied games in which one side plays for a back game or a prime."""


@kernel
def _holding_reply(rng: np.random.Generator, boards: np.ndarray, start: int, stop: int, primes: bool) -> int:
    """A bad but purposeful move: keep checkers back and offer blots, or build the longest prime."""
    best, highest = start, -1e9
    for row in range(start, stop):
        score, run = rng.random(), 0
        for point in range(1, 26):
            count = max(0, -boards[row, 25 - point])
            run = run + 1 if count > 1 and point > 2 else 0
            if primes:
                score += run - (2 * count if point < 3 else 0)
            else:
                score += (3 * min(count, 2) if point > 18 else 0.7 * (count == 1)) - (3 * count if point < 4 else 0)
        if score > highest:
            best, highest = row, score
    return best


@kernel
def _collect(net: Net, rng: np.random.Generator, boards: np.ndarray, varied: bool, seen: np.ndarray) -> None:
    outcomes = np.empty(6, np.float32)
    count = 0
    while True:
        board = START.copy()
        noise = 0.15 * rng.random() ** 3 if varied else 0.02
        odd_plies = rng.integers(6, 50) if varied and rng.random() < ODD_GAMES else 0
        odd_side, primes = rng.integers(0, 2), rng.random() < 0.3
        for ply in range(MAX_PLIES):
            high, low = roll(rng, ply == 0)
            start, stop = replies(board, high, low, boards)
            if ply < odd_plies and ply % 2 == odd_side:
                row = _holding_reply(rng, boards, start, stop, primes)
            else:
                row = best_reply(net, boards, start, stop, noise * rng.standard_normal(stop - start))
            copy_board(boards[row], board)
            if finished(board, outcomes):
                break
            # Search also meets the moves that are not played, so a varied set keeps some of those.
            for kept in (row, rng.integers(start, stop)):
                if (kept == row or varied) and not finished(boards[kept], outcomes):
                    copy_board(boards[kept], seen[count])
                    count += 1
                    if count == len(seen):
                        return
                if not varied or stop - start < 3:
                    break


def played_positions(net: Net, count: int, seed: int, varied: bool = False) -> np.ndarray:
    """`count` × 26 counts from self-play, in order. `varied` adds blunders, back games, primes and unplayed moves."""
    seen = np.zeros((count, WIDTH), np.int8)
    _collect(net, np.random.default_rng(seed), new_move_buffer(), varied, seen)
    return np.ascontiguousarray(seen[:, :26])
