"""What looks as it did in the last few stills. This is plain numpy, so that the app runs it too.

The camera stands still, so a point whose pixels are unchanged holds what it held, however hard that is to count.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.moment import (
    BOARD_SIZE,
    MOST_DICE,
    POINTS,
    UNIT_SQUARE,
    Moment,
    between,
    outer_corners,
    within,
)
from bgvision.film.watching.aligning import LINE, aligned, blurred, gain, sampled

MARGINS = np.array([0.04, 0.1])
"""The view takes in these shares of the playing surface beyond its sides and ends, since a pile leans out of it."""
TO_SURFACE = np.r_[np.c_[np.diag(1 + 2 * MARGINS), -MARGINS], [(0, 0, 1)]]
ACROSS, DOWN = (LINE * (1 + 2 * margin) - margin for margin in MARGINS)
VIEWS_KEPT = 4
CHANGED_LEVELS, EDGE_SLACK, CHANGED_PIXELS = 6, 0.6, 3
"""A pixel may differ by so many levels, and by so much of the slope around it. So many must differ by more."""
CORE, DIE_REACH, DIE_MIDDLE = 0.6, 0.8, 0.3
"""In point widths: the part of a point that no neighbour leans over, and a die's reach with and without its shadow."""
SAME_OUTLINE, BUMPED = 0.02, 0.04
"""As shares of the view, between where the outline puts it and where it last was."""


class _View(NamedTuple):
    planes: np.ndarray
    clear_of_dice: np.ndarray
    looks: np.ndarray


def _points(halves: np.ndarray) -> np.ndarray:
    """The point in whose core each pixel lies, or one past the last."""
    bar = within(outer_corners(halves), halves[[0, 0, 1, 1], [1, 2, 0, 3]])[:, 0].reshape(2, 2).mean(1)
    left = bar.mean() > ACROSS
    along = np.where(left, 6 * ACROSS / bar[0], 12 - 6 * (1 - ACROSS) / (1 - bar[1]))
    column = np.where(left, along.clip(0, 5), along.clip(6, 11)).astype(int)
    return np.where(np.abs(along - column - 0.5) < CORE / 2, column + POINTS // 2 * (DOWN[:, None] > 0.5), POINTS)


def _squares(dice: np.ndarray, reach: float) -> np.ndarray:
    """die × row × column."""
    across, down = (np.abs(line * BOARD_SIZE[k] - dice[:, k, None]) < reach for k, line in enumerate((ACROSS, DOWN)))
    return np.asarray(down[:, :, None] & across[:, None])


def _solid(mask: np.ndarray) -> np.ndarray:
    """Without what is one pixel thin, since fine lines flicker."""
    return np.pad(mask[1:, 1:] & mask[1:, :-1] & mask[:-1, 1:] & mask[:-1, :-1], (0, 1))


class Looks:
    """Give it the stills in order."""

    def __init__(self) -> None:
        self.matrix, self.earlier = np.eye(3), deque[_View](maxlen=VIEWS_KEPT)

    def _matrix(self, grey: np.ndarray, by_outline: np.ndarray) -> np.ndarray:
        """The outline wavers by more than a checker's edge, so the pixels themselves are aligned."""
        if not self.earlier:
            return by_outline
        corners = np.c_[UNIT_SQUARE, np.ones(4)] @ np.linalg.solve(by_outline, self.matrix).T
        apart, like = np.abs(corners[:, :2] / corners[:, 2:] - UNIT_SQUARE).max(), self.earlier[0].planes.mean(0)
        starts = [self.matrix] * bool(apart < BUMPED) + [by_outline] * (not apart < SAME_OUTLINE)
        return min((aligned(grey, like, start) for start in starts), key=lambda fit: fit.error).matrix

    def added_to(self, moment: Moment, thumbnail: np.ndarray, frame_size: np.ndarray) -> Moment:
        """With its `looks` and `lain`. The thumbnail is row × column × RGB or RGBA."""
        if not moment.has_board:
            return moment
        planes, halves = np.moveaxis(thumbnail[..., :3], -1, 0).astype(np.float32, "C"), moment.halves.astype(float)
        corners = outer_corners(halves) / frame_size * planes.shape[:0:-1] - 0.5
        self.matrix = self._matrix(planes.mean(0), between(UNIT_SQUARE, corners) @ TO_SURFACE)
        view, points = blurred(sampled(planes, self.matrix)), _points(halves)
        slack = CHANGED_LEVELS + EDGE_SLACK * sum(map(np.abs, np.gradient(view, axis=(1, 2))))
        clear, middles = _squares(moment.dice, DIE_REACH).sum(0) == 0, _squares(moment.dice, DIE_MIDDLE)
        looks, lain = np.full(POINTS, moment.time, np.float32), np.zeros(MOST_DICE, np.uint8)
        for other in reversed(self.earlier):
            changed = _solid((np.abs(other.planes * gain(other.planes, view) - view) > slack).any(0))
            amounts = np.bincount(points[changed & clear & other.clear_of_dice], minlength=POINTS)[:POINTS]
            looks = np.where(amounts < CHANGED_PIXELS, other.looks, looks)
            lain[: len(middles)] += ~(middles & changed).any((1, 2))
        self.earlier.appendleft(_View(view, clear, looks))
        return moment._replace(looks=looks, lain=lain)
