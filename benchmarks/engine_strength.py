"""The raw net against pubEval and gnubg-nn's raw net, and the error of both of ours by class of position."""

import gnubg_nn
import numpy as np
from common import print_table, with_interval

from bgvision.engine.boards import WIDTH, new_move_buffer, replies
from bgvision.engine.encoding import OUTCOME_POINTS, exclusive
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.net import finished
from bgvision.engine.pubeval import score_tables
from bgvision.training.engine import play
from bgvision.training.engine.classes import CLASSES, position_classes
from bgvision.training.engine.teachers import gnubg_board

GAMES_AGAINST_PUBEVAL, GAMES_AGAINST_GNUBG, PLAYS_A_CLASS = 20_000, 4_000, 300
NET, BOARDS, OUTCOMES = load_evaluator().net, new_move_buffer(), np.zeros(6, np.float32)


def gnubg_equities(rows: list[int], plies: int) -> np.ndarray:
    """For the player who has just moved."""
    chances = [gnubg_nn.probabilities(board, plies) for board in gnubg_board(BOARDS[rows, :26]).tolist()]
    return -exclusive(np.array(chances)) @ OUTCOME_POINTS


def game_against_gnubg(we_start: bool) -> float:
    board, our_turn, opening = play.START.copy(), we_start, True
    while not finished(board, OUTCOMES):
        start, stop = replies(board, *play.roll(opening), BOARDS)
        if our_turn or stop - start == 1:
            row = play.best_reply(NET, BOARDS, start, stop, 0.0)
        else:
            row = start + gnubg_equities(list(range(start, stop)), 0).argmax()
        board, our_turn, opening = BOARDS[row].copy(), not our_turn, False
    return float(OUTCOMES @ OUTCOME_POINTS) * (1 if our_turn else -1)


def errors(boards: np.ndarray) -> np.ndarray:
    """Thousandths of a point lost by the net and by pubEval on unforced plays, judged by gnubg-nn at one ply."""
    lost = []
    for board in boards:
        start, stop = replies(board, *play.roll(False), BOARDS)
        if stop - start > 1 and len(lost) < PLAYS_A_CLASS:
            ours = play.best_reply(NET, BOARDS, start, stop, 0.0)
            pubevals = play.pubeval_reply(score_tables(), board, BOARDS, start, stop)
            favourites = start + np.argsort(-gnubg_equities(list(range(start, stop)), 0))[:3]
            rows = list({ours, pubevals, *favourites})
            judged = gnubg_equities(rows, 1)
            lost.append(1000 * (judged.max() - judged[[rows.index(ours), rows.index(pubevals)]]))
    return np.array(lost)


if __name__ == "__main__":
    points, interval = play.against_pubeval(NET, GAMES_AGAINST_PUBEVAL, seed=20)
    print(f"Against pubEval: {points:+.3f} ± {interval:.3f} points a game, {GAMES_AGAINST_PUBEVAL} games")
    results = [game_against_gnubg(game % 2 == 0) for game in range(GAMES_AGAINST_GNUBG)]
    print(f"Against gnubg-nn's raw net: {with_interval(results, 3)} points a game, {GAMES_AGAINST_GNUBG} games")
    counts = np.random.default_rng(0).permutation(play.played_positions(NET, 40_000, seed=21))
    classes, boards = position_classes(counts), np.pad(counts, ((0, 0), (0, WIDTH - 26)))
    by_class = {name: errors(boards[classes == k]) for k, name in enumerate(CLASSES)}
    rows = [(name, len(lost), *map(with_interval, lost.T)) for name, lost in by_class.items()]
    print_table(("Class", "Plays", "Raw net", "pubEval"), rows)
