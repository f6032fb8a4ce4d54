"""Cubeless games between a raw net and pubEval."""

import numpy as np

from bgvision.engine.boards import START, copy_board, new_move_buffer, replies
from bgvision.engine.evaluator import finished
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import Net, money_equity
from bgvision.engine.pubeval import score_tables
from bgvision.engine.pubeval_games import pubeval_reply
from bgvision.training.engine.players import best_reply, roll


@kernel
def _duel(net: Net, rng: np.random.Generator, tables: np.ndarray, boards: np.ndarray, points: np.ndarray) -> None:
    outcomes = np.empty(6, np.float32)
    for game in range(len(points)):
        board, ply = START.copy(), 0
        while not finished(board, outcomes):
            high, low = roll(rng, ply == 0)
            start, stop = replies(board, high, low, boards)
            if (game + ply) % 2:
                row = pubeval_reply(tables, board, boards, start, stop)
            else:
                row = best_reply(net, boards, start, stop)
            copy_board(boards[row], board)
            ply += 1
        points[game] = money_equity(outcomes) * (-1 if (game + ply) % 2 else 1)


def against_pubeval(net: Net, games: int, seed: int) -> tuple[float, float]:
    """The net's mean points a game, and the half-width of its 95% interval."""
    points = np.zeros(games)
    _duel(net, np.random.default_rng(seed), score_tables(), new_move_buffer(), points)
    return float(points.mean()), float(1.96 * points.std() / np.sqrt(games))
