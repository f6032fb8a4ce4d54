"""Programs' pictures: numbered stacks, numbered points, and dice away from the board."""

import numpy as np
import pytest

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.render.examples import UNNUMBERED
from bgvision.render.flat.picture import render_flat
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.vision.graph import geometry
from bgvision.vision.graph.places import CORNER_PLACES


@pytest.fixture(scope="module")
def pictures():
    """Upright ones, each with its reading."""
    renders = (render_flat(UNSEEN_SEEDS + seed) for seed in range(40))
    upright = [render for render in renders if geometry.bar_direction(render.halves)[1] > 0.9]
    return [(render, analyze_photo(render.rgb(), Options(hint=False))[0]) for render in upright]


def test_a_number_on_a_stack_gives_its_count(pictures):
    right = [
        bool(answer.layout) and abs(answer.layout.counts[place]) == abs(render.counts()[place])
        for render, answer in pictures
        for place in render.checkers[(render.checkers[:, 4] > 1) & (render.checkers[:, 3] < 24), 3].astype(int)
    ]
    assert np.mean(right) >= 0.8
    assert len(right) > 10


def test_printed_numbers_are_mostly_read_and_never_misread(pictures):
    chances = [answer.reading.numbering if answer.reading else [0] for _, answer in pictures]
    said = [CORNER_PLACES[np.argmax(each)] if max(each) > 0.8 else UNNUMBERED for each in chances]
    printed = np.array([render.numbering[0] for render, _ in pictures])
    assert ((printed == said) | (np.array(said) == UNNUMBERED)).all()
    assert (printed == said)[printed != UNNUMBERED].mean() > 0.8


def test_a_roll_is_read_wherever_it_lies_and_never_taken_for_no_dice(pictures):
    right = []
    for render, answer in pictures:
        dice = render.dice[render.dice[:, 6] <= 6]
        assert answer.dice or not answer.dice_sure or not len(dice)
        if len(dice) and (geometry.reach(render.halves, dice[:, :2]) > 0.55).all():
            right.append(set(answer.dice or ()) == set(dice[:, 6]))
    assert np.mean(right) >= 0.75
    assert len(right) > 5
