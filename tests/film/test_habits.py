"""What a film teaches the decoder about its own misreadings."""

import numpy as np
import pytest

from bgvision.film.decoding.seeing.mistakes import USUAL_FITS, Mistakes
from bgvision.film.decoding.seeing.throws import DiceHabits, Throw
from bgvision.film.decoding.writing import doubts

ALL = np.ones(26, bool)


def fit(mistakes, slot, read, true):
    """Against the fit of the count that was read."""
    return mistakes.fits[slot, read + 15, true + 15] / mistakes.fits[slot, read + 15, read + 15]


def taught(looks, slot, read, true, seen=ALL):
    mistakes = Mistakes()
    for _ in range(looks):
        mistakes.learn(read * (np.arange(26) == slot), true * (np.arange(26) == slot), seen)
    return mistakes


def test_right_readings_teach_nothing():
    assert np.allclose(taught(30, 3, 2, 2).fits, USUAL_FITS, atol=2e-3)


def test_a_rim_that_hides_single_checkers_on_one_point_may_hide_them_along_its_row():
    mistakes = taught(20, slot=14, read=0, true=1)
    assert fit(mistakes, 14, 0, -1) > 0.7 and fit(mistakes, 20, 0, 1) > 0.3 and fit(mistakes, 3, 0, 1) < 0.03


def test_an_ornament_adds_one_to_any_count_on_its_own_point():
    mistakes = taught(20, slot=17, read=-3, true=-2)
    assert fit(mistakes, 17, -5, -4) > 0.5 > 0.02 > fit(mistakes, 16, -5, -4)


def test_a_whole_stack_that_the_game_cannot_explain_is_never_learned_away():
    assert fit(taught(50, slot=5, read=3, true=0), 5, 3, 0) < 0.001


def test_a_hidden_slot_teaches_nothing():
    assert fit(taught(20, slot=14, read=0, true=1, seen=np.arange(26) != 14), 14, 0, 1) < 0.03


def test_unclear_dice_are_doubted_less_once_the_plays_bear_them_out():
    borne_out, contradicted, throw = DiceHabits(), DiceHabits(), Throw(0, (4, 2), False, misreads_due=0.3)
    for _ in range(20):
        borne_out.learn(throw, (4, 2), 1)
        contradicted.learn(throw, (4, 3), 1)
    assert borne_out.doubt < 0.3 and contradicted.doubt > DiceHabits().doubt == 1


def test_a_false_checker_on_the_bar_becomes_known(first_turns, tables_of, moments_of, decoded):
    opening, with_one_more = first_turns(24), (np.arange(31) - (np.arange(26) == 24)[:, None]) % 31
    moments = [m._replace(costs=np.take_along_axis(m.costs, with_one_more, 1)) for m in moments_of(tables_of(opening))]
    decoder = decoded(moments)
    found, true = ([turn for turn in match.games[0].turns if turn.move] for match in (decoder.record().match, opening))
    assert [turn.move.result for turn in found] == [turn.move.result for turn in true]
    assert fit(decoder.sightings.mistakes, 24, 1, 0) > 0.5 and not any(turn.doubt for turn in found[10:-1])


def test_a_face_that_is_often_read_for_another_is_learned_but_one_slip_is_not():
    habits = DiceHabits()
    habits.learn(Throw(0, (5, 4), False), (4, 3), 1)
    assert (habits.meant == np.eye(6)).all()
    for dice in [(6, 3), (6, 5)] * 5:
        habits.learn(Throw(0, (6, 5), False), dice, 1)
    assert habits.meant[4, 2] > 0.3 and habits.meant[4, 4] > 0.5 and habits.meant[5, 5] == 1


def test_a_board_with_no_bar_is_no_longer_suspected_of_a_slip_once_turns_fit_it(
    first_turns, tables_of, moments_of, decoded
):
    half = np.array([(0, 0), (300, 0), (300, 500), (0, 500)], float)
    barless = [
        m._replace(halves=np.stack([half, np.add(half, (300, 0))])) for m in moments_of(tables_of(first_turns(16)))
    ]
    assert decoded(barless[:6]).sightings.views.odd_bar
    assert not decoded(barless).sightings.views.odd_bar


@pytest.mark.parametrize("missed", [0, 1])
def test_faint_dice_cast_doubt_on_every_turn_only_where_checkers_are_misread_too(
    missed, first_turns, tables_of, moments_of, decoded, monkeypatch
):
    def behind_the_rim(moment):
        counts = moment.costs.argmin(1) - 15
        shift = np.sign(counts) * (np.arange(26) // 12 == 1) * (np.abs(counts) > 2) * missed
        return moment._replace(costs=np.take_along_axis(moment.costs, (np.arange(31) + shift[:, None]) % 31, 1))

    def every_third_is_faint(turn, *_):
        return [doubts.UNCLEAR_ROLL] * (turn.moment % 3 == 0)

    monkeypatch.setattr(doubts, "_about_dice", every_third_is_faint)
    turns = decoded(list(map(behind_the_rim, moments_of(tables_of(first_turns(40)))))).record().match.games[0].turns
    assert any("so much of the film" in (turn.doubt or "") for turn in turns) == bool(missed)
