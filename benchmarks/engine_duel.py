"""Our raw net against gnubg-nn's in cubeless money games, each with its own bear-off table.

Each set of dice is played twice, with the seats changed. The luck of every roll, as our net sees it, is taken out of
the result. That averages to nothing whoever judges it, so it narrows the interval and favours neither side.
"""

from common import print_table, with_interval

import numpy as np
from engine_common import flags
from engine_strength import gnubg_equities

from bgvision.engine.boards import ROLL_CHANCES, ROLLS, START, new_move_buffer, replies
from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.evaluator import finished, load_evaluator
from bgvision.engine.search.expectimax import Search
from bgvision.engine.search.playout import MOST_PLIES
from bgvision.engine.worth.cube import EQUITIES
from bgvision.engine.worth.stakes import stakes_of
from bgvision.game.position import Position
from bgvision.game.state import GameState

OPENING_CHANCES = (ROLLS[:, 0] != ROLLS[:, 1]) / 15
STAKES, BOARDS = stakes_of(GameState(Position.start()), cubeless=True), new_move_buffer()


def game(search: Search, dice: list[int], our_turn: bool) -> tuple[float, float]:
    """Our points, and our luck."""
    board, outcomes, luck = START, np.zeros(6, np.float32), 0.0
    for ply, roll in enumerate(dice):
        choices, sign = search.choices(board, STAKES), 1 if our_turn else -1
        by_roll = choices.values[np.arange(len(ROLLS)), choices.best[:, EQUITIES], EQUITIES]
        luck += sign * (by_roll[roll] - by_roll @ (ROLL_CHANCES if ply else OPENING_CHANCES))
        plays = BOARDS[slice(*replies(board, *ROLLS[roll], BOARDS))].copy()
        ours = our_turn and search.after_move(plays, 0, STAKES)[:, EQUITIES].tolist()
        board = plays[np.argmax(ours or gnubg_equities(plays, 0))]
        our_turn = not our_turn
        if finished(board, outcomes):
            break
    return float(outcomes @ OUTCOME_POINTS) * (1 if our_turn else -1), luck


if __name__ == "__main__":
    arguments = flags(__doc__, pairs=2000, seed=0)
    search, rng, pairs = Search(load_evaluator(arguments.models)), np.random.default_rng(arguments.seed), []
    for _ in range(arguments.pairs):
        dice = [rng.choice(len(ROLLS), p=OPENING_CHANCES), *rng.choice(len(ROLLS), MOST_PLIES, p=ROLL_CHANCES)]
        pairs.append(np.mean([game(search, dice, we_start) for we_start in (True, False)], 0))
    points, luck = np.array(pairs).T
    rows = [("As played", with_interval(points, 3)), ("Without luck", with_interval(points - luck, 3))]
    print_table((f"{2 * len(pairs)} games", "Our points a game"), rows)
