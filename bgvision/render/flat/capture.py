"""How a picture reaches us: rescaled or dithered, or photographed from a monitor or a page."""

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.camera import develop
from bgvision.render.flat.canvas import Canvas, Rect, between
from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.layout import MOST_PIXELS
from bgvision.render.flat.lettering import print_prose
from bgvision.render.flat.palette import WHITE, grey, mix
from bgvision.render.stage import turn
from bgvision.vision.graph import geometry

MOST_TILT_DEGREES = 35
BAYER = np.array([(0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5)]) / 16


def resample(rng: Generator, image: np.ndarray, point_width: float) -> np.ndarray:
    """What scaling and few colours do to a screenshot. Nothing moves."""
    kind, (height, width) = weighted(rng, {"kept": 72, "small": 15, "blocky": 7, "dithered": 6}), image.shape[:2]
    if kind in ("small", "blocky"):
        factor = min(1, max(rng.uniform(0.4, 0.85), 17 / point_width))
        smooth = kind == "small" or rng.random() < 0.5
        size = int(width * factor), int(height * factor)
        small = cv2.resize(image, size, interpolation=cv2.INTER_AREA if smooth else cv2.INTER_NEAREST_EXACT)
        return cv2.resize(
            small, (width, height), interpolation=cv2.INTER_CUBIC if kind == "small" else cv2.INTER_NEAREST_EXACT
        )
    if kind == "dithered":
        step = one_of(rng, (17, 32, 51))
        offsets = np.tile((BAYER * step).astype(np.uint8), (height // 4 + 1, width // 4 + 1))[:height, :width]
        levels = np.arange(256) // step * step
        return cv2.LUT(cv2.add(image, cv2.cvtColor(offsets, cv2.COLOR_GRAY2RGB)), levels.astype(np.uint8))
    return image


def _mounted(rng: Generator, image: np.ndarray, printed: bool, point_width: float) -> tuple[np.ndarray, int]:
    """The picture in its bezel or on its page, and the width of what surrounds it."""
    border = int(point_width * (rng.uniform(1, 4) if printed else rng.uniform(0.2, 1.2)))
    colour = image[0, 0] if printed else grey(one_of(rng, (10, 25, 40, 200)))
    canvas = Canvas(
        cv2.copyMakeBorder(image, border, border, border, border, cv2.BORDER_CONSTANT, value=colour.tolist())
    )
    if printed:
        right, bottom, gap = canvas.width - border, canvas.height - border, 0.4 * point_width
        columns: tuple[Rect, ...] = (
            between(border, 0, right, border - gap),
            between(border, bottom + gap, right, canvas.height),
            between(right + gap, 0, canvas.width, canvas.height),
        )
        line_height = rng.uniform(0.55, 0.9) * point_width
        for column in columns:
            if rng.random() < 0.6:
                print_prose(rng, canvas, column, line_height, grey(20 if colour.mean() > 127 else 230))
    return canvas.image, border


def _view(rng: Generator, size: tuple[int, int], tilt: float, margin: float) -> tuple[np.ndarray, tuple[int, int]]:
    """A homography that keeps the whole picture in view, and the size of that view."""
    bearing, distance = one_of(rng, (0, 0, np.pi, rng.uniform(0, 2 * np.pi))), max(size) * rng.uniform(1.3, 3)
    roll = rng.normal(0, 0.06) + np.pi / 2 * weighted(rng, {0: 94, 1: 3, 3: 3})
    rotation = turn(2, roll - bearing) @ turn(0, np.radians(tilt)) @ turn(2, bearing)
    pose = np.c_[rotation[:, :2], (0, 0, distance) - rotation[:, :2] @ size / 2]
    seen = geometry.apply(pose, geometry.rectangle(-0.5, -0.5, *size)) * distance
    low, high = seen.min(0) - margin * rng.random(2), seen.max(0) + margin * rng.random(2)
    zoom = min(1, np.sqrt(MOST_PIXELS / np.prod(high - low)))
    lens = np.array([(zoom * distance, 0, -zoom * low[0]), (0, zoom * distance, -zoom * low[1]), (0, 0, 1)])
    width, height = ((high - low) * zoom).astype(int).tolist()
    return lens @ pose, (width, height)


def _moire(rng: Generator, image: np.ndarray) -> np.ndarray:
    height, width = image.shape[:2]
    y, x = np.indices((height // 2, width // 2), np.float32) / width
    across, down, *curves = (rng.normal(0, 1, 5) * 2 ** rng.uniform(6, 9.5)).tolist()
    phase = x * (across + curves[0] * x + curves[1] * y) + y * (down + curves[2] * y)
    strength, fringe = rng.uniform(3, 15), float(rng.uniform(0, 2))
    waves = cv2.merge([(128 + strength * np.sin(phase + k * fringe)).astype(np.uint8) for k in range(3)])
    return cv2.multiply(image, cv2.resize(waves, (width, height)), scale=1 / 128)


def _glare(rng: Generator, image: np.ndarray) -> np.ndarray:
    patch = np.zeros((48, 48), np.uint8)
    tx.fill(patch, rng.uniform(0, 48, 2) + rng.normal(0, 10, (4, 2)), int(rng.integers(30, 120)))
    mask = cv2.resize(cv2.GaussianBlur(patch, (0, 0), rng.uniform(1, 6)), image.shape[1::-1])
    return tx.blend(image, tx.plain(WHITE, *image.shape[1::-1]), mask)


def tilt_view(rng: Generator, image: np.ndarray) -> tuple[np.ndarray, np.ndarray, float]:
    """A program's own view in perspective: the picture, the homography to it and the tilt in degrees."""
    tilt = rng.uniform(8, MOST_TILT_DEGREES)
    warp, size = _view(rng, (image.shape[1], image.shape[0]), tilt, 20)
    return cv2.warpPerspective(image, warp, size, borderValue=image[0, 0].tolist()), warp, tilt


def photograph(
    rng: Generator, image: np.ndarray, printed: bool, point_width: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """A photo of a page or a monitor, the homography to it and the tilt in degrees."""
    tilt = MOST_TILT_DEGREES * rng.random() ** 1.3
    warp, size = _view(rng, (image.shape[1], image.shape[0]), tilt, point_width * rng.uniform(0.5, 4))
    sheet, border = _mounted(rng, image, printed, point_width)
    black, white = grey(rng.uniform(5, 50)), mix(WHITE, tx.pale_colour(rng), rng.random()) * rng.uniform(0.78, 1)
    white = white if printed else white[::-1]
    tones = black + (white - black) * np.linspace(0, 1, 256)[:, None] ** rng.uniform(0.8, 1.25)
    sheet = cv2.LUT(sheet, tones.astype(np.uint8)[:, None])
    photo = cv2.resize(tx.backdrop(rng, 192), size)
    from_sheet = warp @ np.array([(1, 0, -border), (0, 1, -border), (0, 0, 1)])
    cv2.warpPerspective(sheet, from_sheet, size, photo, borderMode=cv2.BORDER_TRANSPARENT)
    if not printed and rng.random() < 0.65:
        photo = _moire(rng, photo)
    if rng.random() < 0.4:
        photo = _glare(rng, photo)
    if rng.random() < 0.4:
        photo = cv2.GaussianBlur(photo, (5, 5), rng.uniform(0.01, 0.03) * point_width)
    return develop(rng, photo), warp, tilt
