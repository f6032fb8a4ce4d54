"""Flat pictures and their labels."""

from dataclasses import fields

import numpy as np
import pytest

from bgvision.render.examples import COVER_STEP, Example
from bgvision.render.flat.layout import MOST_PIXELS
from bgvision.render.flat.numbering import point_number
from bgvision.render.flat.picture import render_flat
from bgvision.render.flat.stacks import Stacking
from bgvision.vision.graph.counting.colours import LUMA
from bgvision.vision.graph.places import OFF_BOARD, POINTS, half_coordinates


@pytest.fixture(scope="module")
def examples():
    return [render_flat(seed) for seed in range(30)]


def test_a_seed_gives_one_picture(examples):
    again = render_flat(3)
    assert all(np.array_equal(getattr(again, f.name), getattr(examples[3], f.name)) for f in fields(Example))


def test_everything_that_is_labelled_is_in_the_picture(examples):
    for example in examples:
        size = np.array(example.rgb().shape[1::-1])
        points = np.vstack([example.halves.reshape(-1, 2), example.checkers[:, :2], example.dice[:, :2]])
        assert ((points > -1) & (points < size)).all()
        assert size.prod() < MOST_PIXELS * 1.01
        assert example.cover_classes().shape == tuple(np.ceil(size[::-1] / COVER_STEP))


def test_checkers_lie_in_the_columns_of_their_points(examples):
    for example in examples:
        rows = example.checkers[example.checkers[:, 3] < POINTS]
        half, unit = half_coordinates(example.halves, rows[:, :2])
        assert np.array_equal(6 * half + np.floor(6 * unit[:, 0]), rows[:, 3] % 12)


def test_each_side_has_fifteen_checkers_when_those_borne_off_are_shown(examples):
    shown = [example for example in examples if example.borne_off.any()]
    assert shown
    for example in shown:
        in_play = example.checkers[example.checkers[:, 3] != OFF_BOARD]
        assert (np.bincount(in_play[:, 2].astype(int), minlength=2) + example.borne_off == 15).all()


def test_dark_checkers_are_the_darker_ones_in_the_picture(examples):
    for example in examples:
        luma, rows = example.rgb() @ LUMA, example.checkers[example.checkers[:, 4] == 1]
        patches = np.array([luma[y - 4 : y + 5, x - 4 : x + 5].mean() for x, y in np.rint(rows[:, :2]).astype(int)])
        if len(set(rows[:, 2])) == 2:
            assert np.median(patches[rows[:, 2] == 1]) < np.median(patches[rows[:, 2] == 0])


@pytest.mark.parametrize("overflow", ["squeeze", "run", "nest", "beside", "numeral"])
def test_the_discs_of_a_stack_stand_for_all_its_checkers(overflow):
    stacking = Stacking(1, 1, 5, overflow, numbered_from=6, bearer=1, shift=0.1)
    for count in range(16):
        spots = stacking.spots(count, room=5.5)
        assert sum(spot.stands_for for spot in spots) == count
        assert [spot.numeral for spot in spots if spot.numeral] == [count] * (overflow == "numeral" and count > 5)


def test_point_numbers_run_round_the_board_from_the_first():
    assert [point_number(place, 23) for place in range(POINTS)] == [*range(13, 25), *range(12, 0, -1)]
    assert [point_number(place, 0) for place in range(POINTS)] == [*range(1, 13), *range(24, 12, -1)]
