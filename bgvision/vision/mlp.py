"""The classic classifier: a small MLP on 16×16 grey windows. It is the baseline for the default model."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bgvision.vision import geometry
from bgvision.vision.channels import COUNTS
from bgvision.vision.clusters import cluster_windows
from bgvision.vision.evidence import Evidence, by_point, count_chances
from bgvision.vision.models import MLP_BATCH, MLP_WINDOW, Model
from bgvision.vision.places import OFF_BOARD, ON_BAR, places_of
from bgvision.vision.views import Pyramid
from bgvision.vision.windows import Windows

SIZES = ((1.15, 11.0), (1.15, 13.5), (1.0, 12.0), (0.85, 14.0), (1.0, 16.0))
"""A window's width in points, and the length in points that the board is taken to have."""
STEP = 2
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


def mlp_evidence(photo: Pyramid, model: Model, halves: np.ndarray, threshold: float) -> Evidence:
    pixels, centres, axes = (np.concatenate(part) for part in zip(*grey_windows(photo, halves), strict=True))
    chances = classify(model, pixels)
    kept = chances[:, LIGHT:].sum(1) >= threshold
    centres, chances = centres[kept], chances[kept]
    windows = Windows(np.zeros(kept.sum(), int), chances[:, LIGHT:].sum(1), centres, axes[kept])
    clusters = cluster_windows(windows, 1, reach=0.62)
    places = places_of(halves, np.array([cluster.centre_xy for cluster in clusters]).reshape(-1, 2))
    on_points = by_point(
        halves, [c for c, place in zip(clusters, places, strict=True) if place not in (ON_BAR, OFF_BOARD)]
    )
    on_bar = [cluster for cluster, place in zip(clusters, places, strict=True) if place == ON_BAR]
    groups = [*on_points, *([cluster] for cluster in on_bar)]
    # A missed checker leaves no trace here, so each count keeps a real chance of being one or two short.
    counts = np.array(
        [np.convolve(count_chances(group, threshold), (0.9, 0.08, 0.02))[:COUNTS] + 1e-6 for group in groups]
    )
    counts /= counts.sum(1, keepdims=True)
    lightness = chances[:, LIGHT] - chances[:, DARK]
    votes = [
        [lightness[np.linalg.norm(centres - c.centre_xy, axis=1).argmin()] for c in group] or [0] for group in groups
    ]
    return Evidence(on_points, counts[:24], on_bar, counts[24:], np.array([[2 * np.mean(vote)] for vote in votes]))
