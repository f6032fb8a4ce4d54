"""A side has several names: light or dark, its seat in the XGID, and in a photo its colour."""

from dataclasses import dataclass

from bgvision.analysis.side_names import COLOUR_WORDS, colour_word, named_by_colour
from bgvision.errors import BgvisionError
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, TOP
from bgvision.vision.reading import RGB, Reading

SIDE_WORDS = (*COLOUR_WORDS, "light", "dark", "bottom", "top")


@dataclass(frozen=True)
class Players:
    bottom: Side
    named_by_seat: bool = False
    colours: tuple[RGB, RGB] | None = None
    """Light's and dark's, as a photo shows them."""

    def side(self, word: str) -> Side:
        """For any of `SIDE_WORDS`."""
        if word in COLOUR_WORDS:
            return self._side_of_colour(word)
        return self.bottom if word == "bottom" else self.bottom.opponent if word == "top" else Side(word)

    def _side_of_colour(self, word: str) -> Side:
        seen = [colour_word(colour) for colour in self.colours or ()]
        if seen.count(word) == 1:
            return list(Side)[seen.index(word)]
        cause = f"These checkers look {' and '.join(seen)}" if seen else "This input shows no colours"
        cure = f"name the side as {self.name(Side.LIGHT)} or {self.name(Side.DARK)}"
        raise BgvisionError("bad_option", f"{cause}, so {word!r} does not say which side is meant; {cure}.")

    def seat(self, word: str) -> int:
        return BOTTOM if self.side(word) is self.bottom else TOP

    def at(self, seat: int) -> Side:
        return self.bottom if seat == BOTTOM else self.bottom.opponent

    def name(self, side: Side) -> str:
        """The one to show."""
        if self.colours and named_by_colour(*self.colours):
            return colour_word(self.colours[side is Side.DARK])
        return side.value if not self.named_by_seat else "bottom" if side is self.bottom else "top"


def players_in(reading: Reading, bottom: Side) -> Players:
    return Players(bottom, colours=(reading.light_colour, reading.dark_colour))


OF_AN_ID = Players(Side.LIGHT, named_by_seat=True)
"""An ID has no colours. Where one is needed, its bottom player is light."""
