"""The checkers that lie beneath others. The windows see only tops, so the pile model looks at each from closer."""

from dataclasses import replace

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import convolved, each, sigmoid, strongest
from bgvision.vision.graph.channels import COUNTS, PILE_HEIGHTS
from bgvision.vision.graph.counting.evidence import GROUPS, Evidence, with_added
from bgvision.vision.graph.places import POINTS
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import PILE_SIZE, Pyramid, facing, pile_view
from bgvision.vision.models import Model

FULL_ROW = 5
ODDS_ON_POINT, ODDS_ON_BAR = 0.5, 0.25
"""How much rarer a pile is than in the model's training, on a point that has any and on the bar."""
FULL_ROW_ODDS, SHORT_ROW_ODDS = 0.3, 0.001
"""That a point has any pile. Higher odds count more, but put one on a full row when a set has lost a checker."""
HABIT_ODDS, ODDS_WITH_HABIT = 0.2, 1.5
"""That a player piles what doesn't fit in the board's longest row, and then that such a row has a pile."""
ALONE = np.eye(PILE_HEIGHTS)[0]
TALLER = np.c_[np.eye(PILE_HEIGHTS), np.eye(PILE_HEIGHTS)[:, -1:] * 0.4 ** np.arange(1, 4)]
"""The model's last height stands for taller ones too."""


def height_chances(photo: Pyramid, model: Model, tops: Things, nearer: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    views = photo.warp(pile_view(tops.centre_xy, facing(tops.axes, nearer)), (PILE_SIZE, PILE_SIZE))
    return each(wanted, lambda k: (np.exp(model(views[k][None])["heights"][0]),), (ALONE,))[0]


def _odds_of_a_pile(in_view: np.ndarray, piled_look: np.ndarray) -> np.ndarray:
    """For each point. `piled_look` is how many times better its checkers fit a pile than none."""
    longest = (in_view == in_view.max()) & (in_view > 1)
    signs = np.log((1 + ODDS_WITH_HABIT * piled_look) / (1 + ODDS_WITH_HABIT)) * longest
    habit = sigmoid(np.log(HABIT_ODDS) + signs.sum() - signs)
    return ODDS_WITH_HABIT * habit * longest + np.where(in_view >= FULL_ROW, FULL_ROW_ODDS, SHORT_ROW_ODDS)


def add_piles(photo: Pyramid, model: Model, halves: np.ndarray, evidence: Evidence) -> Evidence:
    in_view, group = evidence.counts.argmax(1), evidence.group
    best = strongest(evidence.tops.score, 2 * CHECKERS_A_SIDE)
    wanted = evidence.clear[best] & (in_view.sum() < 2 * CHECKERS_A_SIDE)  # Or none is left to be buried.
    seen = height_chances(photo, model, evidence.tops[best], geometry.towards_camera(halves), wanted)
    heights = ALONE + (np.arange(len(group))[:, None] == best).astype(float) @ (seen - ALONE)
    heights = heights * (ALONE + (1 - ALONE) * np.where(group >= POINTS, ODDS_ON_BAR, ODDS_ON_POINT)[:, None]) @ TALLER
    heights = heights / heights.sum(1, keepdims=True)

    beneath = with_added(np.eye(COUNTS)[[0] * GROUPS], group, heights) + 1e-12
    ways_to_pile = np.exp(np.log(1 + 0.8 * ODDS_ON_POINT) * np.maximum(in_view[:POINTS], 1)) - 1
    piled_look = beneath[:POINTS, 1:].sum(1) / beneath[:POINTS, 0] / ways_to_pile
    odds = np.concatenate([_odds_of_a_pile(in_view[:POINTS], piled_look) / ways_to_pile, np.ones(GROUPS - POINTS)])
    beneath = beneath * np.where(np.arange(COUNTS) > 0, odds[:, None], 1)
    empty = evidence.counts * np.eye(COUNTS)[0]
    counts = empty + convolved(evidence.counts - empty, (beneath / beneath.sum(1, keepdims=True))[:, None])
    return replace(evidence, counts=counts / counts.sum(1, keepdims=True), heights=heights)
