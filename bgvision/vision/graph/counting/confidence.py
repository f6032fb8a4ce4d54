"""The chance that a layout is exact. The decoder's own is too high where it is blind, so other signs temper it."""

import json
from functools import cache
from typing import Any

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.model_files import SHIPPED_MODELS
from bgvision.vision.graph.arrays import logit, sigmoid
from bgvision.vision.graph.counting.colours import Colours
from bgvision.vision.graph.counting.layout import ReadLayout, by_side
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.places import POINTS

WEIGHTS = SHIPPED_MODELS / "confidence.json"
"""`training.vision.calibration` fits them."""
MOST_OVERRULED, CONFIDENCE_IF_OVERRULED = np.log(1000), 0.5
"""If the rules had to undo something so plain, the picture was misunderstood. Too few renders show that to fit it."""
Signs = dict[str, Any]


def signs_of(fit: OutlineFit, colours: Colours, layout: ReadLayout) -> Signs:
    log_odds, equal_brightness = logit(layout.confidence), np.exp(-colours.lead / 0.05)
    return {
        "always": np.ones(()),
        "decoder_log_odds": log_odds,
        "loose_outline": 1 - fit.agreement,
        "equal_brightness": equal_brightness * np.maximum(log_odds, 0),  # The sides may then be swapped, however clear.
        "short_side": (by_side(layout.counts).sum(1) < CHECKERS_A_SIDE).any(),
        "on_the_bar": (layout.counts[POINTS:] != 0).any(),
    }


@cache
def _weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text(encoding="utf-8"))["weights"]


def calibrated(signs: Signs, overruled: np.ndarray) -> np.ndarray:
    fitted = sigmoid(np.stack([weight * signs[name] for name, weight in _weights().items()]).sum())
    return np.minimum(fitted, np.where(overruled > MOST_OVERRULED, CONFIDENCE_IF_OVERRULED, 1))
