"""Choose the frames that are worth reading, from thumbnails. This is plain numpy, so that the app runs it too.

A frame is read when the board comes to rest. A time-lapse has no rests, so one is also read when it is the clearest
between two hands, or when no arm reaches in and what has just changed stays so, as a tumbling die does not.
"""

from dataclasses import dataclass, field
from typing import Generic, TypeVar

import numpy as np

from bgvision.film.decoding.moment import BOARD_SIZE, POINTS, SLOTS, outer_corners, within

Frame = TypeVar("Frame")
GLANCE_SIDE = 320
"""The long side of a thumbnail."""
CHANGED_LEVELS, CHANGED_PIXELS, MOST_SHAKE, NEARBY = 14, 4, 4, 5
SETTLED = 0.18
"""Seconds at rest before a frame is read."""
SECOND_LOOK = 1.5
"""A board at rest is read again after so many seconds, then after twice as many: for a second look at the dice, and
in case a change was too faint to notice."""
RESTLESS = 1.2
"""After so many seconds of motion, the clearest frame is read, without the parts that move."""
USUAL_PACE, HURRIED_PACE, PACE_KNOWN_AFTER = 0.7, 0.5, 15
"""Seconds between stills: in brisk play, and as only a time-lapse has them; and the stills that tell which it is."""
A_HAND, A_PLAY = 0.015, 0.06
"""Shares of the board: the least that a hand covers, and the most that a play changes."""
MARGIN = 0.06
"""How far beyond the playing surface motion counts, which takes in a cube on the rim."""
MOVING_SHARE, GOING_ON = 0.12, 0.45
"""Of a slot, to count as hidden; and of a change, that lies near other motion if it is part of it."""
AN_ARM = 0.01
"""The least that one covers of the margin."""


@dataclass(frozen=True)
class Still(Generic[Frame]):
    time: float
    frame: Frame
    moving: np.ndarray = field(default_factory=lambda: np.zeros(SLOTS, bool))
    """The slots that count as hidden."""


class _Glance:
    def __init__(self, planes: np.ndarray) -> None:
        self.planes, self.low, self.high = planes, _around(np.minimum, planes), _around(np.maximum, planes)
        self.low, self.high = self.low - CHANGED_LEVELS, self.high + CHANGED_LEVELS

    def changes(self, other: "_Glance") -> np.ndarray:
        """Where either picture has a colour that the other has nowhere within a pixel."""
        one, two = self.planes, other.planes
        return np.asarray(((one < other.low) | (one > other.high) | (two < self.low) | (two > self.high)).any(0))

    def steadied(self, like: "_Glance") -> "_Glance":
        """Moved and brightened to undo a shake of the camera or a change of its exposure."""
        own, other = self.planes[1], like.planes[1]
        gain = np.median((other[::8, ::8] + 1) / (own[::8, ::8] + 1))
        shake = [_shift(own.sum(axis), other.sum(axis)) for axis in (1, 0)]
        if not any(shake) and abs(gain - 1) < 0.02:
            return self
        return _Glance(np.roll(self.planes * np.float32(gain), shake, (1, 2)).astype(np.int16))


def _around(combine: np.ufunc, planes: np.ndarray) -> np.ndarray:
    """Each pixel combined with its eight neighbours. Rows are joined end to end, which spoils only the edges."""
    flat = planes.ravel()
    for step in (1, planes.shape[-1]):
        flat, parts = flat.copy(), (flat[: -2 * step], flat[step:-step], flat[2 * step :])
        combine(combine(*parts[:2]), parts[2], out=flat[step:-step])
    return flat.reshape(planes.shape)


def _shift(profile: np.ndarray, like: np.ndarray) -> int:
    shifted = np.lib.stride_tricks.sliding_window_view(np.diff(profile), len(profile) - 1 - 2 * MOST_SHAKE)
    return MOST_SHAKE - int(np.abs(shifted - np.diff(like)[MOST_SHAKE:-MOST_SHAKE]).sum(1).argmin())


class StillChooser(Generic[Frame]):
    """Give it a film's frames `glance_every` apart, or ten a second of a camera's. It only hands a `Frame` back."""

    def __init__(self) -> None:
        self.held: Still[Frame] | None = None
        """An earlier frame that may yet be chosen."""
        self.outline: np.ndarray | None = None
        self.slots = np.zeros((0, 0), int)
        self.resting: _Glance | None = None
        self.rest_began, self.due, self.calm_at = 0.0, 0.0, 0.0
        self.most_covered, self.least_covered = 0.0, 1.0
        self.jump: np.ndarray | None = None
        """What changed in the last glance, if that is `held` and has no arm in it."""
        self.motion: np.ndarray | None = None
        self.count, self.fastest = 0, USUAL_PACE
        self.pace, self.read_at = USUAL_PACE, -np.inf
        """The seconds between stills. When they come faster, as in a time-lapse, every wait is shorter."""

    @property
    def glance_every(self) -> float:
        """Seconds. Every frame of a film counts, until it has proved to be no time-lapse."""
        return 0.095 if self.count >= PACE_KNOWN_AFTER and self.fastest > HURRIED_PACE else 0.015

    def follow(self, halves: np.ndarray) -> None:
        """Where the board is, as shares of the frame's width and height. What moves elsewhere does not count."""
        corners = outer_corners(np.reshape(halves, (2, 4, 2)))
        if self.outline is None or np.abs(corners - self.outline).max() > 2 / GLANCE_SIDE:
            self.outline, self.slots = corners, self.slots[:0]

    def _map(self, height: int, width: int) -> None:
        """`slots` is each pixel's, with one past the last for the rest of what is watched."""
        self.slots, edges = np.full((height, width), SLOTS), (MOST_SHAKE + 2, 2 * MOST_SHAKE + 2)
        self.watched, inner = (np.pad(np.ones((height - 2 * k, width - 2 * k), bool), k) for k in edges)
        if self.outline is not None:
            pixels = np.indices((width, height)).T.reshape(-1, 2)
            x, y = within(self.outline * (width, height), pixels).T.reshape(2, height, width)
            reach, column = np.maximum(np.abs(x - 0.5), np.abs(y - 0.5)), (x * BOARD_SIZE[0]).clip(0, 12).astype(int)
            slots = np.where(column == 6, POINTS, column - (column > 6) + 12 * (y > 0.5))
            self.slots = np.where(reach < 0.5, slots, SLOTS)
            self.watched, inner = self.watched & (reach < 0.5 + MARGIN), reach < 0.5 + MARGIN / 2
        self.area, self.margin = max(1, int(self.watched.sum())), self.watched & ~inner

    def _changes(self, before: _Glance, now: _Glance) -> np.ndarray:
        changes = before.changes(now) & self.watched
        if np.count_nonzero(changes) < CHANGED_PIXELS or (steadied := before.steadied(now)) is before:
            return changes
        return min(changes, steadied.changes(now) & self.watched, key=np.count_nonzero)

    def _moving(self, motion: np.ndarray) -> np.ndarray:
        moved, whole = (np.bincount(slots, minlength=SLOTS + 1) for slots in (self.slots[motion], self.slots.ravel()))
        return np.asarray(moved > MOVING_SHARE * whole)[[*range(POINTS), POINTS, POINTS]]

    def _chosen(self, still: Still[Frame], glance: _Glance) -> Still[Frame]:
        self.pace += (min(still.time - self.read_at, 2 * USUAL_PACE) - self.pace) / 6
        self.count, self.fastest = self.count + 1, min(self.fastest, self.pace)
        self.held, self.read, self.calm_at, self.read_at = None, glance, still.time, still.time
        self.most_covered, self.least_covered = 0.0, 1.0
        return still

    def _wait(self, seconds: float) -> float:
        return seconds * min(1, self.pace / USUAL_PACE)

    def _has_arm(self, changes: np.ndarray) -> bool:
        return bool(np.count_nonzero(changes & self.margin) > AN_ARM * np.count_nonzero(self.margin))

    def _goes_on(self, motion: np.ndarray | None, jump: np.ndarray) -> bool:
        """Whether a change is one step of something that was moving just before it, or still is just after."""
        if motion is None or self._has_arm(motion):
            return False
        for _ in range(NEARBY):
            motion = _around(np.logical_or, motion)
        return bool(np.count_nonzero(jump & motion) > GOING_ON * np.count_nonzero(jump))

    def _passed(self, covered: float, motion: np.ndarray) -> Still[Frame] | None:
        """The held frame, once this glance shows that it was as clear as the board will get."""
        jump, self.jump = self.jump, None
        stays = jump is not None and not self._goes_on(motion, jump)
        if self.held and (stays or self.least_covered < min(A_PLAY, covered - A_HAND)):
            return self._chosen(Still(self.held.time, self.held.frame), self.held_glance)
        return None

    def _in_motion(self, time: float, frame: Frame, now: _Glance, motion: np.ndarray) -> Still[Frame] | None:
        changes = self._changes(self.read, now)
        if still := self._passed(np.count_nonzero(changes) / self.area, motion):
            changes = self._changes(self.read, now)
        covered = np.count_nonzero(changes) / self.area
        restless = not still and time - self.calm_at >= self._wait(RESTLESS)
        self.most_covered = max(self.most_covered, covered)
        jump, earlier, self.motion = motion & changes & ~self.margin, self.motion, motion
        small = covered < A_PLAY and np.count_nonzero(jump) >= CHANGED_PIXELS
        if small and not self._has_arm(changes) and not self._goes_on(earlier, jump):
            self.jump = jump
        clearest = covered < min(self.least_covered, self.most_covered - A_HAND)
        if clearest or self.jump is not None or (restless and not self.held):
            self.held = Still(time, frame, self._moving(motion & changes & (self.jump is None)))
            self.held_glance, self.least_covered = now, covered
        if restless and self.held:
            still, self.calm_at = self._chosen(self.held, self.held_glance), time
        return still

    def glance(self, time: float, thumbnail: np.ndarray, frame: Frame) -> Still[Frame] | None:
        """The frame to read now, if any: this one or `held`. The thumbnail is row × column × RGB or RGBA."""
        planes = np.ascontiguousarray(np.moveaxis(thumbnail[..., :3], -1, 0), np.int16)
        now = _Glance(_around(np.add, planes) // 9)  # Unblurred, thin lines would flicker as the camera drifts.
        if self.slots.shape != planes.shape[1:]:
            self._map(*planes.shape[1:])
        if not self.resting or self.resting.planes.shape != planes.shape:
            self.resting, self.rest_began, self.due = now, time, time + SECOND_LOOK
            self.jump = self.motion = None
            return self._chosen(Still(time, frame), now)
        if np.count_nonzero(motion := self._changes(self.resting, now)) >= CHANGED_PIXELS:
            self.resting, self.rest_began, self.due = now, time, time + self._wait(SETTLED)
            return self._in_motion(time, frame, now, motion)
        if still := self._passed(0, motion):
            self.due = time + SECOND_LOOK
            return still
        if time - self.rest_began >= self._wait(SETTLED):
            self.calm_at = time
        if time < self.due:
            return None
        self.due = time + max(SECOND_LOOK, time - self.rest_began)
        return self._chosen(Still(time, frame), now)
