"""Homographies and the order of corners.

Points are (x, y), with pixel centres at whole numbers. `halves` is a 2 × 4 × 2 array: the left half, then the
right, each as top-left, top-right, bottom-right, bottom-left.
"""

import cv2
import numpy as np

from bgvision.vision.reading import Outline, Slot

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
MIRRORED = [1, 0, 3, 2]
UPSIDE_DOWN = [3, 2, 1, 0]


def homography(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def apply(matrix: np.ndarray, points: np.ndarray) -> np.ndarray:
    mapped = points @ matrix[:, :2].T + matrix[:, 2]
    return mapped[..., :2] / mapped[..., 2:]


def local_axes(matrix: np.ndarray, point: np.ndarray) -> np.ndarray:
    """Rows: where a unit step in x and in y at `point` leads, after the matrix."""
    return (apply(matrix, point + np.eye(2) * 1e-2) - apply(matrix, point)) * 1e2


def rotation(angle: float) -> np.ndarray:
    """For row vectors."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def rectangle(left: float, top: float, width: float, height: float) -> np.ndarray:
    return UNIT_SQUARE * (width, height) + (left, top)


def outer_corners(halves: np.ndarray) -> np.ndarray:
    return halves[[0, 1, 1, 0], [0, 1, 2, 3]]


def split_board(corners: np.ndarray, bar_width: float = 0.8) -> np.ndarray:
    """Halves from the four outer corners of a flat board whose bar is so many points wide."""
    share = 6 / (12 + bar_width)
    unit_halves = np.stack([rectangle(0, 0, share, 1), rectangle(1 - share, 0, share, 1)])
    return apply(homography(UNIT_SQUARE, corners), unit_halves)


def bar_direction(halves: np.ndarray) -> np.ndarray:
    """The unit vector along the bar, from top to bottom."""
    along = halves[0, 2] - halves[0, 1] + halves[1, 3] - halves[1, 0]
    return along / np.linalg.norm(along)


def towards_camera(halves: np.ndarray) -> np.ndarray:
    """The direction in the photo in which the board comes nearer. It is arbitrary in a view from straight above."""
    horizon = homography(outer_corners(halves), UNIT_SQUARE)[2]
    return horizon[:2] * np.sign(horizon @ (*halves.mean((0, 1)), 1))


def upright_flips(halves: np.ndarray) -> tuple[bool, bool]:
    """Whether left and right, and top and bottom, must swap for the layout's view."""
    down, across = bar_direction(halves), halves[1].mean(0) - halves[0].mean(0)
    swap_rows = bool(down[1] < 0)
    return bool(across[0] * down[1] - across[1] * down[0] < 0) != swap_rows, swap_rows


def upright(halves: np.ndarray) -> np.ndarray:
    """The same halves, in the order of the smallest turn that makes the bar vertical."""
    swap_sides, swap_rows = upright_flips(halves)
    halves = halves[::-1, MIRRORED] if swap_sides else halves
    return halves[:, UPSIDE_DOWN] if swap_rows else halves


def around_centre(points: np.ndarray) -> np.ndarray:
    """The points in clockwise order."""
    offsets = points - points.mean(0)
    return points[np.argsort(np.arctan2(offsets[:, 1], offsets[:, 0]))]


def is_convex(quad: np.ndarray) -> bool:
    edges = np.roll(quad, -1, 0) - quad
    following = np.roll(edges, -1, 0)
    turns = edges[:, 0] * following[:, 1] - edges[:, 1] * following[:, 0]
    return bool((turns > 0).all() or (turns < 0).all())


def halves_of(outline: Outline) -> np.ndarray:
    return np.array([outline.left, outline.right])


def outline_of(halves: np.ndarray) -> Outline:
    left, right = ((tuple(a), tuple(b), tuple(c), tuple(d)) for a, b, c, d in halves.tolist())
    return Outline(left, right)


def slot_quad(outline: Outline, slot: Slot) -> np.ndarray:
    """The part of the photo that a point, or the bar, takes up."""
    halves, (row, index) = halves_of(outline), slot
    if row == "bar":
        return halves[[0, 1, 1, 0], [1, 0, 3, 2]]
    area = rectangle(index % 6 / 6, 0 if row == "top" else 0.56, 1 / 6, 0.44)
    return apply(homography(UNIT_SQUARE, halves[index // 6]), area)
