"""The one place where a layout, as seen, becomes a position, and back."""

from dataclasses import dataclass

from bgvision.game.position import Position
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, TOP
from bgvision.vision.reading import Layout, Slot

BAR_SLOTS: dict[Side, Slot] = {Side.LIGHT: ("bar", 0), Side.DARK: ("bar", 1)}


@dataclass(frozen=True)
class Viewpoint:
    light_home: str

    @property
    def bottom(self) -> Side:
        """The side whose home is in the bottom row."""
        return Side.LIGHT if self.light_home.startswith("bottom") else Side.DARK

    def home(self, side: Side) -> str:
        """The quadrant where a side bears off."""
        return f"{'bottom' if side is self.bottom else 'top'}-{self.light_home.split('-')[1]}"

    def seat(self, side: Side) -> int:
        return BOTTOM if side is self.bottom else TOP

    def slot(self, side: Side, point: int) -> Slot:
        """Where one of a side's points lies; 25 is its bar, and 0 the opponent's."""
        if point in (0, 25):
            return BAR_SLOTS[side if point else side.opponent]
        from_bottom = point if side is self.bottom else 25 - point
        from_home_edge = from_bottom - 1 if from_bottom <= 12 else 24 - from_bottom
        column = from_home_edge if self.light_home.endswith("left") else 11 - from_home_edge
        return "bottom" if from_bottom <= 12 else "top", column

    def point(self, side: Side, slot: Slot) -> int:
        return next(point for point in range(26) if self.slot(side, point) == slot)

    def position(self, layout: Layout, side: Side) -> Position:
        return Position(tuple(side.sign * layout.count(self.slot(side, point)) for point in range(26)))

    def layout(self, position: Position, side: Side) -> Layout:
        counts = {self.slot(side, point): side.sign * n for point, n in enumerate(position.counts)}
        return with_counts(Layout((0,) * 12, (0,) * 12), counts)


def with_counts(layout: Layout, counts: dict[Slot, int]) -> Layout:
    def count(slot: Slot) -> int:
        return counts.get(slot, layout.count(slot))

    top, bottom = (tuple(count(("top", k)) for k in range(12)), tuple(count(("bottom", k)) for k in range(12)))
    return Layout(top, bottom, abs(count(("bar", 0))), abs(count(("bar", 1))))
