import random

import pytest

from bgvision.errors import BgvisionError
from bgvision.game.marks import mark_of
from bgvision.game.moves import legal_moves
from bgvision.game.notation import legal_play, parse_cube_choice, parse_steps, play_of
from bgvision.game.position import Position

START = Position.start()
ON_THE_BAR = Position.from_points({25: 1, 13: 2}, {6: 2, 4: 1})
BEARING_OFF = Position.from_points({6: 2, 3: 2}, {1: 2})
ONE_BLOT = Position.from_points({24: 1, 6: 2}, {7: 1, 1: 0, 20: 2})
TWO_BLOTS = Position.from_points({24: 1, 6: 2}, {7: 1, 4: 1})


@pytest.mark.parametrize(
    ("position", "dice", "text", "standard"),
    [
        (START, (6, 5), "24/18/13", "24/13"),
        (START, (6, 5), "24/19 19/13", "24/13"),
        (START, (3, 3), "8/5(2) 6/3 (2)", "8/5(2) 6/3(2)"),
        (START, (3, 3), "8-5x2, 6-3, 6-3", "8/5(2) 6/3(2)"),
        (START, (6, 1), " 8\u20137,13 - 7. ", "13/7 8/7"),
        (ON_THE_BAR, (3, 1), "Bar/22 13/12", "bar/22 13/12"),
        (ON_THE_BAR, (4, 1), "13/12 25/21", "bar/21* 13/12"),
        (ON_THE_BAR, (6, 6), "Cannot Move", ""),
        (BEARING_OFF, (6, 3), "6/0 3/Off", "6/off 3/off"),
        (ONE_BLOT, (6, 3), "24/15", "24/15"),
        (ONE_BLOT, (6, 3), "24/18/15", "24/18*/15"),
        (ONE_BLOT, (6, 3), "24/15*", "24/18*/15"),
        (ONE_BLOT, (3, 3), "24/12", "24/18*/12"),
    ],
)
def test_a_play_is_read_as_people_type_it(position, dice, text, standard):
    assert str(legal_play(position, dice, text)) == standard


@pytest.mark.parametrize(
    ("position", "dice", "text", "reason"),
    [
        (START, (3, 1), "9/6 6/5", "no checker on the 9 point"),
        (START, (1, 1), "24/23(3) 6/5", "only 2 checkers on the 24 point"),
        (START, (5, 1), "24/19 6/5", "opponent holds the 19 point"),
        (START, (5, 5), "24/14 13/3", "blocked on the 19 point"),
        (START, (3, 1), "6/9 6/5", "backwards"),
        (START, (3, 1), "13/8", "5 pips"),
        (START, (3, 1), "8/5(2)", "more often"),
        (START, (3, 1), "8/5", "as much of the roll"),
        (START, (3, 1), "", "as much of the roll"),
        (START, (6, 1), "6/off 6/5", "until all are home"),
        (START, (3, 1), "8/5* 6/5", "no blot to hit on the 5 point"),
        (ON_THE_BAR, (3, 1), "13/9", "must enter"),
        (BEARING_OFF, (5, 4), "3/off 6/2", "further back"),
        (Position.from_points({24: 1}, {12: 2}), (6, 5), "24/19", "the larger"),
        (TWO_BLOTS, (6, 3), "24/15", "which blot"),
        (START, (3, 1), "8/5 six/five", "not a play"),
        (START, (3, 1), "31/28 6/5", "not a play"),
        (START, (3, 1), "off/3", "not a play"),
    ],
)
def test_a_refused_play_is_told_why(position, dice, text, reason):
    with pytest.raises(BgvisionError, match=reason):
        legal_play(position, dice, text)


def test_an_illegal_play_still_makes_its_position():
    play = play_of(ONE_BLOT, (2, 1), parse_steps("24/18"))
    assert play.illegal
    assert play.move.result == Position.from_points({18: 1, 6: 2}, {25: 1, 20: 2})


def test_every_legal_move_reads_back_from_its_notation():
    chance, position = random.Random(1), START
    for _ in range(150):
        dice = chance.randint(1, 6), chance.randint(1, 6)
        moves = legal_moves(position, dice)
        for move in chance.sample(moves, min(len(moves), 5)):
            assert legal_play(position, dice, str(move)) == move
        position = (chance.choice(moves).result if moves else position).flipped()
        position = START if position.is_finished else position


def test_cube_choices_are_read_in_players_words():
    words = ["Double", "no double", "no-redouble", "takes", "drop", "8/5"]
    assert list(map(parse_cube_choice, words)) == ["double", "no-double", "no-double", "take", "pass", None]


def test_marks_start_at_their_thresholds():
    assert list(map(mark_of, [None, 0.029, 0.03, 0.06, 0.119, 0.12])) == [
        None,
        None,
        "doubtful",
        "bad",
        "bad",
        "very bad",
    ]
