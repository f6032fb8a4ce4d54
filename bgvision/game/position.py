"""Where the checkers stand, from the side of the player on roll."""

from collections.abc import Mapping
from dataclasses import dataclass

CHECKERS_A_SIDE = 15
BAR = 25
OFF = 0


@dataclass(frozen=True)
class Position:
    """26 signed counts: the mover's are positive. 1 to 24 are the mover's points, 25 their bar, 0 the opponent's."""

    counts: tuple[int, ...]

    def __post_init__(self) -> None:
        if len(self.counts) != 26:
            raise ValueError(f"A position has 26 counts, not {len(self.counts)}.")

    @classmethod
    def from_points(cls, mover: Mapping[int, int], opponent: Mapping[int, int]) -> "Position":
        """Build from `{point: checkers}`, each side in its own numbering, with 25 for the bar."""
        if shared := [point for point, n in mover.items() if n and opponent.get(25 - point)]:
            raise ValueError(f"Both sides have checkers on the mover's {shared[0]} point.")
        return cls(tuple(mover.get(point, 0) - opponent.get(25 - point, 0) for point in range(26)))

    @classmethod
    def start(cls) -> "Position":
        points = {24: 2, 13: 5, 8: 3, 6: 5}
        return cls.from_points(points, points)

    def flipped(self) -> "Position":
        """The same checkers from the opponent's side."""
        return Position(tuple(-n for n in reversed(self.counts)))

    @property
    def pips(self) -> int:
        """The mover's pip count."""
        return sum(point * n for point, n in enumerate(self.counts) if n > 0)

    @property
    def off(self) -> int:
        """How many of the mover's checkers are borne off."""
        return CHECKERS_A_SIDE - sum(n for n in self.counts if n > 0)

    @property
    def rearmost(self) -> int:
        """The mover's highest occupied point: 25 for the bar, 0 when all are off."""
        return max((point for point, n in enumerate(self.counts) if n > 0), default=0)

    @property
    def has_contact(self) -> bool:
        return self.rearmost + self.flipped().rearmost > 25

    @property
    def is_finished(self) -> bool:
        return self.rearmost == 0 or self.flipped().rearmost == 0
