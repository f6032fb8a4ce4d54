"""The checkers that lie beneath others. The windows see only tops, so the pile model looks at each from closer."""

from dataclasses import replace

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision import geometry
from bgvision.vision.channels import COUNTS
from bgvision.vision.clusters import Cluster
from bgvision.vision.evidence import Evidence
from bgvision.vision.models import Model
from bgvision.vision.views import PILE_SIZE, Pyramid, facing, pile_view

CLEAR_TOP = 0.5
FULL_ROW = 5
ODDS_IN_FULL_ROW, ODDS_IN_SHORT_ROW, ODDS_ON_BAR = 0.04, 0.004, 0.5
"""How much rarer piles are there than among the crops that the model learned from.

Higher odds in rows count more piles, but put one on a full row whenever a set has lost a checker.
"""


def height_chances(photo: Pyramid, model: Model, top: Cluster, nearer: np.ndarray) -> np.ndarray:
    view = photo.warp(pile_view(top.centre_xy, facing(top.axes, nearer)), (PILE_SIZE, PILE_SIZE))
    return np.exp(model(view[None])["heights"][0].astype(float))


def _with_buried(top_counts: np.ndarray, clusters: list[Cluster]) -> np.ndarray:
    """From the chance of each number of tops to that of each number of checkers."""
    counts = np.r_[0, top_counts[1:]]
    for cluster in clusters:
        counts = np.convolve(counts, cluster.heights)[:COUNTS]
    counts[0] = top_counts[0]
    return counts / counts.sum()


def add_piles(photo: Pyramid, model: Model, halves: np.ndarray, evidence: Evidence) -> Evidence:
    if evidence.point_counts.argmax(1).sum() + evidence.bar_counts.argmax(1).sum() >= 2 * CHECKERS_A_SIDE:
        return evidence  # None is left to be buried.
    nearer = geometry.towards_camera(halves)

    def measured(top: Cluster, odds: float) -> Cluster:
        if top.score <= CLEAR_TOP:
            return top
        chances = height_chances(photo, model, top, nearer)
        chances[1:] *= odds
        return replace(top, heights=tuple(chances / chances.sum()))

    on_points = [
        [measured(top, ODDS_IN_FULL_ROW if counts.argmax() >= FULL_ROW else ODDS_IN_SHORT_ROW) for top in tops]
        for tops, counts in zip(evidence.on_points, evidence.point_counts, strict=True)
    ]
    on_bar = [measured(top, ODDS_ON_BAR) for top in evidence.on_bar]
    point_counts = [_with_buried(*point) for point in zip(evidence.point_counts, on_points, strict=True)]
    bar_counts = [_with_buried(counts, [top]) for counts, top in zip(evidence.bar_counts, on_bar, strict=True)]
    return Evidence(
        on_points, np.array(point_counts), on_bar, np.reshape(bar_counts, (-1, COUNTS)), evidence.embeddings
    )
