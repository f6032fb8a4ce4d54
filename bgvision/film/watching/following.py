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
"""The share that another fit needs if it is far off, or while the board still seems to be where it was."""
SEARCH_EVERY, FAR_BETTER = 16, 1.08
"""One half alone can fit as a board, and go on fitting. So every so many frames, a fit so much better is looked for."""


def _like(fit: OutlineFit, earlier: np.ndarray) -> OutlineFit:
    """Seen from the side, the board is upright either way round. The film keeps to one."""
    same_way = geometry.bar_direction(fit.halves) @ geometry.bar_direction(earlier) >= 0
    return fit if same_way else fit._replace(halves=np.roll(fit.halves[::-1], 2, 1))


def _is_far(fit: OutlineFit, earlier: np.ndarray) -> bool:
    return bool(distance_moved(geometry.outer_corners(earlier), fit.halves) >= 3 * DRIFT)


class Follower:
    def __init__(self, model: Model, halves: np.ndarray | None = None) -> None:
        self.model = model
        self.halves = halves
        self.usual, self.frames = GOOD_AGREEMENT, 0

    def _search(self, photo: Pyramid) -> OutlineFit | None:
        try:
            return find_outline(photo, self.model)
        except BgvisionError:
            return None

    def _next(self, photo: Pyramid, earlier: np.ndarray) -> OutlineFit | None:
        corners = geometry.outer_corners(earlier)
        near = refined(photo, self.model, corners)
        stayed = near.agreement >= LEAST_AGREEMENT and distance_moved(corners, near.halves) < DRIFT
        if stayed and self.frames % SEARCH_EVERY == 0:
            found = self._search(photo)
            if found and found.agreement > FAR_BETTER * max(self.usual, float(near.agreement)):
                return _like(found, earlier)
        if stayed and near.agreement >= AS_GOOD * self.usual:
            return _like(near, earlier)
        if stayed and near.agreement >= LOOSE_AGREEMENT:
            return OutlineFit((_like(near, earlier).halves + earlier) / 2, near.agreement)
        found = self._search(photo)
        close = found and not _is_far(found, earlier)
        if found and found.agreement >= (AS_GOOD if close and not stayed else TO_LEAVE) * self.usual:
            return _like(found, earlier)
        if stayed or close:
            return OutlineFit(earlier, np.array(LEAST_AGREEMENT))
        return found and _like(found, earlier)

    def fit(self, photo: Pyramid) -> OutlineFit | None:
        earlier, self.frames = self.halves, self.frames + 1
        with np.errstate(all="ignore"):
            fit = self._search(photo) if earlier is None else self._next(photo, earlier)
        # A poorer fit far away serves for its own frame, but the next one starts from the old place again.
        if fit and (earlier is None or fit.agreement >= TO_LEAVE * self.usual or not _is_far(fit, earlier)):
            self.halves = fit.halves
        if fit and fit.agreement > LEAST_AGREEMENT:  # An outline that was only kept says nothing of this board's.
            self.usual = 0.9 * self.usual + 0.1 * float(fit.agreement)
        return fit
