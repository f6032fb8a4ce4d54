"""Stage 2: slide the checker model over both halves, at several scales."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import State, rows_at, sigmoid, strongest, when
from bgvision.vision.graph.channels import WindowChannel as Channel
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import (
    CELL,
    HALF_FIELD,
    HALF_SIZE,
    PITCH,
    Pyramid,
    cell_centres,
    half_views,
    whole_views,
)
from bgvision.vision.models import Model

CELLS = cell_centres(HALF_SIZE).reshape(-1, 2)
GRID = np.array(HALF_SIZE) // CELL
SCALES = ((0.995, 0.985, True), (1.005, 1.01, False), (0.985, 0.96, False), (1.015, 1.035, True))
"""Each pass's scale across and along the points, and whether it sees the board upside down."""
CLEAR_COUNTS, WEAKEST_SCORE = 0.85, 0.1


@dataclass(frozen=True)
class Windows:
    """Strongest first."""

    things: Things
    scale: np.ndarray
    """The pass that each came from."""
    passes: int


@dataclass(frozen=True)
class Scan:
    """The model's answers for every pass."""

    matrices: np.ndarray
    """pass × half × view-to-photo homography."""
    cells: np.ndarray
    """A row of channels for each cell of each of those views."""
    counts: np.ndarray
    """pass × point × log chance of each count."""
    colours: np.ndarray
    """pass × point × embedding."""

    def windows(self, most: int, *channels: Channel) -> Windows:
        """Those that score best in any of these channels."""
        scores = sigmoid(np.stack([self.cells[:, channel] for channel in channels]).max(0))
        best = strongest(scores, most)
        cells, view = self.cells[best], best // len(CELLS)
        centres = rows_at(best % len(CELLS), CELLS) + cells[:, Channel.OFFSET_X : Channel.LOG_WIDTH] * CELL
        sizes = PITCH * np.exp(np.clip(cells[:, Channel.LOG_WIDTH : Channel.OBJECT], -2, 1))
        points = centres[:, None] + sizes[:, None] * np.eye(3, 2, -1)
        mapped = geometry.apply(self.matrices.reshape(-1, 3, 3)[view], points)
        score = np.where(scores[best] > WEAKEST_SCORE, scores[best], 0)
        return Windows(Things(mapped[:, 0], mapped[:, 1:] - mapped[:, :1], score), view // 2, len(self.matrices))

    def at(self, points_xy: np.ndarray) -> np.ndarray:
        """pass × half × point × channel, from the cells that are nearest to points of the photo."""
        in_views = geometry.apply(geometry.inverse(self.matrices), points_xy)
        cell = np.clip(np.floor((in_views + 0.5) / CELL), 0, GRID - 1)
        first = len(CELLS) * np.arange(2 * len(SCALES)).reshape(-1, 2, 1)
        return rows_at((first + cell[..., 1] * GRID[0] + cell[..., 0]).astype(int), self.cells)


def by_point(values: np.ndarray, upside_down: bool) -> np.ndarray:
    """From half × end × point × value, with the right half mirrored, to 24 × value."""
    rows = np.concatenate([values[0], values[1, :, ::-1]], 1)
    return rows[:: -1 if upside_down else 1].reshape(24, -1)


def _passes(photo: Pyramid, model: Model, halves: np.ndarray, scales: Sequence[tuple[float, float, bool]]) -> State:
    """The fields of a `Scan`."""
    passes = []
    for across, along, upside_down in scales:
        field = geometry.zoomed(HALF_FIELD, (across, along))
        matrices = half_views(halves[:, geometry.UPSIDE_DOWN] if upside_down else halves, field)
        outputs = model(photo.warp(matrices, HALF_SIZE))
        on_points = (by_point(outputs[name], upside_down) for name in ("counts", "colours"))
        passes.append((matrices, outputs["windows"], *on_points))
    views, grids, counts, colours = (np.stack(part) for part in zip(*passes, strict=True))
    return views, grids.reshape(-1, grids.shape[-1]), counts, colours


def scan_board(photo: Pyramid, model: Model, halves: np.ndarray) -> Scan:
    """Where the first two passes leave no doubt about the counts, they stand for the other two as well."""
    first = _passes(photo, model, halves, SCALES[:2])
    unclear = np.log(np.exp(Scan(*first).counts).mean(0).max(1)).sum() < np.log(CLEAR_COUNTS)
    more = when(unclear, lambda: _passes(photo, model, halves, SCALES[2:]), first)
    return Scan(*(np.concatenate(pair) for pair in zip(first, more, strict=True)))


def scan_whole(photo: Pyramid, model: Model) -> Scan:
    """One pass over the whole picture. Only its windows on dice and cubes mean anything."""
    views = whole_views(photo.extent)
    grids = model(photo.warp(views, HALF_SIZE))["windows"]
    return Scan(views[None], grids.reshape(-1, grids.shape[-1]), np.zeros(0), np.zeros(0))
