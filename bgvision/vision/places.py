"""Which point a checker's centre belongs to. Places are 0 to 11 along the top and 12 to 23 along the bottom."""

import numpy as np

from bgvision.vision import geometry
from bgvision.vision.reading import Slot

ON_BAR, OFF_BOARD = 24, 25
BAR_OVERLAP = 0.2 / 6
"""The bar reaches a fifth of a point into each half, so that a board with no bar still has room for one."""


def slot_of(place: int) -> Slot:
    """Here 24 and 25 stand for light's bar and dark's."""
    return ("top", place) if place < 12 else ("bottom", place - 12) if place < 24 else ("bar", place - 24)


def half_coordinates(halves: np.ndarray, points_xy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The nearer half of each point, and its (u, v) there, which run from 0 to 1 on the playing surface."""
    left, right = (geometry.apply(geometry.homography(half, geometry.UNIT_SQUARE), points_xy) for half in halves)
    in_right = left[:, 0] - 1 > -right[:, 0]
    return in_right.astype(int), np.where(in_right[:, None], right, left)


def point_places(halves: np.ndarray, points_xy: np.ndarray) -> np.ndarray:
    """For checkers known to be on points. A long row may pass the middle, so a column divides at its widest gap."""
    half, unit = half_coordinates(halves, points_xy)
    places = 6 * half + (unit[:, 0] * 6).astype(int).clip(0, 5)
    for column in np.unique(places):
        members = np.flatnonzero(places == column)
        depths = np.r_[-0.04, np.sort(unit[members, 1]), 1.04]
        possible = (depths[1:] > 0.25) & (depths[:-1] < 0.75)
        off_centre = np.abs(depths[1:] + depths[:-1] - 1)
        widest = np.argmax(np.diff(depths) * possible - 0.04 * off_centre - ~possible)
        places[members[unit[members, 1] > depths[widest]]] += 12
    return places


def places_of(halves: np.ndarray, points_xy: np.ndarray) -> np.ndarray:
    """For any checkers: a point, `ON_BAR` or `OFF_BOARD`."""
    half, unit = half_coordinates(halves, points_xy)
    towards_bar = np.where(half == 1, 1 - unit[:, 0], unit[:, 0])
    places = np.where(towards_bar > 1 - BAR_OVERLAP, ON_BAR, 0)
    places[(towards_bar < 0) | (np.abs(unit[:, 1] - 0.5) > 0.52)] = OFF_BOARD
    places[places == 0] = point_places(halves, points_xy[places == 0])
    return places


def spots_on(halves: np.ndarray, place: int, count: int, diameter: float) -> np.ndarray:
    """Where the centres of a tidy row of checkers would be. `diameter` is a share of the board's length."""
    depths = np.minimum((np.arange(count) + 0.5) * diameter, 0.62)
    unit = np.c_[np.full(count, (place % 6 + 0.5) / 6), depths if place < 12 else 1 - depths]
    return geometry.apply(geometry.homography(geometry.UNIT_SQUARE, halves[place % 12 // 6]), unit)
