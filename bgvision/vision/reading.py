"""What the reader saw in one photo, before anything is guessed about the game.

`xy` values are pixels of the upright photo at its full size. "Top" and "left" are those of the layout's view:
the photo after the smallest turn that makes the bar vertical.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.game.side import Side

XY = tuple[float, float]
RGB = tuple[int, int, int]
Quad = tuple[XY, XY, XY, XY]
Row = Literal["top", "bottom", "bar"]
Slot = tuple[Row, int]
"""A point, counted from 0 at the left; ("bar", 0) is light's bar and ("bar", 1) is dark's."""
ROWS: tuple[Row, Row] = ("top", "bottom")
SLOTS: tuple[Slot, ...] = (*((row, k) for row in ROWS for k in range(12)), ("bar", 0), ("bar", 1))
"""The order in which arrays hold a layout."""
Lies = Literal["left", "right", "bar"] | None
"""Where a die lies; None is the rim, a tray or the table."""
LIES: tuple[Lies, ...] = (None, "left", "right", "bar")
QUADRANTS = ("top-left", "top-right", "bottom-left", "bottom-right")


def slot_of_point(light_home: str, side: Side, point: int) -> Slot:
    """Where one of a side's points lies; 25 is its bar, and 0 the opponent's."""
    if point in (0, 25):
        return "bar", int((side is Side.LIGHT) != bool(point))
    from_bottom = point if (side is Side.LIGHT) == light_home.startswith("bottom") else 25 - point
    from_home_edge = from_bottom - 1 if from_bottom <= 12 else 24 - from_bottom
    column = from_home_edge if light_home.endswith("left") else 11 - from_home_edge
    return "bottom" if from_bottom <= 12 else "top", column


@dataclass(frozen=True)
class Outline:
    """Each half's playing surface, with corners in the order top-left, top-right, bottom-right, bottom-left."""

    left: Quad
    right: Quad


@dataclass(frozen=True)
class Layout:
    """Checkers as the photo shows them, left to right: positive counts are light, negative are dark."""

    top: tuple[int, ...]
    bottom: tuple[int, ...]
    bar_light: int = 0
    bar_dark: int = 0

    @classmethod
    def from_counts(cls, counts: Sequence[int]) -> "Layout":
        return cls(tuple(counts[:12]), tuple(counts[12:24]), counts[24], -counts[25])

    @property
    def counts(self) -> tuple[int, ...]:
        """The signed count in each of `SLOTS`."""
        return (*self.top, *self.bottom, self.bar_light, -self.bar_dark)

    def count(self, slot: Slot) -> int:
        """The signed count in a slot."""
        return {"top": self.top, "bottom": self.bottom, "bar": (self.bar_light, -self.bar_dark)}[slot[0]][slot[1]]

    def total(self, side: Side) -> int:
        """How many of a side's checkers are on the points and the bar."""
        return sum(max(0, side.sign * n) for n in self.counts)


@dataclass(frozen=True)
class Checker:
    """One checker of the layout. A pile gives one for each checker in it."""

    centre_xy: XY
    radius_px: float
    side: Side
    slot: Slot


@dataclass(frozen=True)
class Die:
    centre_xy: XY
    size_px: float
    value: int
    confidence: float
    half: Lies
    colour: RGB


@dataclass(frozen=True)
class DoublingCube:
    centre_xy: XY
    size_px: float
    face: int
    """The number on its top face, 2 to 64."""
    confidence: float
    depth: float
    """Where it lies between the top edge of the playing surface (0) and the bottom edge (1)."""


@dataclass(frozen=True)
class Alternative:
    """Another signed count that a slot may hold."""

    slot: Slot
    count: int
    probability: float


Flaw = Literal[
    "loose_outline",
    "cropped",
    "dark",
    "blurred",
    "small",
    "steep",
    "glare",
    "close_colours",
    "second_board",
    "tall_stack",
]
FLAWS: tuple[Flaw, ...] = get_args(Flaw)
GRAVE_FLAWS: tuple[Flaw, ...] = ("loose_outline", "close_colours", "second_board", "tall_stack")
"""With one of these, no layout is sure."""
FLAWS_THAT_HIDE_DICE: tuple[Flaw, ...] = ("dark", "blurred", "small")


@dataclass(frozen=True)
class Reading:
    outline: Outline
    layout: Layout
    confidence: float
    """The chance that every slot of the layout is right, going by the picture alone."""
    sure: bool
    """False when confidence is low or a point is hidden. It does not judge whether a game could reach the layout."""
    alternatives: tuple[Alternative, ...]
    """Likeliest first; empty when `sure`."""
    hidden: tuple[Slot, ...]
    """Points that a hand or a cup covers, or that the frame cuts off."""
    flaws: tuple[Flaw, ...]
    checkers: tuple[Checker, ...]
    dice: tuple[Die, ...]
    cube: DoublingCube | None
    light_colour: RGB
    dark_colour: RGB
    surface_colour: RGB
    likelihoods: tuple[tuple[float, ...], ...] = field(default=(), repr=False)
    """For each of `SLOTS`, the chance of each signed count from -15 to 15, before the rules are applied."""
    drawn: bool = False
    """Whether the board is a program's or a diagram."""
    numbering: tuple[float, ...] = (0, 0, 0, 0)
    """The chance that the printed 1 point lies in each of `QUADRANTS`."""
    dice_ruled_out: bool = True
    """False when something that was not taken for a die could be one."""
    borne_off: tuple[int, ...] = (0, 0)
    """Light's and dark's, where just those that are missing were counted beside the board; else 0."""

    def log_likelihood(self, layout: Layout) -> float:
        """How well any layout fits the photo: 0 at best. Hidden slots say nothing, so they don't count."""
        slots = zip(SLOTS, self.likelihoods, layout.counts, strict=True)
        return sum(math.log(row[n + CHECKERS_A_SIDE]) for slot, row, n in slots if slot not in self.hidden)
