"""Which dice make a throw, and how far they are believed."""

import numpy as np
import pytest

from bgvision.film.decoding.moment import Moment, moment_of
from bgvision.film.decoding.seeing.throws import OUTLASTED, DiceHabits, ThrowFinder
from bgvision.render.films.script import Table, Thrown

from .scenes import FIVE_POINT, START, THEIR_BAR_POINT, TWO_TURNS, game_of, moved


def throws_in(*pictures):
    finder = ThrowFinder(DiceHabits())
    for number, rows in enumerate(pictures):
        finder.add(number, Moment(number, hidden=np.zeros(26, bool), dice=np.array(rows, float).reshape(-1, 4)))
    return [option.throw for option in finder.until(len(pictures), 8)]


def test_a_die_that_one_frame_misreads_is_outvoted_by_the_others(moments_of, decoded):
    moments = moments_of([TWO_TURNS[0], *[TWO_TURNS[2]] * 3, *TWO_TURNS[3:]])
    unclear = moments[1].dice * (1, 1, 1, 0.7)
    unclear[0, 2] = 5
    moments[1] = moments[1]._replace(dice=unclear)
    turn = decoded(moments).record().match.games[0].turns[0]
    assert (turn.dice, turn.doubt) == ((3, 1), None)


def test_dice_that_touch_are_trusted_less_and_one_die_found_twice_is_no_pair():
    assert throws_in([(3, 6, 5, 0.93), (5, 6, 2, 1)])[0].sure
    assert not throws_in([(3, 6, 5, 0.93), (3.4, 6, 2, 1)])[0].sure
    assert throws_in([(3, 6, 5, 0.99), (3.05, 6, 5, 0.9)])[0].faces == (5,)


def test_unclear_dice_speak_against_a_roll_only_if_neither_face_fits():
    unclear = throws_in([(3, 6, 3, 0.45), (5, 6, 2, 0.45)])[0]
    assert unclear.speaks_against((6, 1)) and not unclear.speaks_against((6, 2))


def test_an_unseen_roll_is_doubted_where_other_dice_were_thrown(moments_of, decoded):
    tables = game_of(((3, 1), FIVE_POINT), (None, THEIR_BAR_POINT))
    assert not decoded(moments_of(tables)).record().match.games[0].turns[1].doubt
    moments = moments_of([*tables[:5], Table(FIVE_POINT, (Thrown((5, 4), -1, 9),)), *tables[5:]])
    moments[5] = moments[5]._replace(dice=moments[5].dice * (1, 1, 1, 0.9))
    assert "other dice" in decoded(moments).record().match.games[0].turns[1].doubt


def test_a_pattern_that_is_seen_again_and_again_on_one_spot_is_no_throw(moments_of):
    finder, empty = ThrowFinder(DiceHabits()), moments_of(TWO_TURNS)[0]
    patterned = empty._replace(dice=np.array([(2.7, 10.6, 4, 0.85), (9.7, 10.7, 4, 0.85)]))
    for number in range(80):
        finder.add(number, empty if number % 8 else patterned)
    assert [option.throw.first for option in finder.until(80, 8)] == [0, 8]


def test_a_die_that_is_misread_beside_a_hand_makes_no_second_throw(moments_of):
    finder, clear = ThrowFinder(DiceHabits()), moments_of(TWO_TURNS)[2]
    covered = clear._replace(hidden=np.arange(26) < 3, dice=np.c_[clear.dice[:, :2], (3, 3), (1, 0.96)])
    for number, moment in enumerate((covered, clear, clear)):
        finder.add(number, moment)
    assert [option.throw.faces for option in finder.until(2, 3)] == [(3, 1)]


def test_an_early_play_that_its_clear_dice_forbid_is_illegal_once_the_dice_have_proved_right(
    first_turns, tables_of, moments_of, decoded
):
    moments = moments_of(tables_of(opening := first_turns(40)))
    first = next(moment.dice for moment in moments if len(moment.dice))
    other = first + np.outer([1 if first[0, 2] < 4 else -3, 0], [0, 0, 1, 0])
    moments = [moment._replace(dice=other) if np.array_equal(moment.dice, first) else moment for moment in moments]
    soon, later = (decoded(part).record().match.games[0].turns[0] for part in (moments[:20], moments))
    assert sorted(soon.dice) == sorted(opening.games[0].turns[0].dice) and sorted(later.dice) == sorted(other[:, 2])
    assert soon.doubt and later.doubt


def test_what_outlasts_several_throws_is_no_die_however_clear():
    inlay, covered = (0.5, 2, 4, 1), [[]] * 8
    rolls = [[(2 + k, 5, 6, 1), (2 + k, 7, 5, 1), inlay] for k in range(OUTLASTED + 3)]
    assert throws_in(*rolls, *covered, [(9, 9, 1, 1), inlay])[-1].faces == (1,)
    assert throws_in(*rolls[:2], *covered, [(9, 9, 1, 1), inlay])[-1].faces == (4, 1)


def test_a_pair_is_not_sure_if_one_of_them_lay_there_before():
    first, second = throws_in([(3, 6, 4, 1), (5, 6, 2, 1)], [(3, 6, 4, 1), (9, 3, 1, 1)])
    assert first.sure and second.faces == (4, 1) and not second.sure


@pytest.mark.parametrize(("clarity", "doubted"), [(1, False), (0.8, True)])
def test_an_unclear_die_is_doubted_even_where_the_other_roll_would_be_played_badly(
    clarity, doubted, moments_of, decoded
):
    bar_point = moved(START, (13, -1), (8, -1), (7, 2))
    moments = moments_of(game_of(((6, 1), bar_point), ((3, 1), moved(bar_point, (1, 1), (5, -1)))))
    moments[5:] = [m._replace(dice=m.dice * np.where(m.dice[:, 2:3] == 3, (1, 1, 1, clarity), 1)) for m in moments[5:]]
    turn = decoded(moments).record().match.games[0].turns[1]
    assert turn.dice == (3, 1) and ("dark 11" in (turn.doubt or "")) == doubted


def test_a_doubt_about_how_many_dice_there_are_is_none_about_their_faces(moments_of):
    dice = np.zeros((8, 9))
    dice[:, 4], dice[0] = 0.5, (3, 4, 6, 1, 0.45, 1, 0, 0, 0)
    seen = moments_of(TWO_TURNS)[0]
    read = seen._asdict() | {"likelihoods": seen.likelihoods, "dice_seen": dice, "cube_seen": np.zeros(6)}
    assert moment_of(0, read).dice[:, 2:].tolist() == [[3, pytest.approx(0.9)]]
