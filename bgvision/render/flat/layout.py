"""A board's proportions, in point widths from its centre, and where it lies in the picture."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from bgvision.render.flat.canvas import Rect, between, turned
from bgvision.render.flat.chance import one_of, weighted
from bgvision.vision.graph import geometry

MOST_PIXELS = 700_000
SMALLEST_POINT = 20
"""In pixels."""


@dataclass(frozen=True)
class Proportions:
    length: float
    diameter: float
    bar: float
    rim: float
    """The frame's width beside the halves and the trays."""
    end_rim: float
    """The frame's width at the bases of the points."""
    trays: dict[int, float]
    """The widths of those on the left (-1) and on the right (1)."""

    def point_x(self, place: int) -> float:
        column = place % 12
        return column - 5.5 + self.bar / 2 * (1 if column > 5 else -1)

    def beside(self, side: int, distance: float) -> float:
        """The x at that distance outside a half."""
        return side * (self.bar / 2 + 6 + distance)

    def tray_x(self, side: int) -> float:
        return self.beside(side, self.rim + self.trays[side] / 2)

    def frame(self) -> Rect:
        left, right = (self.beside(s, self.rim + (self.trays[s] + self.rim if s in self.trays else 0)) for s in (-1, 1))
        return Rect((left + right) / 2, 0, right - left, self.length + 2 * self.end_rim)

    def half(self, side: int) -> Rect:
        return Rect(self.beside(side, -3), 0, 6, self.length)


@dataclass(frozen=True)
class Layout:
    board: Proportions
    axes: np.ndarray
    """Rows: a unit across the points and a unit along them, in pixels."""
    origin: np.ndarray
    size: tuple[int, int]
    scale: float
    """A point's width in pixels."""

    def at(self, x: float, y: float) -> np.ndarray:
        return self.origin + x * self.axes[0] + y * self.axes[1]

    def rect(self, on_board: Rect) -> Rect:
        return Rect(*self.at(on_board.x, on_board.y).tolist(), *np.abs(np.dot(on_board[2:], self.axes)).tolist())

    def halves(self) -> np.ndarray:
        length = self.board.length
        corners = [geometry.rectangle(self.board.half(side).x - 3, -length / 2, 6, length) for side in (-1, 1)]
        return np.array(corners) @ self.axes + self.origin

    def margins(self) -> list[Rect]:
        """Above, below, left and right of the frame, where there is room for anything."""
        (x, y, width, height), right, bottom = self.rect(self.board.frame()), self.size[0] - 0.5, self.size[1] - 0.5
        strips = (
            between(-0.5, -0.5, right, y - height / 2),
            between(-0.5, y + height / 2, right, bottom),
            between(-0.5, y - height / 2, x - width / 2, y + height / 2),
            between(x + width / 2, y - height / 2, right, y + height / 2),
        )
        return [strip for strip in strips if min(strip.width, strip.height) > 0.4 * self.scale]


def end_of(place: int) -> int:
    """The sign of y at a point's base."""
    return -1 if place < 12 else 1


def _proportions(rng: Generator) -> Proportions:
    length = rng.uniform(*weighted(rng, {(10, 13.5): 68, (6.5, 10): 19, (13.5, 17): 8, (17, 24): 5}))
    diameter = rng.uniform(*weighted(rng, {(0.96, 1): 45, (0.82, 0.96): 42, (0.6, 0.82): 10, (1, 1.06): 3}))
    if rng.random() < 0.7:
        diameter = min(diameter, length / rng.uniform(10.1, 11.5))
    bar = rng.uniform(*weighted(rng, {(0.9, 1.2): 50, (0.5, 0.9): 18, (1.2, 2.2): 18, (0.04, 0.5): 9, (0, 0): 5}))
    rim = rng.uniform(*weighted(rng, {(0, 0): 10, (0.04, 0.25): 40, (0.25, 0.7): 45, (0.7, 1.2): 5}))
    end_rim = rim if rng.random() < 0.4 else rng.uniform(0.35, 0.95)
    sides, tray = weighted(rng, {(): 30, (1,): 25, (-1,): 10, (-1, 1): 35}), rng.uniform(0.95, 1.5) * max(diameter, 0.8)
    return Proportions(length, diameter, bar, rim, end_rim, dict.fromkeys(sides, tray))


def _margins(rng: Generator) -> np.ndarray:
    """Before and after the frame, across and down the picture, in point widths."""
    kind = weighted(rng, {"none": 17, "thin": 10, "captions": 20, "panel": 23, "phone": 10, "window": 20})
    margins = np.zeros((2, 2))
    if kind != "none" and (kind == "thin" or rng.random() < 0.5):
        margins += rng.uniform(0, 0.7, (2, 2))
    if kind == "captions":
        margins += rng.uniform(0.6, 2.6, (2, 2)) * (rng.random((2, 2)) < ((0.5,), (0.85,)))
    elif kind == "panel":
        margins[rng.integers(2), 0] += rng.uniform(0, 2)
        margins[0, rng.integers(2)] += rng.uniform(2, 8)
    elif kind == "phone":
        margins[1] += rng.uniform(2, 10, 2)
    elif kind == "window":
        margins += rng.uniform(0.3, 1, (2, 2)) ** 2 * rng.uniform(3, 12)
    return margins


def random_layout(rng: Generator, photographed: bool) -> Layout:
    """A picture that will be photographed keeps narrower margins, as it will shrink."""
    board, margins = _proportions(rng), _margins(rng) * (0.5 if photographed else 1)
    stretch = np.exp(rng.uniform(-0.35, 0.3)) if rng.random() < 0.08 else 1
    axes = np.diag([1, stretch]) @ np.rint(turned(one_of(rng, (-1, 1)) * np.pi / 2 * (rng.random() < 0.08)))
    frame = board.frame()
    extent = np.abs(np.dot(frame[2:], axes))
    while (whole := extent + margins.sum(1)).prod() * SMALLEST_POINT**2 > MOST_PIXELS:
        margins *= 0.8
    wanted = rng.uniform(*weighted(rng, {(30, 55): 78, (SMALLEST_POINT, 30): 0 if photographed else 15, (55, 70): 7}))
    scale = min(wanted, float(np.sqrt(MOST_PIXELS / whole.prod())))
    origin = (margins[:, 0] + extent / 2 - frame.x * axes[0]) * scale - 0.5
    width, height = np.ceil(whole * scale - 0.2).astype(int).tolist()
    return Layout(board, axes * scale, origin, (width, height), scale)
