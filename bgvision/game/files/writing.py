"""A match as the text of a file."""

from typing import Literal

from bgvision.game.mat.writer import mat_text
from bgvision.game.match import Match

Format = Literal["mat"]


def format_for(name: str) -> Format:
    """The format that a file's name asks for."""
    return "mat"


def match_text(match: Match, form: Format) -> str:
    """To be stored as UTF-8."""
    return mat_text(match)
