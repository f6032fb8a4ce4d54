"""Stage 2: slide the checker model over both halves, at several scales."""

from dataclasses import dataclass

import numpy as np

from bgvision.vision import geometry
from bgvision.vision.channels import WindowChannel as Channel
from bgvision.vision.models import Model, sigmoid
from bgvision.vision.views import CELL, HALF_FIELD, HALF_SIZE, PITCH, Pyramid, cell_centres, half_views

CELLS = cell_centres(HALF_SIZE)
SCALES = ((0.985, 0.96, False), (0.995, 0.985, True), (1.005, 1.01, False), (1.015, 1.035, True))
"""Each pass's scale across and along the points, and whether it sees the board upside down."""
WEAKEST_SCORE = 0.1


@dataclass(frozen=True)
class Windows:
    """Parallel arrays with one entry for each window that scored at all."""

    scale: np.ndarray
    """The pass that it came from."""
    score: np.ndarray
    centre_xy: np.ndarray
    axes: np.ndarray
    """The thing's width and height as two vectors in the photo."""


@dataclass(frozen=True)
class Scan:
    """The model's answers for every pass. Points are numbered 0 to 11 along the top, then along the bottom."""

    matrices: np.ndarray
    """pass × half × view-to-photo homography."""
    grids: np.ndarray
    """pass × half × rows × columns × channel."""
    counts: np.ndarray
    """pass × point × log chance of each count."""
    colours: np.ndarray
    """pass × point × embedding."""

    def windows(self, channel: Channel) -> Windows:
        scores = sigmoid(self.grids[..., channel])
        scale, half, row, column = np.nonzero(scores > WEAKEST_SCORE)
        said = self.grids[scale, half, row, column]
        centres = CELLS[row, column] + said[:, Channel.OFFSET_X : Channel.LOG_WIDTH] * CELL
        sizes = PITCH * np.exp(said[:, Channel.LOG_WIDTH : Channel.OBJECT].clip(-2, 1))
        points = centres[:, None] + sizes[:, None] * np.array([(0, 0), (1, 0), (0, 1)])
        mapped = np.einsum(
            "nij,nkj->nki", self.matrices[scale, half], np.pad(points, ((0, 0), (0, 0), (0, 1)), constant_values=1)
        )
        mapped = mapped[..., :2] / mapped[..., 2:]
        return Windows(scale, scores[scale, half, row, column], mapped[:, 0], mapped[:, 1:] - mapped[:, :1])

    def at(self, half: int, points_xy: np.ndarray) -> np.ndarray:
        """pass × point × channel, from the cells of one half's views that are nearest to points of the photo."""
        found = []
        for matrix, grid in zip(self.matrices[:, half], self.grids[:, half], strict=True):
            cells = np.floor((geometry.apply(np.linalg.inv(matrix), points_xy) + 0.5) / CELL).astype(int)
            column, row = cells.clip(0, np.array(grid.shape[1::-1]) - 1).T
            found.append(grid[row, column])
        return np.array(found)


def _by_point(values: np.ndarray, upside_down: bool) -> np.ndarray:
    """From half × end × point × value, with the right half mirrored, to 24 × value."""
    rows = np.concatenate([values[0], values[1, :, ::-1]], 1)
    return rows[:: -1 if upside_down else 1].reshape(24, -1)


def scan_board(photo: Pyramid, model: Model, halves: np.ndarray) -> Scan:
    passes = []
    for across, along, upside_down in SCALES:
        field = (HALF_FIELD - HALF_FIELD.mean(0)) * (across, along) + HALF_FIELD.mean(0)
        matrices = half_views(halves[:, geometry.UPSIDE_DOWN] if upside_down else halves, field)
        said = model(np.stack([photo.warp(matrix, HALF_SIZE) for matrix in matrices]))
        passes.append(
            (matrices, said["windows"], _by_point(said["counts"], upside_down), _by_point(said["colours"], upside_down))
        )
    return Scan(*(np.array(part) for part in zip(*passes, strict=True)))
