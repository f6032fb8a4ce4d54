"""From a film to its moments: first those that an earlier run stored, then the rest as they are read."""

import math
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from bgvision.errors import BgvisionError
from bgvision.film.decoding.moment import SLOTS, Moment
from bgvision.film.decoding.times import clock
from bgvision.film.watching.following import Follower
from bgvision.film.watching.looks import Looks
from bgvision.film.watching.reading import FrameReader
from bgvision.film.watching.source import Film
from bgvision.film.watching.stills import GLANCE_SIDE, SETTLED, Still, StillChooser
from bgvision.film.watching.store import Store
from bgvision.film.watching.video import Frame, Video
from bgvision.system.processes import default_workers, map_on_threads
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import load_model
from bgvision.vision.photo import load_photo

READ_SIDE, KEPT_SIDE, KEPT_QUALITY = 1920, 960, 55
LONG_FRAME = 0.3
"""A frame that lasts so many seconds is a rest by itself, as at a variable frame rate."""
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Shot:
    time: float
    photo: Pyramid
    fit: OutlineFit | None
    moving: np.ndarray


class _Read(NamedTuple):
    moment: Moment
    jpeg: bytes
    thumbnail: np.ndarray
    frame_size: np.ndarray


def _reduced(rgb: np.ndarray, long_side: int) -> np.ndarray:
    scale = 1 / math.ceil(max(rgb.shape) / long_side)  # A whole factor is several times faster.
    return cv2.resize(rgb, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def _jpeg(rgb: np.ndarray) -> bytes:
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, KEPT_QUALITY])[1].tobytes()


def stills_of(frames: Iterable[Frame], chooser: StillChooser[Frame]) -> Iterator[Still[Frame]]:
    """The last frame is always one."""
    scaler, last, chosen = VideoReformatter(), None, -np.inf

    def glance(time: float, frame: Frame) -> Still[Frame] | None:
        return chooser.glance(time, frame.thumbnail(GLANCE_SIDE, scaler), frame)

    for frame in frames:
        if last and frame.time - last.time < chooser.glance_every:
            continue
        lasting: list[tuple[float, Frame]] = []
        if last and frame.time - last.time >= LONG_FRAME:
            lasting = [(last.time + SETTLED, last)]
        for time, shown in (*lasting, (frame.time, last := frame)):
            if still := glance(time, shown):
                chosen = still.time
                yield still
    if last and last.time > chosen:
        yield Still(last.time, last)


class Watcher:
    """The caller's thread decodes the film and follows the outline, while others read the board."""

    def __init__(self, film: Film, store: Store, models: Path | None, progress: Progress) -> None:
        self.film, self.store, self.models, self.progress = film, store, models, progress
        self.after = store[-1].time if store else None
        self.chooser, self.per_thread = StillChooser[Frame](), threading.local()

    @property
    def problems(self) -> list[str]:
        """What could not be read, once the moments have ended."""
        return list(filter(None, (self.store.fact("problem", k) for k in range(len(self.film.files)))))

    def _frames(self) -> Iterator[Frame]:
        """Each video's clock goes on from the end of the one before."""
        begins = 0.0
        for path in self.film.videos[1:]:
            Video(path).close()  # A bad part is refused before the work.
        for number, path in enumerate(self.film.videos):
            ends = self.store.fact("end", number)
            if ends is None or self.after is None or self.after < ends:
                with closing(Video(path)) as video:
                    for frame in video.frames(None if self.after is None else self.after - begins):
                        self.progress("seconds", int(frame.time), int(max(video.seconds, frame.time)) + 1)
                        video.needs_one_every(self.chooser.glance_every)
                        yield replace(frame, time=begins + frame.time)
                    if video.cut_short:
                        problem = f"{path.name} cannot be decoded after {clock(video.reached)}"
                        self.store.keep(f"{problem}; copy it from the phone again.", "problem", number)
                    self.store.keep(ends := begins + video.reached, "end", number)
            begins = ends

    def _video_shots(self, follower: Follower) -> Iterator[Shot]:
        for still in stills_of(self.film.camera or self._frames(), self.chooser):
            photo = Pyramid(still.frame.rgb(READ_SIDE))
            if fit := follower.fit(photo):
                self.chooser.follow(fit.halves / photo.extent)
            yield Shot(still.time, photo, fit, still.moving)

    def _photo_shots(self, follower: Follower) -> Iterator[Shot]:
        photos = self.film.photos
        for place in range(0 if self.after is None else round(self.after) + 1, len(photos)):
            self.progress("photos", place, len(photos))
            try:
                photo = Pyramid(load_photo(photos[place]).rgb)
            except BgvisionError as error:
                self.store.keep(f"{photos[place].name} is left out. {error.message}", "problem", place)
            else:
                yield Shot(place, photo, follower.fit(photo), np.zeros(SLOTS, bool))

    def _read(self, shot: Shot) -> _Read:
        kept = _reduced(shot.photo.levels[0], KEPT_SIDE)
        pictures = _jpeg(kept), _reduced(kept, GLANCE_SIDE), shot.photo.extent
        if not shot.fit:
            return _Read(Moment(shot.time), *pictures)
        if not hasattr(self.per_thread, "reader"):
            self.per_thread.reader = FrameReader(self.models, thorough=bool(self.film.photos))
        moment = self.per_thread.reader.read(shot.time, shot.photo, shot.fit)
        return _Read(moment._replace(hidden=moment.hidden | shot.moving), *pictures)

    def moments(self, jobs: int | None) -> Generator[Moment, None, None]:
        halves = None
        for number, moment in enumerate(self.store):
            self.progress("moments", number, len(self.store))
            halves = moment.halves.astype(float) if moment.has_board else halves
            yield moment
        if self.store.fact("moments") == len(self.store):
            return
        follower, looks = Follower(load_model("outline", self.models), halves), Looks()
        shots = self._photo_shots(follower) if self.film.photos else self._video_shots(follower)
        with closing(map_on_threads(self._read, shots, jobs or default_workers(), ahead=2)) as readings:
            for read, jpeg, thumbnail, size in readings:
                moment = looks.added_to(read, thumbnail, size)
                self.store.add(moment, jpeg)
                yield moment
        self.store.keep(len(self.store), "moments")
