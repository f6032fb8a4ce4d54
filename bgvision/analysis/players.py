"""A side has two names: its colour, and its seat in the XGID."""

from dataclasses import dataclass

from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, TOP

SIDE_WORDS = ("light", "dark", "bottom", "top")


@dataclass(frozen=True)
class Players:
    bottom: Side
    named_by_seat: bool = False

    def side(self, word: str) -> Side:
        """For any of `SIDE_WORDS`."""
        return self.bottom if word == "bottom" else self.bottom.opponent if word == "top" else Side(word)

    def seat(self, word: str) -> int:
        return BOTTOM if self.side(word) is self.bottom else TOP

    def at(self, seat: int) -> Side:
        return self.bottom if seat == BOTTOM else self.bottom.opponent

    def name(self, side: Side) -> str:
        return side.value if not self.named_by_seat else "bottom" if side is self.bottom else "top"


OF_AN_ID = Players(Side.LIGHT, named_by_seat=True)
"""An ID has no colours. Where one is needed, its bottom player is light."""
