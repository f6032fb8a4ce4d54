"""The one place where a layout, as seen, becomes a position, and back."""

from dataclasses import dataclass

from bgvision.game.position import Position
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, TOP
from bgvision.vision.reading import SLOTS, Layout, Slot, slot_of_point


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
        return slot_of_point(self.light_home, side, point)

    def point(self, side: Side, slot: Slot) -> int:
        return next(point for point in range(26) if self.slot(side, point) == slot)

    def position(self, layout: Layout, side: Side) -> Position:
        return Position(tuple(side.sign * layout.count(self.slot(side, point)) for point in range(26)))

    def layout(self, position: Position, side: Side) -> Layout:
        counts = {self.slot(side, point): side.sign * n for point, n in enumerate(position.counts)}
        return with_counts(Layout((0,) * 12, (0,) * 12), counts)


def with_counts(layout: Layout, counts: dict[Slot, int]) -> Layout:
    return Layout.from_counts([counts.get(slot, count) for slot, count in zip(SLOTS, layout.counts, strict=True)])
