"""The raw net against pubEval, and the error of both by class of position."""

from common import print_table, with_interval

import gnubg_nn
import numpy as np
from engine_common import flags

from bgvision.engine.boards import WIDTH, new_move_buffer, replies
from bgvision.engine.encoding import OUTCOME_POINTS, exclusive
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.nets.net import Net
from bgvision.engine.pubeval import score_tables
from bgvision.engine.pubeval_games import pubeval_reply
from bgvision.training.engine.classes import CLASSES, position_classes
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.play import played_positions
from bgvision.training.engine.players import best_reply, roll
from bgvision.training.engine.teachers import gnubg_board


def gnubg_equities(boards: np.ndarray, plies: int) -> np.ndarray:
    """For the player who has just moved."""
    chances = [gnubg_nn.probabilities(board, plies) for board in gnubg_board(boards[:, :26]).tolist()]
    return -exclusive(np.array(chances)) @ OUTCOME_POINTS


def errors(net: Net, boards: np.ndarray, plays: int) -> np.ndarray:
    """Thousandths of a point lost by the net and by pubEval on unforced plays, judged by gnubg-nn at one ply."""
    rng, after, lost = np.random.default_rng(22), new_move_buffer(), []
    for board in boards:
        start, stop = replies(board, *roll(rng, False), after)
        if stop - start > 1 and len(lost) < plays:
            ours = best_reply(net, after, start, stop)
            pubevals = pubeval_reply(score_tables(), board, after, start, stop)
            favourites = start + np.argsort(-gnubg_equities(after[start:stop], 0))[:3]
            rows = list({ours, pubevals, *favourites})
            judged = gnubg_equities(after[rows], 1)
            lost.append(1000 * (judged.max() - judged[[rows.index(ours), rows.index(pubevals)]]))
    return np.array(lost)


if __name__ == "__main__":
    arguments = flags(__doc__, games=20_000, plays=300)
    net = load_evaluator(arguments.models).net
    points, interval = against_pubeval(net, arguments.games, seed=20)
    print(f"Against pubEval: {points:+.3f} ± {interval:.3f} points a game, {arguments.games} games")
    counts = np.random.default_rng(0).permutation(played_positions(net, 40_000, seed=21))
    classes, boards = position_classes(counts), np.pad(counts, ((0, 0), (0, WIDTH - 26)))
    by_class = {name: errors(net, boards[classes == k], arguments.plays) for k, name in enumerate(CLASSES)}
    rows = [(name, len(lost), *map(with_interval, lost.T)) for name, lost in by_class.items()]
    print_table(("Class", "Plays", "Raw net", "pubEval"), rows)
