"""From evidence to a layout, with its confidence and its rivals."""

from dataclasses import dataclass

import numpy as np

from bgvision.vision.channels import COUNTS
from bgvision.vision.colours import face_colour, first_is_lighter, hue_embeddings, split_colours
from bgvision.vision.decode import TOTALS, Choice, Decoded, decode, point_choice
from bgvision.vision.evidence import Evidence
from bgvision.vision.models import sigmoid
from bgvision.vision.places import slot_of
from bgvision.vision.reading import Alternative, Layout
from bgvision.vision.views import Pyramid

SHORT_SIDE_ODDS = 0.1
"""A side that is not bearing off nearly always has all 15. That tips a close call, but cannot invent a checker."""
LEAST_ALTERNATIVE = 0.01
LEAST_COLOUR_DOUBT = 1e-4


@dataclass(frozen=True)
class ReadLayout:
    layout: Layout
    confidence: float
    alternatives: tuple[Alternative, ...]
    bar_counts: list[int]
    """A signed count for each cluster on the bar."""
    colours: tuple[np.ndarray | None, np.ndarray | None]
    close_colours: bool


def _total_odds(unweighted: Decoded) -> np.ndarray:
    odds = []
    for side in np.array(unweighted.options).T:
        quadrants = side[:24].reshape(4, 6).sum(1)
        strays = side.sum() - quadrants.max()
        bearing_off = strays == 0 or (strays == 1 and side.sum() < 14)
        odds.append(np.r_[np.full(TOTALS - 1, 1.0 if bearing_off else SHORT_SIDE_ODDS), 1])
    return np.outer(*odds)


def _alternatives(decoded: Decoded, layout: Layout) -> tuple[Alternative, ...]:
    found: dict[tuple[int, int], float] = {}
    for place, (marginal, chosen) in enumerate(zip(decoded.marginals, decoded.options, strict=True)):
        for (light, dark), chance in marginal.items():
            if place < 24:
                rivals = [(place, light - dark)]
            else:
                rivals = [(24, layout.bar_light + light - chosen[0]), (25, -(layout.bar_dark + dark - chosen[1]))]
            for rival in rivals:
                if rival[1] != layout.count(slot_of(rival[0])):
                    found[rival] = min(1.0, found.get(rival, 0.0) + chance)
    ranked = sorted(found.items(), key=lambda item: -item[1])
    return tuple(
        Alternative(slot_of(place), count, chance) for (place, count), chance in ranked if chance > LEAST_ALTERNATIVE
    )


def read_layout(photo: Pyramid, evidence: Evidence) -> ReadLayout:
    counts = np.vstack([evidence.point_counts, evidence.bar_counts])
    amounts = counts @ np.arange(COUNTS)
    groups = [*evidence.on_points, *([cluster] for cluster in evidence.on_bar)]
    clear = [[cluster for cluster in group if cluster.score > 0.5] for group in groups]
    odds, close = split_colours(np.c_[evidence.embeddings, hue_embeddings(photo, clear)], amounts)
    first, second = (
        face_colour(photo, [cluster for k in np.flatnonzero(side & (amounts > 0.5)) for cluster in clear[k]])
        for side in (odds > 0, odds <= 0)
    )
    if not first_is_lighter(first, second):
        first, second, odds = second, first, -odds
    light_chances = sigmoid(odds).clip(LEAST_COLOUR_DOUBT, 1 - LEAST_COLOUR_DOUBT)
    choices: list[Choice] = [point_choice(*item) for item in zip(counts, light_chances, strict=True)]
    decoded = decode(choices, _total_odds(decode(choices, np.ones((TOTALS, TOTALS)))))
    signed = [light - dark for light, dark in decoded.options]
    bar = signed[24:]
    layout = Layout(
        tuple(signed[:12]), tuple(signed[12:24]), sum(n for n in bar if n > 0), -sum(n for n in bar if n < 0)
    )
    return ReadLayout(layout, decoded.chance, _alternatives(decoded, layout), bar, (first, second), close)
