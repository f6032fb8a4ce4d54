"""The numbers that programs print: a stack's count on one of its checkers, and the points' numbers."""

from dataclasses import replace

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import each, length, strongest
from bgvision.vision.graph.channels import COUNTS, NUMERALS
from bgvision.vision.graph.channels import WindowChannel as Channel
from bgvision.vision.graph.clusters import cluster_windows
from bgvision.vision.graph.counting.evidence import WINDOWS_A_TOP, Evidence, members_of
from bgvision.vision.graph.places import CORNER_PLACES, POINTS, point_number
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import NUMERAL_SIZE, Pyramid, numeral_view
from bgvision.vision.graph.windows import Scan
from bgvision.vision.models import Model

BLANK = np.log(np.eye(NUMERALS)[0] + 1e-9)
ODDS_ON_A_STACK, MISREAD = 0.15, 0.01
"""How much rarer a numeral is than in the model's training; and how often the one that it reads is no count."""
ODDS_IN_A_PHOTO = 0.003
"""A real checker bears no number, though its pattern can pass for one. A photo of a screen may show some."""
MOST_LABELS, FAINTEST_LABEL, SHORTEST_LABELLED_ROW = 6, 0.2, 3
NEXT_IN_ROW = (0.6, 1.25)
"""In diameters, from the last checker in view."""
SMALLEST_POINT = 12
"""In pixels. A narrower point's number cannot be read."""
LOOKED_AT = np.array([0, 1, 10, 11, 12, 13, 22, 23])
DEPTHS = np.array([-0.075, -0.045, -0.018, 0.02])
"""Where a point's number may stand, as shares of the board's length from its edge."""
EXPECTED = np.array([[point_number(place, first) for place in LOOKED_AT] for first in CORNER_PLACES])
BY_CHANCE, UNNUMBERED_ODDS = 0.02, 300
"""A number that is not seen counts as seen so faintly. Two or three clear ones then outweigh a board without any."""


def _read(photo: Pyramid, model: Model, centres: np.ndarray, sizes: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """spot × the chance of each number; 0 is none."""
    views, size = numeral_view(centres, sizes), (NUMERAL_SIZE, NUMERAL_SIZE)
    return np.exp(each(wanted, lambda k: (model(photo.warp(views[k][None], size))["numbers"][0],), (BLANK,))[0])


def _labels(scan: Scan, evidence: Evidence, drawn: np.ndarray) -> tuple[Things, np.ndarray]:
    """A number in a box can hide the last checker of a row, and passes for a cube. Also returns each one's group."""
    boxes = cluster_windows(scan.windows(MOST_LABELS * WINDOWS_A_TOP, Channel.CUBE), MOST_LABELS)[0]
    distances = np.where(evidence.clear[:, None], evidence.tops.distances(boxes), NEXT_IN_ROW[1])
    nearest, distance = (-distances).argmax(0), distances.min(0)
    group = evidence.group[nearest]
    in_a_row = evidence.counts.argmax(1)[group] >= SHORTEST_LABELLED_ROW
    next_in_row = drawn & in_a_row & (distance > NEXT_IN_ROW[0]) & (distance < NEXT_IN_ROW[1])
    return Things(boxes.centre_xy, evidence.tops.axes[nearest], boxes.score * next_in_row), group


def with_stack_numerals(photo: Pyramid, model: Model, scan: Scan, evidence: Evidence, drawn: np.ndarray) -> Evidence:
    """A numeral gives its point's whole count. With 30 checkers in view, none can stand for more."""
    best, (labels, labelled) = strongest(evidence.tops.score, 2 * CHECKERS_A_SIDE), _labels(scan, evidence, drawn)
    spots, groups = evidence.tops[best] + labels, np.concatenate([evidence.group[best], labelled])
    wanted = np.concatenate([evidence.clear[best], labels.score > FAINTEST_LABEL])
    short = evidence.counts.argmax(1).sum() < 2 * CHECKERS_A_SIDE
    read = _read(photo, model, spots.centre_xy, spots.size_px, wanted & short)
    odds = members_of(groups).astype(float) @ (read[:, :COUNTS] / (read[:, :1] + 1e-4))
    # No more checkers are drawn than the numeral says.
    possible = (evidence.counts - evidence.counts * np.eye(COUNTS)[0]) @ np.tri(COUNTS).T
    weights = ODDS_ON_A_STACK * np.where(drawn, 1, ODDS_IN_A_PHOTO) * odds * possible
    counts = evidence.counts * (1 + MISREAD * weights.sum(1, keepdims=True)) + weights
    totals = counts.sum(1)
    return replace(evidence, counts=counts / totals[:, None], numbered=weights.sum(1) / totals)


def point_numbering(photo: Pyramid, model: Model, halves: np.ndarray) -> np.ndarray:
    """The chance that the printed 1 point lies in each of `QUADRANTS`, from the two outer points of each."""
    spots = geometry.on_points(halves, np.c_[np.full(len(DEPTHS), 0.5), DEPTHS])
    widths = length(spots - spots[[place ^ 1 for place in range(POINTS)]])[LOOKED_AT].reshape(-1)
    read = _read(photo, model, spots[LOOKED_AT].reshape(-1, 2), widths, widths > SMALLEST_POINT)
    read = read.reshape(len(LOOKED_AT), len(DEPTHS), NUMERALS).max(1)
    odds = np.exp(np.log(1 + read[np.arange(len(LOOKED_AT)), EXPECTED] / BY_CHANCE).sum(1))
    return odds / (odds.sum() + UNNUMBERED_ODDS)
