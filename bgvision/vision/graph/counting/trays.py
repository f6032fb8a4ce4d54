"""Borne-off checkers. The strips model says at which corners they lie, and whose they are; a close look counts them."""

from typing import Any

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import State, convolved, each, rows_at
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.strips import Strips
from bgvision.vision.graph.views import TRAY_FIELD, TRAY_SIZE, Pyramid, half_views
from bgvision.vision.models import Model

NONE = np.eye(COUNTS)[0]
FAINT = 0.3
"""Where the strips model sees so much of a checker, there is an even chance that the close look's count is of any."""


def by_colour(counts: np.ndarray, strips: Strips) -> np.ndarray:
    """From corner × the chance of each count. Where no corner has any, as for towers on the bar, the strips decide."""
    claims = strips.corners**2
    purity = claims / (claims.sum(0) + 1e-9)  # The count of a mixed corner is neither colour's.
    own = (purity * claims / (claims.sum(0) + FAINT**2))[..., None]
    added = convolved(np.stack([NONE, NONE]), own * counts + (1 - own) * NONE)
    return added * (1 - NONE) + added[:, :1] * np.exp(strips.off)


def count_off(photo: Pyramid, model: Model, halves: np.ndarray, strips: Strips, drawn: np.ndarray) -> np.ndarray:
    """colour × the chance of each count. Only a real board that lacks some checkers gets the close look."""

    def look(side: Any) -> State:
        return (np.exp(model(photo.warp(rows_at(side, views)[None], TRAY_SIZE))["counts"][0]),)

    views = half_views(geometry.with_near_end_down(halves), TRAY_FIELD)
    on_board = strips.points.argmax(1).sum() + strips.bar.argmax(1).sum()
    glimpsed = strips.corners.sum(0).reshape(2, 2).max(1) > FAINT / 2
    (counts,) = each(glimpsed & (on_board < 2 * CHECKERS_A_SIDE) & ~drawn, look, (np.stack([NONE, NONE]),))
    return by_colour(counts.reshape(-1, COUNTS), strips)
