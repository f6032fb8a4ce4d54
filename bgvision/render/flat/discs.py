"""The faces of the two sides' checkers."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.flat.canvas import Sprite
from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.palette import BLACK, WHITE, Palette, grey, hatching, legible, mix, shade
from bgvision.vision.graph.counting.colours import LUMA

SIDE = 84
REACH = 1.3
"""A sprite's width in diameters, which leaves room for a shadow."""
LEAST_LUMA_GAP, LEAST_COLOUR_GAP = 18, 75
_Y, _X = np.indices((SIDE, SIDE), np.float32) * np.float32(2 * REACH / SIDE) - np.float32(REACH * (1 - 1 / SIDE))
_RADIUS, _ANGLE = np.hypot(_X, _Y), np.arctan2(_Y, _X)


@dataclass(frozen=True)
class Disc:
    sprite: np.ndarray
    colour: np.ndarray
    """The mean of the face as it is drawn."""
    middle: np.ndarray
    """The mean of the part that a numeral covers."""
    opaque: bool
    edged: bool
    """Whether its edge shows against another of its kind."""


def _within(radius: float, x: float = 0, y: float = 0, softness: float = 2 * REACH / SIDE) -> np.ndarray:
    distance = np.hypot(_X - float(x), _Y - float(y)) if x or y else _RADIUS
    return ((float(radius) - distance) / float(softness) + 0.5).clip(0, 1)


def _ring(radius: float, thickness: float) -> np.ndarray:
    return _within(radius) - _within(radius - thickness)


def _pattern(rng: Generator) -> np.ndarray:
    """A mask of what is engraved or printed on the face."""
    kind, rays = (
        weighted(rng, {"star": 3, "chip": 2, "dot": 2, "scrolls": 2, "hatch": 1}),
        one_of(rng, (4, 5, 6, 8, 12)),
    )
    if kind == "star":
        return ((rng.uniform(0.35, 0.55) + rng.uniform(0.1, 0.22) * np.cos(rays * _ANGLE) - _RADIUS) * 25).clip(0, 1)
    if kind == "chip":
        return _ring(rng.uniform(0.85, 1), 0.22) * (np.cos(rays * _ANGLE) * 5).clip(0, 1)
    if kind == "dot":
        return _within(rng.uniform(0.15, 0.6))
    if kind == "hatch":
        return _within(0.9) * hatching(rng, SIDE, SIDE, rng.uniform(6, 12))
    return _within(rng.uniform(0.6, 0.85)) * (tx.grey_patch(rng, "scrolls", SIDE, SIDE) > 140)


def _relief(rng: Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    """Layers of light and shade, the same for both sides."""
    angle, strength = rng.normal(-2, 0.6), rng.uniform(0.2, 0.6)
    x, y = float(np.cos(angle)), float(np.sin(angle))
    lit, inner = _X * x + _Y * y, rng.uniform(0.5, 0.8)
    slopes = {
        "sloped": lit,
        "halved": (-_Y * rng.uniform(4, 30)).clip(-1, 1) * 0.6,
        "domed": _within(0.5, x * 0.35, y * 0.35, 1.2) - _RADIUS**4 * 0.9,
        "bevelled": lit * (1 - _within(rng.uniform(0.75, 0.9), softness=0.12)) * 1.4,
        "dished": lit * (1 - 2.4 * _within(inner, softness=0.08)),
        "turned": lit * np.sin(_RADIUS * rng.uniform(9, 24)) * 1.4,
        "brushed": np.cos(2 * _ANGLE + angle) * _RADIUS.clip(0, 0.7),
    }
    odds = {"sloped": 3, "halved": 1.5, "domed": 4, "bevelled": 4, "dished": 4, "turned": 2, "brushed": 1}
    slope = slopes[weighted(rng, odds)] * strength
    layers = [(slope.clip(0, 1), WHITE), ((-slope).clip(0, 1), BLACK)]
    if rng.random() < 0.3:
        glint = _within(rng.uniform(0.12, 0.4), x * 0.5, y * 0.5, rng.uniform(0.05, 0.5))
        layers.append((glint * rng.uniform(0.3, 0.9), WHITE))
    return layers


def _bodies(rng: Generator, palette: Palette) -> tuple[np.ndarray, np.ndarray]:
    if palette.diagram and rng.random() < 0.9:
        return palette.field, mix(palette.field, palette.line, 1 if rng.random() < 0.75 else rng.uniform(0.3, 0.8))
    light = one_of(
        rng, (WHITE, grey(rng.uniform(130, 250)), tx.pale_colour(rng), tx.pale_colour(rng), tx.any_colour(rng))
    )
    darks = (grey(rng.uniform(0, 70)), tx.deep_colour(rng), tx.vivid_colour(rng), tx.any_colour(rng))
    if rng.random() < 0.12:
        return light, shade(rng, one_of(rng, palette.grounds()), 0, 50)
    if rng.random() < 0.12:
        return tx.vivid_colour(rng), one_of(rng, darks)
    return light, tx.wood_colour(rng, 0.15, 0.6) if palette.wooden and rng.random() < 0.4 else one_of(rng, darks)


def _pair(rng: Generator, palette: Palette, overlapping: bool) -> list[Disc]:
    fancy = 0.15 if palette.diagram else 1
    relief = _relief(rng) if rng.random() < 0.58 * fancy else []
    rings = [_ring(r, rng.uniform(0.04, 0.16)) for r in rng.uniform(0.3, 0.88, weighted(rng, {0: 7, 1: 2, 2: 1}))]
    marks = rings + ([_pattern(rng)] if rng.random() < 0.14 * fancy else [])
    grain = one_of(rng, ("wood", "marble")) if rng.random() < 0.25 * palette.textured else None
    edge = rng.uniform(0.04, 0.13) if rng.random() < 0.85 else rng.uniform(0.13, 0.3)
    edging = (
        "line" if palette.diagram else weighted(rng, {"none": 30, "black": 27, "own": 23, "opposite": 12, "line": 8})
    )
    opacity = rng.uniform(0.6, 0.85) if rng.random() < 0.06 * fancy else 1
    hollow, thick = rng.random() < (0.1 if palette.diagram else 0.015), rng.random() < 0.1 * fancy
    shadow = _within(1.02, rng.uniform(-0.03, 0.14), rng.uniform(0, 0.14), rng.uniform(0.04, 0.3)) * rng.uniform(
        0.25, 0.7
    )
    shadowed, contrast, side = rng.random() < 0.4 * fancy, rng.uniform(25, 110), rng.uniform(0.08, 0.25)
    ground, discs, face = np.mean([palette.field, *palette.grounds()], axis=0), [], _within(1)
    for index, body in enumerate(_bodies(rng, palette)):
        sprite, clear = Sprite(SIDE, SIDE), hollow and not index
        if shadowed:
            sprite.add(shadow * (1 - face), BLACK)
        if thick:
            sprite.add(_within(1, 0, side) * (1 - face), body * 0.55)
        surface = tx.material(rng, grain, body, rng.uniform(0.04, 0.14), SIDE, SIDE) if grain else body
        sprite.add(face * (0 if clear else opacity), surface)
        trim = shade(rng, body, contrast, contrast + 10)
        for mask, colour in [(mark, trim) for mark in marks] + relief:
            sprite.add(mask * face * opacity, colour)
        line = {"black": BLACK, "own": trim, "opposite": legible(rng, body), "line": palette.line}.get(edging)
        behind = [*palette.grounds(), palette.frame]
        if any(tx.colour_gap(body, c) < 36 and (line is None or tx.colour_gap(line, c) < 60) for c in behind):
            line = legible(rng, body, 45)
        edged = bool(relief) or (line is not None and abs((line - body) @ LUMA) > 24)
        if overlapping and not edged:
            line, edged = trim, True
        line = legible(rng, ground) if clear and not palette.diagram else line
        if line is not None:
            sprite.add(_ring(1, edge), line)
        means = [cv2.mean(sprite.premultiplied, (reach > _RADIUS).astype(np.uint8)) for reach in (1, 0.55)]
        colour, middle = (np.array(mean[:3]) + ground * (1 - mean[3] / 255) for mean in means)
        discs.append(Disc(sprite.pixels(), colour, middle, opacity == 1 and not hollow, edged))
    return discs


def random_discs(rng: Generator, palette: Palette, overlapping: bool) -> list[Disc]:
    """Light's and dark's, which differ in the same way over the whole face and in its middle."""
    while True:
        dark, light = sorted(_pair(rng, palette, overlapping), key=lambda disc: disc.colour @ LUMA)
        luma_gap = min((light.colour - dark.colour) @ LUMA, (light.middle - dark.middle) @ LUMA)
        if luma_gap > LEAST_LUMA_GAP and tx.colour_gap(light.colour, dark.colour) > LEAST_COLOUR_GAP:
            return [light, dark]
