"""Where a program puts the discs of a stack, and which of them bears a numeral."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from numpy.random import Generator

from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.layout import Proportions


class Spot(NamedTuple):
    depth: float
    """From the stack's start to the disc's centre."""
    across: float = 0
    stands_for: int = 1
    numeral: int = 0
    """0 for none."""


@dataclass(frozen=True)
class Stacking:
    diameter: float
    step: float
    row: int
    """The most discs in a row before the overflow begins."""
    overflow: str
    """One of "squeeze", "run", "nest", "beside" and "numeral"."""
    numbered_from: int
    """The least count that is printed, when the overflow is a numeral."""
    bearer: float
    """Which disc bears the numeral, from 0 for the first to 1 for the last."""
    shift: float
    """How far each layer lies to the side of the one below."""

    def overlaps(self, room: float) -> bool:
        """Whether discs may lie so far over one another that only their edges tell them apart."""
        return self.overflow != "numeral" or min(self.step, room / self.row) < 0.7 * self.diameter

    def _row(self, count: int, room: float) -> list[float]:
        step = min(self.step, max(room - self.diameter, 0.14 * self.diameter * (count - 1)) / max(count - 1, 1))
        return [self.diameter / 2 + k * step for k in range(count)]

    def spots(self, count: int, room: float) -> list[Spot]:
        """In the order of drawing. They stand for `count` checkers in all, and are squeezed to fit in `room`."""
        if self.overflow == "numeral" and count:
            depths = self._row(min(count, self.row), room)
            bearer = round(self.bearer * (len(depths) - 1))
            numbered = Spot(depths[bearer], 0, count - len(depths) + 1, count * (count >= self.numbered_from))
            plain = [Spot(depth) for depth in depths[:bearer] + depths[bearer + 1 :]]
            return [*plain, numbered]
        if self.overflow in ("nest", "beside") and count > self.row:
            spots: list[Spot] = []
            depths, layer = self._row(self.row, room), 0
            while len(spots) < count:
                if self.overflow == "nest":
                    spots += [Spot(depth, layer * self.shift / 4) for depth in depths]
                    depths = [(near + far) / 2 for near, far in pairwise(depths)]
                else:
                    spots += [Spot(depth + layer * abs(self.shift), layer * self.shift) for depth in depths]
                layer += 1
            return spots[:count]
        if self.overflow == "squeeze":
            room = min(room, self.diameter + (self.row - 1) * self.step)
        return [Spot(depth) for depth in self._row(count, room)]


def random_stacking(rng: Generator, board: Proportions) -> Stacking:
    overflow = weighted(rng, {"numeral": 46, "squeeze": 22, "run": 12, "nest": 15, "beside": 5})
    step = board.diameter * rng.uniform(*weighted(rng, {(1, 1): 62, (1, 1.12): 22, (0.55, 1): 16}))
    fitting = int((board.length / 2 - board.diameter) / step) + 1
    row = weighted(rng, {5: 70, 4: 8, 6: 8, max(fitting, 4): 8, 1: 6})
    row = min(row, max(fitting, 5)) if overflow == "numeral" else max(5, min(row, fitting))
    numbered_from = min(row + 1, weighted(rng, {99: 80, 2: 12, 1: 4, 4: 2, 5: 2}))
    bearer = weighted(rng, {1.0: 72, 0.0: 20, 0.5: 8})
    shift = one_of(rng, (-1, 1)) * rng.uniform(0.1, 0.17) * (overflow == "beside" or rng.random() < 0.3)
    return Stacking(board.diameter, step, row, overflow, numbered_from, bearer, shift)
