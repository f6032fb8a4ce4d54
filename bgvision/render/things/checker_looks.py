"""What a set of checkers looks like."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.raycast import RELIEF_STEPS
from bgvision.render.stage import Finish, Stage
from bgvision.render.things.surface import Surface
from bgvision.vision.graph.counting.colours import LUMA

FACE = 48
VARIANTS = 4


def _colours(rng: Generator, surface: Surface, wooden: bool) -> list[np.ndarray]:
    """The lighter side's colour, then the darker's. They often match the points or the ground."""
    while True:
        kind = rng.random()
        if wooden:
            pair = [tx.wood_colour(rng, 0.5), tx.wood_colour(rng, 0.08, 0.6)]
        elif kind < 0.35:
            pair = [tx.pale_colour(rng), tx.deep_colour(rng)]
        elif kind < 0.6:
            pair = [tx.pale_colour(rng), tx.vivid_colour(rng) * rng.uniform(0.5, 1)]
        elif kind < 0.75:  # Only the hue tells these apart.
            pair = [tx.vivid_colour(rng), tx.vivid_colour(rng)]
        elif kind < 0.81:  # White against grey or tan.
            pair = [tx.pale_colour(rng), tx.pale_colour(rng) * rng.uniform(0.5, 0.8)]
        else:
            pair = [tx.any_colour(rng), tx.any_colour(rng)]
        for index, match in enumerate(rng.permutation([*surface.point_colours, surface.ground])[:2]):
            if rng.random() < 0.25:
                pair[index] = (match * rng.uniform(0.88, 1.12) + rng.normal(0, 4, 3)).clip(4, 255)
        if tx.colour_gap(pair[0], pair[1]) > max(55, 0.24 * np.linalg.norm(np.maximum(*pair))):
            return sorted(pair, key=lambda colour: -colour @ LUMA)


def _relief(rng: Generator) -> np.ndarray:
    radius, kind = (np.arange(RELIEF_STEPS) + 0.5) / RELIEF_STEPS, rng.random()
    slopes = radius * rng.uniform(0, 0.6) * (rng.random() < 0.3)
    if kind < 0.35:  # A finger dish.
        edge = rng.uniform(0.45, 0.85)
        slopes = np.where(radius < edge, -rng.uniform(0.15, 0.9) * (radius / edge) ** rng.uniform(1, 5), slopes)
    if 0.25 < kind < 0.65:  # Turned rings.
        for ring in rng.uniform(0.2, 0.88, rng.integers(1, 4)):
            offset = (radius - ring) / rng.uniform(0.04, 0.1)
            slopes = slopes + rng.normal(0, 1.6) * offset * np.exp(-(offset**2))
    return slopes


def _face(design: Generator, grain: Generator, colour: np.ndarray, kind: str, trim: np.ndarray) -> np.ndarray:
    unevenness = design.uniform(0.02, 0.1) if kind == "wood" else 0.02
    contrast = {"wood": 0.2, "marble": 0.22, "clouds": 0.06}[kind] * design.uniform(0.15, 1)
    face = tx.material(grain, kind, colour * grain.normal(1, unevenness), contrast, FACE, FACE)
    middle, pattern = (FACE - 1) / 2, design.random()
    if pattern < 0.16:  # A thin rim of metal or another colour.
        tx.disc(face, middle, middle, middle - design.uniform(0, 3), trim, int(design.integers(1, 5)))
    elif pattern < 0.3:
        shade = colour * design.uniform(0.45, 1.4)
        for ring in design.uniform(0.2, 0.9, design.integers(1, 4)):
            tx.disc(face, middle, middle, ring * middle, shade, int(design.integers(1, 3)))
    elif pattern < 0.38:  # An inlaid or printed centre.
        mask = np.zeros((FACE, FACE), np.uint8)
        tx.disc(mask, middle, middle, design.uniform(0.3, 0.8) * middle, 255)
        inks = [colour, trim, colour * 0.5, tx.any_colour(design)]
        inlay = tx.decoration(design, inks, design.uniform(2, 6), FACE, FACE)
        face = tx.blend(face, inlay, mask)
    elif pattern < 0.43:
        tx.disc(face, middle, middle, design.uniform(0.15, 0.75) * middle, colour * 0.7 + trim * 0.3)
    return face


def odd_finishes(rng: Generator, stage: Stage, finishes: list[list[Finish]]) -> list[list[Finish]]:
    """The same set, remade as clear, as polished metal, or with a broad ring on one side or both."""
    kind, middle = rng.choice(3, p=(0.45, 0.35, 0.2)), (FACE - 1) / 2
    colours = [stage.textures[side[0].textures[0]].mean((0, 1)) for side in finishes]
    ring, inset = int(rng.integers(3, 10)), rng.uniform(0, 3) * (rng.random() < 0.4)
    trims = colours[::-1] if rng.random() < 0.5 else [tx.any_colour(rng) for _ in colours]
    changed = [(True, True), (True, False), (False, True)][rng.integers(3)]
    remade = []
    for side, colour, trim, change in zip(finishes, colours, trims, changed, strict=True):
        if change and kind == 0:
            clarity, sharpness = rng.uniform(0.2, 0.62), 2 ** rng.uniform(3, 6)
            side = [replace(finish, clarity=clarity, gloss=1.1, sharpness=sharpness, bevel=0.16) for finish in side]
        for finish in side if change and kind else ():
            face = stage.textures[finish.textures[0]]
            if kind == 1:
                tx.disc(face, middle, middle, middle + 1 - inset - ring / 2, trim, ring - 2 * all(changed))
            else:
                face[:] = tx.material(rng, "marble", colour, 0.33, FACE // 2, FACE // 2).repeat(2, 0).repeat(2, 1)
                tx.disc(face, middle, middle, middle - ring, colour * 0.4, 2)
        remade.append(side)
    return remade


def checker_finishes(rng: Generator, stage: Stage, surface: Surface) -> list[list[Finish]]:
    """A few variants for the lighter side, then for the darker."""
    wooden = rng.random() < (0.45 if surface.wooden else 0.07)
    kind = "wood" if wooden else "marble" if rng.random() < 0.35 else "clouds"
    seed, relief = rng.integers(2**32), stage.relief(_relief(rng))
    trim = tx.pale_colour(rng) * rng.uniform(0.5, 1) if rng.random() < 0.7 else tx.any_colour(rng)
    look = (rng.uniform(0.03, 0.7), 2 ** rng.uniform(3, 6.5), rng.uniform(0.02, 0.14), relief, 0.3 * rng.random() ** 4)
    if rng.random() < 0.12:  # Matt counters, which look like flat discs of paint.
        look, kind = (0.01, 8, 0.01, 0, rng.uniform(0, 0.6)), "clouds"
    finishes, crevice = [], np.ones((8, 1, 1))
    crevice[:2] -= rng.uniform(0.1, 0.65) * np.array([1, 0.6])[:, None, None]  # Little light gets under a rounded edge.
    for colour in _colours(rng, surface, wooden):
        edge = tx.material(rng, kind, colour * rng.uniform(0.8, 1), 0.05, 16, 8)
        side = stage.texture((edge * crevice).astype(np.uint8))
        faces = [stage.texture(_face(np.random.default_rng(seed), rng, colour, kind, trim)) for _ in range(VARIANTS)]
        finishes.append([Finish((face, side), *look) for face in faces])
    return finishes
