"""Follow the board's outline from one frame to the next, as the camera drifts or is bumped."""

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.vision.graph import geometry
from bgvision.vision.graph.outline import GOOD_AGREEMENT, LOOSE_AGREEMENT, distance_moved, find_outline, refined
from bgvision.vision.graph.outline_fit import LEAST_AGREEMENT, OutlineFit
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import Model

DRIFT = 0.4
"""In point widths. A fit that has moved further may have slipped, so the whole frame is searched too."""
AS_GOOD = 0.85
"""A fit with less than this share of the usual agreement is spoilt, as by an arm."""
TO_LEAVE = 0.95
"""The share that another fit needs while the board still seems to be where it was."""


def _like(halves: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """Seen from the side, the board is upright either way round. The film keeps to one."""
    turned = np.roll(halves[::-1], 2, 1)
    return halves if geometry.bar_direction(halves) @ geometry.bar_direction(earlier) >= 0 else turned


class Follower:
    def __init__(self, model: Model, halves: np.ndarray | None = None) -> None:
        self.model = model
        self.halves = halves
        self.usual = GOOD_AGREEMENT

    def _search(self, photo: Pyramid) -> OutlineFit | None:
        try:
            return find_outline(photo, self.model)
        except BgvisionError:
            return None

    def _next(self, photo: Pyramid, earlier: np.ndarray) -> OutlineFit | None:
        corners = geometry.outer_corners(earlier)
        near = refined(photo, self.model, corners)
        stayed = near.agreement >= LEAST_AGREEMENT and distance_moved(corners, near.halves) < DRIFT
        if stayed and near.agreement >= AS_GOOD * self.usual:
            return OutlineFit(_like(near.halves, earlier), near.agreement)
        if stayed and near.agreement >= LOOSE_AGREEMENT:
            return OutlineFit((_like(near.halves, earlier) + earlier) / 2, near.agreement)
        found = self._search(photo)
        if found and found.agreement >= (TO_LEAVE if stayed else AS_GOOD) * self.usual:
            return OutlineFit(_like(found.halves, earlier), found.agreement)
        if stayed or (found and distance_moved(corners, found.halves) < 3 * DRIFT):
            return OutlineFit(earlier, np.array(LEAST_AGREEMENT))
        return found and OutlineFit(_like(found.halves, earlier), found.agreement)

    def fit(self, photo: Pyramid) -> OutlineFit | None:
        with np.errstate(all="ignore"):
            fit = self._search(photo) if self.halves is None else self._next(photo, self.halves)
        if fit:
            self.halves = fit.halves
        if fit and fit.agreement > LEAST_AGREEMENT:  # An outline that was only kept says nothing of this board's.
            self.usual = 0.9 * self.usual + 0.1 * float(fit.agreement)
        return fit
