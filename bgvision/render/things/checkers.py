"""How a player lays the checkers of one point: rows, squeezes, layers, towers and leaning ones."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bgvision.render.things.case import Case

Spot = tuple[float, float, float, int]
"""Across the point, along it and up, to a checker's centre; and its pile's height if it is the top, else 0."""


@dataclass(frozen=True)
class Habits:
    """The size of a set's checkers, and how its owner places them."""

    diameter: float
    thickness: float
    overflow: str
    row_limit: int
    sideways_slop: float
    gap_chance: float
    pile_slop: float
    piles_from: str
    """The base, the tip or anywhere."""


class Pose(NamedTuple):
    """A `Spot`, with a checker's lean about x and then its turn about the vertical."""

    x: float
    y: float
    z: float
    pile: int
    lean: float = 0.0
    bearing: float = 0.0


def column(rng: Generator, habits: Habits, count: int, room: float) -> list[Spot]:
    d, h = habits.diameter, habits.thickness
    fit = max(1, int(room / d))
    in_row = min(count, fit if habits.overflow in ("row", "squeeze") else min(fit, habits.row_limit))
    if habits.overflow == "squeeze" and count > 5 and d < 0.93:
        sway = min((1.12 - d) / 2, d * 0.3)
        step = np.sqrt(d**2 - 4 * sway**2)
        if d + step * (count - 1) < room:
            return [(sway * (-1) ** k, d / 2 + step * k, h / 2, 1) for k in range(count)]
    spare = max(0.0, room - in_row * d)
    gaps = np.where(
        rng.random(in_row) < habits.gap_chance, rng.exponential(0.16, in_row), rng.uniform(0, 0.025, in_row)
    )
    along = np.minimum(gaps.cumsum(), spare) + d * (np.arange(in_row) + 0.5)
    across = rng.normal(0, habits.sideways_slop, in_row) + rng.normal(0, habits.sideways_slop * 0.8)
    across = across.clip(-0.12 - (1 - d) / 2, 0.12 + (1 - d) / 2)
    spots = [(x, y, h / 2, 1) for x, y in zip(across, along, strict=True)]
    if habits.overflow != "pile" and count <= 3 * in_row - 3:  # Each layer rests in the hollows of the one below.
        below = spots[:]
        while len(spots) < count:
            below = [(a[0], (a[1] + b[1]) / 2, a[2] + h, 1) for a, b in pairwise(below)]
            spots += below[:: -1 if habits.piles_from == "tip" else 1][: count - len(spots)]
        return spots
    tops = rng.permutation(in_row).tolist()
    tops = tops if habits.piles_from == "anywhere" else sorted(tops, reverse=habits.piles_from == "tip")
    spread = int(rng.integers(max(1, count // 4), in_row + 1)) if count // 4 <= in_row else in_row
    spread = (1, spread, in_row)[rng.choice(3, p=(0.3, 0.45, 0.25))]
    for extra in range(count - in_row):
        x, y, z, pile = spots[tops[extra % spread]]
        spots[tops[extra % spread]] = (x, y, z, 0)
        tops[extra % spread] = len(spots)
        spots.append((x + rng.normal(0, habits.pile_slop), y + rng.normal(0, habits.pile_slop), z + h, pile + 1))
    return spots


def leaning_row(rng: Generator, habits: Habits, count: int, room: float) -> list[Pose]:
    """A full row, and the rest leaning each on the one before. Empty if that is not the habit, or won't fit."""
    d, h, flat = habits.diameter, habits.thickness, habits.row_limit
    step = max(1.5 * h, d * rng.uniform(0.35, 0.75))
    if habits.overflow != "lean" or count <= flat or d * flat + step * (count - flat) > room + d:
        return []
    row, lean = [Pose(*spot) for spot in column(rng, habits, flat, d * flat)], np.arcsin(h / step)
    y, z = row[-1].y + (d - d * np.cos(lean) + h * np.sin(lean)) / 2, (h * np.cos(lean) + d * np.sin(lean)) / 2
    return row + [Pose(row[-1].x + rng.normal(0, 0.03), y + step * k, z, 1, -lean) for k in range(1, count - flat + 1)]


def random_habits(rng: Generator, case: Case, piling: bool) -> Habits:
    diameter = min(rng.uniform(0.86, 1.03) if rng.random() < 0.62 else rng.uniform(0.6, 0.86), case.length / 9.6)
    chances = (0.05, 0.27, 0.54, 0.04, 0.1) if piling else (0.46, 0.18, 0.19, 0.11, 0.06)
    overflow = str(rng.choice(["row", "nest", "pile", "squeeze", "lean"], p=chances))
    row_limit = 5 if rng.random() < (0.7 if piling else 0.8) else int(rng.integers(2, 5))
    slop, gap_chance = 0.015 + 0.11 * rng.random() ** 2, 0.5 * rng.random() ** 2
    thickness, pile_slop = diameter * rng.uniform(0.08, 0.4), rng.uniform(0.01 if piling else 0.03, 0.11)
    piles_from = str(rng.choice(["base", "tip", "anywhere"], p=(0.5, 0.3, 0.2)))
    return Habits(diameter, thickness, overflow, row_limit, slop, gap_chance, pile_slop, piles_from)
