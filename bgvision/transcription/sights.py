"""From the side of a deep board, the rim and the bar hide each half's nearest points.

The wall beyond a half can then pass for its first point, which moves every reading in that half along by one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.transcription.moment import Moment
from bgvision.transcription.sightings import HIDDEN_WEIGHT, Sighting
from bgvision.vision import geometry
from bgvision.vision.layout import by_side
from bgvision.vision.places import POINTS

OBSTRUCTED, OBSTRUCTED_A_MOMENT = 10.0, 0.15
"""The cost of supposing hidden points. It grows, since they would excuse every misreading there."""
FEWEST_HIDDEN = 2
NEAREST = {-1: 0, 1: 5}


class Sight(NamedTuple):
    camera_side: int = 0
    """-1 for the left and 1 for the right, or 0 when nothing is hidden."""
    slipped: tuple[bool, ...] = (False, False)
    """For each half."""

    def cost(self, moments: int) -> float:
        return abs(self.camera_side) * (OBSTRUCTED + OBSTRUCTED_A_MOMENT * moments)

    def corrected(self, sighting: Sighting) -> Sighting:
        if not self.camera_side:
            return sighting
        costs = sighting.costs.copy()
        by_half = costs[:POINTS].reshape(2, 2, 6, -1).swapaxes(0, 1)
        for half, slipped in zip(by_half, self.slipped, strict=True):
            half[:] = np.roll(half, -self.camera_side * slipped, 1)
            half[:, NEAREST[self.camera_side]] *= 0 if slipped else HIDDEN_WEIGHT
        return replace(sighting, costs=costs)


def _camera_side(halves: np.ndarray) -> int:
    nearer, across = geometry.towards_camera(halves), halves[1].mean(0) - halves[0].mean(0)
    cosine = nearer @ across / (geometry.length(nearer) * geometry.length(across))
    return int(np.sign(cosine)) if abs(cosine) > 0.5 else 0


def sights_to_try(moments: Iterable[Moment], layouts: Sequence[np.ndarray]) -> list[Sight]:
    side = next(_camera_side(moment.halves) for moment in moments if moment.has_board)
    short = [by_side(counts).sum() <= 2 * CHECKERS_A_SIDE - FEWEST_HIDDEN for counts in layouts]
    if not side or 2 * sum(short) <= len(short):
        return [Sight()]
    return [Sight(), *(Sight(side, slipped) for slipped in product((False, True), repeat=2))]
