"""From each slot's chances to a layout, with its confidence and the chances of other counts."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.decode import NEGLIGIBLE, SIGNED_COUNTS, TOTALS, decode
from bgvision.vision.graph.counting.witnesses import Counts
from bgvision.vision.graph.places import POINTS

SHORT_SIDE_ODDS, SMALL_SET_ODDS = 0.02, 0.003
"""A side that is not bearing off nearly always has all 15, which tips a close call. A small set is short of both."""
GAME_OVER_ODDS = np.where((np.arange(TOTALS) == 0)[:, None] != (np.arange(TOTALS) == 0), 0.3, 1)
"""Few photos show checkers of one side only."""
MISSING = CHECKERS_A_SIDE - np.arange(TOTALS)
NONE_IN_VIEW, SOME_IN_VIEW, SPARES = 0.3, 0.1, 0.05
"""How well a total fits when none of its missing checkers shows beside the board, when some do, and when more do."""
_IN_VIEW = np.arange(COUNTS)[:, None]
TRAY_FITS = np.select([_IN_VIEW == MISSING, _IN_VIEW == 0, _IN_VIEW < MISSING], [1, NONE_IN_VIEW, SOME_IN_VIEW], SPARES)
"""borne-off checkers in view × total on the board."""
COUNTED = 0.5
"""The missing checkers are accounted for when it is likelier than not that just so many lie beside the board."""
SURE_CONFIDENCE, SURE_IF_DRAWN = 0.99, 0.965
"""Between the two, a real board too often hides a checker or its colour. A drawing hides nothing."""
LEAST_RIVAL = 0.03
"""In a layout that is not sure, a slot is doubted when another count has this chance."""
SIGNS = np.array([1, -1])


@dataclass(frozen=True)
class ReadLayout:
    counts: np.ndarray
    """Signed, for each of `SLOTS`."""
    borne_off: np.ndarray
    """Light's and dark's, where just those that are missing were counted beside the board; else 0."""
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

    @property
    def unaccounted(self) -> np.ndarray:
        """For each side, whether some checkers are neither on the board nor counted beside it."""
        return by_side(self.counts).sum(1) + self.borne_off < CHECKERS_A_SIDE


def is_confident(confidence: Any, drawn: Any) -> Any:
    return confidence >= np.where(drawn, SURE_IF_DRAWN, SURE_CONFIDENCE)


def by_side(counts: np.ndarray) -> np.ndarray:
    """Signed counts as light's, then dark's."""
    return np.maximum(SIGNS[:, None] * counts, 0)


def _total_odds(counts: np.ndarray, off: np.ndarray) -> np.ndarray:
    sides = by_side(counts)
    totals = sides.sum(1)
    strays = totals - sides[:, :POINTS].reshape(2, 4, 6).sum(-1).max(1)
    bearing_off = (strays == 0) | ((strays == 1) & (totals < CHECKERS_A_SIDE - 1))
    fits = off @ TRAY_FITS
    in_play = np.where(MISSING == 0, fits, SHORT_SIDE_ODDS * fits / NONE_IN_VIEW)
    light, dark = np.where(bearing_off[:, None], fits, in_play)
    return np.maximum(light[:, None] * dark, SMALL_SET_ODDS * fits[0, -1] * fits[1, -1]) * GAME_OVER_ODDS


def read_layout(counts: Counts) -> ReadLayout:
    """The first colour must be light."""
    points, light = counts.points, counts.first[:, None]
    on_points = np.concatenate([points[:, :0:-1] * (1 - light), points[:, :1], points[:, 1:] * light], 1)
    to_signed = (SIGNS[:, None, None] * np.arange(COUNTS)[:, None] == SIGNED_COUNTS).astype(float)
    chances = np.concatenate([on_points, (counts.bar[:, None] @ to_signed)[:, 0]])
    decoded = decode(chances, _total_odds(chances.argmax(1) - CHECKERS_A_SIDE, counts.off))
    missing = CHECKERS_A_SIDE - by_side(decoded.counts).sum(1)
    counted = (counts.off * (missing[:, None] == np.arange(COUNTS))).sum(1) > COUNTED
    likelihoods = np.maximum(chances, NEGLIGIBLE)
    return ReadLayout(decoded.counts, missing * counted, decoded.chance, likelihoods, decoded.marginals)
