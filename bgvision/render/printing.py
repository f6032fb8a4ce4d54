"""The numbers that programs print on their boards."""

import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.case import Case
from bgvision.render.checkers import PlacedChecker
from bgvision.render.dice import numeral_mask
from bgvision.render.numerals import random_typeface
from bgvision.render.raycast import BOX, CYLINDER
from bgvision.render.stage import Finish, Stage
from bgvision.vision.graph.counting.colours import LUMA


def _label(stage: Stage, mask: np.ndarray, ground: np.ndarray, ink: np.ndarray) -> Finish:
    picture = tx.blend(tx.plain(ground, *mask.shape), tx.plain(ink, *mask.shape), mask)
    return Finish((stage.texture(picture),), 0, bevel=1e-3)


def print_numbers(rng: Generator, stage: Stage, case: Case, checkers: list[PlacedChecker], diameter: float) -> None:
    """Each point's number on the rim, and its count on the top of each pile."""
    typeface, weight, plate = random_typeface(rng), int(rng.integers(4)), rng.random() < 0.5
    radius, shape = diameter * rng.uniform(0.26, 0.36), BOX if plate and rng.random() < 0.6 else CYLINDER
    paper = tx.pale_colour(rng)
    for checker in checkers:
        if checker.pile > 1:
            count = sum((other.place, other.dark) == (checker.place, checker.dark) for other in checkers)
            ground = paper if plate else stage.colour_of(checker.solid)
            ink = np.full(3, 15 if ground @ LUMA > 120 else 245)
            label = _label(stage, numeral_mask(count, typeface, weight, 0.62, 1), ground, ink)
            stage.add(shape, checker.top, (radius, radius, 0.005), label)
    ground, ink = tx.any_colour(rng) if rng.random() < 0.2 else case.frame_colour, tx.pale_colour(rng)
    ink, size = ink if ground @ LUMA < 150 else 255 - ink, (case.reach[1] - case.length / 2) * 0.42
    for place in range(24 * (rng.random() < 0.8)):
        number, y = (13 + place if place < 12 else 24 - place), case.reach[1] - size
        label = _label(stage, numeral_mask(number, typeface, weight, 0.7, 1), ground, ink)
        stage.add(BOX, (case.point_x(place % 12), -y if place < 12 else y, case.rim_height), (size, size, 0.003), label)
