from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from bgvision.film import store
from bgvision.film.moment import Moment, blind_moment
from bgvision.game.side import Side
from bgvision.game.state import CENTRE
from bgvision.render.film_script import played_match, script_of
from bgvision.vision.graph import geometry
from bgvision.vision.graph.counting.evidence import GROUPS
from bgvision.vision.reading import SLOTS, slot_of_point

HOME = "bottom-right"
SLOT = [SLOTS.index(slot_of_point(HOME, Side.LIGHT, point)) for point in range(26)]
FRAME = cv2.imencode(".jpg", np.full((9, 16, 3), 99, np.uint8))[1].tobytes()


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "user_cache_path", lambda name: tmp_path / "cache")


@pytest.fixture(scope="session")
def match():
    """Several games, the first with a double that is taken. Which seed gives one depends on the net."""
    matches = (played_match(seed, 3) for seed in range(5, 50))
    return next(m for m in matches if len(m.games) > 1 and any(turn.action == "take" for turn in m.games[0].turns))


def _moment(time, table, from_the_side, slipped):
    """What a faultless reader would see. A table of None is hidden."""
    if table is None:
        return blind_moment(time)
    signed = np.zeros(GROUPS, int)
    signed[SLOT] = table.board.counts
    halves = geometry.split_board(geometry.rectangle(0, 0, 13, 12))
    rows = signed[:24].reshape(2, 12)
    if slipped:  # The right half is fitted a point too far in.
        rows[:, 7:], rows[:, 6] = rows[:, 6:11].copy(), 0
        halves[1, :, 0] -= np.ptp(halves[1, :, 0]) / 6
    if from_the_side:  # The right half is the near one.
        rows[:, 5], halves = 0, halves @ geometry.rotation(np.pi / 2)
    counts = np.eye(16)[np.abs(signed)] * 0.998 + 0.000125
    faces = np.where(signed[:, None] > 0, 230.0, 40.0) * np.ones(3)
    dice = [
        (2 + 9 * np.random.default_rng([thrown.seed, k]).random(), 5.5 + k, face, 0.99)
        for thrown in table.dice
        for k, face in enumerate(thrown.dice)
    ]
    resting = (-1, 6 + 5 * table.cube_owner, 64 if table.cube_owner == CENTRE else table.cube, 0.99)
    cube = (4, 6, table.cube, 0.99) if table.offered else resting
    looks, hidden = 2.0 * np.sign(signed)[:, None], np.zeros(26, bool)
    return Moment(time, halves, counts, looks, faces, hidden, np.reshape(dice, (-1, 4)), np.array([cube]))


@pytest.fixture
def tables_of():
    return lambda match, seed=0: [beat.table for beat in script_of(match, seed)]


@pytest.fixture
def watched(tmp_path):
    """A film that an earlier run has read, a table a second. Its file is no video, so it cannot be read again."""

    def film(tables, name="film.mp4", from_the_side=False, slipped=()):
        (path := Path(tmp_path, name)).write_text(name)
        with closing(store.Store([path], None)) as kept:
            for time, table in enumerate(tables):
                kept.add(_moment(float(time), table, from_the_side, time in slipped), FRAME)
            kept.finish([])
        return path

    return film


@pytest.fixture
def first_turns(match):
    return lambda count: replace(match, games=(replace(match.games[0], turns=match.games[0].turns[:count]),))
