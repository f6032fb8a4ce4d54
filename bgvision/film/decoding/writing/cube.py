"""The likeliest doubles of one game, from where the cube lies and what it shows. Costs are negative log chances."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.moment import BOARD_SIZE

WIDTH, LENGTH = BOARD_SIZE.tolist()
CLEAR_CUBE, OWNED_FROM_MIDDLE = 0.75, 0.15
"""A confidence, and a share of the board's length."""
CUBES = [(1, 0), *((value, owner) for value in (2, 4, 8, 16, 32, 64) for owner in (1, -1))]
"""The value, and the side that owns it."""
SAME_PLACE, HALF_BAR = 0.7, 0.6
WRONG_FACE, WRONG_PLACE, STILL_AT_REST, GONE_FROM_REST, MOST_A_TURN = 1.5, 2.5, 1.5, 0.4, 6.0
PLAIN_OFFER = 4.0
"""With this, one clear look at an offered cube outweighs any dislike of the double."""
FACE_LOOKS = 2
"""A cube that is misread stays so while it lies there, so all the looks at it count as only this many."""
TURNED_BEFORE = 2.0
"""That the cube is already turned when the film joins a game."""
UNTURNED_FACE = 64
NEVER = 1e6


class SeenCube(NamedTuple):
    x: float
    y: float
    face: float
    confidence: float
    face_weight: float = 1

    @property
    def on_surface(self) -> bool:
        return bool(HALF_BAR < abs(self.x - WIDTH / 2) < WIDTH / 2 and 0 < self.y < LENGTH)


def cube_in(x: float, y: float, face: float, confidence: float) -> SeenCube | None:
    """A cube is on the playing surface only while it is offered, so an unclear one there is a die or an ornament."""
    seen = SeenCube(x, y, face, confidence)
    return None if not face or (seen.on_surface and confidence < CLEAR_CUBE) else seen


def with_face_weights(cubes: Sequence[SeenCube | None]) -> list[SeenCube | None]:
    """For one game's moments."""
    looks = np.reshape([seen[:3] for seen in cubes if seen], (-1, 3))

    def weighed(seen: SeenCube) -> SeenCube:
        alike = np.count_nonzero(np.abs(looks - seen[:3]).max(1) < SAME_PLACE)
        return seen._replace(face_weight=min(1, FACE_LOOKS / alike))

    return [seen and weighed(seen) for seen in cubes]


@dataclass(frozen=True)
class Chance:
    """A side's chance to double before a roll."""

    side: int
    before_roll: Sequence[SeenCube | None]
    """For each moment since the last turn in which the board was in view."""
    after_roll: Sequence[SeenCube | None]
    cost: float
    """Of a double there, before the cube is looked at."""


@dataclass(frozen=True)
class Cubes:
    first: tuple[int, int]
    doubles: list[bool]
    margins: list[float]
    """For each chance: how much more the other choice would cost."""


class CubeWatch:
    """`opening` is what the first moments of a game show, when the cube is surely centred."""

    def __init__(self, opening: Sequence[SeenCube | None], light_end: int) -> None:
        self.rests, self.light_end = [seen for seen in opening if seen], light_end
        self.usually_seen = len(self.rests) > 0.7 * len(opening)

    def at_rest(self, seen: SeenCube) -> bool:
        return any(math.hypot(seen.x - rest.x, seen.y - rest.y) < SAME_PLACE for rest in self.rests)

    def offer(self, seen: SeenCube | None, value: int) -> float:
        """How surely this is the cube, newly turned to `value`."""
        if not seen or seen.face != value:
            return 0
        return seen.confidence * (not self.at_rest(seen) or all(rest.face != value for rest in self.rests))

    def cost(self, seen: SeenCube | None, cube: tuple[int, int]) -> float:
        value, owner = cube
        if not seen:
            return GONE_FROM_REST * (self.usually_seen and not owner)
        if self.at_rest(seen) and not self.offer(seen, max(value, 2)):
            return STILL_AT_REST * bool(owner)
        from_middle = (seen.y / LENGTH - 0.5) * self.light_end
        nearer = (from_middle > OWNED_FROM_MIDDLE) - (from_middle < -OWNED_FROM_MIDDLE)
        wrong_face = seen.face != (value if owner else UNTURNED_FACE)
        offered = wrong_face and seen.face == 2 * value
        by_face = WRONG_FACE * wrong_face + offered * (WRONG_PLACE * (nearer == owner) + PLAIN_OFFER * seen.on_surface)
        return float(seen.confidence**3 * (seen.face_weight * by_face + WRONG_PLACE * (nearer != owner)))

    def _steps(self, chance: Chance) -> np.ndarray:
        """The cost of going from each cube to each."""
        steps = np.full((len(CUBES), len(CUBES)), NEVER)
        for k, cube in enumerate(CUBES):
            looks = [*chance.before_roll, *chance.after_roll]
            steps[k, k] = min(MOST_A_TURN, sum(self.cost(seen, cube) for seen in looks))
            if cube[1] != -chance.side and (taken := (2 * cube[0], -chance.side)) in CUBES:
                waiting = [seen for seen in chance.before_roll if not self.offer(seen, taken[0])]
                cost = sum(min(self.cost(seen, cube), self.cost(seen, taken)) for seen in waiting)
                cost += sum(self.cost(seen, taken) for seen in chance.after_roll)
                steps[k, CUBES.index(taken)] = min(MOST_A_TURN, cost) + chance.cost
        return steps

    def cubes(self, chances: Sequence[Chance], may_be_turned: bool, noted: Mapping[int, bool]) -> Cubes:
        """`noted` says of some chances whether they were taken."""
        same, steps = np.eye(len(CUBES), dtype=bool), [self._steps(chance) for chance in chances]
        for k, doubled in noted.items():
            steps[k] = steps[k] + NEVER / 1000 * (same == doubled)
        start = np.array([0, *[TURNED_BEFORE if may_be_turned else NEVER] * (len(CUBES) - 1)])
        to_come = [np.zeros(len(CUBES))]
        for step in steps[::-1]:
            to_come.insert(0, (step + to_come[0]).min(1))
        first = cube = int((start + to_come[0]).argmin())
        so_far, doubles, margins = start, [], []
        for step, later in zip(steps, to_come[1:], strict=True):
            whole, following = so_far[:, None] + step + later, int((step[cube] + later).argmin())
            doubles.append(following != cube)
            margins.append(float(abs(whole[same].min() - whole[~same].min())))
            so_far, cube = (so_far[:, None] + step).min(0), following
        return Cubes(CUBES[first], doubles, margins)
