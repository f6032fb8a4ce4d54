"""The warped views that the models look at. Training cuts its views with the same code."""

import cv2
import numpy as np

from bgvision.vision.geometry import MIRRORED, homography, local_axes, rectangle, rotation

CELL = 8
"""View pixels to a cell of a model's output."""

OUTLINE_SIZE = 192
OUTLINE_FRAME = rectangle(-0.5, -0.5, OUTLINE_SIZE, OUTLINE_SIZE)
OUTLINE_BOARD = rectangle(17.5, 17.5, 156, 156)
"""Where a rectified view puts the board's outer corners."""

HALF_SIZE = (240, 320)
PITCH = 3 * CELL
HALF_FIELD = rectangle(7 * CELL - 0.5, 2 * CELL - 0.5, 6 * PITCH, 36 * CELL)
"""Where a half's view puts its playing surface. The bar is on its right, so the right half is mirrored."""

DIE_SIZE = 48
DIE_EDGES = 2.2
"""A die's view is this many of its edges across."""

PILE_SIZE = 64
PILE_DIAMETERS, PILE_DROP = 2.0, 0.2
"""A checker's view is so many diameters across, and its middle so many below the top face, where a pile's side is."""

MOST_SHRINK = 1.7


class Pyramid:
    """A photo with its halvings, so that a warp never shrinks by enough to alias."""

    def __init__(self, rgb: np.ndarray) -> None:
        self.levels = [rgb]
        self.size = (rgb.shape[1], rgb.shape[0])
        step = max(1, max(self.size) // 64)
        self.border = rgb[::step, ::step].mean((0, 1)).tolist()

    def warp(self, view_to_photo: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        shrink = np.sqrt(abs(np.linalg.det(local_axes(view_to_photo, np.array(size) / 2))))
        level = 0
        while shrink / 2**level > MOST_SHRINK and min(self.levels[level].shape[:2]) >= 16:
            level += 1
            if level == len(self.levels):
                height, width = (n // 2 for n in self.levels[-1].shape[:2])
                even = self.levels[-1][: 2 * height, : 2 * width]
                self.levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        scale = 0.5**level
        to_level = np.array([[scale, 0, (scale - 1) / 2], [0, scale, (scale - 1) / 2], [0, 0, 1]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpPerspective(
            self.levels[level], to_level @ view_to_photo, size, flags=flags, borderValue=self.border
        )


def cell_centres(size: tuple[int, int]) -> np.ndarray:
    """rows × columns × (x, y), in view pixels."""
    return np.stack(np.meshgrid(np.arange(size[0] // CELL), np.arange(size[1] // CELL)), -1) * CELL + (CELL - 1) / 2


def half_views(halves: np.ndarray, field: np.ndarray = HALF_FIELD) -> np.ndarray:
    """The two view-to-photo homographies."""
    return np.stack([homography(field, halves[0]), homography(field, halves[1, MIRRORED])])


def _right_handed(edges: np.ndarray) -> np.ndarray:
    return edges if np.linalg.det(edges) > 0 else edges * [[-1], [1]]


def facing(edges: np.ndarray, towards_camera: np.ndarray) -> np.ndarray:
    """A thing's width and height vectors, turned so that its view has the top face above the front one.

    From 45° a die's two faces look alike, and only this tells them apart.
    """
    edges = _right_handed(edges)
    return rotation(-np.arctan2(*(edges @ towards_camera))) @ edges


def _square_view(centre: np.ndarray, edges: np.ndarray, size: int) -> np.ndarray:
    axes = _right_handed(edges).T / size
    return np.vstack([np.c_[axes, centre - axes.sum(1) * (size - 1) / 2], (0, 0, 1)])


def die_view(centre: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The view in which a die's top is square. `edges` are two level edge-length vectors at right angles."""
    return _square_view(centre, edges * DIE_EDGES, DIE_SIZE)


def pile_view(centre: np.ndarray, diameters: np.ndarray) -> np.ndarray:
    """The view in which a checker's top is round. `diameters` are two level vectors, `facing` the camera."""
    return _square_view(centre + PILE_DROP * diameters[1], diameters * PILE_DIAMETERS, PILE_SIZE)
