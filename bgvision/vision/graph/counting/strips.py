"""The strips model's counts. It calls the colours first and second; which is the lighter is settled later."""

from typing import Any, NamedTuple

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import State, loop, rows_at, sigmoid
from bgvision.vision.graph.views import CLOSE_FIELD, CLOSE_SIZE, Pyramid, camera_cues, half_views
from bgvision.vision.graph.windows import by_point
from bgvision.vision.models import Model

FIELDS = np.stack(
    [
        geometry.zoomed(CLOSE_FIELD, (1.01, 1.025)) + np.array([3, -3]),
        geometry.zoomed(CLOSE_FIELD, (0.99, 0.97)) + np.array([-3, 4]),
    ]
)
"""Where each further look puts a half in its view."""
CLEAR, CLEAR_IN_A_FILM = 0.9, 0.4
"""Looks that give their own layout this chance need no other."""


class Strips(NamedTuple):
    points: np.ndarray
    """point × the log chance of each count, buried checkers included."""
    colours: np.ndarray
    """For each point, the log odds of the first colour."""
    bar: np.ndarray
    """colour × the log chance of each count."""
    off: np.ndarray
    """The same, for the borne-off checkers beside the board. 0 also stands for none in view."""
    corners: np.ndarray
    """colour × half and end, the far one first: roughly how many of those lie there."""

    @property
    def occupied(self) -> np.ndarray:
        return 1 - np.exp(self.points[:, 0])

    @property
    def clarity(self) -> np.ndarray:
        """The chance of the likeliest layout, before any rule."""
        colours = np.log(1 - self.occupied * sigmoid(-np.abs(self.colours)))
        return np.exp(np.concatenate([self.points.max(1), colours, self.bar.max(1)]).sum())

    def following(self, odds: np.ndarray) -> "Strips":
        """With the colours in the order that best fits other log odds for the points."""
        return self.swapped_if((np.tanh(self.colours) * np.tanh(odds)) @ self.occupied < 0)

    def swapped_if(self, swap: Any) -> "Strips":
        by_colour = (np.where(swap, sides[::-1], sides) for sides in (self.bar, self.off, self.corners))
        return Strips(self.points, np.where(swap, -self.colours, self.colours), *by_colour)


def _look(photo: Pyramid, model: Model, halves: np.ndarray, field: np.ndarray) -> Strips:
    """The model has the near end at the bottom."""
    as_it_lies = geometry.near_end_is_down(halves)
    views = half_views(geometry.with_near_end_down(halves), field)
    said = model(photo.warp(views, CLOSE_SIZE), camera_cues(views))
    points, colours = (
        np.where(as_it_lies, by_point(values, False), by_point(values, True))
        for values in (said["counts"], said["colours"][..., None])
    )
    return Strips(points, colours[:, 0], said["bar"][0], said["off"][0], said["corners"])


def _levelled(logs: np.ndarray) -> np.ndarray:
    return logs - np.log(np.exp(logs).sum(-1, keepdims=True))


def count_strips(photo: Pyramid, model: Model, halves: np.ndarray, thorough: bool = True) -> Strips:
    """While the counts are unclear it looks again at another scale, and takes the mean."""
    clear = CLEAR if thorough else CLEAR_IN_A_FILM

    def look_again(turn: Any, state: State) -> tuple[Any, State]:
        so_far = Strips(*state)
        seen = _look(photo, model, halves, rows_at(turn, FIELDS)).following(so_far.colours)
        points, colours, bar, off, corners = (
            old + (new - old) / (turn + 2) for old, new in zip(so_far, seen, strict=True)
        )
        mean = Strips(_levelled(points), colours, _levelled(bar), _levelled(off), corners)
        return mean.clarity < clear, tuple(mean)

    first = _look(photo, model, halves, CLOSE_FIELD)
    return Strips(*loop(first.clarity < clear, len(FIELDS), look_again, first))
