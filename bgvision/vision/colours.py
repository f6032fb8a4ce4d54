"""Split a photo's checkers into two colours, and tell which is the lighter."""

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.clusters import Cluster
from bgvision.vision.views import Pyramid, die_view

LUMA = np.array([0.299, 0.587, 0.114])
ODDS_PER_DISTANCE = 0.8
HUE_WEIGHT, HUE_FLOOR = 3.0, 20
"""The floor, in grey levels, keeps the noise in dark faces from passing for a hue."""
ONE_COLOUR_GAP, CLEAR_GAP = 1.0, 7.0
"""Squared distances between the groups: below the first they are one colour, below the second close ones."""


def _two_means(embeddings: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The two centres, from the best cut along the main axis."""
    centred = embeddings - np.average(embeddings, 0, weights)
    order = np.argsort(centred @ np.linalg.svd(centred * np.sqrt(weights)[:, None], full_matrices=False)[2][0])
    sums, masses = np.cumsum((centred * weights[:, None])[order], 0)[:-1], np.cumsum(weights[order])[:-1]
    cut = 1 + np.argmax((sums**2).sum(1) / (masses * (weights.sum() - masses)))
    return np.array([np.average(embeddings[part], 0, weights[part]) for part in (order[:cut], order[cut:])])


def split_colours(embeddings: np.ndarray, amounts: np.ndarray) -> tuple[np.ndarray, bool]:
    """Each item's log odds of being in the first group, and whether the groups are close.

    `amounts` is how many checkers each item is expected to hold.
    """
    present = amounts > 0.5
    if present.sum() < 2:
        return np.full(len(amounts), 8.0), False
    centres = _two_means(embeddings[present], np.sqrt(amounts[present]))
    gap = float(((centres[0] - centres[1]) ** 2).sum())
    if gap < ONE_COLOUR_GAP and amounts[present].sum() < CHECKERS_A_SIDE + 0.5:
        return np.full(len(amounts), 8.0), False
    to_first, to_second = (((embeddings - centre) ** 2).sum(1) for centre in centres)
    return ODDS_PER_DISTANCE * (to_second - to_first), gap < CLEAR_GAP


def face_colour(photo: Pyramid, things: list[Cluster]) -> np.ndarray | None:
    """The typical colour of these checkers' or dice's faces. Medians pass over glints and pips."""
    patches = [photo.warp(die_view(thing.centre_xy, thing.axes * 0.3) @ np.diag([6, 6, 1]), (8, 8)) for thing in things]
    return np.median(np.median(np.reshape(patches, (len(things), -1, 3)), 1), 0) if things else None


def hue_embeddings(photo: Pyramid, groups: list[list[Cluster]]) -> np.ndarray:
    """Each group's tint against the board's mean. The learned embedding can confuse two hues of one brightness."""
    faces = [face_colour(photo, group) for group in groups]
    seen, hues = np.array([face is not None for face in faces]), np.zeros((len(faces), 3))
    if seen.any():
        logs = np.log(np.array([face for face in faces if face is not None]) + HUE_FLOOR)
        tints = logs - logs.mean(1, keepdims=True)
        hues[seen] = HUE_WEIGHT * (tints - tints.mean(0))
    return hues


def first_is_lighter(first: np.ndarray | None, second: np.ndarray | None) -> bool:
    """A colour that has no rival is judged against mid-grey."""
    return bool((110 if first is None else first @ LUMA) >= (110 if second is None else second @ LUMA))
