"""Square views of a picture, and the homography that makes one match another. This is plain numpy, for the app."""

from typing import NamedTuple

import numpy as np

SIDE = 176
LINE = (np.arange(SIDE) + 0.5) / SIDE
"""The middles of a view's pixels, along either side of the unit square."""
SPACINGS = (4, 4, 2, 2)
"""Of the pixels that each round of aligning uses."""
WORST_ERROR, STIFFNESS = 6, 1e3


class Alignment(NamedTuple):
    matrix: np.ndarray
    error: float
    """The mean difference in grey levels that is left."""


def blurred(planes: np.ndarray) -> np.ndarray:
    rows = planes[..., :-2] + planes[..., 1:-1] + planes[..., 2:]
    inner = (rows[..., :-2, :] + rows[..., 1:-1, :] + rows[..., 2:, :]) / 9
    return np.pad(inner, [(0, 0)] * (planes.ndim - 2) + [(1, 1)] * 2, "edge")


def sampled(planes: np.ndarray, matrix: np.ndarray, spacing: int = 1) -> np.ndarray:
    """`matrix` takes the unit square to the planes' pixels."""
    height, width = planes.shape[-2:]
    line, m = LINE[::spacing].astype(np.float32), matrix.astype(np.float32)
    x, y, w = m[:, 0, None, None] * line + (m[:, 1, None] * line + m[:, 2, None])[..., None]
    x, y = (np.clip(along / np.maximum(w, 1e-3), 0, size - 1.001) for along, size in ((x, width), (y, height)))
    left, top = np.floor(x), np.floor(y)
    at, flat, right = (top * width + left).astype(np.intp), planes.reshape(*planes.shape[:-2], -1), x - left
    upper, lower = (flat.take(k, -1) * (1 - right) + flat.take(k + 1, -1) * right for k in (at, at + width))
    return np.asarray(upper + (lower - upper) * (y - top))


def gain(view: np.ndarray, like: np.ndarray) -> np.ndarray:
    """For each plane, the factor that undoes a change of light."""
    ratios = (like[..., ::6, ::6] + 4) / (view[..., ::6, ::6] + 4)
    return np.asarray(np.median(ratios, (-2, -1), keepdims=True))


def aligned(grey: np.ndarray, like: np.ndarray, matrix: np.ndarray) -> Alignment:
    """By Lucas and Kanade's method (1981), from a start within a few pixels. What has moved counts little."""
    for spacing in SPACINGS:
        view, wanted = blurred(sampled(grey, matrix, spacing)), blurred(like[::spacing, ::spacing])
        errors = (wanted - view * gain(view, wanted)).ravel()
        down, across = (slope.ravel() * SIDE / spacing for slope in np.gradient(wanted))
        x, y = (grid.ravel() for grid in np.meshgrid(LINE[::spacing], LINE[::spacing]))
        outwards = across * x + down * y
        terms = np.array([across * x, across * y, across, down * x, down * y, down, -outwards * x, -outwards * y])
        weighted = terms / (1 + (errors / (4 * np.median(np.abs(errors[::7])) + 1)) ** 2)
        step = np.linalg.solve(weighted @ terms.T + STIFFNESS * np.eye(8), weighted @ errors)
        matrix = matrix @ (np.eye(3) + np.append(step, 0).reshape(3, 3))
    return Alignment(matrix / matrix[2, 2], float(np.minimum(np.abs(errors), WORST_ERROR).mean()))
