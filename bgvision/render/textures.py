"""Random colours and materials."""

import colorsys
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

BANK_SIZE = 512
BANK_VARIANTS = 10
LETTERS = list("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789   ")


def hsv(hue_degrees: float, saturation: float, value: float) -> np.ndarray:
    return 255 * np.array(colorsys.hsv_to_rgb(hue_degrees / 360 % 1, saturation, value))


def wood_colour(rng: Generator, darkest: float = 0.15, lightest: float = 0.97) -> np.ndarray:
    value = rng.uniform(darkest, lightest)
    return hsv(rng.normal(10 + 28 * value, 6), rng.uniform(0.25, 0.95 - 0.25 * value), value)


def pale_colour(rng: Generator) -> np.ndarray:
    return hsv(
        rng.normal(45, 15) if rng.random() < 0.7 else rng.uniform(0, 360), rng.uniform(0, 0.33), rng.uniform(0.72, 1)
    )


def deep_colour(rng: Generator) -> np.ndarray:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.5), rng.uniform(0.04, 0.24))


def vivid_colour(rng: Generator) -> np.ndarray:
    hue = rng.normal(rng.choice([0, 0, 140, 215]), 12) if rng.random() < 0.55 else rng.uniform(0, 360)
    return hsv(hue, rng.uniform(0.4, 1), rng.uniform(0.3, 0.95))


def any_colour(rng: Generator) -> np.ndarray:
    if rng.random() < 0.15:
        return hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.25, 0.8))
    return (wood_colour, pale_colour, deep_colour, vivid_colour, vivid_colour)[rng.integers(5)](rng)


def colour_gap(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.linalg.norm(first - second))


def contrasting(rng: Generator, other: np.ndarray, gap: float, wooden: bool = False) -> np.ndarray:
    for _ in range(30):
        colour = wood_colour(rng) if wooden else any_colour(rng)
        if colour_gap(colour, other) > gap:
            return colour
    return (other + 128) % 256


def _noise(rng: Generator, columns: int, rows: int) -> np.ndarray:
    coarse = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, (BANK_SIZE, BANK_SIZE), interpolation=cv2.INTER_CUBIC)


@cache
def _grey_pattern(kind: str, variant: int) -> np.ndarray:
    rng = np.random.default_rng([variant, *kind.encode()])
    ramp = np.linspace(0, 1, BANK_SIZE, dtype=np.float32)
    clouds = sum(_noise(rng, n, n) / n ** rng.uniform(0.4, 0.9) for n in (4, 9, 20, 45, 100))
    if kind == "wood":
        rings = (ramp * rng.uniform(5, 45) + _noise(rng, 6, 3) * rng.uniform(0.3, 2.5) + 0.12 * _noise(rng, 60, 14)) % 1
        pattern = rng.uniform(0, 3) * rings**2 + 0.6 * _noise(rng, 20, 3) + 0.5 * _noise(rng, 90, 5) + clouds
        pattern += rng.uniform(0.1, 0.7) * _noise(rng, 330, 40)
    elif kind == "marble":
        pattern = np.sin(_noise(rng, 14, 14) * rng.uniform(1, 4) + 5 * clouds + 60 * ramp) + _noise(rng, 24, 24)
    elif kind == "scrolls":
        pattern = np.sin(_noise(rng, *[int(rng.integers(25, 110))] * 2) * rng.uniform(1.5, 4))
    elif kind == "felt":
        pattern = _noise(rng, 400, 400) + rng.random() * _noise(rng, 170, 170) + 2 * rng.random() * clouds
    else:
        pattern = clouds
    return (128 + 42 * (pattern - np.mean(pattern)) / np.std(pattern)).clip(0, 255).astype(np.uint8)


def grey_patch(rng: Generator, kind: str, width: int, height: int) -> np.ndarray:
    """A random piece of "wood", "marble", "scrolls", "felt" or "clouds", with a mean near 128."""
    pattern = _grey_pattern(kind, int(rng.integers(BANK_VARIANTS)))
    columns, rows = (min(BANK_SIZE, int(n * rng.uniform(0.6, 1.6))) for n in (width, height))
    x, y = rng.integers(BANK_SIZE - columns + 1), rng.integers(BANK_SIZE - rows + 1)
    return cv2.resize(pattern[y : y + rows, x : x + columns], (width, height))


def material(rng: Generator, kind: str, colour: np.ndarray, contrast: float, width: int, height: int) -> np.ndarray:
    tint = np.array([0.8, 1, 1.15]) if kind == "wood" else np.ones(3)
    shades = colour + np.linspace(-3, 3, 256)[:, None] * contrast * (colour * tint + 12)
    palette = shades.clip(0, 255).astype(np.uint8)[:, None]
    return cv2.applyColorMap(grey_patch(rng, kind, width, height), palette)


def plain(colour: np.ndarray, width: int = 2, height: int = 2) -> np.ndarray:
    return cv2.resize(
        colour.clip(0, 255).astype(np.uint8)[None, None], (width, height), interpolation=cv2.INTER_NEAREST
    )


def blend(base: np.ndarray, top: np.ndarray, mask: np.ndarray) -> np.ndarray:
    """`top` over `base`, through an 8-bit mask."""
    alpha = cv2.cvtColor(mask, cv2.COLOR_GRAY2RGB)
    return cv2.add(cv2.multiply(top, alpha, scale=1 / 255), cv2.multiply(base, cv2.bitwise_not(alpha), scale=1 / 255))


def fill(image: np.ndarray, points: np.ndarray, colour: np.ndarray | int) -> None:
    cv2.fillPoly(image, [np.rint(points * 16).astype(np.int32)], np.ravel(colour).tolist(), cv2.LINE_AA, 4)


def stroke(image: np.ndarray, points: np.ndarray, colour: np.ndarray, thickness: int, closed: bool = False) -> None:
    cv2.polylines(image, [np.rint(points * 16).astype(np.int32)], closed, colour.tolist(), thickness, cv2.LINE_AA, 4)


def disc(image: np.ndarray, x: float, y: float, radius: float, colour: np.ndarray | int, thickness: int = -1) -> None:
    cv2.circle(
        image, (int(x * 16), int(y * 16)), int(radius * 16), np.ravel(colour).tolist(), thickness, cv2.LINE_AA, 4
    )


def write(rng: Generator, image: np.ndarray, x: float, y: float, scale: float, colour: np.ndarray) -> None:
    words = "".join(rng.choice(LETTERS, rng.integers(2, 12)))
    font, weight = int(rng.integers(8)), int(rng.integers(1, 4))
    cv2.putText(image, words, (int(x), int(y)), font, scale, colour.tolist(), weight, cv2.LINE_AA)


def mosaic(rng: Generator, palette: list[np.ndarray], cell: float, width: int, height: int) -> np.ndarray:
    """A small motif, mirrored and repeated, as in inlay and carpets."""
    side = int(rng.integers(2, 8))
    motif = rng.integers(len(palette), size=(side, side))
    motif = np.triu(motif) + np.triu(motif, 1).T
    motif = np.block([[motif, motif[:, -2::-1]], [motif[-2::-1], motif[-2::-1, -2::-1]]])
    tile = cv2.resize(np.array(palette).clip(0, 255).astype(np.uint8)[motif], None, fx=4, fy=4, interpolation=0)
    placing = cv2.getRotationMatrix2D((0, 0), 45 * float(rng.integers(2)), cell / 4)
    placing[:, 2] = width / 2, height / 2
    return cv2.warpAffine(tile, placing, (width, height), borderMode=cv2.BORDER_WRAP)


def filigree(rng: Generator, palette: list[np.ndarray], width: int, height: int) -> np.ndarray:
    """Curling lines on the first colour, as in carving, burl and printed cloth."""
    image = plain(palette[0], width, height)
    for colour in palette[1:]:
        lines = cv2.subtract(grey_patch(rng, "scrolls", width, height), np.full((height, width), 135, np.uint8))
        image = blend(image, plain(colour, width, height), cv2.convertScaleAbs(lines, alpha=6))
    return image


def decoration(rng: Generator, palette: list[np.ndarray], cell: float, width: int, height: int) -> np.ndarray:
    if rng.random() < 0.4:
        return filigree(rng, palette[:1] + [palette[k] for k in rng.integers(len(palette), size=2)], width, height)
    return mosaic(rng, palette, cell, width, height)


def backdrop(rng: Generator, size: int = 384) -> np.ndarray:
    """A table, floor, carpet, cloth or heap of things."""
    kind = rng.random()
    if kind < 0.16:
        return plain(np.full(3, rng.choice([255, 255, 235, 8])), 16, 16)
    if kind < 0.38:
        return material(rng, "wood", wood_colour(rng), rng.uniform(0.04, 0.25), size, size)
    palette = [any_colour(rng) for _ in range(rng.integers(2, 6))]
    image = material(rng, str(rng.choice(["felt", "marble", "clouds"])), palette[0], rng.uniform(0.02, 0.3), size, size)
    if kind < 0.5:
        return image
    if kind < 0.63:
        return cv2.addWeighted(image, 0.25, mosaic(rng, palette, 2 ** rng.uniform(1, 5), size, size), 0.75, 0)
    if kind < 0.76:
        period, wave = rng.uniform(8, 60), np.linspace(0, size, 12)
        thickness, ripple = int(period * rng.uniform(0.05, 0.5)) + 1, rng.normal(0, rng.uniform(0, 4), 12)
        for y in np.arange(0, size, period):
            stroke(image, np.c_[wave, y + ripple], palette[1], thickness)
        return image
    for _ in range(rng.integers(10, 90)):
        (x, y), radius, choice = rng.uniform(0, size, 2), 2 ** rng.uniform(2, 6), rng.random()
        if choice < 0.2:
            disc(image, x, y, radius / 2, any_colour(rng))
        elif choice < 0.3:
            write(rng, image, x, y, radius / 30, any_colour(rng))
        elif choice < 0.45:
            stroke(
                image, np.add((x, y), rng.normal(0, radius, (5, 2)).cumsum(0)), any_colour(rng), int(rng.integers(1, 4))
            )
        else:
            sides = (radius * rng.uniform(0.3, 2), radius * rng.uniform(0.3, 2))
            fill(image, cv2.boxPoints(((x, y), sides, rng.uniform(0, 180)))[: rng.integers(3, 6)], any_colour(rng))
    return image
