"""The two players, named after their checkers."""

from enum import StrEnum


class Side(StrEnum):
    LIGHT = "light"
    DARK = "dark"

    @property
    def opponent(self) -> "Side":
        return Side.DARK if self is Side.LIGHT else Side.LIGHT

    @property
    def sign(self) -> int:
        """The sign of this side's counts in a layout."""
        return 1 if self is Side.LIGHT else -1
