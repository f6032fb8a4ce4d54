"""The half on which dice land tells whose they are."""

from dataclasses import replace

import numpy as np
import pytest

from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.plays import ROLLS
from bgvision.film.decoding.seeing.throws import DiceHabits, Throw, ThrowFinder

LEFT, RIGHT = 2, 9


def options_after(*throws, habits=None):
    finder = ThrowFinder(habits or DiceHabits())
    for number, (x, faces) in enumerate(throws):
        rows = np.array([(x + k, 3 + number, face, 0.99) for k, face in enumerate(faces)])
        finder.add(number, Moment(number, dice=rows, hidden=np.zeros(26, bool)))
    return finder.until(len(throws), 3)


def test_the_same_roll_on_the_other_half_is_a_new_throw_and_on_the_same_half_may_be_a_nudge():
    assert not options_after((LEFT, (5, 1)), (RIGHT, (5, 1)))[1].throw.repeats
    assert options_after((LEFT, (5, 1)), (LEFT, (5, 1)))[1].throw.repeats


@pytest.mark.parametrize(("second_half", "counts"), [(LEFT, True), (RIGHT, False)])
def test_a_second_throw_on_one_half_replaces_a_first_that_no_turn_has_used(second_half, counts):
    first, second = options_after((LEFT, (6, 4)), (second_half, (3, 2)))
    lead = second.odds_for(1, thrown=0)[ROLLS.index((3, 2))] - first.odds_for(1, thrown=0)[ROLLS.index((6, 4))]
    assert (lead > 2) == counts
    assert (second.odds_for(1, thrown=1) == second.odds).all()


@pytest.mark.parametrize(("shared", "telling"), [(False, True), (True, False)])
def test_the_half_tells_the_thrower_only_if_each_player_keeps_to_their_own(shared, telling):
    habits = DiceHabits()
    for seat in (1, -1) * 15:
        habits.learn(Throw(0, (4, 2), False, half=1 if shared else seat), (4, 2), seat)
    (option,) = options_after((RIGHT, (6, 4)), habits=habits)
    assert (option.by_seat[1] - option.by_seat[-1] > 3) == telling


def test_a_match_teaches_each_players_half(first_turns, tables_of, moments_of, decoded):
    def on_the_throwers_right(moment, table):
        xs = [(RIGHT if thrown.seat > 0 else LEFT) + k for thrown in table.dice for k in range(2)]
        return moment._replace(dice=np.c_[xs, moment.dice[:, 0], moment.dice[:, 2:]].astype(np.float32))

    tables = [replace(table, dice=table.dice[-1:]) for table in tables_of(first_turns(30))]
    hands = decoded(map(on_the_throwers_right, moments_of(tables), tables)).sightings.throws.habits.hands
    assert hands[1] > 10 and hands[-1] <= 1
