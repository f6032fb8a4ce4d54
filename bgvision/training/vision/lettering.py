"""Writing that is no doubling cube, drawn over a crop: a scoreboard's card, or a word such as a watermark."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.numerals import numeral, random_typeface
from bgvision.vision.graph.counting.colours import LUMA

SIDE = 144
OTHER_DIGITS = (0, 0, 0, 1, 3, 5, 7, 9)


def _centred(glyph: np.ndarray, width: float, height: float) -> np.ndarray:
    size = np.array([width, height]) * SIDE
    placing = np.c_[np.diag(size / glyph.shape[::-1]), (SIDE - size) / 2]
    return cv2.warpAffine(glyph, placing, (SIDE, SIDE))


def _card(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    digit = numeral(int(rng.choice(OTHER_DIGITS)), random_typeface(rng), int(rng.integers(6)))
    height = rng.uniform(0.25, 0.6)
    width = height * rng.uniform(0.7, 1.1) * digit.shape[1] / digit.shape[0]
    card = _centred(np.full((SIDE, SIDE), 255, np.uint8), width * rng.uniform(1.2, 2), height * rng.uniform(1.2, 1.8))
    return card, _centred(digit, width, height)


def _word(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    ink = np.zeros((SIDE, SIDE), np.uint8)
    letters = "".join(rng.choice(list(string.ascii_letters), rng.integers(4, 10)))
    font, scale, weight = cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(1.1, 2.4), int(rng.integers(2, 6))
    (width, height), _ = cv2.getTextSize(letters, font, scale, weight)
    left = SIDE / 2 - width * rng.uniform(0.1, 0.9)
    cv2.putText(ink, letters, (int(left), (SIDE + height) // 2), font, scale, [255], weight)
    halo = cv2.blur(cv2.dilate(ink, np.ones((int(rng.integers(1, 22)),) * 2)), (7, 7))
    return halo, ink


def lettered(rng: Generator, view: np.ndarray) -> np.ndarray:
    """`view` is square."""
    ground = tx.pale_colour(rng) * rng.uniform(0.6, 1) if rng.random() < 0.5 else tx.any_colour(rng)
    ink = tx.deep_colour(rng) if ground @ LUMA > rng.uniform(120, 200) else tx.pale_colour(rng)
    turn = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), rng.uniform(0, 360), 1)
    for mask, colour in zip((_card if rng.random() < 0.5 else _word)(rng), (ground, ink), strict=True):
        small = cv2.resize(cv2.warpAffine(mask, turn, (SIDE, SIDE)), view.shape[:2], interpolation=cv2.INTER_AREA)
        view = tx.blend(view, tx.plain(colour, *small.shape), small)
    return view
