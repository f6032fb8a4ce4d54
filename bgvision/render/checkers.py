"""Setting the checkers out: rows, squeezes and piles on the points, the bar, and those borne off."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.random import Generator

from bgvision.render.case import Case
from bgvision.render.checker_looks import checker_finishes, odd_finishes
from bgvision.render.emphasis import Emphasis
from bgvision.render.positions import random_counts
from bgvision.render.raycast import CYLINDER
from bgvision.render.stage import Finish, Stage, turn
from bgvision.vision.graph.places import OFF_BOARD, ON_BAR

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
    numbered: bool = False
    """A program's: a row's last checker stands for all that don't fit."""


@dataclass(frozen=True)
class PlacedChecker:
    top: tuple[float, float, float]
    dark: bool
    place: int
    pile: int
    solid: int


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
            spots += below[: count - len(spots)]
        return spots
    tops = rng.permutation(in_row).tolist() if habits.piles_anywhere else list(range(in_row))
    spread = int(rng.integers(max(1, count // 4), in_row + 1)) if count // 4 <= in_row else in_row
    tops, spread = ([in_row - 1], 1) if habits.numbered else (tops, spread)
    for extra in range(count - in_row):
        x, y, z, pile = spots[tops[extra % spread]]
        spots[tops[extra % spread]] = (x, y, z, 0)
        tops[extra % spread] = len(spots)
        spots.append((x + rng.normal(0, habits.pile_slop), y + rng.normal(0, habits.pile_slop), z + h, pile + 1))
    return spots


def random_habits(rng: Generator, case: Case, piling: bool) -> Habits:
    diameter = min(rng.uniform(0.86, 1.03) if rng.random() < 0.62 else rng.uniform(0.6, 0.86), case.length / 9.6)
    chances = (0.03, 0.2, 0.73, 0.04) if piling else (0.54, 0.18, 0.17, 0.11)
    overflow = str(rng.choice(["row", "nest", "pile", "squeeze"], p=chances))
    row_limit = 5 if rng.random() < (0.6 if piling else 0.8) else int(rng.integers(2, 5))
    slop, gap_chance = 0.015 + 0.11 * rng.random() ** 2, 0.5 * rng.random() ** 2
    thickness, pile_slop = diameter * rng.uniform(0.08, 0.4), rng.uniform(0.01 if piling else 0.03, 0.11)
    return Habits(diameter, thickness, overflow, row_limit, slop, gap_chance, pile_slop, piling and rng.random() < 0.6)


def _screen_habits(rng: Generator, habits: Habits, case: Case) -> Habits:
    diameter, overflow = min(rng.uniform(0.86, 1), case.length / 10.2), "pile" if rng.random() < 0.7 else "nest"
    return Habits(diameter, habits.thickness / 3, overflow, 5, 0, 0, 0, False, numbered=True)


@dataclass
class _Setter:
    """Puts one set's checkers on the stage, and keeps the list of them."""

    rng: Generator
    stage: Stage
    case: Case
    habits: Habits
    finishes: list[list[Finish]]
    placed: list[PlacedChecker] = field(default_factory=list)

    def put(self, x: float, y: float, z: float, dark: bool, place: int, pile: int) -> None:
        rng, radius, half_height = self.rng, self.habits.diameter / 2, self.habits.thickness / 2
        finish, spin = self.finishes[dark][rng.integers(len(self.finishes[dark]))], turn(2, rng.uniform(0, 7))
        solid = self.stage.add(CYLINDER, (x, y, z), (radius, radius, half_height), finish, rotation=spin)
        self.placed.append(PlacedChecker((x, y, z + half_height), dark, place, pile, solid))

    def borne_off(self, dark: bool) -> int:
        return 15 - sum(checker.dark == dark for checker in self.placed)

    def on_points(self, counts: np.ndarray) -> None:
        d, length = self.habits.diameter, self.case.length
        for place, count in enumerate(counts.tolist()):
            opposite = min(abs(counts[(place + 12) % 24]) * d + 0.5, length / 2)
            room = min(length - opposite, length * 0.72) if abs(count) * d > length / 2 else length / 2
            for x, y, z, pile in column(self.rng, self.habits, abs(count), room) if count else ():
                y = (y - length / 2) * (1 if place < 12 else -1)
                self.put(self.case.point_x(place % 12) + x, y, z, count < 0, place, pile)

    def in_the_field(self, dark: bool) -> bool:
        """Leave a hit checker between the rows, if there is a spot that is plainly in none of them."""
        d = self.habits.diameter
        for _ in range(8):
            x, y = self.rng.choice([-1, 1]) * (self.case.bar_edge + self.rng.uniform(0.6, 5)), self.rng.normal(0, 0.7)
            if all(np.hypot(x - other.top[0], y - other.top[1]) > 2 * d for other in self.placed):
                self.put(x, y, self.habits.thickness / 2, dark, ON_BAR, 1)
                return True
        return False

    def on_bar(self, counts: list[int], end: int, pile_chance: float) -> None:
        rng, case, d, h = self.rng, self.case, self.habits.diameter, self.habits.thickness
        for dark, count in enumerate(counts):
            y = d / 2 + rng.uniform(0, case.length * 0.25 * (case.bar_edge > 0.3))
            piled, slop = rng.random() < pile_chance, not self.habits.numbered
            if not counts[1 - dark] and rng.random() < 0.5:
                y -= d * rng.uniform(0.3, 1)
            for k in range(count):
                z, pile = (h * k, count * (k == count - 1)) if piled else (0, 1)
                z += case.rim_height + 0.03 + h / 2
                self.put(rng.normal(0, 0.06) * slop, y * end * (-1) ** dark, z, bool(dark), ON_BAR, pile)
                y += rng.normal(0, 0.05) * slop if piled else d + rng.exponential(0.15) * slop

    def in_towers(self, end: int) -> None:
        rng, d, h = self.rng, self.habits.diameter, self.habits.thickness
        for dark in (False, True):
            off, y = self.borne_off(dark), rng.uniform(0.55, 2)
            towers = int(rng.integers(1, min(3, off // 3) + 1))
            for height in 3 + rng.multinomial(off - 3 * towers, rng.dirichlet(np.ones(towers))):
                lean = rng.normal(0, rng.uniform(0.01, 0.05), (height, 2)).cumsum(0)
                spots = np.array([0, y * end * (-1) ** dark]) + lean
                for k, (x, along) in enumerate(spots):
                    z = self.case.rim_height + 0.03 + h * (k + 0.5)
                    self.put(x, along, z, dark, OFF_BOARD, height * (k == height - 1))
                y += d * rng.uniform(1.05, 1.8)

    def put_away(self, end: int) -> None:
        rng, case, d, h = self.rng, self.case, self.habits.diameter, self.habits.thickness
        side, standing = rng.choice([-1, 1]), rng.random() < 0.6
        for dark in (False, True):
            off = self.borne_off(dark) if rng.random() < 0.75 else 0
            if self.habits.numbered and case.tray_x and off > 0 and not standing:
                for _, y, z, pile in column(rng, self.habits, off, case.length / 2):
                    y = (case.length / 2 - y) * end * (-1) ** dark
                    self.put(case.tray_x[0 if side < 0 else -1], y, z, dark, OFF_BOARD, pile)
                continue
            for k in range(off):
                if case.tray_x:
                    x, step = case.tray_x[0 if side < 0 else -1], h * 1.02 if standing else d
                    y = (case.length / 2 - step * ((k if standing else k % 4) + 0.5)) * end * (-1) ** dark
                    if standing:
                        size, upright = (d / 2, d / 2, h / 2), turn(0, np.pi / 2)
                        self.stage.add(CYLINDER, (x, y, d * 0.3), size, self.finishes[dark][k % 2], rotation=upright)
                    else:
                        self.put(x, y, h * (k // 4 + 0.5), dark, OFF_BOARD, int(k + 4 >= off))
                else:
                    x, y = case.reach[0] + d * (0.6 + k // 5 + rng.uniform(0, 0.2)), d * 1.08 * (k % 5 + 0.6)
                    self.put(side * x, y * end * (-1) ** dark, case.floor + h / 2, dark, OFF_BOARD, 1)


def add_checkers(
    rng: Generator, style: Generator, stage: Stage, case: Case, emphasis: Emphasis
) -> tuple[list[PlacedChecker], float]:
    """The checkers, and their diameter."""
    piling = Emphasis.PILES in emphasis
    habits, finishes = random_habits(style, case, piling), checker_finishes(style, stage, case.surface)
    habits = _screen_habits(style, habits, case) if Emphasis.SCREEN in emphasis else habits
    finishes = odd_finishes(style, stage, finishes) if Emphasis.ODD_SET in emphasis else finishes
    setter = _Setter(rng, stage, case, habits, finishes)
    counts, *on_bar = random_counts(rng, emphasis)
    setter.on_points(counts)
    if Emphasis.BAR in emphasis and not habits.numbered and rng.random() < 0.5:
        for dark in (False, True):
            on_bar[dark] -= sum(rng.random() < 0.7 and setter.in_the_field(dark) for _ in range(on_bar[dark]))
    end = rng.choice([-1, 1])
    if not (case.bar_edge < 0.1 and counts[[5, 6, 17, 18]].any() and case.length < 11.5):
        setter.on_bar(on_bar, end, 0.6 if piling else 0.2)
    if Emphasis.TOWERS in emphasis:
        setter.in_towers(end)
    else:
        setter.put_away(end)
    return setter.placed, habits.diameter
