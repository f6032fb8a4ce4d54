"""The chance that a layout is exact. The decoder's own is too high where it is blind, so other signs temper it."""

from collections.abc import Mapping

import numpy as np

from bgvision.vision.graph.arrays import logit, sigmoid
from bgvision.vision.graph.counting.colours import Colours
from bgvision.vision.graph.counting.evidence import Evidence, members_of
from bgvision.vision.graph.counting.layout import ReadLayout
from bgvision.vision.graph.counting.signs import Signs
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.places import POINTS

MOST_OVERRULED, CONFIDENCE_IF_OVERRULED = np.log(1000), 0.5
"""If the rules had to undo something so plain, the picture was misunderstood. Too few renders show that to fit it."""


def signs_of(fit: OutlineFit, evidence: Evidence, colours: Colours, layout: ReadLayout) -> Signs:
    log_odds, in_view = logit(layout.confidence), (members_of(evidence.group) & evidence.clear).sum(1)
    buried = np.maximum(np.abs(layout.counts[:POINTS]) - in_view[:POINTS], 0) * (1 - evidence.numbered[:POINTS])
    return Signs(
        always=np.ones(()),
        decoder_log_odds=log_odds,
        loose_outline=1 - fit.agreement,
        equal_brightness=colours.tied * np.maximum(log_odds, 0),
        short_side=layout.unaccounted.any(),
        on_the_bar=(layout.counts[POINTS:] != 0).any(),
        buried=np.log(1 + buried.sum()),
    )


def calibrated(signs: Signs, weights: Mapping[str, float], overruled: np.ndarray) -> np.ndarray:
    fitted = sigmoid(np.stack([weights[name] * sign for name, sign in signs._asdict().items()]).sum())
    return np.minimum(fitted, np.where(overruled > MOST_OVERRULED, CONFIDENCE_IF_OVERRULED, 1))
