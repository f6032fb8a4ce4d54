"""A match as the text of a file."""

from typing import Literal

from bgvision.errors import BgvisionError
from bgvision.game.files.mat.writer import mat_text
from bgvision.game.files.sgf.writer import sgf_text
from bgvision.game.match import Match

Format = Literal["mat", "sgf"]
READ_ONLY = (".xg", ".xgp", ".bgf", ".zip")


def format_for(name: str) -> Format:
    """The format that a file's name asks for."""
    if name.lower().endswith(READ_ONLY):
        raise BgvisionError("bad_option", f"{name} names a format that is only read; end the name in .mat or .sgf.")
    return "sgf" if name.lower().endswith(".sgf") else "mat"


def match_text(match: Match, form: Format) -> str:
    """To be stored as UTF-8."""
    return sgf_text(match) if form == "sgf" else mat_text(match)
