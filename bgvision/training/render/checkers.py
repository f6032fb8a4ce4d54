"""Setting the checkers out: rows, squeezes and piles on the points, the bar, and those borne off."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from bgvision.training.render.case import Case
from bgvision.training.render.checker_looks import checker_finishes
from bgvision.training.render.emphasis import Emphasis
from bgvision.training.render.positions import random_counts
from bgvision.training.render.raycast import CYLINDER
from bgvision.training.render.stage import Stage, turn
from bgvision.vision.places import OFF_BOARD, ON_BAR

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
    piles_anywhere: bool
    """Otherwise they start at the rim."""


@dataclass(frozen=True)
class PlacedChecker:
    top: tuple[float, float, float]
    dark: bool
    place: int
    pile: int


def _column(rng: Generator, habits: Habits, count: int, room: float) -> list[Spot]:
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
            spots += below[: count - len(spots)]
        return spots
    tops = rng.permutation(in_row).tolist() if habits.piles_anywhere else list(range(in_row))
    spread = int(rng.integers(max(1, count // 4), in_row + 1)) if count // 4 <= in_row else in_row
    for extra in range(count - in_row):
        x, y, z, pile = spots[tops[extra % spread]]
        spots[tops[extra % spread]] = (x, y, z, 0)
        tops[extra % spread] = len(spots)
        spots.append((x + rng.normal(0, habits.pile_slop), y + rng.normal(0, habits.pile_slop), z + h, pile + 1))
    return spots


def _random_habits(rng: Generator, case: Case, piling: bool) -> Habits:
    diameter = min(rng.uniform(0.86, 1.03) if rng.random() < 0.62 else rng.uniform(0.6, 0.86), case.length / 9.6)
    chances = (0.03, 0.2, 0.73, 0.04) if piling else (0.54, 0.18, 0.17, 0.11)
    overflow = str(rng.choice(["row", "nest", "pile", "squeeze"], p=chances))
    row_limit = 5 if rng.random() < (0.6 if piling else 0.8) else int(rng.integers(2, 5))
    slop, gap_chance = 0.015 + 0.11 * rng.random() ** 2, 0.5 * rng.random() ** 2
    thickness, pile_slop = diameter * rng.uniform(0.08, 0.4), rng.uniform(0.01 if piling else 0.03, 0.11)
    return Habits(diameter, thickness, overflow, row_limit, slop, gap_chance, pile_slop, piling and rng.random() < 0.6)


def add_checkers(
    rng: Generator, style: Generator, stage: Stage, case: Case, emphasis: Emphasis
) -> tuple[list[PlacedChecker], float]:
    """The checkers, and their diameter."""
    piling = emphasis is Emphasis.PILES
    habits, finishes = _random_habits(style, case, piling), checker_finishes(style, stage, case.surface)
    d, h = habits.diameter, habits.thickness
    counts, *on_bar = random_counts(rng, emphasis)
    placed = []

    def put(x: float, y: float, z: float, dark: bool, place: int, pile: int) -> None:
        finish, spin = finishes[dark][rng.integers(len(finishes[dark]))], turn(2, rng.uniform(0, 7))
        stage.add(CYLINDER, (x, y, z), (d / 2, d / 2, h / 2), finish, rotation=spin)
        placed.append(PlacedChecker((x, y, z + h / 2), dark, place, pile))

    for place, count in enumerate(counts.tolist()):
        opposite = min(abs(counts[(place + 12) % 24]) * d + 0.5, case.length / 2)
        room = min(case.length - opposite, case.length * 0.72) if abs(count) * d > case.length / 2 else case.length / 2
        for x, y, z, pile in _column(rng, habits, abs(count), room) if count else ():
            put(
                case.point_x(place % 12) + x,
                (y - case.length / 2) * (1 if place < 12 else -1),
                z,
                count < 0,
                place,
                pile,
            )

    end = rng.choice([-1, 1])
    for dark, count in enumerate(on_bar):
        if case.bar_edge < 0.1 and (counts[[5, 6, 17, 18]] != 0).any() and case.length < 11.5:
            continue
        y, piled = (
            d / 2 + rng.uniform(0, case.length * 0.25 * (case.bar_edge > 0.3)),
            rng.random() < (0.6 if piling else 0.2),
        )
        if not on_bar[1 - dark] and rng.random() < 0.5:
            y -= d * rng.uniform(0.3, 1)
        for k in range(count):
            z, pile = (h * k, count * (k == count - 1)) if piled else (0, 1)
            put(
                rng.normal(0, 0.06),
                y * end * (-1) ** dark,
                case.rim_height + 0.03 + h / 2 + z,
                bool(dark),
                ON_BAR,
                pile,
            )
            y += rng.normal(0, 0.05) if piled else d + rng.exponential(0.15)

    side, standing = rng.choice([-1, 1]), rng.random() < 0.6
    for dark in (False, True):
        off = 15 - sum(checker.dark == dark for checker in placed) if rng.random() < 0.75 else 0
        for k in range(off):
            if case.tray_x:
                x, step = case.tray_x[0 if side < 0 else -1], h * 1.02 if standing else d
                y = (case.length / 2 - step * ((k if standing else k % 4) + 0.5)) * end * (-1) ** dark
                if standing:
                    size, upright = (d / 2, d / 2, h / 2), turn(0, np.pi / 2)
                    stage.add(CYLINDER, (x, y, d * 0.3), size, finishes[dark][k % 2], rotation=upright)
                else:
                    put(x, y, h * (k // 4 + 0.5), dark, OFF_BOARD, int(k + 4 >= off))
            else:
                x, y = case.reach[0] + d * (0.6 + k // 5 + rng.uniform(0, 0.2)), d * 1.08 * (k % 5 + 0.6)
                put(side * x, y * end * (-1) ** dark, case.floor + h / 2, dark, OFF_BOARD, 1)
    return placed, d
