"""Open a match file, or say what to do with one of another kind."""

from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.game.mat.reader import MatchRead, read_match
from bgvision.system.files import decoded

LARGEST_FILE = 2**20
"""Bytes: several hundred games."""
EXPORT_FROM_XG = "open it in eXtreme Gammon, export the match as a text file, and review that"
EXPORT_FROM_GNUBG = "open it in GNU Backgammon, use File > Export with the Jellyfish Match format, and review that"


def _refuse_other_kinds(path: Path, start: bytes) -> None:
    if start.startswith(b"RGMH") or (path.suffix.lower() in (".xg", ".xgp") and b"point match" not in start):
        raise BgvisionError("not_a_match", f"This is in XG's own format; {EXPORT_FROM_XG}.")
    if start.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"(;") or (
        path.suffix.lower() == ".sgf" and b"point match" not in start
    ):
        raise BgvisionError("not_a_match", f"This is SGF, not .mat text; {EXPORT_FROM_GNUBG}.")


def open_match(path: Path) -> MatchRead:
    if path.is_dir():
        raise BgvisionError("cannot_read", "This is a folder; name the match files in it.")
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BgvisionError("cannot_read", f"The file cannot be read ({error.strerror}); check its name.") from None
    _refuse_other_kinds(path, data[:4096])
    if len(data) > LARGEST_FILE:
        limit = f"{LARGEST_FILE // 2**20} MB, the limit for a match file"
        raise BgvisionError("too_large", f"The file is larger than {limit}; split it into shorter sessions.")
    if not data.strip():
        raise BgvisionError("not_a_match", "The file is empty; export the match again.")
    return read_match(decoded(data))
