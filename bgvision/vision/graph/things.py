"""Windows, checkers and dice in the photo, as parallel arrays with a fixed number of rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import length


@dataclass(frozen=True)
class Things:
    centre_xy: np.ndarray
    axes: np.ndarray
    """Each one's width and height, as two vectors in the photo."""
    score: np.ndarray
    """0 in an empty row."""

    def __getitem__(self, rows: Any) -> "Things":
        return Things(self.centre_xy[rows], self.axes[rows], self.score[rows])

    def __add__(self, other: "Things") -> "Things":
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return Things(*(np.concatenate(pair) for pair in pairs))

    @property
    def size_px(self) -> np.ndarray:
        return np.sqrt(np.abs(geometry.determinant(self.axes)))

    @property
    def roundness(self) -> np.ndarray:
        """1 from overhead, and 0.88 for one that is 0.6 as high as it is wide."""
        return 2 * self.size_px**2 / (self.axes**2).sum((1, 2))

    def distances(self, others: "Things") -> np.ndarray:
        """From each of these to each of the others, in this one's own sizes."""
        to_own, points = geometry.inverse(self.axes), np.swapaxes(others.centre_xy, 0, 1)
        own = (to_own * self.centre_xy[..., None]).sum(1)
        to_own, points, own = (part.astype(np.float32) for part in (to_own, points, own))  # There can be 500,000 pairs.
        across, along = (to_own[..., k] @ points - own[:, k, None] for k in range(2))
        return np.sqrt(across * across + along * along)

    def board_shares(self, halves: np.ndarray) -> np.ndarray:
        """Each one's width and height as shares of the board's."""
        return length(self.axes @ geometry.local_axes(geometry.to_unit(geometry.outer_corners(halves)), self.centre_xy))
