"""Film a match: each table is rendered once, and then arms, drift, bumps, light and compression are added."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import av
import cv2
import numpy as np

from bgvision.game.match import Match
from bgvision.game.state import BOTTOM, TOP
from bgvision.render.films.film_set import Arm, FilmSet
from bgvision.render.films.script import Beat, played_match, script_of
from bgvision.system.files import whole_file

DRIFT, BUMP, SECONDS_A_BUMP = 0.006, 0.02, 90
"""The first two are shares of the frame's height."""
SECONDS_A_LIGHT = 120
SAMPLE_SEED = 1
SAMPLE_TURNS = 16


@dataclass(frozen=True)
class Shooting:
    size: tuple[int, int] = (1280, 720)
    rate: int = 15
    tilts: tuple[float, float] = (0, 45)
    """The least and the most degrees from vertical."""
    codec: str = "libx264"
    preset: str = "ultrafast"
    quality: int = 25


def _with_arm(picture: np.ndarray, arm: Arm, palm_xy: np.ndarray) -> np.ndarray:
    shift, size = np.c_[np.eye(2), np.rint(palm_xy - arm.palm_xy)], picture.shape[1::-1]
    rgb, mask = (cv2.warpAffine(layer, shift, size, flags=cv2.INTER_NEAREST) for layer in (arm.rgb, arm.mask))
    return cv2.copyTo(rgb, mask, picture.copy())


def _steady_frames(film_set: FilmSet, beats: Iterable[Beat], rate: int) -> Iterator[np.ndarray]:
    arms, before = {seat: film_set.arm(seat) for seat in (BOTTOM, TOP)}, None
    for beat in beats:
        after, arm = film_set.picture(beat.table), arms[beat.seat]
        target, away = film_set.pixel_of(beat.point, beat.seat), arm.towards_shoulder * film_set.camera.size[1] * 0.8
        way_in = np.linspace(1, 0, round(beat.reach_seconds * rate / 2), endpoint=False)
        for out in way_in:
            yield _with_arm(after if before is None else before, arm, target + out * away)
        if beat.hand_rests:
            yield from [_with_arm(after, arm, target)] * (rate // 2)
        for out in way_in[::-1]:
            yield _with_arm(after, arm, target + out * away)
        yield from [after] * round(beat.rest_seconds * rate)
        before = after


def _drifting(frames: Iterable[np.ndarray], seed: int, rate: int) -> Iterator[np.ndarray]:
    rng, bumped = np.random.default_rng([13, seed]), np.zeros(3)
    periods = rng.uniform(3, 12, 3)
    for number, frame in enumerate(frames):
        if rng.random() < 1 / (SECONDS_A_BUMP * rate):
            bumped = rng.uniform(-BUMP, BUMP, 3)
        height, width = frame.shape[:2]
        x, y, angle = bumped + DRIFT * np.sin(number / rate / periods)
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), np.degrees(angle), 1)
        matrix[:, 2] += x * height, y * height
        yield cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _relit(frames: Iterable[np.ndarray], seed: int, rate: int) -> Iterator[np.ndarray]:
    """Now and then a lamp is switched, which changes the brightness and the tint."""
    rng, gains = np.random.default_rng([15, seed]), None
    for frame in frames:
        if rng.random() < 1 / (SECONDS_A_LIGHT * rate):
            gains = np.diag(rng.uniform(0.6, 1.15) * (1 + rng.uniform(-0.15, 0.15) * np.array([1, 0, -1])))
        yield frame if gains is None else cv2.transform(frame, gains)


def write_video(frames: Iterable[np.ndarray], path: Path, shooting: Shooting) -> None:
    with whole_file(path) as file, av.open(file, "w", format="mp4") as container:
        options = {"preset": shooting.preset, "crf": str(shooting.quality), "x265-params": "log-level=none"}
        stream = container.add_stream(shooting.codec, shooting.rate, options)
        assert isinstance(stream, av.VideoStream)
        stream.width, stream.height = shooting.size
        for frame in frames:
            planes = cv2.cvtColor(frame, cv2.COLOR_RGB2YUV_I420).astype(np.uint8, copy=False)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        container.mux(stream.encode())


def film_match(match: Match, seed: int, path: Path, shooting: Shooting) -> None:
    """The seed chooses the board, the view and the players' habits. Player 0 has the lighter checkers."""
    film_set = FilmSet(seed, shooting.size, shooting.tilts)
    frames = _steady_frames(film_set, script_of(match, seed), shooting.rate)
    write_video(_relit(_drifting(frames, seed, shooting.rate), seed, shooting.rate), path, shooting)


def film_sample(path: Path) -> None:
    """The first turns of a game."""
    match = played_match(SAMPLE_SEED, 3)
    opening = replace(match.games[0], turns=match.games[0].turns[:SAMPLE_TURNS], winner=None)
    film_match(replace(match, games=(opening,)), SAMPLE_SEED, path, Shooting((1024, 576), 10, preset="veryfast"))
