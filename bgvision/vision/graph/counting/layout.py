"""From evidence to a layout, with its confidence and the chances of other counts."""

from dataclasses import dataclass

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.arrays import convolved
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.decode import NEGLIGIBLE, SIGNED_COUNTS, TOTALS, decode
from bgvision.vision.graph.places import POINTS

SHORT_SIDE_ODDS, SMALL_SET_ODDS = 0.02, 0.003
"""A side that is not bearing off nearly always has all 15, which tips a close call. A small set is short of both."""
GAME_OVER_ODDS = np.where((np.arange(TOTALS) == 0)[:, None] != (np.arange(TOTALS) == 0), 0.3, 1)
"""Few photos show checkers of one side only."""
SURE_CONFIDENCE = 0.9
LEAST_RIVAL = 0.03
"""In a layout that is not sure, a slot is doubted when another count has this chance."""
SIGNS = np.array([1, -1])


@dataclass(frozen=True)
class ReadLayout:
    counts: np.ndarray
    """Signed, for each of `SLOTS`."""
    group_counts: np.ndarray
    confidence: np.ndarray
    likelihoods: np.ndarray
    """slot × the chance of each of `SIGNED_COUNTS`, before the rules are applied."""
    chances: np.ndarray
    """The same, after them."""

    @property
    def rivals(self) -> np.ndarray:
        """`chances`, without each slot's own count."""
        return self.chances * (self.counts[:, None] != SIGNED_COUNTS)

    @property
    def overruled(self) -> np.ndarray:
        """The log odds by which the picture alone prefers another layout, which the rules spoke against."""
        own = (self.likelihoods * (self.counts[:, None] == SIGNED_COUNTS)).sum(1)
        return np.log(self.likelihoods.max(1) / own).sum()


def by_side(counts: np.ndarray) -> np.ndarray:
    """Signed counts as light's, then dark's."""
    return np.maximum(SIGNS[:, None] * counts, 0)


def _total_odds(counts: np.ndarray) -> np.ndarray:
    sides = by_side(counts)
    totals = sides.sum(1)
    strays = totals - sides[:, :POINTS].reshape(2, 4, 6).sum(-1).max(1)
    bearing_off = (strays == 0) | ((strays == 1) & (totals < CHECKERS_A_SIDE - 1))
    light, dark = np.where(bearing_off[:, None] | (np.arange(TOTALS) == CHECKERS_A_SIDE), 1, SHORT_SIDE_ODDS)
    return np.maximum(light[:, None] * dark, SMALL_SET_ODDS) * GAME_OVER_ODDS


def _by_slot(chances: np.ndarray) -> np.ndarray:
    """From groups' chances to slots': the checkers on the bar add up by colour."""
    to_side = (by_side(SIGNED_COUNTS)[..., None] == np.arange(COUNTS)).astype(float)
    on_bar = convolved(np.eye(COUNTS)[[0, 0]], chances[POINTS:] @ to_side)
    to_signed = (SIGNS[:, None, None] * np.arange(COUNTS)[:, None] == SIGNED_COUNTS).astype(float)
    return np.concatenate([chances[:POINTS], (on_bar[:, None] @ to_signed)[:, 0]])


def read_layout(counts: np.ndarray, light_chances: np.ndarray) -> ReadLayout:
    """From each group's chance of each count, and of being light."""
    light = light_chances[:, None]
    chances = np.concatenate([counts[:, :0:-1] * (1 - light), counts[:, :1], counts[:, 1:] * light], 1)
    decoded = decode(chances, _total_odds(chances.argmax(1) - CHECKERS_A_SIDE))
    layout = np.concatenate([decoded.counts[:POINTS], SIGNS * by_side(decoded.counts[POINTS:]).sum(1)])
    likelihoods = np.maximum(_by_slot(chances), NEGLIGIBLE)
    return ReadLayout(layout, decoded.counts, decoded.chance, likelihoods, _by_slot(decoded.marginals))
