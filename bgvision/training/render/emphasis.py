"""Hard cases that ordinary scenes show too seldom to be learned from."""

from enum import Enum, auto


class Emphasis(Enum):
    NONE = auto()
    RIM = auto()
    """A deep rim seen from a low seat, so that it hides part of the nearest row."""
    PILES = auto()
    """Piles on many points, with far more checkers than a set has."""
