from contextlib import closing
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from bgvision.engine.neural import NeuralEngine
from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.moment import Moment, moment_of
from bgvision.film.watching import store
from bgvision.game.side import Side
from bgvision.game.state import CENTRE
from bgvision.render.films.script import played_match, script_of
from bgvision.vision.graph import geometry
from bgvision.vision.reading import SLOTS, slot_of_point

HOME = "bottom-right"
FRAME = cv2.imencode(".jpg", np.full((9, 16, 3), 99, np.uint8))[1].tobytes()


@pytest.fixture(autouse=True)
def own_cache(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "user_cache_path", lambda name: tmp_path / "cache")


@pytest.fixture(scope="session")
def match():
    """Several games, the first with a double that is taken. Which seed gives one depends on the net."""
    matches = (played_match(seed, 3) for seed in range(5, 50))
    return next(m for m in matches if len(m.games) > 1 and any(turn.action == "take" for turn in m.games[0].turns))


def moment_at(time, table, from_the_side=False, slipped=False, home=HOME):
    """What a faultless reader would see. A table of None is hidden."""
    if table is None:
        return Moment(time)
    signed = np.zeros(26, int)
    signed[[SLOTS.index(slot_of_point(home, Side.LIGHT, point)) for point in range(26)]] = table.board.counts
    halves = geometry.split_board(geometry.rectangle(0, 0, 13, 12))
    rows = signed[:24].reshape(2, 12)
    if slipped:  # The right half is fitted a point too far in.
        rows[:, 7:], rows[:, 6] = rows[:, 6:11].copy(), 0
        halves[1, :, 0] -= np.ptp(halves[1, :, 0]) / 6
    turned = geometry.rotation(np.pi / 2 * from_the_side)
    if from_the_side:  # The right half is the near one.
        rows[:, 5] = 0
    dice = [
        (
            face,
            *np.array([2 + 9 * np.random.default_rng([thrown.seed, k]).random(), 5.5 + k]) @ turned,
            1,
            0.99,
            1,
            0,
            0,
            0,
        )
        for thrown in table.dice
        for k, face in enumerate(thrown.dice)
    ]
    owned = 6 + 5 * table.cube_owner * (1 if home.startswith("bottom") else -1)
    face = 64 if table.cube_owner == CENTRE and not table.offered else table.cube
    outputs = {
        "halves": halves @ turned,
        "likelihoods": np.eye(31)[signed + 15] * 0.998 + 0.00007,
        "colours": [(230, 230, 230), (40, 40, 40)],
        "hidden": np.zeros(26),
        "homes": np.full(4, 0.25),
        "dice_seen": dice,
        "cube_seen": (face, *np.array((4, 6) if table.offered else (-1, owned)) @ turned, 1, 0.99, 0),
    }
    return moment_of(time, outputs)


@pytest.fixture(scope="session")
def moments_of():
    """A table a second."""
    return lambda tables, **how: [moment_at(float(time), table, **how) for time, table in enumerate(tables)]


@pytest.fixture(scope="session")
def engine():
    return NeuralEngine()


@pytest.fixture(scope="session")
def tables_of():
    return lambda match, seed=0: [beat.table for beat in script_of(match, seed)]


@pytest.fixture
def watched(tmp_path):
    """A film that an earlier run has read, a table a second. Its file is no video, so it cannot be read again."""

    def film(tables, name="film.mp4", from_the_side=False, slipped=(), photos=False):
        path = Path(tmp_path, name)
        files = [path / f"{k}.jpg" for k in range(len(tables))] if photos else [path]
        for file in files:
            file.parent.mkdir(exist_ok=True)
            file.write_text(name)
        with closing(store.Store(files, None)) as kept:
            for time, table in enumerate(tables):
                kept.add(moment_at(float(time), table, from_the_side, time in slipped), FRAME)
            kept.keep(len(kept), "moments")
        return path

    return film


@pytest.fixture(scope="session")
def first_turns(match):
    return lambda count: replace(match, games=(replace(match.games[0], turns=match.games[0].turns[:count]),))


@pytest.fixture(scope="session")
def decoded(engine):
    def decode(moments):
        decoder = Decoder(engine)
        for moment in moments:
            decoder.add(moment)
        decoder.finish()
        return decoder

    return decode
