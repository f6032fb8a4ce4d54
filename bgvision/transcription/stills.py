"""Choose the frames that are worth reading: one for each time that the board comes to rest."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from av.video.reformatter import VideoReformatter

from bgvision.transcription.video import Frame

GLANCE_SIDE, GLANCE_EVERY = 400, 0.095
"""Motion is judged on pictures so many pixels long, so many seconds apart."""
CHANGED_LEVELS, CHANGED_PIXELS = 16, 6
SETTLED = 0.18
"""Seconds at rest before a frame is read."""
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


def _steadied(picture: np.ndarray, like: np.ndarray) -> np.ndarray:
    """Shifted and brightened to undo a shake of the camera or a change of its exposure."""
    greys = [cv2.cvtColor(one, cv2.COLOR_RGB2GRAY).astype(np.float32) for one in (picture, like)]
    gain = float(np.median((greys[1][::8, ::8] + 1) / (greys[0][::8, ::8] + 1)))
    (x, y), _ = cv2.phaseCorrelate(greys[0], greys[1])
    shift = np.array([(1, 0, x), (0, 1, y)], float)
    moved = cv2.warpAffine(picture, shift, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    return cv2.convertScaleAbs(moved, alpha=gain)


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
        return min(motion, _differences(_steadied(before, now), now) & (watched > 0), key=np.count_nonzero)

    def stills(self, frames: Iterable[Frame]) -> Iterator[Still]:
        """A frame lasts until the next, which with a variable frame rate may be long."""
        scaler = VideoReformatter()
        last: Frame | None = None
        resting: np.ndarray | None = None
        calmest: tuple[int, Still] | None = None
        rest_began = due = read_at = glanced_at = 0.0
        glanced = False
        for frame in frames:
            # Only a glance shows that the board is still at rest, unless the frame itself lasted long.
            if last and (frame.time >= due if glanced else frame.time - last.time >= SETTLED):
                yield Still(last)
                due, read_at, calmest = frame.time + max(SECOND_LOOK, frame.time - rest_began), frame.time, None
            glanced = not last or frame.time - glanced_at >= GLANCE_EVERY
            last = frame
            if not glanced:
                continue
            glance, glanced_at = frame.rgb(GLANCE_SIDE, scaler), frame.time
            if resting is None:
                resting, rest_began, due, read_at = glance, frame.time, frame.time + SETTLED, frame.time
                continue
            motion = self._motion(resting, glance)
            if (amount := int(np.count_nonzero(motion))) < CHANGED_PIXELS:
                continue
            if due > rest_began + SETTLED:  # The rest that ends here was read.
                read_at = frame.time
            resting, rest_began, due = glance, frame.time, frame.time + SETTLED
            if not calmest or amount <= calmest[0]:
                calmest = amount, Still(frame, motion)
            if frame.time - read_at >= RESTLESS:
                yield calmest[1]
                read_at, calmest = frame.time, None
        if last:
            yield Still(last)
