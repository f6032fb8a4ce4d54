"""The painted or inlaid playing surface of the two halves."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx

PITCH = 40
"""Texels to a point's width."""


@dataclass(frozen=True)
class Surface:
    halves: tuple[np.ndarray, np.ndarray]
    ground: np.ndarray
    point_colours: tuple[np.ndarray, np.ndarray]
    wooden: bool


@dataclass(frozen=True)
class _Look:
    kind: str
    contrast: float
    ornate: bool


def _point_shape(rng: Generator, length: float) -> np.ndarray:
    """One point in texels, about x = 0, with its base at y = 0."""
    half_width = PITCH / 2 * (rng.uniform(0.9, 1) if rng.random() < 0.7 else rng.uniform(0.55, 0.9))
    start = PITCH * rng.uniform(0.05, 0.5) if rng.random() < 0.15 else 0.0
    along = np.linspace(0, 1, 9)
    taper = (1 - along) ** (1.0 if rng.random() < 0.8 else rng.uniform(0.6, 1.7))
    base, arc = rng.random(), np.linspace(0, np.pi, 11)[1:-1]
    if base < 0.12:  # A round base, of a checker's size.
        start += half_width
        foot = np.c_[-half_width * np.cos(arc), start - half_width * np.sin(arc)]
    elif base < 0.22:  # A scallop cut out of the base.
        start += half_width * rng.uniform(0, 0.7)
        foot = np.c_[-half_width * np.cos(arc), start + half_width * np.sin(arc)]
    elif base < 0.27:
        start += PITCH * rng.uniform(0.4, 1)
        foot = np.zeros((1, 2))
    else:
        foot = np.zeros((0, 2))
    flank = np.c_[half_width * taper + rng.uniform(0, 1), start + along * (length - start)]
    return np.vstack([flank, flank[::-1] * (-1, 1), foot])


def _ornament(rng: Generator, image: np.ndarray, palette: list[np.ndarray], room: float) -> None:
    """A rosette, star, mosaic panel, band or lettering between the two rows of points."""
    height, width = image.shape[:2]
    centre, kind = np.array([width / 2, height / 2]), rng.random()
    radius = float(np.clip(room * rng.uniform(0.6, 1.3), 0.5 * PITCH, 2.6 * PITCH))

    def pick() -> np.ndarray:
        return palette[rng.integers(len(palette))]

    if kind < 0.4:
        stretch, rays = np.array([rng.choice([1, rng.uniform(1, 1.6)]), 1]), int(rng.choice([4, 6, 8, 12, 16]))
        for ring in np.sort(rng.uniform(0.1, 1, rng.integers(1, 7)))[::-1] * radius:
            angles = np.arange(2 * rays) * np.pi / rays
            reach = ring * np.where(np.arange(2 * rays) % 2, rng.choice([1, rng.uniform(0.2, 0.8)]), 1)
            points, colour = centre + np.c_[np.cos(angles), np.sin(angles)] * reach[:, None] * stretch, pick()
            if rng.random() < 0.3:
                for x, y in points:
                    tx.disc(image, x, y, min(ring * 1.2 / rays, 0.3 * PITCH), colour)
            else:
                tx.fill(image, points, colour)
    elif kind < 0.7:
        reach = np.array([rng.uniform(1.2, 3) * PITCH, radius])
        for layer in range(rng.integers(1, 5)):
            mask = np.zeros((height, width), np.uint8)
            corners = [(-1, 0), (0, -1), (1, 0), (0, 1)] if layer % 2 else [(-1, -1), (1, -1), (1, 1), (-1, 1)]
            tx.fill(mask, centre + reach * corners, 255)
            cv2.copyTo(tx.decoration(rng, [pick(), pick(), pick()], rng.uniform(2, 9), width, height), mask, image)
            tx.stroke(image, centre + reach * corners, pick(), int(rng.integers(1, 4)), closed=True)
            reach = reach * rng.uniform(0.55, 0.9)
    elif kind < 0.85:
        top, bottom = int(height / 2 - min(radius, PITCH)), int(height / 2 + min(radius, PITCH))
        image[top:bottom] = cv2.transpose(tx.material(rng, "wood", pick(), 0.12, bottom - top, width))
        tx.stroke(image, np.array([(-9, top), (width + 9, top), (width + 9, bottom), (-9, bottom)]), pick(), 2)
    else:
        tx.write(rng, image, rng.uniform(0, 2 * PITCH), height / 2 + 10, rng.uniform(0.5, 1.4), pick())


def _base_band(rng: Generator, image: np.ndarray, palette: list[np.ndarray]) -> None:
    """A border under the first checkers, often with a medallion of a checker's size on each point."""
    height, width = image.shape[:2]
    depth, colours = int(PITCH * rng.uniform(0.4, 1.2)), [palette[k] for k in rng.integers(len(palette), size=4)]
    band = image[:depth].copy()
    if rng.random() < 0.6:
        band = tx.mosaic(rng, colours[: rng.integers(1, 4)], rng.uniform(2, 6), width, depth)
    if rng.random() < 0.75:
        radius, petals = min(depth, PITCH) * rng.uniform(0.3, 0.5), np.linspace(0, 2 * np.pi, rng.integers(7, 14))
        for x in (np.arange(6) + 0.5) * PITCH:
            tx.disc(band, x, depth / 2, radius, colours[0], int(rng.integers(1, 3)) if radius > 15 else -1)
            tx.disc(band, x, depth / 2, radius * 0.3, colours[3])
            for angle in petals:
                tx.disc(
                    band,
                    x + radius * 0.7 * np.cos(angle),
                    depth / 2 + radius * 0.7 * np.sin(angle),
                    radius * 0.17,
                    colours[2],
                )
    image[:depth], image[height - depth :] = band, band[::-1]


def _veneered(rng: Generator, image: np.ndarray, points: list[np.ndarray]) -> np.ndarray:
    """Each point is cut from its own piece of wood, and the wood has knots."""
    shades = np.full_like(image, 128)
    for shape in points:
        tx.fill(shades, shape, 128 * np.exp(rng.normal(0, 0.14) + rng.normal(0, 0.04, 3)))
    knots = np.full_like(image, 128)
    for _ in range(rng.integers(8)):
        x, y = rng.random(2) * image.shape[1::-1]
        tx.disc(knots, x, y, PITCH * rng.uniform(0.05, 0.45), np.full(3, rng.uniform(55, 150)))
    return cv2.multiply(cv2.multiply(image, shades, scale=1 / 128), cv2.blur(knots, (7, 19)), scale=1 / 128)


def _beaded(rng: Generator, image: np.ndarray, points: list[np.ndarray], palette: list[np.ndarray]) -> np.ndarray:
    """Stitches or a string of inlay round each point, which can look like pips."""
    height, width = image.shape[:2]
    mask, thickness = np.zeros((height, width), np.uint8), int(rng.integers(1, 7))
    for shape in points:
        tx.stroke(mask, shape, np.array([255]), thickness, closed=True)
    beads = np.array([palette[3], palette[4], tx.any_colour(rng), tx.any_colour(rng)])[: rng.integers(2, 5)]
    stripes = beads.astype(np.uint8)[(np.arange(height) / rng.uniform(1.5, 5)).astype(int) % len(beads)]
    return tx.blend(image, stripes[:, None].repeat(width, 1), mask)


def random_surface(rng: Generator, length: float) -> Surface:
    wooden = rng.random() < 0.52
    ground = tx.wood_colour(rng, 0.2) if wooden else tx.any_colour(rng)
    gap, inlaid = rng.uniform(25, 100), wooden and rng.random() < 0.65
    first = tx.contrasting(rng, ground, gap, inlaid)
    second = first if rng.random() < 0.18 else tx.contrasting(rng, ground, gap * rng.random(), inlaid)
    if rng.random() < 0.3:
        first = tx.pale_colour(rng) if ground.mean() < 170 else tx.deep_colour(rng)
    colours = (first, second) if rng.random() < 0.5 else (second, first)
    seed, twins = rng.integers(2**32), rng.random() < 0.9
    left = _paint_half(np.random.default_rng(seed), rng, length, ground, colours, wooden)
    right = _paint_half(np.random.default_rng(seed), rng, length, ground, colours[:: 1 if twins else -1], wooden)
    return Surface((left, right), ground, colours, wooden)


def plain_surface(rng: Generator, length: float) -> Surface:
    """Triangles of two colours on a third, with no ornament."""
    ground, size = tx.any_colour(rng), (6 * PITCH, int(length * PITCH))
    colours = (tx.contrasting(rng, ground, 60), tx.contrasting(rng, ground, 25))
    half = tx.material(rng, "felt", ground, 0.3 * rng.random() ** 2, *size)
    triangle = np.array([(-0.5, 0), (0.5, 0), (0, length * rng.uniform(0.35, 0.47))]) * PITCH
    for index, points in enumerate(_point_outlines(triangle, size[1])):
        tx.fill(half, points, colours[index // 6])
    return Surface((half, half.copy()), ground, colours, False)


def _point_outlines(shape: np.ndarray, height: int) -> list[np.ndarray]:
    """The six points of the first colour, then those of the second."""
    top_row = [shape + np.array([(column + 0.5) * PITCH - 0.5, -0.5]) for column in range(6)]
    return [
        points if column % 2 == parity else points * (1, -1) + (0, height - 1)
        for parity in range(2)
        for column, points in enumerate(top_row)
    ]


def _paint_points(
    design: Generator, grain: Generator, image: np.ndarray, reach: float, palette: list[np.ndarray], look: _Look
) -> np.ndarray:
    """`palette` starts with the ground's colour and the two of the points."""
    height, width = image.shape[:2]
    shapes = _point_outlines(_point_shape(design, reach), height)
    rainbow, split, hollow = design.random(3) < (0.05, 0.1, 0.12)
    knob = design.uniform(0.06, 0.24) * PITCH if design.random() < 0.14 else 0
    outline = palette[design.integers(1, 6)] if hollow or design.random() < 0.25 else None
    thickness, inner = int(design.integers(1, 4)), design.random() < 0.15
    for parity in range(2):
        mask = np.zeros((height, width), np.uint8)
        for points in shapes[6 * parity : 6 * parity + 6]:
            tx.fill(mask, points, 255)
        paint = tx.material(
            grain, look.kind, palette[1 + parity], look.contrast * design.uniform(0.1, 1), width, height
        )
        if look.ornate and design.random() < 0.7:
            inks = [palette[1 + parity], *palette[parity + 1 :]]
            paint = tx.decoration(design, inks, design.uniform(2, 7), width, height)
        if not (hollow and (parity or split)):
            image = tx.blend(image, paint, mask)
    if look.kind == "wood" and design.random() < 0.3:
        image = _veneered(grain, image, shapes)
    if design.random() < (0.35 if look.ornate else 0.07):
        image = _beaded(design, image, shapes, palette)
    for index, points in enumerate(shapes):
        parity = index // 6
        if rainbow:
            tx.fill(image, points, tx.any_colour(grain))
        if split and not hollow:
            tx.fill(image, np.vstack([points[:9], (points[0] + points[17]) / 2]), palette[3 + parity])
        if inner:
            middle = (points[1] + points[16]) / 2
            tx.fill(image, middle + (points - middle) * 0.55, palette[2 - parity] if look.ornate else palette[0])
        if outline is not None:
            tx.stroke(image, points, outline, thickness, closed=True)
        if knob:
            tx.disc(image, points[8, 0], points[8, 1], knob, palette[1 + parity] if outline is None else outline)
    return image


def _paint_half(
    design: Generator,
    grain: Generator,
    length: float,
    ground: np.ndarray,
    colours: tuple[np.ndarray, ...],
    wooden: bool,
) -> np.ndarray:
    """`design` is seeded alike for both halves; `grain` makes them differ as two pieces of wood do."""
    width, height = 6 * PITCH, int(length * PITCH)
    kind = "wood" if wooden else str(design.choice(["felt", "felt", "clouds", "marble"]))
    contrast = design.uniform(0.03, 0.24) if wooden else 0.2 * design.random() ** 2.5
    image = tx.material(grain, kind, ground, contrast, width, height)
    palette = [ground, *colours, tx.pale_colour(design), tx.deep_colour(design), tx.wood_colour(design)]
    ornate = design.random() < (0.36 if wooden else 0.1)
    if design.random() < (0.3 if ornate else 0.03):
        pattern = tx.decoration(design, palette, design.uniform(2, 14), width, height)
        strength = design.uniform(0.1, 0.45)
        image = cv2.addWeighted(image, 1 - strength, pattern, strength, 0)
    reach = height * (design.uniform(0.3, 0.46) if design.random() < 0.88 else design.uniform(0.22, 0.56))
    image = _paint_points(design, grain, image, reach, palette, _Look(kind, contrast, ornate))
    if design.random() < (0.35 if ornate else 0.04):
        _base_band(design, image, palette)
    if ornate or design.random() < 0.22:
        _ornament(design, image, palette, height / 2 - reach)
    if design.random() < 0.12:  # Wear and stains.
        stains = cv2.subtract(tx.grey_patch(grain, "clouds", width, height), np.full((height, width), 90, np.uint8))
        image = tx.blend(image, tx.plain(ground * design.uniform(0.4, 1.2), width, height), cv2.add(stains, stains))
    return image
