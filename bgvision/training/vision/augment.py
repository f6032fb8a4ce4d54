"""What cameras and editors do to colours and detail, applied afresh to every sample."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render.examples import Example
from bgvision.vision.graph.counting.colours import LUMA
from bgvision.vision.graph.geometry import near_end_is_down, zoomed

OVERHEAD_TILT = 20
"""Below this tilt, the reader cannot tell which way the camera is, so crops come at any turn."""
FAR_END_DOWN, EITHER_END_TILT = 0.06, 12
"""The reader puts the near end at the bottom. It errs so often, and from overhead either end will do."""
GRAIN_SIDE = 1100


@cache
def _grain() -> np.ndarray:
    rng = np.random.default_rng(0)
    blotches = cv2.GaussianBlur(rng.normal(0, 2, (GRAIN_SIDE, GRAIN_SIDE, 3)), (0, 0), 1.2)
    return (128 + 20 * (rng.normal(0, 1, (GRAIN_SIDE, GRAIN_SIDE, 1)) + blotches)).clip(0, 255).astype(np.uint8)


def cut_close(rng: Generator, image: np.ndarray, halves: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sometimes crop into the playing surface, as a hurried photo does. Also returns the crop's top-left corner."""
    if not len(halves) or rng.random() > 0.2:
        return image, np.zeros(2, int)
    low, high = halves.min((0, 1)), halves.max((0, 1))
    shares = rng.uniform(-0.07, 0.06, (2, 2))
    if rng.random() < 0.3:  # One side loses a point or two.
        shares = np.where(np.eye(4)[rng.integers(4)], rng.uniform(0.04, 0.2), -0.5).reshape(2, 2)
    insets = (high - low) * shares
    (left, top), (right, bottom) = (np.maximum(corner, 0).astype(int) for corner in (low + insets[0], high - insets[1]))
    return image[top:bottom, left:right], np.array([left, top])


def shown_upside_down(rng: Generator, example: Example) -> tuple[bool, bool]:
    """Whether a view turns the board upside down, and whether the near end is then at the bottom."""
    misled = rng.random() < (0.5 if example.measures[2] < EITHER_END_TILT and not example.drawn[0] else FAR_END_DOWN)
    return bool(near_end_is_down(example.halves)) == misled, not misled


def jittered_field(rng: Generator, example: Example, field: np.ndarray, near_is_down: bool) -> np.ndarray:
    """A half's place in its view, as far off as an outline can be."""
    slop, centre, size = rng.choice([0.5, 1, 1.7]), field.mean(0), np.ptp(field, axis=0)
    field = zoomed(field, 1 + rng.normal(0, (0.012, 0.025)) * slop)
    # Where the near end is hidden, the outline stops at what hides it.
    if rng.random() < (0.03 if example.drawn[0] else 0.08 + example.measures[2] / 150):
        near = field[:, 1] > centre[1] if near_is_down else field[:, 1] < centre[1]
        field[near, 1] += rng.uniform(0.01, 0.052) * size[1] * (1 if near_is_down else -1)
    return field + (rng.normal(0, (0.0083, 0.0076)) + rng.normal(0, (0.0076, 0.0056), (4, 2))) * size * slop


def veiled(rng: Generator, image: np.ndarray) -> np.ndarray:
    """Sometimes add the broad sheen of a window, which pales the dark checkers on one part of the board."""
    if rng.random() > 0.15:
        return image
    coarse = (rng.random((6, 3)) ** 3 * rng.uniform(30, 110)).astype(np.uint8)
    sheen = cv2.resize(coarse, image.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    return cv2.add(image, cv2.multiply(255 - image, cv2.cvtColor(sheen, cv2.COLOR_GRAY2RGB), scale=1 / 255))


def recoloured(rng: Generator, image: np.ndarray) -> np.ndarray:
    saturation = 0.0 if rng.random() < 0.02 else rng.uniform(0.6, 1.45)
    hue_turn = rng.uniform(0, 2 * np.pi) if rng.random() < 0.2 else rng.normal(0, 0.12)
    matrix = (LUMA + saturation * (np.eye(3) - LUMA)) @ cv2.Rodrigues(np.full(3, hue_turn / np.sqrt(3)))[0]
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(-0.03, 0.19))
    levels = levels + rng.uniform(-0.2, 0.7) * (levels * levels * (3 - 2 * levels) - levels)
    exposure = rng.uniform(0.25, 0.6) if rng.random() < 0.12 else rng.uniform(0.75, 1.22)
    haze = rng.uniform(0, 0.18) if rng.random() < 0.25 else rng.uniform(-0.03, 0.03)
    curves = 255 * (haze + levels * (1 - haze)) * exposure * np.exp(rng.normal(0, 0.06, 3))
    return cv2.LUT(cv2.transform(image, matrix), curves.clip(0, 255).astype(np.uint8)[None])


def tone_mapped(rng: Generator, image: np.ndarray) -> np.ndarray:
    """Phones raise local contrast, and editors spread each channel's levels until they clip."""
    kind, strength = rng.random(), rng.uniform(0.3, 1)
    if kind < 0.08:
        spread = cv2.merge([cv2.equalizeHist(channel) for channel in cv2.split(image)])
        return cv2.addWeighted(image, 1 - strength, spread, strength, 0)
    if kind < 0.18:
        low, high = np.percentile(image[::8, ::8], [4 * strength, 100 - 8 * strength], (0, 1))
        curves = 255 * (np.arange(256)[:, None] - low) / np.maximum(high - low, 60)
        return cv2.LUT(image, curves.clip(0, 255).astype(np.uint8)[None])
    if kind < 0.28:
        around = cv2.resize(cv2.resize(image, (5, 7), interpolation=cv2.INTER_AREA), image.shape[1::-1])
        return cv2.addWeighted(image, 1 + 0.6 * strength, around, -0.6 * strength, 0)
    return image


def degraded(rng: Generator, image: np.ndarray, most_blur: float) -> np.ndarray:
    detail = rng.random()
    if detail < 0.3:
        sigma_x, sigma_y = rng.uniform(0.4, most_blur) * rng.uniform(0.7, 1.1, 2)
        image = cv2.GaussianBlur(image, (0, 0), sigma_x, sigmaY=sigma_y)
    elif detail < 0.65:
        amount = rng.uniform(0.2, 1.3)
        image = cv2.addWeighted(image, 1 + amount, cv2.GaussianBlur(image, (5, 5), rng.uniform(0.7, 1.8)), -amount, 0)
    height, width = image.shape[:2]
    x, y, strength = rng.integers(GRAIN_SIDE - width), rng.integers(GRAIN_SIDE - height), 0.3 * rng.random() ** 2.5
    image = cv2.addWeighted(image, 1, _grain()[y : y + height, x : x + width], strength, -128 * strength)
    if rng.random() < 0.25:
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 90))])[1]
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return image


def augmented(rng: Generator, image: np.ndarray, most_blur: float = 1.2) -> np.ndarray:
    return degraded(rng, tone_mapped(rng, recoloured(rng, image)), most_blur)


def augmented_crops(rng: Generator, crops: np.ndarray, together: int = 4) -> np.ndarray:
    """Several at a time, since augmenting costs by the call."""
    groups = [augmented(rng, np.vstack(list(crops[k : k + together])), 1.1) for k in range(0, len(crops), together)]
    return np.vstack(groups).reshape(crops.shape)


def coarsened(rng: Generator, crop: np.ndarray) -> np.ndarray:
    """A square crop as it looks from further away."""
    side = int(len(crop) * rng.uniform(0.46, 0.83))
    return cv2.resize(cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA), crop.shape[:2])


def unfocused(rng: Generator, crop: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(crop, (0, 0), len(crop) * rng.uniform(0.02, 0.075))


def shaken(rng: Generator, crop: np.ndarray) -> np.ndarray:
    """A square crop, smeared along a line of up to a third of its side."""
    reach, angle = len(crop) * rng.uniform(0.03, 0.15), rng.uniform(0, np.pi)
    middle = int(reach) + 1
    ends = np.rint(middle + np.outer((-reach, reach), (np.cos(angle), np.sin(angle)))).astype(int).tolist()
    line = cv2.line(np.zeros((2 * middle + 1,) * 2, np.float32), ends[0], ends[1], [1])
    return cv2.filter2D(crop, -1, line / line.sum())
