"""Pictures and logos between the rows of points, which must not pass for checkers or dice."""

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.things.dice import PIPS
from bgvision.render.things.surface import PITCH, Surface


def _logo(rng: Generator, image: np.ndarray, centre: np.ndarray, inks: list[np.ndarray]) -> None:
    """A few letters on a square or a disc."""
    radius = PITCH * rng.uniform(0.55, 1.2)
    if rng.random() < 0.6:
        tx.fill(image, centre + radius * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (1, 0.9), inks[0])
    else:
        tx.disc(image, centre[0], centre[1], radius * 1.3, inks[0], int(rng.choice([-1, 2])))
    letters, font = "".join(rng.choice(tx.LETTERS[:52], rng.integers(1, 4))), int(rng.integers(8))
    scale = radius * 1.5 / max(cv2.getTextSize(letters, font, 1, 1)[0])
    corner = (centre + np.array(cv2.getTextSize(letters, font, scale, 1)[0]) * (-0.5, 0.5)).astype(int).tolist()
    cv2.putText(image, letters, corner, font, scale, inks[1].tolist(), int(rng.integers(1, 4)), cv2.LINE_AA)


def _drawn_dice(rng: Generator, image: np.ndarray, centre: np.ndarray, inks: list[np.ndarray]) -> None:
    """Two that show three faces each, and are far larger than any that is thrown."""
    for side in (-1, 1):
        size, angles = PITCH * rng.uniform(0.85, 1.4), rng.uniform(0, 7) + np.arange(3) * 2 * np.pi / 3
        edges = size * np.c_[np.cos(angles + rng.normal(0, 0.15, 3)), np.sin(angles)]
        corner = centre + np.array([side * size * 0.9, rng.normal(0, 8)])
        for pair in zip(edges, np.roll(edges, 1, 0), strict=True):
            face = corner + np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) @ pair
            tx.fill(image, face, inks[0])
            tx.stroke(image, face, inks[1], 2, closed=True)
            for x, y in corner + (0.5 + 0.27 * np.array(PIPS[rng.integers(6)])) @ pair:
                tx.disc(image, x, y, size * 0.08, inks[1])


def _figure(rng: Generator, image: np.ndarray, centre: np.ndarray, inks: list[np.ndarray]) -> None:
    """Outlined blobs, strokes and dots, as in a painted animal or flower."""
    reach, angles = PITCH * rng.uniform(0.4, 1), np.linspace(0, 2 * np.pi, 24, endpoint=False)
    for _ in range(rng.integers(4, 30)):
        at, ink, kind = centre + rng.normal(0, reach, 2), inks[rng.integers(len(inks))], rng.random()
        if kind < 0.5:
            radii = np.exp(sum(rng.normal(0, 0.45 / k) * np.cos(k * angles + rng.uniform(0, 7)) for k in (2, 3, 5)))
            blob = at + np.c_[np.cos(angles), np.sin(angles)] * (radii * PITCH * rng.uniform(0.15, 0.9))[:, None]
            tx.fill(image, blob, ink)
            tx.stroke(image, blob, inks[1], 1, closed=True)
        elif kind < 0.8:
            tx.stroke(image, at + rng.normal(0, 4, (8, 2)).cumsum(0).cumsum(0) / 2, ink, int(rng.integers(1, 4)))
        else:
            for x, y in at + rng.normal(0, 9, (rng.integers(2, 9), 2)):
                tx.disc(image, x, y, rng.uniform(1, 4), ink)


def paint_artwork(rng: Generator, surface: Surface) -> None:
    draw = (_logo, _drawn_dice, _figure, _figure)[rng.integers(4)]
    inks = [tx.pale_colour(rng), tx.deep_colour(rng)][:: rng.choice([1, 1, -1])]
    inks = inks if rng.random() < 0.5 else [tx.any_colour(rng), inks[1]]
    inks += [tx.any_colour(rng) for _ in range(3)]
    for half in surface.halves:
        draw(rng, half, np.array(half.shape[1::-1]) / 2 + rng.normal(0, 5, 2), inks)
