"""From the side of a deep board, the rim and the bar hide each half's nearest points.

The wall beyond a half can then pass for its first point, which moves every reading in that half along by one.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from bgvision.film.moment import Moment
from bgvision.film.sightings import HIDDEN_WEIGHT, Sighting
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph import geometry
from bgvision.vision.graph.counting.layout import by_side
from bgvision.vision.graph.places import POINTS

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
        costs = slid_back(sighting, self.camera_side * -np.array(self.slipped, int)).costs
        _by_half(costs)[:, :, NEAREST[self.camera_side]] *= HIDDEN_WEIGHT
        return replace(sighting, costs=costs)


def _by_half(costs: np.ndarray) -> np.ndarray:
    """A view of them: half × row × column × count."""
    return costs[:POINTS].reshape(2, 2, 6, -1).swapaxes(0, 1)


def slid_back(sighting: Sighting, slips: np.ndarray) -> Sighting:
    """Each half was fitted so many points too far to the right. Nothing is known of a point that it left out."""
    costs = sighting.costs.copy()
    for half, slip in zip(_by_half(costs), slips.tolist(), strict=True):
        read_at = np.arange(6) - slip
        half[:] = half[:, read_at % 6] * (read_at == read_at % 6)[:, None]
    return replace(sighting, costs=costs)


def slips_of(moments: Iterable[Moment]) -> np.ndarray:
    """moment × half, against the film's usual fit. A bar keeps its width, so any other shows that a half has slipped.

    Which half is told where the slip begins or ends, by which one jumps.
    """
    outlines = [moment.halves for moment in moments]
    seen = [number for number, halves in enumerate(outlines) if len(halves)]
    widths = np.array([geometry.bar_width(outlines[number]) for number in seen])
    wider = np.rint(widths - np.quantile(widths, 0.5, method="lower")).astype(int)
    slips = np.zeros((len(outlines), 2), int)
    for run in np.split(np.arange(len(seen)), np.flatnonzero(np.diff(wider)) + 1):
        edges = (run[0] - 1, run[0]), (run[-1] + 1, run[-1])
        jumps = [_jumps(outlines[seen[a]], outlines[seen[b]]) for a, b in edges if 0 <= a < len(seen) and not wider[a]]
        half = int(np.sum(jumps, 0).argmax())
        slips[np.take(seen, run), half] = wider[run] * (1 if half else -1)
    return slips


def _jumps(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """How far each half has moved across its points."""
    return np.abs(geometry.apply(geometry.to_unit(before), after)[..., 0].mean(1) - 0.5)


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
