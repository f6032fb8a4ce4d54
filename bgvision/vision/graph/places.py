"""Where a checker lies. Places are 0 to 11 along the top, 12 to 23 along the bottom, `ON_BAR` and `OFF_BOARD`."""

import numpy as np

from bgvision.vision.graph import geometry

POINTS = 24
ON_BAR, OFF_BOARD = 24, 25
CORNER_PLACES = (0, 11, 12, 23)
"""The outermost point of each of `QUADRANTS`."""
BAR_OVERLAP = 0.2 / 6
"""The bar reaches a fifth of a point into each half, so that a board with no bar still has room for one."""


def point_number(place: int, first: int) -> int:
    """What is printed at `place` when the corner place `first` is the 1 point."""
    columns_away = abs(place % 12 - first % 12)
    return 1 + columns_away if place // 12 == first // 12 else POINTS - columns_away


def half_coordinates(halves: np.ndarray, points_xy: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The nearer half of each point, and its (u, v) there, which run from 0 to 1 on the playing surface."""
    both = geometry.apply(geometry.to_unit(halves), points_xy)
    left, right = both[0], both[1]
    in_right = left[:, 0] - 1 > -right[:, 0]
    return 1 * in_right, np.where(in_right[:, None], right, left)


def point_places(halves: np.ndarray, points_xy: np.ndarray, clear: np.ndarray | None = None) -> np.ndarray:
    """For checkers known to be on points. A long row may pass the middle, so a column divides at its widest gap.

    Only the `clear` ones make gaps, so that a faint one cannot bridge two rows.
    """
    half, unit = half_coordinates(halves, points_xy)
    column = 6 * half + np.clip(np.floor(unit[:, 0] * 6), 0, 5).astype(int)
    # Each column also starts at the top edge.
    columns, depths = np.concatenate([np.arange(12), column]), np.concatenate([np.full(12, -0.04), unit[:, 1]])
    counted = np.concatenate([np.ones(12, bool), np.ones(len(unit), bool) if clear is None else clear])
    in_column = (columns == np.arange(12)[:, None]) & counted
    following = np.where(in_column[columns] & (depths > depths[:, None]), depths, 1.04).min(1)
    middles = (following + depths) / 2
    merit = np.where((following > 0.25) & (depths < 0.75), following - depths, -1) - 0.08 * np.abs(middles - 0.5)
    divide = middles[np.where(in_column, merit, -9).argmax(1)]
    return column + 12 * (unit[:, 1] > divide[column])


def places_of(halves: np.ndarray, points_xy: np.ndarray) -> np.ndarray:
    """For any checkers."""
    half, unit = half_coordinates(halves, points_xy)
    towards_bar = np.where(half == 1, 1 - unit[:, 0], unit[:, 0])
    off, on_bar = (towards_bar < 0) | (np.abs(unit[:, 1] - 0.5) > 0.52), towards_bar > 1 - BAR_OVERLAP
    return np.select([off, on_bar], [OFF_BOARD, ON_BAR], point_places(halves, points_xy, ~(off | on_bar)))


def row_spots(halves: np.ndarray, count: int, diameter: np.ndarray | float) -> np.ndarray:
    """For each point, the centres of a tidy row of checkers. `diameter` is a share of the board's length."""
    depths = np.minimum((np.arange(count) + 0.5) * diameter, 0.62)
    return geometry.on_points(halves, np.stack([np.full(count, 0.5), depths], 1))


def bar_spots(halves: np.ndarray, depths: np.ndarray) -> np.ndarray:
    inner_edges = np.array([np.c_[np.full(len(depths), across), depths] for across in (1, 0)])
    return geometry.apply(geometry.from_unit(halves), inner_edges).mean(0)
