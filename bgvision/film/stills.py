"""Choose the frames that are worth reading: one for each time that the board comes to rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from bgvision.film.video import Frame

GLANCE_SIDE, GLANCE_EVERY = 400, 0.095
"""Motion is judged on pictures so many pixels long, so many seconds apart."""
CHANGED_LEVELS, CHANGED_PIXELS = 14, 6
SETTLED = 0.18
"""Seconds at rest before a frame is read."""
LONG_FRAME = 0.3
"""A frame that lasts so many seconds is a rest by itself, as in a time-lapse or at a variable frame rate."""
RESTLESS = 1.2
"""After so many seconds with no rest, the calmest frame is read, without the parts that move."""
SECOND_LOOK = 1.5
"""A board at rest is read again after so long, then after twice as long, in case a change was too faint to notice."""
NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Still:
    frame: Frame
    motion: np.ndarray | None = None
    """A mask the size of a glance."""


def _differences(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Where either picture has a colour that the other has nowhere within a pixel."""
    beyond = [
        cv2.max(cv2.subtract(a, cv2.dilate(b, NEIGHBOURS)), cv2.subtract(cv2.erode(b, NEIGHBOURS), a))
        for a, b in ((one, other), (other, one))
    ]
    return cv2.inRange(cv2.max(*beyond), np.zeros(3), np.full(3, float(CHANGED_LEVELS))) == 0


def _steadied(picture: np.ndarray, like: np.ndarray, watched: np.ndarray) -> np.ndarray:
    """Moved and brightened to undo a shake of the camera or a change of its exposure."""
    before, now = (cv2.cvtColor(one, cv2.COLOR_RGB2GRAY) for one in (picture, like))
    corners = cv2.goodFeaturesToTrack(before, 40, 0.02, 15, mask=watched)
    if corners is not None and len(corners) > 2:
        followed = cv2.calcOpticalFlowPyrLK(before, now, corners, corners.copy(), winSize=(11, 11), maxLevel=2)[0]
        shake = cv2.estimateAffinePartial2D(corners, followed, ransacReprojThreshold=0.7)[0]
        if shake is not None:
            picture = cv2.warpAffine(picture, shake, before.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(picture, alpha=float(np.median((now[::8, ::8] + 1.0) / (before[::8, ::8] + 1.0))))


class StillFinder:
    def __init__(self) -> None:
        self.region: np.ndarray | None = None
        """The board's corners, as shares of the frame. What moves elsewhere does not count."""

    def _motion(self, before: np.ndarray, now: np.ndarray) -> np.ndarray:
        if before.shape != now.shape:
            return np.ones(now.shape[:2], bool)
        watched = np.full(now.shape[:2], self.region is None, np.uint8)
        if self.region is not None:
            cv2.fillConvexPoly(watched, np.rint(self.region * now.shape[1::-1]).astype(np.int32), [1])
        motion = _differences(before, now) & (watched > 0)
        if np.count_nonzero(motion) < CHANGED_PIXELS:
            return motion
        return min(motion, _differences(_steadied(before, now, watched), now) & (watched > 0), key=np.count_nonzero)

    def _glances(self, frames: Iterable[Frame]) -> Iterator[tuple[Frame, np.ndarray | None]]:
        """Some frames, each with what has moved since the last motion. None marks one to read in any case."""
        scaler, glanced_at = VideoReformatter(), -np.inf
        last, resting = None, None
        for frame in frames:
            if last and frame.time - last.time >= LONG_FRAME:
                yield last, None
            last = frame
            if frame.time - glanced_at >= GLANCE_EVERY:
                # Unblurred, thin lines would flicker as the camera drifts.
                glance, glanced_at = cv2.GaussianBlur(frame.rgb(GLANCE_SIDE, scaler), (3, 3), 0), frame.time
                motion = self._motion(glance if resting is None else resting, glance)
                if resting is None or np.count_nonzero(motion) >= CHANGED_PIXELS:
                    resting = glance
                yield frame, motion
        if last:
            yield last, None

    def stills(self, frames: Iterable[Frame]) -> Iterator[Still]:
        calmest: tuple[int, Still] | None = None
        rest_began, due, calm_at = 0.0, SETTLED, 0.0
        for frame, motion in self._glances(frames):
            if motion is not None and (amount := int(np.count_nonzero(motion))) >= CHANGED_PIXELS:
                rest_began, due = frame.time, frame.time + SETTLED
                if not calmest or amount <= calmest[0]:
                    calmest = amount, Still(frame, motion)
                if frame.time - calm_at >= RESTLESS:
                    yield calmest[1]
                    calm_at, calmest = frame.time, None
            elif motion is None or frame.time - rest_began >= SETTLED:
                calm_at, calmest = frame.time, None
                if motion is None or frame.time >= due:
                    yield Still(frame)
                    due = frame.time + max(SECOND_LOOK, frame.time - rest_began)
