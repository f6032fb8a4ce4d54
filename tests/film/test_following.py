"""The outline from still to still, with a stand-in for the model: a frame lists how well each outline fits it."""

import numpy as np
import pytest

from bgvision.film.watching import following
from bgvision.film.watching.following import SEARCH_EVERY, Follower
from bgvision.vision.graph import geometry
from bgvision.vision.graph.outline_fit import OutlineFit

BOXES = {"board": (0, 0, 650, 600), "half": (0, 0, 300, 600), "moved": (300, 200, 650, 600)}
OUTLINES = {name: geometry.split_board(geometry.rectangle(*box)) for name, box in BOXES.items()}
CLEAR, UNDER_AN_ARM = {"board": 0.9, "half": 0.76}, {"half": 0.77}


def name_of(corners):
    return next(name for name, halves in OUTLINES.items() if np.allclose(geometry.outer_corners(halves), corners))


def fit_of(frame, name):
    return OutlineFit(OUTLINES[name], np.array(frame.get(name, 0.0)))


@pytest.fixture
def followed(monkeypatch):
    monkeypatch.setattr(following, "refined", lambda frame, _, corners: fit_of(frame, name_of(corners)))
    monkeypatch.setattr(following, "find_outline", lambda frame, _: fit_of(frame, max(frame, key=frame.get)))

    def follow(frames, follower=None):
        follower = follower or Follower(None)
        return [name_of(geometry.outer_corners(follower.fit(frame).halves)) for frame in frames]

    return follow


def test_a_half_that_fits_while_an_arm_covers_the_other_is_dropped_with_the_arm(followed):
    assert followed([CLEAR] * 20 + [UNDER_AN_ARM] * 3 + [CLEAR] * 2)[-2:] == ["board"] * 2


def test_a_film_that_starts_on_one_half_finds_the_whole_board(followed):
    assert followed([UNDER_AN_ARM] + [CLEAR] * SEARCH_EVERY)[-2:] == ["board"] * 2


@pytest.mark.parametrize("agreement", [0.9, 0.6])
def test_a_camera_that_is_moved_is_followed_at_once_even_to_a_poorer_view(agreement, followed):
    follower = Follower(None)
    assert followed([CLEAR] * 20 + [{"moved": agreement}] * 30, follower)[20:] == ["moved"] * 30
    assert follower.halves is OUTLINES["moved"]
