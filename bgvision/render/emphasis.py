"""Hard cases that ordinary scenes show too seldom to be learned from. They can be combined."""

from enum import Flag, auto


class Emphasis(Flag):
    NONE = 0
    RIM = auto()
    """A deep rim seen from a low seat, so that it hides part of the nearest row."""
    PILES = auto()
    """Piles on many points, on the bar and at every corner beside the board: far more checkers than a set has."""
    ODD_SET = auto()
    """Checkers that are clear, of polished metal, or ringed in another colour."""
    PAINTED = auto()
    """Pictures and logos on the playing surface."""
    PLAIN = auto()
    """A playing surface with no ornament."""
    BAR = auto()
    """Several hit checkers, which may be left in the middle of the field."""
    TOWERS = auto()
    """A bear-off, with the checkers that are off stacked on the bar."""
    CUBE = auto()
    """A doubling cube, on the rim as often as elsewhere."""
    FAR = auto()
    """A small board, seen low from across a room."""
    TALL = auto()
    """A legal position with tall points, up to all 15 on one, and a player who piles them."""
    BEAR_OFF = auto()
    MISCOUNT = auto()
    """The wrong number of borne-off checkers, so that a model must count them and not subtract from 15."""
    ROLLS = auto()
    """Many dice, often touching or behind something, seen as low as a propped phone sees them."""
