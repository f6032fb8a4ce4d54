"""Fast cubeless games with no look-ahead: for matches against pubEval, and as a source of positions."""

import numpy as np

from bgvision.engine.boards import WIDTH, copy_board, new_move_buffer, rearmost_points, replies, to_board
from bgvision.engine.jit import kernel
from bgvision.engine.net import Net, finished, forward, money_equity
from bgvision.engine.pubeval import score_tables
from bgvision.game.position import Position

START = to_board(Position.start())
MAX_PLIES = 400


@kernel
def seed_kernels(seed: int) -> None:
    np.random.seed(seed)


@kernel
def roll(opening: bool) -> tuple[int, int]:
    while True:
        first, second = np.random.randint(1, 7), np.random.randint(1, 7)
        if first != second or not opening:
            return max(first, second), min(first, second)


@kernel
def best_reply(net: Net, boards: np.ndarray, start: int, stop: int, noise: float) -> int:
    """The row that the net likes best for the player who moved, after adding noise to each equity."""
    outcomes = np.empty(6, np.float32)
    best, lowest = start, 1e9
    if stop - start > 1:
        for row in range(start, stop):
            if finished(boards[row], outcomes):
                return row
            forward(net, boards[row], outcomes)
            equity = money_equity(outcomes) + (noise * np.random.randn() if noise else 0.0)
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


@kernel
def _duel(net: Net, tables: np.ndarray, boards: np.ndarray, points: np.ndarray) -> None:
    outcomes = np.empty(6, np.float32)
    for game in range(len(points)):
        board, ply = START.copy(), 0
        while not finished(board, outcomes):
            high, low = roll(ply == 0)
            start, stop = replies(board, high, low, boards)
            if (game + ply) % 2:
                row = pubeval_reply(tables, board, boards, start, stop)
            else:
                row = best_reply(net, boards, start, stop, 0.0)
            copy_board(boards[row], board)
            ply += 1
        points[game] = money_equity(outcomes) * (-1 if (game + ply) % 2 else 1)


def against_pubeval(net: Net, games: int, seed: int) -> tuple[float, float]:
    """The net's mean points a game, and the half-width of its 95% interval."""
    seed_kernels(seed)
    points = np.zeros(games)
    _duel(net, score_tables(), new_move_buffer(), points)
    return float(points.mean()), float(1.96 * points.std() / np.sqrt(games))


@kernel
def _holding_reply(boards: np.ndarray, start: int, stop: int, primes: bool) -> int:
    """A bad but purposeful move: keep checkers back and offer blots, or build the longest prime."""
    best, highest = start, -1e9
    for row in range(start, stop):
        score, run = np.random.rand(), 0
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
def _collect(net: Net, boards: np.ndarray, varied: bool, seen: np.ndarray) -> None:
    outcomes = np.empty(6, np.float32)
    count = 0
    while True:
        board = START.copy()
        noise = 0.15 * np.random.rand() ** 3 if varied else 0.02
        odd_plies = np.random.randint(6, 50) if varied and np.random.rand() < 0.12 else 0
        odd_side, primes = np.random.randint(2), np.random.rand() < 0.3
        for ply in range(MAX_PLIES):
            high, low = roll(ply == 0)
            start, stop = replies(board, high, low, boards)
            if ply < odd_plies and ply % 2 == odd_side:
                row = _holding_reply(boards, start, stop, primes)
            else:
                row = best_reply(net, boards, start, stop, noise)
            copy_board(boards[row], board)
            if finished(board, outcomes):
                break
            # Search also meets the moves that are not played, so a varied set keeps some of those.
            for kept in (row, np.random.randint(start, stop)):
                if (kept == row or varied) and not finished(boards[kept], outcomes):
                    copy_board(boards[kept], seen[count])
                    count += 1
                    if count == len(seen):
                        return
                if not varied or stop - start < 3:
                    break


def played_positions(net: Net, count: int, seed: int, varied: bool = False) -> np.ndarray:
    """`count` × 26 counts from self-play, in order. `varied` adds blunders, back games, primes and unplayed moves."""
    seed_kernels(seed)
    seen = np.zeros((count, WIDTH), np.int8)
    _collect(net, new_move_buffer(), varied, seen)
    return np.ascontiguousarray(seen[:, :26])


@kernel
def _collect_pubeval(tables: np.ndarray, boards: np.ndarray, seen: np.ndarray) -> None:
    outcomes, board = np.empty(6, np.float32), START.copy()
    for row in range(len(seen)):
        high, low = roll(False)
        start, stop = replies(board, high, low, boards)
        copy_board(boards[pubeval_reply(tables, board, boards, start, stop)], board)
        if finished(board, outcomes):
            copy_board(START, board)
        copy_board(board, seen[row])


def pubeval_positions(count: int, seed: int) -> np.ndarray:
    """Like `played_positions`, from pubEval's games, which no training changes."""
    seed_kernels(seed)
    seen = np.zeros((count, WIDTH), np.int8)
    _collect_pubeval(score_tables(), new_move_buffer(), seen)
    return np.ascontiguousarray(seen[:, :26])
