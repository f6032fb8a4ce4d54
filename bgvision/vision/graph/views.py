"""The warped views that the models look at. Training cuts its views with the same code."""

import cv2
import numpy as np

from bgvision.vision.graph.arrays import length
from bgvision.vision.graph.geometry import MIRRORED, determinant, homography, inverse, local_axes, rectangle, rotation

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

HALF_FRAME, WHOLE_OVERLAP = rectangle(-0.5, -0.5, *HALF_SIZE), 10

CLOSE_PITCH, CLOSE_SIZE = 5 * CELL, (50 * CELL, 64 * CELL)
CLOSE_FIELD = rectangle(12 * CELL - 0.5, 6 * CELL - 0.5, 6 * CLOSE_PITCH, 52 * CELL)
"""The same for the strips model, which must see a checker's edge, and the tray."""

TRAY_SIZE, TRAY_MIDDLE = (30 * CELL, 104 * CELL), 56 * CELL
TRAY_FIELD = rectangle(TRAY_SIZE[0] - 16.5, TRAY_MIDDLE - 37 * CELL - 0.5, 6 * 48, 74 * CELL)
"""The same for the trays model. It sees only what lies beside a half, with room for a tower at the far end."""

DIE_SIZE = 48
DIE_EDGES = 2.2
"""A die's view is this many of its edges across."""
LEAST_SQUASH = 0.7

NUMERAL_SIZE = 32
"""A printed number's view is about a checker across, and upright in the photo."""

FACE_SIZE, FACE_EDGES = 9, 0.85
"""The view in which a checker's or a die's colour is judged: its pixels, and how much of the face it takes in."""

MOST_SHRINK, LEVELS = 1.7, 5


def level_of(views: np.ndarray, size: tuple[int, int]) -> np.ndarray:
    """How often the photo must be halved for each view not to alias."""
    shrink = np.sqrt(np.abs(determinant(local_axes(views, np.array(size) / 2))))
    return (shrink[..., None] > MOST_SHRINK * 2 ** np.arange(LEVELS - 1)).sum(-1)


TO_LEVEL = np.array([[[s, 0, (s - 1) / 2], [0, s, (s - 1) / 2], [0, 0, 1]] for s in 0.5 ** np.arange(LEVELS)])


class Pyramid:
    """A photo with its halvings. Beyond its edges lies its mean colour."""

    def __init__(self, rgb: np.ndarray) -> None:
        self.levels = [rgb]
        self.size = (rgb.shape[1], rgb.shape[0])
        self.extent = np.array(self.size, float)
        step = max(1, max(self.size) // 64)
        self.border = rgb[::step, ::step].mean((0, 1)).tolist()

    def _warp_one(self, view: np.ndarray, level: int, size: tuple[int, int]) -> np.ndarray:
        while len(self.levels) <= level:
            height, width = (max(1, n // 2) for n in self.levels[-1].shape[:2])
            even = self.levels[-1][: 2 * height, : 2 * width]
            self.levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        matrix = TO_LEVEL[level] @ view
        return cv2.warpPerspective(self.levels[level], matrix, size, flags=flags, borderValue=self.border)

    def warp(self, views: np.ndarray, size: tuple[int, int]) -> np.ndarray:
        """A picture for each view-to-photo homography, in an array of any shape."""
        flat = views.reshape(-1, 3, 3)
        pictures = np.array([self._warp_one(*view, size) for view in zip(flat, level_of(flat, size), strict=True)])
        return pictures.reshape(views.shape[:-2] + pictures.shape[1:])


def cell_centres(size: tuple[int, int]) -> np.ndarray:
    """rows × columns × (x, y), in view pixels."""
    return np.stack(np.meshgrid(np.arange(size[0] // CELL), np.arange(size[1] // CELL)), -1) * CELL + (CELL - 1) / 2


def half_views(halves: np.ndarray, field: np.ndarray = HALF_FIELD) -> np.ndarray:
    """The two view-to-photo homographies."""
    return homography(field, np.stack([halves[0], halves[1, MIRRORED]]))


def camera_cues(views: np.ndarray) -> np.ndarray:
    """For each close view: how things shrink across it and along it, which way the photo's bottom is, and its squash.

    Height shows only as parallax, and these say which way that leans.
    """
    middle = np.array(CLOSE_SIZE) / 2
    shrink = views[..., 2, :2] / (views[..., 2, :] @ np.append(middle, 1))[..., None] * middle
    axes = local_axes(views, middle)
    down, sides = inverse(axes)[..., 1, :], np.log(length(axes))
    squash = 2 * (sides[..., 1:] - sides[..., :1])
    return np.clip(np.concatenate([5 * shrink, down / length(down)[..., None], squash], -1), -2, 2)


def whole_views(extent: np.ndarray) -> np.ndarray:
    """Two views of a half's size that hold a whole photo between them. An upright one lies on its side there."""
    scale = np.maximum(extent.max() / (2 * (HALF_SIZE[0] - WHOLE_OVERLAP)), extent.min() / HALF_SIZE[1])
    frames = np.stack([HALF_FRAME - (left, HALF_SIZE[1] / 2) for left in (HALF_SIZE[0] - WHOLE_OVERLAP, WHOLE_OVERLAP)])
    frames = np.where(extent[1] > extent[0], frames[..., ::-1] * (-1, 1), frames)
    return homography(HALF_FRAME, frames * scale + extent / 2)


def _right_handed(edges: np.ndarray) -> np.ndarray:
    return np.where(determinant(edges)[..., None, None] > 0, edges, edges * np.array([[-1], [1]]))


def facing(edges: np.ndarray, towards_camera: np.ndarray) -> np.ndarray:
    """A thing's width and height vectors, turned so that its view has the top face above the front one.

    From 45° a die's two faces look alike, and only this tells them apart.
    """
    edges = _right_handed(edges)
    nearness = edges @ towards_camera
    return rotation(-np.arctan2(nearness[..., 0], nearness[..., 1])) @ edges


def upright_enough(edges: np.ndarray) -> np.ndarray:
    """Edges that are `facing`, foreshortened by no more than `LEAST_SQUASH`.

    From low down, a view in which the top is square would stretch the front face until it pushed the top out.
    """
    sides = length(edges)
    return edges * np.maximum(1, LEAST_SQUASH * sides[..., :1] / sides)[..., None]


def _square_view(centre: np.ndarray, edges: np.ndarray, size: int) -> np.ndarray:
    steps = _right_handed(edges) / size
    origin = centre[..., None, :] - steps.sum(-2, keepdims=True) * (size - 1) / 2
    return np.eye(3, 2) @ np.swapaxes(np.concatenate([steps, origin], -2), -1, -2) + np.diag([0, 0, 1])


def die_view(centre: np.ndarray, edges: np.ndarray) -> np.ndarray:
    """The view in which a die's top is square. `edges` are two level edge-length vectors at right angles."""
    return _square_view(centre, edges * DIE_EDGES, DIE_SIZE)


def numeral_view(centre: np.ndarray, width: np.ndarray, size: int = NUMERAL_SIZE) -> np.ndarray:
    return _square_view(centre, width[..., None, None] * np.eye(2), size)


def face_view(centre: np.ndarray, edges: np.ndarray) -> np.ndarray:
    return _square_view(centre, edges * FACE_EDGES, FACE_SIZE)
