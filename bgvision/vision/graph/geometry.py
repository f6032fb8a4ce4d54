"""Homographies and the order of corners.

Points are (x, y), with pixel centres at whole numbers. `halves` is a 2 × 4 × 2 array: the left half, then the
right, each as top-left, top-right, bottom-right, bottom-left.
"""

from typing import Any

import numpy as np

from bgvision.vision.graph.arrays import length
from bgvision.vision.reading import SLOTS, Outline, Slot

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
MIRRORED = [1, 0, 3, 2]
UPSIDE_DOWN = [3, 2, 1, 0]
SLIGHT_PERSPECTIVE = 0.07
"""The share by which things grow over the length of the board's diagonal."""
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])
_UNIT_TO_BASIS = np.array([(-1, -1, 1), (-1, 0, 0), (0, -1, 0)], float)
"""Takes the unit square's corners 0, 1 and 3 to the three axes, and corner 2 to their sum."""


def determinant(matrices: np.ndarray) -> np.ndarray:
    """Of 2 × 2 matrices."""
    return matrices[..., 0, 0] * matrices[..., 1, 1] - matrices[..., 0, 1] * matrices[..., 1, 0]


def inverse(matrices: np.ndarray) -> np.ndarray:
    """Of 2 × 2 or 3 × 3 matrices. A singular one gives infinities, not an error."""
    if matrices.shape[-1] == 2:
        adjugate = matrices[..., [[1, 0], [1, 0]], [[1, 1], [0, 0]]] * np.array([(1, -1), (-1, 1)])
    else:
        adjugate = (
            matrices[..., _NEXT, _NEXT[:, None]] * matrices[..., _LAST, _LAST[:, None]]
            - matrices[..., _NEXT, _LAST[:, None]] * matrices[..., _LAST, _NEXT[:, None]]
        )
    return adjugate / (matrices[..., :1, :] @ adjugate[..., :1])


def from_unit(quads: np.ndarray) -> np.ndarray:
    """The homographies that take the unit square to quads."""
    corners = np.swapaxes(np.concatenate([quads, np.ones((*quads.shape[:-1], 1))], -1), -1, -2)
    basis = corners[..., [0, 1, 3]]
    weights = np.swapaxes(inverse(basis) @ corners[..., 2:3], -1, -2)
    return basis * (weights / weights[..., :1]) @ _UNIT_TO_BASIS


def to_unit(quads: np.ndarray) -> np.ndarray:
    return inverse(from_unit(quads))


def homography(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return from_unit(target) @ to_unit(source)


def apply(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    """One matrix takes points of any shape; a stack of matrices takes a row of points for each."""
    shift = matrix[..., 2] if matrix.ndim == 2 else matrix[..., None, :, 2]
    mapped = points @ np.swapaxes(matrix[..., :2], -1, -2) + shift
    return mapped[..., :2] / mapped[..., 2:]


def local_axes(matrix: np.ndarray, point: np.ndarray) -> np.ndarray:
    """Rows: where a unit step in x and in y at `point` leads, after the matrix."""
    columns = np.swapaxes(matrix, -1, -2)
    steps = columns[..., :2, :]
    mapped = (point[..., None] * steps).sum(-2, keepdims=True) + columns[..., 2:, :]
    return (steps[..., :2] - steps[..., 2:] * mapped[..., :2] / mapped[..., 2:]) / mapped[..., 2:]


def rotation(angle: np.ndarray | float) -> np.ndarray:
    """For row vectors."""
    cos, sin = np.cos(angle), np.sin(angle)
    return np.stack([cos, sin, -sin, cos], -1).reshape(*cos.shape, 2, 2)


def rectangle(left: float, top: float, width: float, height: float) -> np.ndarray:
    return UNIT_SQUARE * (width, height) + (left, top)


def zoomed(corners: np.ndarray, zoom: np.ndarray | tuple[float, float]) -> np.ndarray:
    """Scaled across and down, about their middle."""
    middle = corners.mean(0)
    return (corners - middle) * zoom + middle


def outer_corners(halves: np.ndarray) -> np.ndarray:
    return halves[[0, 1, 1, 0], [0, 1, 2, 3]]


def reach(halves: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How far each point lies from the board's middle, where its edge is at 0.5."""
    return np.abs(apply(to_unit(outer_corners(halves)), points) - 0.5).max(1)


def split_board(corners: np.ndarray, bar_width: float = 0.8) -> np.ndarray:
    """Halves from the four outer corners of a flat board whose bar is so many points wide."""
    share = 6 / (12 + bar_width)
    unit_halves = np.stack([rectangle(0, 0, share, 1), rectangle(1 - share, 0, share, 1)])
    return apply(from_unit(corners), unit_halves)


def bar_width(halves: np.ndarray) -> np.ndarray:
    """In point widths."""
    return 6 * (apply(to_unit(halves[0]), halves[1, [0, 3]])[:, 0].mean() - 1)


def square_on(halves: np.ndarray) -> np.ndarray:
    """Whether every edge runs along the picture's, as in a program's picture."""
    edges = np.abs(halves[:, [1, 2, 3, 0]] - halves)
    return edges.min(-1).max() < 0.015 * edges.max()


def bar_direction(halves: np.ndarray) -> np.ndarray:
    """The unit vector along the bar, from top to bottom."""
    along = halves[0, 2] - halves[0, 1] + halves[1, 3] - halves[1, 0]
    return along / length(along)


def towards_camera(halves: np.ndarray) -> np.ndarray:
    """The direction in the photo in which the board comes nearer. With little perspective, that is downwards."""
    horizon, width = to_unit(outer_corners(halves))[2], length(halves[1, 2] - halves[0, 0])
    return horizon[:2] * width / (halves.mean((0, 1)) @ horizon[:2] + horizon[2]) + np.array([0, SLIGHT_PERSPECTIVE])


def near_end_is_down(halves: np.ndarray) -> np.ndarray:
    return bar_direction(halves) @ towards_camera(halves) > 0


def with_near_end_down(halves: np.ndarray) -> np.ndarray:
    return np.where(near_end_is_down(halves), halves, halves[:, UPSIDE_DOWN])


def upright(halves: np.ndarray) -> np.ndarray:
    """The same halves, in the order of the smallest turn that makes the bar vertical."""
    down, across = bar_direction(halves), halves[1].mean(0) - halves[0].mean(0)
    swap_rows = down[1] < 0
    halves = np.where((determinant(np.stack([across, down])) < 0) != swap_rows, halves[::-1, MIRRORED], halves)
    return np.where(swap_rows, halves[:, UPSIDE_DOWN], halves)


def around_centre(points: np.ndarray) -> np.ndarray:
    """The points in clockwise order."""
    offsets = points - points.mean(0)
    return points[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]


def is_convex(quads: np.ndarray) -> Any:
    following = [1, 2, 3, 0]
    edges = quads[..., following, :] - quads
    turns = determinant(np.stack([edges, edges[..., following, :]], -2))
    return (turns > 0).all(-1) | (turns < 0).all(-1)


def bar_quad(halves: np.ndarray) -> np.ndarray:
    return halves[[0, 1, 1, 0], [1, 0, 3, 2]]


def on_points(halves: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """24 × N spots in the photo, from N × (across a point, 0 to 1; depth from its edge, as a share of the board's)."""
    columns = np.arange(6)[:, None, None] * np.array([1, 0])
    top = ((offsets + columns) / np.array([6, 1])).reshape(-1, 2)
    rows = [apply(from_unit(halves), unit) for unit in (top, top * np.array([1, -1]) + np.array([0, 1]))]
    return np.stack(rows).reshape(24, -1, 2)


def slot_quads(halves: np.ndarray) -> np.ndarray:
    """The part of the photo that each of `SLOTS` takes up."""
    return np.concatenate([on_points(halves, rectangle(0, 0, 1, 0.44)), np.stack([bar_quad(halves)] * 2)])


def halves_of(outline: Outline) -> np.ndarray:
    return np.array([outline.left, outline.right])


def outline_of(halves: np.ndarray) -> Outline:
    left, right = ((tuple(a), tuple(b), tuple(c), tuple(d)) for a, b, c, d in halves.tolist())
    return Outline(left, right)


def slot_quad(outline: Outline, slot: Slot) -> np.ndarray:
    return slot_quads(halves_of(outline))[SLOTS.index(slot)]
