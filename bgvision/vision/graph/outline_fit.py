"""One look at a rectified view of the board, and the two halves that best explain what the outline model sees."""

from typing import NamedTuple

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import sigmoid
from bgvision.vision.graph.channels import OutlineChannel as Channel
from bgvision.vision.graph.views import OUTLINE_BOARD, OUTLINE_SIZE, Pyramid, cell_centres
from bgvision.vision.models import Model

SIZE = (OUTLINE_SIZE, OUTLINE_SIZE)
CELLS = cell_centres(SIZE).reshape(-1, 2)
PLANE = CELLS / OUTLINE_SIZE - 0.5
AFFINE_TERMS = np.kron(np.eye(2), np.c_[PLANE, np.ones(len(PLANE))])
"""The fixed part of the equations: one for each cell's position across its half, then one for each cell's depth."""
FIT_ROUNDS, FEWEST_CELLS = 6, 14
LEAST_AGREEMENT, ONE_HALF_AGREEMENT, CLEAR_HALF_AGREEMENT = 0.36, 0.45, 0.72
"""A fit below the first is no board. One half above the third makes up for a spoilt one, and then counts the second."""


class OutlineFit(NamedTuple):
    halves: np.ndarray
    agreement: np.ndarray
    """From 0, which is no fit, to 1: how well the points that the model sees line up with those of the halves."""


def look(photo: Pyramid, model: Model, view_to_photo: np.ndarray) -> np.ndarray:
    """cell × channel."""
    return model(photo.warp(view_to_photo[None], SIZE))["grid"].reshape(len(CELLS), -1)


def _solved(across: np.ndarray, down: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """For each half, the homography from the view to these coordinates, by weighted least squares."""
    wanted = np.concatenate([across, down], 1)[..., None]
    system = np.concatenate([np.stack([AFFINE_TERMS] * 2), -wanted * np.tile(PLANE, (2, 1))], -1)
    weighted = np.swapaxes(system * weights[..., None], 1, 2)
    ridge = 1e-6 * np.eye(8)  # Keeps it solvable when the cells lie on a line.
    solution = np.linalg.solve(weighted @ system + ridge, weighted @ wanted)
    return np.concatenate([solution, np.ones((2, 1, 1))], 1).reshape(2, 3, 3)


def _fitted_halves(grid: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Coordinates are in point widths from a half's middle. Each round trusts the cells that fit the last."""
    across, down = (
        np.stack([grid[:, channel] * size] * 2) for channel, size in ((Channel.ACROSS, 3), (Channel.DOWN, 6))
    )
    cos, sin = grid[:, Channel.PHASE_COS], grid[:, Channel.PHASE_SIN]
    phase = np.arctan2(sin, cos) / (2 * np.pi)
    across_error, down_error = np.full(len(CELLS), 0.3), 6 * (np.exp(grid[:, Channel.DOWN_LOG_ERROR] - 2.5) + 0.004)
    matrices = _solved(across, down, np.concatenate([weights / across_error**2, weights / down_error**2], 1))
    for turn in range(FIT_ROUNDS - 1):
        fitted = geometry.apply(matrices, PLANE)
        if turn:  # Once the fit says which point a cell is on, the phase says just where.
            across = np.floor(fitted[..., 0] - phase + 0.5) + phase
            across_error = 0.06 / np.clip(cos**2 + sin**2, 0.0025, 1)
        trust = [
            weights / (error**2 + (fitted[..., axis] - wanted) ** 2 / 4)
            for axis, (wanted, error) in enumerate(((across, across_error), (down, down_error)))
        ]
        matrices = _solved(across, down, np.concatenate(trust, 1))
    return (geometry.apply(geometry.inverse(matrices), geometry.rectangle(-3, -6, 6, 12)) + 0.5) * OUTLINE_SIZE


def _with_twin(halves: np.ndarray, right_is_clear: np.ndarray) -> np.ndarray:
    """Where glare or an arm spoils one half, it is taken to be the clear half's twin, across the bar."""
    halves = np.where(right_is_clear, halves[::-1, geometry.MIRRORED], halves)
    start = np.maximum(1, geometry.apply(geometry.to_unit(halves[0]), halves[1, [0, 3]])[:, 0].mean())
    twin = geometry.apply(geometry.from_unit(halves[0]), geometry.UNIT_SQUARE + start * np.array([1, 0]))
    return np.stack([halves[0], twin])


def _fit_view(grid: np.ndarray) -> OutlineFit:
    surface, right = sigmoid(grid[:, Channel.SURFACE]), sigmoid(grid[:, Channel.RIGHT_HALF])
    weights = surface * np.stack([1 - right, right])
    cells = weights > 0.4
    halves = _fitted_halves(grid, weights**2 * cells)
    in_reach = (np.abs(halves - OUTLINE_SIZE / 2) < 1.5 * OUTLINE_SIZE).all()
    sane = in_reach & (geometry.is_convex(halves) & (cells.sum(1) >= FEWEST_CELLS)).all()
    unit = geometry.apply(geometry.to_unit(halves), CELLS)
    inside, phase = (np.abs(unit - 0.5) < 0.5).all(-1), 12 * np.pi * unit[..., 0]
    aligned = grid[:, Channel.PHASE_COS] * np.cos(phase) + grid[:, Channel.PHASE_SIN] * np.sin(phase)
    agreements = np.where(inside, np.clip(aligned, -1, 1) * weights, 0).sum(1) / (inside | cells).sum(1)
    one_spoilt = (agreements.max() > CLEAR_HALF_AGREEMENT) & (agreements.min() < LEAST_AGREEMENT)
    agreement = np.where(one_spoilt, ONE_HALF_AGREEMENT, np.maximum(agreements.min(), 0.01))
    return OutlineFit(
        np.where(one_spoilt, _with_twin(halves, agreements[1] > agreements[0]), halves), np.where(sane, agreement, 0)
    )


def fit_from(photo: Pyramid, model: Model, corners: np.ndarray) -> OutlineFit:
    """From a guess at the four outer corners. With no fit, the halves are that guess's."""
    view_to_photo = geometry.homography(OUTLINE_BOARD, corners)
    fit = _fit_view(look(photo, model, view_to_photo))
    halves = geometry.upright(geometry.apply(view_to_photo, fit.halves))
    sane = (fit.agreement > 0) & geometry.is_convex(geometry.outer_corners(halves))
    return OutlineFit(np.where(sane, halves, geometry.split_board(corners)), np.where(sane, fit.agreement, 0))
