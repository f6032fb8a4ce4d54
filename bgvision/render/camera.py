"""Where the photographer stands, and what the lens does to the picture."""

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.stage import Camera, turn

MAX_TILT_DEGREES = 60


def random_tilt(rng: Generator) -> float:
    """Degrees from vertical."""
    return float(abs(rng.normal(0, 9)) if rng.random() < 0.35 else rng.uniform(8, MAX_TILT_DEGREES))


def aim_camera(rng: Generator, subject: np.ndarray, tilt_degrees: float, margin: float, pixels: int) -> Camera:
    """Frame the points of `subject`, leaving about `margin` of their extent around them."""
    seat = rng.random()
    bearing = rng.normal(0, 0.08) + (np.pi / 2 if seat < 0.2 else 0) if seat < 0.85 else rng.uniform(0, 2 * np.pi)
    rotation = turn(2, rng.normal(0, 0.035)) @ turn(0, np.radians(tilt_degrees)) @ turn(2, bearing)
    distance = rng.uniform(15, 30) if rng.random() < 0.75 else rng.uniform(30, 70)
    eye = rotation[2] * distance + (*rng.normal(0, 1, 2), 0)
    axes = rotation * np.array([[1], [1], [-1]])
    pose = np.c_[axes, -axes @ eye]
    seen = np.c_[subject, np.ones(len(subject))] @ pose.T
    seen = seen[:, :2] / seen[:, 2:]
    extent = np.ptp(seen, axis=0)
    low = seen.min(0) - extent.max() * margin * rng.uniform(0.2, 1.2, 2)
    high = seen.max(0) + extent.max() * margin * rng.uniform(0.2, 1.2, 2)
    focal = np.sqrt(pixels / np.prod(high - low))
    lens = np.array([[focal, 0, -focal * low[0]], [0, focal, -focal * low[1]], [0, 0, 1]])
    width, height = ((high - low) * focal).astype(int).tolist()
    return Camera(lens @ pose, eye, (width, height))


def develop(rng: Generator, image: np.ndarray) -> np.ndarray:
    """Add uneven light, the photographer's shadow, overlaid lettering and a lens's softness."""
    height, width = image.shape[:2]
    light = cv2.resize(np.exp(rng.normal(0, rng.uniform(0.02, 0.2), (3, 3))), (96, 96), interpolation=cv2.INTER_CUBIC)
    light = (light * 128).clip(0, 255).astype(np.uint8)
    if rng.random() < 0.25:
        shadow: np.ndarray = np.zeros_like(light)
        tx.fill(shadow, rng.uniform(0, 96, 2) + rng.normal(0, 35, (rng.integers(3, 6), 2)), 255)
        shadow = cv2.GaussianBlur(shadow, (0, 0), 2 ** rng.uniform(-1.5, 2.5))
        light = (light * (1 - shadow / 255 * rng.uniform(0.2, 0.6))).astype(np.uint8)
    image = cv2.multiply(image, cv2.cvtColor(cv2.resize(light, (width, height)), cv2.COLOR_GRAY2RGB), scale=1 / 128)
    if rng.random() < 0.12:
        lettering = np.zeros((height, width), np.uint8)
        for _ in range(rng.integers(2, 14)):
            tx.write(
                rng, lettering, rng.uniform(0, width), rng.uniform(0, height), 1.1, np.array([rng.uniform(30, 110)])
            )
        slant = cv2.getRotationMatrix2D((width / 2, height / 2), rng.uniform(-90, 90), 1)
        ink = tx.plain(np.full(3, rng.choice([255, 255, 60])), width, height)
        image = tx.blend(image, ink, cv2.warpAffine(lettering, slant, (width, height)))
    return cv2.GaussianBlur(image, (3, 3), rng.uniform(0.45, 0.7))
