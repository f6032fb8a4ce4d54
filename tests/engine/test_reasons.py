import numpy as np
import pytest

from bgvision.engine import pubeval
from bgvision.engine.advice import Probabilities, RankedMove
from bgvision.engine.boards import ROLL_CHANCES, ROLLS, new_move_buffer, replies, to_board
from bgvision.engine.reasons import compare, reason_line, shots
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import GameState

START = Position.start()
BETTER, WORSE = Probabilities(0.55, 0.17, 0, 0.12, 0), Probabilities(0.5, 0.14, 0, 0.11, 0)


def why(state, best, other, chances=(WORSE, WORSE)):
    moves = {str(move): move for move in legal_moves(state.position, state.dice)}
    pair = (RankedMove(moves[play], "", 0, probabilities=p) for play, p in zip((best, other), chances, strict=True))
    return reason_line(compare(state, *pair))


@pytest.mark.parametrize(("distance", "rolls"), [(1, 11), (2, 12), (6, 17), (7, 6), (11, 2), (13, 0)])
def test_shots_are_those_of_the_books(distance, rolls):
    assert shots(Position.from_points({24: 1, 2: 2}, {1 + distance: 1})) == rolls


def test_blocked_rolls_are_no_shots_and_a_checker_already_on_the_bar_is_no_hit():
    assert shots(Position.from_points({24: 1, 2: 2}, {12: 1, 7: 2, 6: 2, 25: 1})) == 0


def test_shots_are_the_rolls_with_a_legal_play_that_hits():
    rng, boards = np.random.default_rng(0), new_move_buffer()
    for _ in range(1500):
        points, counts = rng.permutation(np.arange(1, rng.choice([13, 25]))), np.zeros(26, int)
        counts[points[:7]], counts[points[7 : rng.integers(8, 12)]] = rng.choice([-1, -2, -2], 7), rng.integers(1, 3)
        counts[25] = rng.choice([0, 0, 1, 2])
        position = Position(tuple(counts.tolist()))
        hit = [boards[slice(*replies(to_board(position), *roll, boards)), 25].any() for roll in ROLLS.tolist()]
        assert shots(position) == round(36 * ROLL_CHANCES @ hit), counts


def test_the_line_gives_gains_and_then_costs():
    assert why(GameState(START, dice=(3, 1)), "8/5 6/5", "13/9", (BETTER, WORSE)) == (
        "Against 13/9, 8/5 6/5 wins 5.0% more games, wins 3.0% more gammons, makes the 5 point and leaves no shots "
        "instead of 6; the other play loses 1.0% fewer gammons."
    )


def test_gammons_that_the_score_makes_worthless_are_left_out():
    line = why(GameState(START, dice=(3, 1), match_length=5, bottom_score=4), "8/5 6/5", "13/9", (BETTER, WORSE))
    assert "more gammons" not in line
    assert "fewer gammons" in line


def test_a_hit_gains_in_the_race():
    state = GameState(Position.from_points({13: 3, 6: 3}, {16: 1, 6: 2}), dice=(3, 1))
    assert why(state, "13/9*", "6/2").startswith("Against 6/2, 13/9* hits and gains 9 pips in the race")


def test_bearing_off_is_counted_and_points_are_not_once_contact_is_over():
    state = GameState(Position.from_points({3: 1, 2: 1, 1: 1}, {6: 2}), dice=(2, 1))
    assert why(state, "2/off 1/off", "3/1 2/1") == "Against 3/1 2/1, 2/off 1/off bears off 2 more checkers."


def test_pubeval_gives_no_reasons():
    state = GameState(START, dice=(3, 1))
    assert compare(state, *pubeval.rank_moves(state)[:2]) is None
