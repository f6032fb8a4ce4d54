"""What the reader saw in one photo, before anything is guessed about the game.

`xy` values are pixels of the upright photo at its full size. "Top" and "left" are those of the layout's view:
the photo after the smallest turn that makes the bar vertical.
"""

from dataclasses import dataclass
from typing import Literal

from bgvision.game.side import Side

XY = tuple[float, float]
RGB = tuple[int, int, int]
Quad = tuple[XY, XY, XY, XY]
Row = Literal["top", "bottom", "bar"]
Slot = tuple[Row, int]
"""A point, counted from 0 at the left; ("bar", 0) is light's bar and ("bar", 1) is dark's."""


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

    def count(self, slot: Slot) -> int:
        """The signed count in a slot."""
        return {"top": self.top, "bottom": self.bottom, "bar": (self.bar_light, -self.bar_dark)}[slot[0]][slot[1]]

    def total(self, side: Side) -> int:
        """How many of a side's checkers are on the points and the bar."""
        return sum(max(0, side.sign * n) for n in (*self.top, *self.bottom, self.bar_light, -self.bar_dark))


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
    half: Literal["left", "right", "bar"] | None
    """None for a die on the rim, in a tray or on the table."""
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


Flaw = Literal["dark", "blurred", "small", "steep", "glare", "cropped", "loose_outline", "close_colours"]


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
