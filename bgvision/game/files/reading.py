"""The matches in a file's bytes, whatever its format."""

import hashlib
import io
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath

from bgvision.errors import BgvisionError
from bgvision.game.mat.reader import read_match
from bgvision.game.match import Match, MatchRead
from bgvision.game.text import decoded

LARGEST_FILE = 2**20
LARGEST_ZIP = 2**28
SUFFIXES = (".mat", ".txt", ".xg", ".sgf", ".bgf", ".zip")
"""Of the files that are read in a folder or a zip."""


@dataclass(frozen=True)
class Found:
    """A match, or why there is none."""

    source: str
    """The file's name, or `season.zip/final.mat`."""
    read: MatchRead | None = None
    error: BgvisionError | None = None
    """Set only when `read` is not."""


def is_match_name(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() in SUFFIXES and not any(part.startswith((".", "__MACOSX")) for part in path.parts)


def read_one(data: bytes) -> MatchRead:
    if len(data) > LARGEST_FILE:
        limit = f"{LARGEST_FILE // 2**20} MB, the limit for a match file"
        raise BgvisionError("too_large", f"The file is larger than {limit}; split it into shorter sessions.")
    if not data.strip():
        raise BgvisionError("not_a_match", "The file is empty; export the match again.")
    if data.startswith(b"RGMH"):
        raise BgvisionError(
            "not_a_match", "This is in XG's own format; open it in eXtreme Gammon and export the match as a text file."
        )
    if data.startswith(b"(;"):
        raise BgvisionError("not_a_match", "This is SGF; export the match in the Jellyfish format.")
    return read_match(decoded(data))


def _found(data: bytes, source: str) -> Found:
    try:
        return Found(source, read_one(data))
    except BgvisionError as error:
        return Found(source, error=error)


def matches_in(data: bytes, name: str) -> Iterator[Found]:
    """At least one answer, and for a zip one for each match file in it. Nothing is raised."""
    if not data.startswith(b"PK\3\4"):
        yield _found(data, name)
        return
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in sorted(filter(is_match_name, archive.namelist())):
                with archive.open(member) as file:
                    yield _found(file.read(LARGEST_FILE + 1), f"{name}/{member}")
    except (zipfile.BadZipFile, zlib.error):
        yield Found(name, error=BgvisionError("damaged", "The zip is damaged or cut short; download it again."))


def fingerprint(match: Match) -> str:
    """The same for one match in any format, under any names, and with its players in either order."""
    turns = [
        (turn.state.position.counts, turn.dice, turn.action)
        for game in match.games
        for turn in game.turns
        if turn.action != "resign"
    ]
    return hashlib.sha256(repr(turns).encode()).hexdigest()[:32]
