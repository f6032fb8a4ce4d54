"""Split a photo's checkers into two colours, and tell which is the lighter."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.arrays import length, typical, weighted_mean
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.evidence import Evidence, members_of
from bgvision.vision.graph.counting.witnesses import Counts
from bgvision.vision.graph.places import POINTS
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import FACE_SIZE, Pyramid, face_view

LUMA = np.array([0.299, 0.587, 0.114])
ODDS_PER_DISTANCE = 0.8
HUE_WEIGHT, HUE_FLOOR = 3.0, 20
"""The floor, in grey levels, keeps the noise in dark faces from passing for a hue."""
ONE_COLOUR_GAP, CLEAR_GAP = 1.0, 3.5
"""Squared distances between the groups: below the first they are one colour, below the second close ones."""
ONE_HUE, HARD_SHADOW = 0.5, 0.5
"""Two shades of one hue are also close under a hard shadow that is twice as deep as their difference."""
MID_GREY, LEAST_LEAD, SLIGHT_LEAD = 110, 0.03, 0.05
DISC = np.flatnonzero(np.hypot(*np.indices((FACE_SIZE, FACE_SIZE)) - FACE_SIZE // 2) < FACE_SIZE / 2)
USUAL_COLOURS = np.array([(240, 236, 226), (40, 36, 34)])


class Split(NamedTuple):
    odds: np.ndarray
    """Each item's log odds of being of the first colour."""
    close: np.ndarray
    """Whether the two look alike."""


@dataclass(frozen=True)
class Colours:
    is_light: np.ndarray
    """For each top."""
    sides: np.ndarray
    """Light's RGB, then dark's."""
    close: np.ndarray
    tied: np.ndarray
    """From 0 to 1: how hard it is to name the lighter, where no hue tells the sides apart."""


def _two_means(embeddings: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The two centres, from the best cut along the main axis."""
    centred = embeddings - weighted_mean(weights, embeddings)
    spread = np.swapaxes(centred, 0, 1) * weights @ centred
    for _ in range(4):  # Repeated squaring leaves only the main axis.
        spread = spread / (np.abs(spread).max() + 1e-12)
        spread = spread @ spread
    along = centred @ spread[length(spread).argmax()]
    below = (along <= along[:, None]) * weights
    masses = below.sum(1)
    cut = below[(((below @ centred) ** 2).sum(1) / (masses * (weights.sum() - masses) + 1e-3)).argmax()]
    return weighted_mean(np.stack([cut, weights - cut]), embeddings)


def split_colours(embeddings: np.ndarray, amounts: np.ndarray) -> Split:
    """`amounts` is how many checkers each item is expected to hold."""
    present = amounts > 0.5
    centres = _two_means(embeddings, np.sqrt(amounts) * present)
    gap = ((centres[0] - centres[1]) ** 2).sum()
    one_colour = (present.sum() < 2) | ((gap < ONE_COLOUR_GAP) & ((amounts * present).sum() < CHECKERS_A_SIDE + 0.5))
    to_first, to_second = ((embeddings - centres[:, None]) ** 2).sum(-1)
    return Split(np.where(one_colour, 8, ODDS_PER_DISTANCE * (to_second - to_first)), ~one_colour & (gap < CLEAR_GAP))


def face_colours(photo: Pyramid, things: Things) -> np.ndarray:
    """The median of nearly the whole face, which passes over glints, pips and an inlaid middle."""
    faces = photo.warp(face_view(things.centre_xy, things.axes), (FACE_SIZE, FACE_SIZE))
    return np.median(faces.reshape(len(faces), -1, 3)[:, DISC], 1)


def hue_embeddings(faces: np.ndarray, members: np.ndarray) -> np.ndarray:
    """Each group's tint against the board's mean. The learned embedding can confuse two hues of one brightness."""
    tints, seen = _tints(typical(faces, members, 0)), members.any(1).astype(float)
    return HUE_WEIGHT * (tints - weighted_mean(seen, tints)) * seen[:, None]


def log_brightness(colours: np.ndarray) -> np.ndarray:
    return np.log(colours @ LUMA + HUE_FLOOR)


def brighter_by(tops: Things, faces: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """The first side's log brightness less the second's, between near neighbours, which lie in the same light."""
    logs, pairs = log_brightness(faces), np.where(sides[0][:, None] & sides[1], 1 / (1 + tops.distances(tops)) ** 4, 0)
    between = weighted_mean(pairs.reshape(-1), (logs[:, None] - logs).reshape(-1))
    alone = log_brightness(typical(faces, sides, MID_GREY))  # A colour that has no rival is judged against mid-grey.
    return np.where(sides.any(1).all(), between, alone[0] - alone[1])


def _tints(colours: np.ndarray) -> np.ndarray:
    logs = np.log(colours + HUE_FLOOR)
    return logs - logs.mean(1, keepdims=True)


def _in_one_light(colours: np.ndarray, lead: np.ndarray) -> np.ndarray:
    """Both colours as they would look side by side, where light is brighter by `lead`. So it has the higher luma."""
    logs = log_brightness(colours)
    shading = (logs[0] - logs[1] - np.maximum(lead, LEAST_LEAD)) * np.array([[-0.5], [0.5]])
    return np.clip((colours + HUE_FLOOR) * np.exp(shading) - HUE_FLOOR, 0, 255)


def split_tops(evidence: Evidence, faces: np.ndarray) -> Split:
    hues = hue_embeddings(faces, members_of(evidence.group) & evidence.clear)
    return split_colours(np.concatenate([evidence.embeddings, hues], 1), evidence.counts @ np.arange(COUNTS))


def name_colours(
    evidence: Evidence, faces: np.ndarray, split: Split, counts: Counts, shadow: np.ndarray
) -> tuple[Counts, Colours]:
    """The counts with light as the first colour. `shadow` is how unevenly the board is lit, as a log."""
    first = np.concatenate([counts.first > 0.5, split.odds[POINTS:] > 0])[evidence.group]
    present = np.concatenate([counts.points[:, 0], evidence.counts[POINTS:, 0]])[evidence.group] < 0.5
    sides = np.stack([first, ~first]) & evidence.clear & present
    lead = brighter_by(evidence.tops, faces, sides)
    in_order = lead >= 0
    colours = typical(faces, np.where(in_order, sides, sides[::-1]), USUAL_COLOURS)
    colours = np.where(sides.any(1).all(), _in_one_light(colours, np.abs(lead)), colours)
    one_hue = length(_tints(colours)[0] - _tints(colours)[1]) < ONE_HUE
    drowned = one_hue & (shadow > np.maximum(HARD_SHADOW, 2 * np.abs(lead)))
    tied = np.exp(-np.abs(lead) / SLIGHT_LEAD) * one_hue
    return counts.swapped_if(~in_order), Colours(first == in_order, colours, split.close | drowned, tied)
