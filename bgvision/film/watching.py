"""Read a film's still moments into its store, from wherever an earlier run stopped."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

import cv2
import numpy as np

from bgvision.errors import BgvisionError
from bgvision.film.film import Film, clock
from bgvision.film.following import Follower
from bgvision.film.moment import Moment, blind_moment, moment_of
from bgvision.film.stills import StillFinder
from bgvision.film.store import Store
from bgvision.film.video import Video
from bgvision.reviewing.grading import Progress
from bgvision.system.processes import cores
from bgvision.vision.graph import geometry
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.stages import read_board
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import VisionModels, load_model, load_models
from bgvision.vision.photo import load_photo
from bgvision.vision.reading import SLOTS

READ_SIDE, KEPT_SIDE, KEPT_QUALITY = 1920, 720, 65
MOST_READERS = 4
"""More would only wait for the decoder."""
WATCHED = 1.12
"""How far beyond the playing surface motion counts, which takes in a cube on the rim."""
MOVING_SHARE = 0.12
MISSING_SECONDS = 2


@dataclass(frozen=True)
class Shot:
    time: float
    photo: Pyramid
    fit: OutlineFit | None
    motion: np.ndarray | None = None


def _moving_slots(shot: Shot, halves: np.ndarray) -> np.ndarray:
    if shot.motion is None:
        return np.zeros(len(SLOTS), bool)
    shares = []
    for quad in geometry.slot_quads(halves) * shot.motion.shape[1] / shot.photo.size[0]:
        inside = cv2.fillConvexPoly(np.zeros(shot.motion.shape, np.uint8), np.rint(quad).astype(np.int32), [1]) > 0
        shares.append(shot.motion[inside].sum() / max(1, inside.sum()))
    return np.array(shares) > MOVING_SHARE


def _jpeg(rgb: np.ndarray) -> bytes:
    scale = min(1, KEPT_SIDE / max(rgb.shape))
    small = cv2.cvtColor(cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, KEPT_QUALITY])[1].tobytes()


def _read(shot: Shot, idle: "SimpleQueue[VisionModels]") -> tuple[Moment, bytes]:
    jpeg = _jpeg(shot.photo.levels[0])
    if not shot.fit:
        return blind_moment(shot.time), jpeg
    models, halves = idle.get(), shot.fit.halves
    try:
        with np.errstate(all="ignore"):
            board = read_board(shot.photo, models, shot.fit)
            return moment_of(shot.time, shot.photo, halves, board, _moving_slots(shot, halves)), jpeg
    finally:
        idle.put(models)


def _video_shots(
    path: Path, follower: Follower, after: float | None, notes: list[str], progress: Progress
) -> Iterator[Shot]:
    finder = StillFinder()
    with closing(Video(path)) as video:
        for still in finder.stills(video.frames(after)):
            photo = Pyramid(still.frame.rgb(READ_SIDE))
            if fit := follower.fit(photo):
                corners = geometry.outer_corners(fit.halves) / photo.extent
                finder.region = corners.mean(0) + WATCHED * (corners - corners.mean(0))
            progress("seconds", int(still.frame.time), int(max(video.seconds, still.frame.time)) + 1)
            yield Shot(still.frame.time, photo, fit, still.motion)
        if video.reached < video.seconds - MISSING_SECONDS:
            notes.append(f"The video cannot be decoded after {clock(video.reached)}; copy it from the phone again.")


def _photo_shots(
    photos: tuple[Path, ...], follower: Follower, after: float | None, notes: list[str], progress: Progress
) -> Iterator[Shot]:
    for place in range(0 if after is None else round(after) + 1, len(photos)):
        progress("photos", place, len(photos))
        try:
            photo = Pyramid(load_photo(photos[place]).rgb)
        except BgvisionError as error:
            notes.append(f"{photos[place].name} is left out. {error.message}")
        else:
            yield Shot(place, photo, follower.fit(photo))


def watch(film: Film, store: Store, models: Path | None, jobs: int | None, progress: Progress) -> None:
    """This thread decodes the film and follows the outline, while others read the board."""
    if store.notes is not None:
        return
    after = next((moment.time for moment in store.backwards()), None)
    halves = next((moment.halves for moment in store.backwards() if moment.has_board), None)
    follower, notes = Follower(load_model("outline", models), halves), list[str]()
    shots = (
        _photo_shots(film.photos, follower, after, notes, progress)
        if film.photos
        else _video_shots(film.path, follower, after, notes, progress)
    )
    readers, idle = min(jobs or cores(), MOST_READERS), SimpleQueue[VisionModels]()
    for _ in range(readers):
        idle.put(load_models(models))
    pending = deque[Future[tuple[Moment, bytes]]]()
    with ThreadPoolExecutor(readers) as pool:
        for shot in shots:
            pending.append(pool.submit(_read, shot, idle))
            if len(pending) > 2 * readers:
                store.add(*pending.popleft().result())
        for reading in pending:
            store.add(*reading.result())
    store.finish(notes)
