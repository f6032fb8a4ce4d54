"""Dice and doubling cubes."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.numerals import numeral, random_typeface
from bgvision.render.raycast import BOX
from bgvision.render.stage import Finish, Stage, turn
from bgvision.vision.graph.counting.colours import LUMA
from bgvision.vision.graph.dice import CUBE_FACES

FACE = 48
LEAST_INK_CONTRAST = 70
"""In grey levels: dice are made to be read."""
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
PIPS = [[(0, 0)], _CORNERS[:2], [*_CORNERS[:2], (0, 0)], _CORNERS, [*_CORNERS, (0, 0)], [*_CORNERS, (-1, 0), (1, 0)]]


@dataclass(frozen=True)
class DieLook:
    faces: tuple[int, ...]
    first_class: int
    """1 for a die and 7 for a cube, as the dice model numbers its classes."""
    gloss: float
    glow: float
    roundness: float
    corner_radius: float


@dataclass(frozen=True)
class PlacedDie:
    centre: tuple[float, float, float]
    size: float
    face_class: int
    solid: int


def _body_and_ink(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    body = tx.pale_colour(rng) if rng.random() < 0.35 else tx.any_colour(rng)
    body = tx.deep_colour(rng) if rng.random() < 0.12 else body
    while True:
        ink = tx.deep_colour(rng) if body @ LUMA > rng.uniform(110, 165) else tx.pale_colour(rng)
        ink = tx.any_colour(rng) if rng.random() < 0.2 else ink
        if abs((ink - body) @ LUMA) > LEAST_INK_CONTRAST:
            return body, ink


def random_die_look(rng: Generator, stage: Stage, varied: bool = False) -> DieLook:
    """`varied` adds small and faint pips, sixes in narrow columns, sharp corners, and faces in unequal light."""
    body, ink = _body_and_ink(rng)
    translucent, mottling = rng.random() < 0.3, rng.uniform(0.03, 0.25) if rng.random() < 0.35 else 0.02
    spread = rng.uniform(0.2, 0.29) * FACE
    radius = min(rng.uniform(0.06, 0.115) * FACE, spread * 0.46)
    six = np.exp(rng.normal((-0.1, 0.04), 0.1)) if varied else 1
    if varied:
        radius = radius * rng.uniform(0.65, 1.1)
        ink = ink + (128 - ink) * rng.uniform(0, 0.6) * (abs((ink - body) @ LUMA) > 2 * LEAST_INK_CONTRAST)
    big_one, red_marks, glint = rng.random() < 0.25, rng.random() < 0.1 and body.min() > 140, rng.normal(0, 0.35, 2)
    dent, middle, faces = rng.uniform(0, 0.45), (FACE - 1) / 2, []
    for value, pips in enumerate(PIPS, 1):
        face = tx.material(rng, "marble" if mottling > 0.12 else "clouds", body, mottling, FACE, FACE)
        colour = tx.hsv(0, 0.9, 0.75) if red_marks and value in (1, 4) else ink
        if translucent:  # The far side's pips show through faintly.
            shift, ghost = middle + rng.normal(0, 5, 2), body + (ink - body) * rng.uniform(0, 0.2)
            for x, y in np.array(PIPS[6 - value]) * spread * 0.85 + shift:
                tx.disc(face, x, y, radius, ghost)
            face = cv2.blur(face, (3, 3))
        size = radius * (rng.uniform(1.2, 1.9) if big_one and value == 1 else 1)
        for x, y in np.array(pips) * spread * (six if value == 6 else 1) + middle:
            tx.disc(face, x, y, size - 0.4, colour + (128 - colour) * dent)
            tx.disc(face, x + glint[0] * size * 0.6, y + glint[1] * size * 0.6, size * 0.6, colour)
        if varied:
            face = (face * rng.uniform(0.7, 1.05) * rng.normal(1, 0.04, 3)).clip(0, 255).astype(np.uint8)
        faces.append(stage.texture(np.rot90(face, int(rng.integers(2)))))
    corner_radius = rng.uniform(1.33, 1.55) if rng.random() < 0.65 else rng.uniform(1.55, 1.8)
    corner_radius += rng.uniform(-0.03, 0.25) if varied else 0
    glow = rng.uniform(0.3, 0.85) if translucent else rng.uniform(0, 0.2)
    return DieLook(tuple(faces), 1, rng.uniform(0.05, 0.6), glow, rng.uniform(0.03, 0.2), corner_radius)


def numeral_mask(number: int, typeface: int, weight: int, tall: float, narrow: float) -> np.ndarray:
    glyph, height = numeral(number, typeface, weight), int(FACE * tall)
    width = min(int(FACE * 0.78), int(height * narrow * glyph.shape[1] / glyph.shape[0]))
    mask, x, y = np.zeros((FACE, FACE), np.uint8), (FACE - width) // 2, (FACE - height) // 2
    mask[y : y + height, x : x + width] = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
    return mask


def _restyled(design: Generator, mask: np.ndarray, unturned: bool) -> np.ndarray:
    """Smaller, slanted, with thick and thin strokes, framed or in a disc. A maker's mark may stand for the 64."""
    scale, slant, middle = design.uniform(0.6, 1.1), design.normal(0, 0.1), (FACE - 1) / 2
    marked, stressed, framed, in_disc = design.random(4) < (0.3, 0.4, 0.3, 0.12)
    if marked and unturned:
        mask = np.zeros_like(mask)
    lean = np.array([(scale, slant), (0, scale)])
    mask = cv2.warpAffine(mask, np.c_[lean, middle - lean @ (middle, middle)], (FACE, FACE))
    if stressed:
        mask = cv2.max(cv2.dilate(cv2.erode(mask, np.ones((2, 1))), np.ones((1, 2))), mask // 2)
    if framed:
        cv2.rectangle(mask, (1, 1), (FACE - 2, FACE - 2), [int(design.integers(120, 256))], int(design.integers(2, 7)))
    if marked and unturned:
        tx.disc(mask, middle + design.normal(0, 3), middle, design.uniform(5, 12), 255, int(design.integers(1, 5)))
        tx.write(design, mask, 6, design.uniform(10, 42), design.uniform(0.25, 0.5), np.array([255]))
    if in_disc:
        tx.disc(mask, middle, middle, middle * 1.45, 255, int(middle))
    return mask


def random_cube_look(rng: Generator, stage: Stage, varied: bool = False) -> DieLook:
    body, ink = _body_and_ink(rng)
    typeface, weight = random_typeface(rng), int(rng.integers(5))
    tall, narrow, boxed, faces = rng.uniform(0.4, 0.7), rng.uniform(0.7, 1.1), rng.random() < 0.12, []
    design = rng.integers(2**32) if varied else None
    for number in CUBE_FACES:
        mask = numeral_mask(number, typeface, weight, tall, narrow)
        mask = _restyled(np.random.default_rng(design), mask, number == 64) if varied else mask
        if boxed:
            cv2.rectangle(mask, (2, 2), (FACE - 3, FACE - 3), [255], 2)
        ground = tx.material(rng, "marble", body, 0.12 * rng.random() ** 2, FACE, FACE)
        faces.append(stage.texture(tx.blend(ground, tx.plain(ink, FACE, FACE), mask)))
    return DieLook(tuple(faces), 7, rng.uniform(0.05, 0.5), 0.05, rng.uniform(0.02, 0.14), rng.uniform(1.45, 1.9))


def add_die(rng: Generator, stage: Stage, look: DieLook, base: tuple[float, float, float], size: float) -> PlacedDie:
    top = int(rng.integers(6))
    is_cube = look.first_class > 1
    if is_cube and rng.random() < 0.25:
        top = 5
    others = [int(axis) for axis in rng.permutation(3) if axis != min(top, 5 - top)]
    upward = [top, *(axis if rng.random() < 0.5 else 5 - axis for axis in others)]
    textures = tuple(look.faces[face] for shown in upward for face in (shown, 5 - shown))
    finish = Finish(textures, look.gloss, 2 ** rng.uniform(4, 7), look.roundness * size, glow=look.glow)
    squared_up = is_cube and rng.random() < 0.7
    spin = turn(2, rng.integers(4) * np.pi / 2 + rng.normal(0, 0.1) if squared_up else rng.uniform(0, 2 * np.pi))
    centre, half = (base[0], base[1], base[2] + size / 2), size / 2
    solid = stage.add(BOX, centre, (half, half, half), finish, rotation=spin, corner_radius=look.corner_radius)
    return PlacedDie(centre, size, look.first_class + top, solid)
