"""This board's two colours, learned over the whole film, so that no frame has to tell them apart alone."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bgvision.film.moment import Moment
from bgvision.vision.graph.arrays import sigmoid
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.colours import HUE_FLOOR, HUE_WEIGHT, LUMA, ODDS_PER_DISTANCE, split_colours

MOMENTS_SAMPLED = 80
SUREST = 7
"""Log odds."""


def _looks(moment: Moment) -> np.ndarray:
    logs = np.log(moment.faces + HUE_FLOOR)
    return np.c_[moment.embeddings, HUE_WEIGHT * (logs - logs.mean(1, keepdims=True))]


@dataclass(frozen=True)
class Palette:
    centres: np.ndarray
    """Light's embedding and tint, then dark's."""

    def light_chances(self, moment: Moment) -> np.ndarray:
        to_light, to_dark = np.nansum((_looks(moment) - self.centres[:, None]) ** 2, -1)
        # Two close colours are told apart as surely as their distance allows, and no less than usual ones.
        odds = max(ODDS_PER_DISTANCE, SUREST / (((self.centres[0] - self.centres[1]) ** 2).sum() + 1e-6))
        return sigmoid(np.clip(odds * (to_dark - to_light), -SUREST, SUREST))


def learn_palette(moments: Iterable[Moment], total: int) -> Palette | None:
    """None if the film shows no checkers of two colours."""
    looks, faces = list[np.ndarray](), list[np.ndarray]()
    wanted = 0
    for number, moment in enumerate(moments):
        if number >= wanted and moment.has_board:
            held = (moment.counts @ np.arange(COUNTS) > 0.9) & ~np.isnan(moment.faces[:, 0])
            looks += list(_looks(moment)[held])
            faces += list(moment.faces[held])
            wanted = number + total // MOMENTS_SAMPLED + 1
    if len(looks) < 2:
        return None
    first = split_colours(np.array(looks), np.ones(len(looks)))[0] > 0
    if first.all() or not first.any():
        return None
    sides = sorted((first, ~first), key=lambda side: -np.median(np.array(faces)[side] @ LUMA))
    return Palette(np.array([np.median(np.array(looks)[side], 0) for side in sides]))
