"""The classic classifier: a small MLP on 16×16 grey windows. It is the baseline for the default model."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import convolved, strongest, weighted_mean
from bgvision.vision.graph.clusters import cluster_windows
from bgvision.vision.graph.counting.evidence import (
    BAR_TOPS,
    GROUPS,
    POINT_TOPS,
    Evidence,
    counts_of_tops,
    groups_of,
    members_of,
)
from bgvision.vision.graph.places import ON_BAR, POINTS, places_of
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.graph.windows import Windows
from bgvision.vision.models import MLP_BATCH, MLP_WINDOW, Model

SIZES = ((1.15, 11.0), (1.15, 13.5), (1.0, 12.0), (0.85, 14.0), (1.0, 16.0))
"""A window's width in points, and the length in points that the board is taken to have."""
STEP = 2
MOST_WINDOWS = 1500
NONE, LIGHT, DARK = range(3)


def grey_windows(photo: Pyramid, halves: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each size: the windows' pixels, and their centres and their two side vectors in the photo."""
    for width, length in SIZES:
        pitch = MLP_WINDOW / width
        board = geometry.rectangle(MLP_WINDOW / 4, MLP_WINDOW / 4, 12.8 * pitch, length * pitch)
        to_photo = geometry.homography(board, geometry.outer_corners(halves))
        columns, rows = (board[2] + MLP_WINDOW / 4).astype(int).tolist()
        grey = cv2.cvtColor(photo.warp(to_photo, (columns, rows)), cv2.COLOR_RGB2GRAY)
        pixels = sliding_window_view(grey, (MLP_WINDOW, MLP_WINDOW))[::STEP, ::STEP]
        middles = np.indices(pixels.shape[:2])[::-1].reshape(2, -1).T * STEP + (MLP_WINDOW - 1) / 2
        centres = geometry.apply(to_photo, middles)
        axes = geometry.apply(to_photo, middles[:, None] + MLP_WINDOW * np.eye(2)) - centres[:, None]
        yield pixels.reshape(-1, MLP_WINDOW, MLP_WINDOW), centres, axes


def classify(model: Model, pixels: np.ndarray) -> np.ndarray:
    padded = np.pad(pixels, ((0, -len(pixels) % MLP_BATCH), (0, 0), (0, 0)))
    batches = np.split(padded, len(padded) // MLP_BATCH)
    return np.concatenate([model(batch)["classes"] for batch in batches])[: len(pixels)]


def _best(things: Things, chosen: np.ndarray, most: int) -> Things:
    scores = things.score * chosen
    return replace(things, score=scores)[strongest(scores, most)]


def mlp_evidence(photo: Pyramid, model: Model, halves: np.ndarray, threshold: float) -> Evidence:
    pixels, centres, axes = (np.concatenate(part) for part in zip(*grey_windows(photo, halves), strict=True))
    chances = classify(model, pixels)
    scores = chances[:, LIGHT:].sum(1)
    best = strongest(scores, MOST_WINDOWS)
    windows = Things(centres, axes, scores * (scores >= threshold))[best]
    found, peaks = cluster_windows(Windows(windows, np.zeros(len(best)), 1), 2 * POINT_TOPS, reach=0.62)
    found, places = replace(found, score=peaks), places_of(halves, found.centre_xy)
    on_points = _best(found, places < POINTS, POINT_TOPS)
    tops, group = on_points + _best(found, places == ON_BAR, BAR_TOPS), groups_of(halves, on_points)
    # A missed checker leaves no trace here, so each point keeps a real chance of being one or two short.
    missed = np.where(np.arange(GROUPS)[:, None, None] < POINTS, (0.9, 0.08, 0.02), (1, 0, 0))
    counts = convolved(counts_of_tops(group, tops.score), missed) + 1e-6
    lightness = (chances[:, LIGHT] - chances[:, DARK])[best[tops.distances(windows).argmin(1)]]
    votes = 2 * weighted_mean(members_of(group) * tops.score, lightness[:, None])
    return Evidence(tops, group, counts / counts.sum(1, keepdims=True), votes, np.zeros(GROUPS))
