"""What goes wrong in a hurried photo: a shaken or unfocused camera, a hard shadow, and too few pixels."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator
from scipy import signal
from skimage import draw, filters, transform

from bgvision.render.examples import Example, encode_picture


def _shaken(rng: Generator, image: np.ndarray) -> np.ndarray:
    reach, angle = max(image.shape) * rng.uniform(0.003, 0.011), rng.uniform(0, np.pi)
    side = round(reach) + 1
    row, column = np.rint(reach * np.array([np.sin(angle), np.cos(angle)])).astype(int)
    rows, columns, weights = draw.line_aa(side - row, side - column, side + row, side + column)
    kernel = np.zeros((2 * side + 1, 2 * side + 1, 1), np.float32)
    kernel[rows, columns, 0] = weights / weights.sum()
    return signal.fftconvolve(np.pad(image, ((side,), (side,), (0,)), "edge"), kernel, "valid", (0, 1))


def _unfocused(rng: Generator, image: np.ndarray) -> np.ndarray:
    return filters.gaussian(image, max(image.shape) * rng.uniform(0.0015, 0.0045), channel_axis=2)


def _shaded(rng: Generator, image: np.ndarray) -> np.ndarray:
    shape, angle = np.array(image.shape[:2]), rng.integers(4) * np.pi / 2 + rng.normal(0, 0.3)
    along, across = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))]) * shape.max()
    edge = shape / 8 * rng.uniform(0.6, 1.4, 2)
    mask = draw.polygon2mask(shape // 4, edge + np.array([along, along + across, across - along, -along]))
    shadow = transform.resize(filters.gaussian(mask.astype(np.float32), rng.uniform(0.5, 3)), shape, order=1)
    return image * (1 - shadow[..., None] * rng.uniform(0.45, 0.72) * rng.normal(1, 0.04, 3).astype(np.float32))


def _coarse(rng: Generator, image: np.ndarray) -> np.ndarray:
    return transform.resize(transform.rescale(image, rng.uniform(0.4, 0.7), channel_axis=2), image.shape[:2])


def spoiled(rng: Generator, example: Example) -> Example:
    spoil = (_shaken, _unfocused, _shaded, _shaded, _coarse)[rng.integers(5)]
    image = spoil(rng, example.rgb().astype(np.float32))
    return replace(example, picture=encode_picture(image.clip(0, 255).astype(np.uint8)))
