"""Setting a position's checkers out on the stage: the points, the bar, and those borne off."""

from dataclasses import dataclass, field
from itertools import product

import numpy as np
from numpy.random import Generator

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.render.emphasis import Emphasis
from bgvision.render.positions import random_counts
from bgvision.render.raycast import CYLINDER
from bgvision.render.stage import Finish, Stage, turn
from bgvision.render.things import borne_off
from bgvision.render.things.case import Case
from bgvision.render.things.checker_looks import checker_finishes, odd_finishes
from bgvision.render.things.checkers import Habits, Pose, column, leaning_row, random_habits
from bgvision.vision.graph.places import OFF_BOARD, ON_BAR


@dataclass(frozen=True)
class PlacedChecker:
    top: tuple[float, float, float]
    dark: bool
    place: int
    pile: int
    solid: int


@dataclass
class Setter:
    """Puts one set's checkers on the stage, and keeps the list of them."""

    rng: Generator
    stage: Stage
    case: Case
    habits: Habits
    finishes: list[list[Finish]]
    placed: list[PlacedChecker] = field(default_factory=list)

    def put(self, pose: Pose, dark: bool, place: int) -> None:
        rng, radius, half_height = self.rng, self.habits.diameter / 2, self.habits.thickness / 2
        finish = self.finishes[dark][rng.integers(len(self.finishes[dark]))]
        rotation = turn(2, pose.bearing) @ turn(0, pose.lean) @ turn(2, rng.uniform(0, 7))
        solid = self.stage.add(CYLINDER, pose[:3], (radius, radius, half_height), finish, rotation=rotation)
        x, y, z = (pose[:3] + rotation[:, 2] * half_height).tolist()
        self.placed.append(PlacedChecker((x, y, z), dark, place, pose.pile, solid))

    def on_points(self, counts: np.ndarray) -> None:
        d, length = self.habits.diameter, self.case.length
        for place in np.flatnonzero(counts).tolist():
            count, inwards = abs(int(counts[place])), 1 if place < 12 else -1
            opposite = min(abs(counts[(place + 12) % 24]) * d + 0.5, length / 2)
            room = min(length - opposite, length * 0.72) if count * d > length / 2 else length / 2
            row = leaning_row(self.rng, self.habits, count, room)
            for pose in row or [Pose(*spot) for spot in column(self.rng, self.habits, count, room)]:
                x, y = self.case.point_x(place % 12) + pose.x, (pose.y - length / 2) * inwards
                self.put(pose._replace(x=x, y=y, lean=pose.lean * inwards), bool(counts[place] < 0), place)

    def in_the_field(self, dark: bool) -> bool:
        """Leave a hit checker between the rows, if there is a spot that is plainly in none of them."""
        d = self.habits.diameter
        for _ in range(8):
            x, y = self.rng.choice([-1, 1]) * (self.case.bar_edge + self.rng.uniform(0.6, 5)), self.rng.normal(0, 0.7)
            if all(np.hypot(x - other.top[0], y - other.top[1]) > 2 * d for other in self.placed):
                self.put(Pose(x, y, self.habits.thickness / 2, 1), dark, ON_BAR)
                return True
        return False

    def on_bar(self, counts: list[int], end: int, pile_chance: float) -> None:
        """Each side on its own half of the bar, or both in one run anywhere along it."""
        rng, case, d, h = self.rng, self.case, self.habits.diameter, self.habits.thickness
        together = case.bar_edge > 0.3 and rng.random() < 0.35
        y = rng.uniform(d / 2 - case.length / 2, max(0, case.length / 2 - 1.2 * d * sum(counts)))
        for dark, count in enumerate(counts):
            piled, slop = rng.random() < pile_chance, rng.uniform(0.02, 0.07)
            if not together:
                y = d / 2 + rng.uniform(0, case.length * 0.25 * (case.bar_edge > 0.3))
                y -= d * rng.uniform(0.3, 1) * (not counts[1 - dark] and rng.random() < 0.5)
            for k in range(count):
                z, pile = (h * k, count * (k == count - 1)) if piled else (0, 1)
                along = y * end * (1 if together else (-1) ** dark)
                self.put(Pose(rng.normal(0, slop), along, z + case.rim_height + 0.03 + h / 2, pile), bool(dark), ON_BAR)
                y += rng.normal(0, slop) if piled and not pile else d + rng.exponential(0.15)

    def put_away(self, end: int, emphasis: Emphasis) -> None:
        rng, ways = self.rng, borne_off.ways_for(has_tray=bool(self.case.tray_x))
        way = borne_off.on_the_bar if Emphasis.TOWERS in emphasis else ways[rng.integers(len(ways))]
        side, kept_in_view = rng.choice([-1, 1]), rng.random() < 0.85
        for dark in (False, True):
            count = CHECKERS_A_SIDE - sum(checker.dark == dark for checker in self.placed)
            if Emphasis.MISCOUNT in emphasis:
                count = min(CHECKERS_A_SIDE, count + int(rng.integers(-4, 5)))
            if count > 0 and (Emphasis.TOWERS in emphasis or (kept_in_view and rng.random() < 0.92)):
                for pose in way(rng, self.case, self.habits, count, side):
                    self.put(pose._replace(y=pose.y * end * (-1) ** dark), dark, OFF_BOARD)

    def fill_corners(self) -> None:
        """Each colour takes two corners, and keeps within a set's 15 so that its count can be learned."""
        rng = self.rng
        corners = iter(rng.permutation(list(product((-1, 1), repeat=2))).tolist())
        for dark in (False, True):
            total = int(rng.integers(3, CHECKERS_A_SIDE + 1))
            for count in (first := int(rng.integers(total + 1)), total - first):
                side, end = next(corners)
                ways = borne_off.ways_for(has_tray=side in np.sign(self.case.tray_x))
                for pose in ways[rng.integers(len(ways))](rng, self.case, self.habits, count, side):
                    self.put(pose._replace(y=pose.y * end), dark, OFF_BOARD)


def add_checkers(
    rng: Generator, style: Generator, stage: Stage, case: Case, emphasis: Emphasis
) -> tuple[list[PlacedChecker], float]:
    """The checkers, and their diameter."""
    piling = bool(emphasis & (Emphasis.PILES | Emphasis.TALL))
    habits, finishes = random_habits(style, case, piling), checker_finishes(style, stage, case.surface)
    finishes = odd_finishes(style, stage, finishes) if Emphasis.ODD_SET in emphasis else finishes
    setter = Setter(rng, stage, case, habits, finishes)
    counts, *on_bar = random_counts(rng, emphasis)
    setter.on_points(counts)
    if Emphasis.BAR in emphasis and rng.random() < 0.3:
        for dark in (False, True):
            on_bar[dark] -= sum(rng.random() < 0.7 and setter.in_the_field(dark) for _ in range(on_bar[dark]))
    end = rng.choice([-1, 1])
    if not (case.bar_edge < 0.1 and counts[[5, 6, 17, 18]].any() and case.length < 11.5):
        setter.on_bar(on_bar, end, 0.5 if piling else 0.25)
    if Emphasis.PILES in emphasis:
        setter.fill_corners()
    else:
        setter.put_away(end, emphasis)
    return setter.placed, habits.diameter
