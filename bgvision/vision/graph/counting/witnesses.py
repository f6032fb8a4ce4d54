"""Weigh the two witnesses together: the windows see checkers' tops, and the strips model judges whole stacks."""

from typing import NamedTuple

import numpy as np

from bgvision.vision.graph.arrays import convolved, sigmoid
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.evidence import Evidence
from bgvision.vision.graph.counting.strips import Strips
from bgvision.vision.graph.places import POINTS

STRIP_WEIGHT, TOP_WEIGHT, STRIP_FLOOR, TOP_FLOOR = 1.0, 0.52, 1e-4, 1e-4
"""The witnesses' chances are multiplied with these exponents. Neither alone can rule a count out."""
BURIED_ON_POINT = np.array([0, 0.1, 0.1, 0.1, 0.2, *[0.4] * (COUNTS - 5)])
BURIED_ON_BAR = np.array([0, *[0.2] * (COUNTS - 1)])
"""By the number of tops in view, how well they fit a greater count, against their own."""
STRIP_COLOUR_WEIGHT, TOP_COLOUR_WEIGHT, SUREST_COLOUR = 0.9, 0.5, 12
LEAST_DOUBT = 1e-5


class Counts(NamedTuple):
    points: np.ndarray
    """point × the chance of each count."""
    first: np.ndarray
    """For each point, the chance of the first colour."""
    bar: np.ndarray
    """colour × the chance of each count."""
    off: np.ndarray
    """The same, for the borne-off checkers in view."""

    def swapped_if(self, swap: np.ndarray) -> "Counts":
        bar, off = (np.where(swap, sides[::-1], sides) for sides in (self.bar, self.off))
        return Counts(self.points, np.where(swap, 1 - self.first, self.first), bar, off)


def _shares(weights: np.ndarray) -> np.ndarray:
    return weights / weights.sum(-1, keepdims=True)


def _bar_by_colour(evidence: Evidence, odds: np.ndarray) -> np.ndarray:
    """colour × the chance of each number of tops. A number printed on one of them counts them all."""
    own = sigmoid(np.stack([odds[POINTS:], -odds[POINTS:]]))[..., None]
    none, counts = np.eye(COUNTS)[0], evidence.counts[POINTS:]
    printed = (own * evidence.numbered[POINTS:, None] * counts).sum(1)
    added = convolved(np.stack([none, none]), own * counts + (1 - own) * none)
    return _shares(printed + np.maximum(1 - printed.sum(1, keepdims=True), 0) * added)


def _agreed(tops: np.ndarray, strips: np.ndarray, buried: np.ndarray, numbered: np.ndarray) -> np.ndarray:
    """A printed number outranks the strips model, which sees half of them mirrored."""
    fits = tops @ (np.eye(COUNTS) + np.tri(COUNTS, k=-1).T * buried[:, None])
    logs = TOP_WEIGHT * np.log(fits + TOP_FLOOR) + STRIP_WEIGHT * np.log(np.exp(strips) + STRIP_FLOOR)
    return numbered * tops + (1 - numbered) * _shares(np.exp(logs))


def _first_chances(odds: np.ndarray) -> np.ndarray:
    return np.clip(sigmoid(odds), LEAST_DOUBT, 1 - LEAST_DOUBT)


def from_tops_alone(evidence: Evidence, odds: np.ndarray) -> Counts:
    """`odds` are each group's log odds of the first colour."""
    off = np.eye(COUNTS)[[0, 0]]
    return Counts(evidence.counts[:POINTS], _first_chances(odds[:POINTS]), _bar_by_colour(evidence, odds), off)


def _by_tops(evidence: Evidence, odds: np.ndarray) -> np.ndarray:
    return np.clip(odds[:POINTS], -SUREST_COLOUR, SUREST_COLOUR) * (1 - evidence.counts[:POINTS, 0])


def in_order_of_tops(evidence: Evidence, odds: np.ndarray, strips: Strips) -> Strips:
    return strips.following(_by_tops(evidence, odds))


def from_both(evidence: Evidence, odds: np.ndarray, strips: Strips, off: np.ndarray, drawn: np.ndarray) -> Counts:
    """All have their colours in one order, which `in_order_of_tops` gives. A drawing buries no checker."""
    tops, numbered, by_tops = evidence.counts[:POINTS], evidence.numbered[:, None], _by_tops(evidence, odds)
    return Counts(
        _agreed(tops, strips.points, BURIED_ON_POINT * ~drawn, numbered[:POINTS]),
        _first_chances(TOP_COLOUR_WEIGHT * by_tops + STRIP_COLOUR_WEIGHT * strips.colours),
        _agreed(_bar_by_colour(evidence, odds), strips.bar, BURIED_ON_BAR * ~drawn, numbered[POINTS:].max()),
        off,
    )
