"""The checkers that lie beneath others. The windows see only tops, so the pile model looks at each from closer."""

from dataclasses import replace

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision import geometry
from bgvision.vision.arrays import each, strongest
from bgvision.vision.channels import COUNTS, PILE_HEIGHTS
from bgvision.vision.evidence import Evidence, with_added
from bgvision.vision.models import Model
from bgvision.vision.places import POINTS
from bgvision.vision.things import Things
from bgvision.vision.views import PILE_SIZE, Pyramid, facing, pile_view

FULL_ROW = 5
ODDS_IN_FULL_ROW, ODDS_IN_SHORT_ROW, ODDS_ON_BAR = 0.04, 0.004, 0.5
"""How much rarer piles are there than among the crops that the model learned from.

Higher odds in rows count more piles, but put one on a full row whenever a set has lost a checker.
"""
ALONE = np.eye(PILE_HEIGHTS)[0]


def height_chances(photo: Pyramid, model: Model, tops: Things, nearer: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    views = photo.warp(pile_view(tops.centre_xy, facing(tops.axes, nearer)), (PILE_SIZE, PILE_SIZE))
    return each(wanted, lambda k: (np.exp(model(views[k][None])["heights"][0]),), (ALONE,))[0]


def add_piles(photo: Pyramid, model: Model, halves: np.ndarray, evidence: Evidence) -> Evidence:
    in_view = evidence.counts.argmax(1)
    best = strongest(evidence.tops.score, 2 * CHECKERS_A_SIDE)
    wanted = evidence.clear[best] & (in_view.sum() < 2 * CHECKERS_A_SIDE)  # Or none is left to be buried.
    seen = height_chances(photo, model, evidence.tops[best], geometry.towards_camera(halves), wanted)
    group = evidence.group
    heights = ALONE + (np.arange(len(group))[:, None] == best).astype(float) @ (seen - ALONE)
    odds = np.select([group >= POINTS, in_view[group] >= FULL_ROW], [ODDS_ON_BAR, ODDS_IN_FULL_ROW], ODDS_IN_SHORT_ROW)
    heights = heights * (ALONE + (1 - ALONE) * odds[:, None])
    heights = heights / heights.sum(1, keepdims=True)
    empty = evidence.counts * np.eye(COUNTS)[0]
    counts = empty + with_added(evidence.counts - empty, group, heights)
    return replace(evidence, counts=counts / counts.sum(1, keepdims=True), heights=heights)
