"""Samples and losses for the outline model."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from bgvision.render.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.augment import augmented, cut_close
from bgvision.vision.graph import geometry
from bgvision.vision.graph.channels import OutlineChannel as Channel
from bgvision.vision.graph.views import OUTLINE_BOARD, OUTLINE_FRAME, OUTLINE_SIZE, Pyramid, cell_centres

BATCH = 16
SIZE = (OUTLINE_SIZE, OUTLINE_SIZE)
CELLS = cell_centres(SIZE)
ROUGH_SHARE = 0.36
SLIPPED_SHARE = 0.3
"""These rectified views are a point too wide or narrow at one end. Without them, such a fit would confirm itself."""
MOST_TURN = np.radians(40)
"""Beyond this, left and right are too ambiguous to teach."""


def _turned(points: np.ndarray, angle: float, centre: np.ndarray) -> np.ndarray:
    return (points - centre) @ geometry.rotation(angle) + centre


def _rough_view(rng: Generator, size: tuple[int, int]) -> np.ndarray:
    """The corners of a view that shows a whole photo, or more, at any quarter turn."""
    centre, extent = np.array(size) / 2, np.array(size) * np.exp(rng.normal(0, 0.13, 2))
    extent = np.full(2, extent.max()) if rng.random() < 0.4 else extent
    zoom = rng.uniform(0.95, 1.1) if rng.random() < 0.6 else rng.uniform(1.1, 2.2)
    frame = (geometry.UNIT_SQUARE - 0.5 + rng.uniform(-0.5, 0.5, 2) * (1 - 1 / zoom)) * extent * zoom + centre
    angle = rng.uniform(0, 2 * np.pi) if rng.random() < 0.2 else 0.0
    return np.roll(_turned(frame, angle, centre), rng.integers(4), 0)


def _rectified_view(rng: Generator, halves: np.ndarray) -> np.ndarray:
    slop, centre = 2 ** rng.uniform(0.5, 3.6), OUTLINE_BOARD.mean(0)
    board = (OUTLINE_BOARD - centre) * np.exp(rng.normal(0, slop / 75, 2)) + centre + rng.normal(0, slop, 2)
    if rng.random() < SLIPPED_SHARE:
        board[[(0, 3), (1, 2)][rng.integers(2)], 0] += rng.choice([-1, 1]) * np.ptp(board[:, 0]) / 13
    board = _turned(board + rng.normal(0, slop * 0.8, (4, 2)), rng.normal(0, slop / 90), centre)
    return geometry.homography(np.roll(board, 2 * rng.integers(2), 0), geometry.outer_corners(halves))


def _targets(halves: np.ndarray) -> np.ndarray:
    """One grid for each channel, in view space; `DOWN_LOG_ERROR` holds where coordinates are taught."""
    target = np.zeros((*CELLS.shape[:2], len(Channel)), np.float32)
    if not len(halves):
        return target
    halves = geometry.upright(halves)
    down = geometry.bar_direction(halves)
    angle = np.arctan2(down[0], down[1])
    target[..., Channel.AXIS_COS], target[..., Channel.AXIS_SIN] = np.cos(2 * angle), np.sin(2 * angle)
    for side, half in enumerate(halves):
        u, v = np.moveaxis(geometry.apply(geometry.homography(half, geometry.UNIT_SQUARE), CELLS), -1, 0)
        inside = (abs(u - 0.5) <= 0.5) & (abs(v - 0.5) <= 0.5)
        u, v = u[inside], v[inside]
        taught, phase = np.full_like(u, abs(angle) < MOST_TURN), 12 * np.pi * u
        target[inside, Channel.SURFACE] = 1
        target[inside, Channel.RIGHT_HALF :] = np.c_[
            u * 0 + side, 2 * u - 1, 2 * v - 1, taught, np.cos(phase), np.sin(phase)
        ]
    return target


def sample(rng: Generator, example: Example, background: Example) -> tuple[np.ndarray, np.ndarray]:
    halves = (example.halves - 0.5) / 2
    image, corner = cut_close(rng, example.rgb(halved=True), halves)
    photo, halves = Pyramid(image), halves - corner
    rough = rng.random() < ROUGH_SHARE or not len(halves)
    matrix = geometry.homography(OUTLINE_FRAME, _rough_view(rng, photo.size)) if rough else _rectified_view(rng, halves)
    if rng.random() < 0.5:
        matrix = matrix @ geometry.homography(OUTLINE_FRAME, OUTLINE_FRAME[geometry.MIRRORED])
    view = photo.warp(matrix, SIZE)
    if rough and rng.random() < 0.6:  # Fill what lies beyond the render with more clutter.
        beyond = cv2.warpPerspective(np.zeros(photo.size[::-1], np.uint8), np.linalg.inv(matrix), SIZE, borderValue=255)
        cv2.copyTo(cv2.resize(background.rgb(halved=True), SIZE), beyond, view)
    return augmented(rng, view, 0.9), _targets(geometry.apply(np.linalg.inv(matrix), halves))


def losses(model: torch.nn.Module, rng: Generator, boards: list[Example], empties: list[Example]) -> Losses:
    pools = [empties if rng.random() < 0.06 else boards for _ in range(BATCH)]
    samples = [sample(rng, pool[rng.integers(len(pool))], empties[rng.integers(len(empties))]) for pool in pools]
    views, target = (torch.from_numpy(np.stack(part)).float() for part in zip(*samples, strict=True))
    grid = model(views)["grid"]
    surface, taught = target[..., Channel.SURFACE] > 0, target[..., Channel.DOWN_LOG_ERROR] > 0
    axis_error = (grid - target)[surface][:, Channel.AXIS_COS : Channel.AXIS_SIN + 1]
    said, truth = grid[taught], target[taught]
    error, log_error = (said - truth).T, said[:, Channel.DOWN_LOG_ERROR] - 2.5
    return {
        "surface": 2 * functional.binary_cross_entropy_with_logits(grid[..., Channel.SURFACE], surface.float()),
        "axis": axis_error.square().mean(),
        "side": functional.binary_cross_entropy_with_logits(said[:, Channel.RIGHT_HALF], truth[:, Channel.RIGHT_HALF]),
        "across": 2 * error[Channel.ACROSS].abs().mean(),
        "down": 0.25 * (error[Channel.DOWN].abs() / (log_error.exp() + 0.004) + (log_error.exp() + 0.004).log()).mean(),
        "phase": error[Channel.PHASE_COS :].square().mean(),
    }
