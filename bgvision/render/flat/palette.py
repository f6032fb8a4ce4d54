"""A picture's colours, and the paints made of them."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.flat.chance import one_of, sign, weighted
from bgvision.vision.graph.counting.colours import LUMA

BLACK, WHITE = np.zeros(3), np.full(3, 255.0)


@dataclass(frozen=True)
class Palette:
    page: np.ndarray
    frame: np.ndarray
    field: np.ndarray
    points: tuple[np.ndarray, np.ndarray]
    line: np.ndarray
    diagram: bool
    """Line art, in which outlines part things that have one colour."""
    textured: float
    """The chance that a surface is more than a plain colour."""
    wooden: bool

    def grounds(self) -> list[np.ndarray]:
        return [self.field, *self.points]


def grey(level: float) -> np.ndarray:
    return np.full(3, float(level))


def mix(first: np.ndarray, second: np.ndarray, share: float) -> np.ndarray:
    return first + (second - first) * share


def legible(rng: Generator, ground: np.ndarray, least: float = 85) -> np.ndarray:
    """An ink that is at least `least` grey levels from the ground."""
    ink = tx.any_colour(rng)
    if rng.random() < 0.3 and abs((ink - ground) @ LUMA) > least:
        return ink
    extreme = BLACK if ground @ LUMA > 127 else WHITE
    return mix(ground, extreme, min(1, rng.uniform(least / abs((extreme - ground) @ LUMA), 1.6)))


def shade(rng: Generator, colour: np.ndarray, least: float, most: float) -> np.ndarray:
    """The same hue, lighter or darker by some grey levels."""
    step, luma = rng.uniform(least, most), colour @ LUMA
    lighter = luma < step or (luma + step < 255 and rng.random() < 0.5)
    return mix(colour, WHITE, step / (255 - luma)) if lighter else colour * (1 - step / luma)


def _diagram(rng: Generator) -> Palette:
    paper, line = WHITE if rng.random() < 0.75 else mix(WHITE, tx.pale_colour(rng), 0.5), grey(60 * rng.random() ** 3)
    if rng.random() < 0.15:
        paper, line = tx.deep_colour(rng), tx.pale_colour(rng)
    tint = line if rng.random() < 0.8 else tx.vivid_colour(rng)
    first = mix(paper, tint, one_of(rng, (0, rng.uniform(0.1, 0.4), rng.uniform(0.1, 0.4), rng.uniform(0.4, 1))))
    second = paper if rng.random() < 0.8 else mix(paper, tint, rng.random())
    frame = paper if rng.random() < 0.7 else mix(paper, tint, rng.random())
    return Palette(paper, frame, paper, (first, second), line, True, 0, False)


def random_palette(rng: Generator, printed: bool) -> Palette:
    kind = weighted(rng, {"diagram": 130 if printed else 15, "one hue": 17, "grey": 9, "wood": 17, "any": 42})
    if kind == "diagram":
        return _diagram(rng)
    if kind in ("one hue", "grey"):
        field = grey(rng.uniform(15, 255)) if kind == "grey" else tx.any_colour(rng)
        first, second, frame = (shade(rng, field, 12, rng.uniform(25, 110)) for _ in range(3))
    else:
        wooden = kind == "wood"
        field = tx.wood_colour(rng) if wooden and rng.random() < 0.75 else tx.any_colour(rng)
        first, second = (tx.contrasting(rng, field, 40, wooden and rng.random() < 0.7) for _ in range(2))
        frame = tx.wood_colour(rng) if wooden or rng.random() < 0.2 else tx.any_colour(rng)
    frame, second = field if rng.random() < 0.1 else frame, first if rng.random() < 0.04 else second
    pages = (WHITE, grey(rng.uniform(190, 250)), grey(rng.uniform(0, 60)), tx.any_colour(rng), frame)
    page = WHITE if printed else one_of(rng, pages)
    textured = 0.9 if kind == "wood" else one_of(rng, (0, 0, 0.4, 0.8))
    return Palette(page, frame, field, (first, second), legible(rng, field, 50), False, textured, kind == "wood")


def gradient(rng: Generator, colour: np.ndarray, width: int, height: int) -> np.ndarray:
    other = mix(colour, one_of(rng, (BLACK, BLACK, WHITE, tx.any_colour(rng))), rng.uniform(0.1, 0.5))
    y, x = np.mgrid[-1:1:17j, -1:1:17j]
    share = one_of(rng, ((1 + y * sign(rng)) / 2, (1 + x * sign(rng)) / 2, (x * x + y * y) / 2, y * y, x * x))
    return cv2.resize((colour + (other - colour) * share[..., None]).clip(0, 255).astype(np.uint8), (width, height))


def paint(rng: Generator, palette: Palette, colour: np.ndarray, width: float, height: float) -> np.ndarray:
    """A picture of about that colour: plain, a gradient or a material."""
    size = max(2, int(width)), max(2, int(height))
    if rng.random() >= palette.textured:
        return tx.plain(colour, *size)
    kind = weighted(rng, {"wood": 25 if palette.wooden else 1, "felt": 3, "marble": 2, "clouds": 1, "gradient": 5})
    if kind == "gradient":
        return gradient(rng, colour, *size)
    contrast = rng.uniform(0.02, 0.13)
    if rng.random() < 0.4:
        return cv2.transpose(tx.material(rng, kind, colour, contrast, size[1], size[0]))
    return tx.material(rng, kind, colour, contrast, *size)


def hatching(rng: Generator, width: int, height: int, period: float) -> np.ndarray:
    """A mask from 0 to 1 of lines, crossed lines, a screen of dots or stipple."""
    y, x = np.indices((height, width), np.float32) * np.float32(2 * np.pi / period)
    kind = weighted(rng, {"lines": 4, "crossed": 2, "dots": 2, "stipple": 1})
    if kind == "stipple":
        return (rng.random((height, width)) < rng.uniform(0.15, 0.5)).astype(np.float32)
    wave = np.sin(one_of(rng, (x, y, (x + y) * 0.7, (x - y) * 0.7)))
    if kind != "lines":
        wave = (np.maximum if kind == "crossed" else np.minimum)(np.sin((x + y) * 0.7), np.sin((x - y) * 0.7))
    return (1.5 * wave + rng.uniform(-0.4, 0.5)).clip(0, 1)
