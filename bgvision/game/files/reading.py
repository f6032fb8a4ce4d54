"""The matches in a file's bytes, or its one position. A format is known by its content, never by a name."""

import hashlib
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bgvision.errors import BgvisionError
from bgvision.game.files.draft import Draft, assembled, only_position
from bgvision.game.files.limits import LARGEST_FILE, LARGEST_MAT, LARGEST_ZIP, damaged, too_large
from bgvision.game.files.mat.reader import read_match
from bgvision.game.files.sgf.reader import sgf_draft
from bgvision.game.files.xg import MAGIC, xg_draft
from bgvision.game.match import Match, MatchRead
from bgvision.game.state import GameState
from bgvision.game.text import decoded

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

SUFFIXES = (".mat", ".txt", ".xg", ".sgf", ".bgf", ".zip")
"""Of the files that are read in a folder or a zip."""
MOST_MEMBERS = 10_000
ZIP = (b"PK\3\4", b"PK\5\6")
SGF = re.compile(rb"^[^\w\n;#\[]{0,200}\(\s*+;\s*+[A-Z]{2}\s*+\[", re.M)
BGF = re.compile(rb'\{[^\n]*"BGF"')


@dataclass(frozen=True)
class Found:
    """A match, or why there is none."""

    source: str
    """The file's name, or `season.zip/final.mat`."""
    read: MatchRead | None = None
    error: BgvisionError | None = None
    """Set only when `read` is not."""


def is_match_name(path: str) -> bool:
    hidden = any(part.startswith((".", "__MACOSX")) and part.strip(".") for part in path.split("/"))
    return path.lower().endswith(SUFFIXES) and not hidden


def _is_sgf(data: bytes) -> bool:
    return bool(SGF.search(data[:4096].replace(b"\0", b"")))


def _draft(data: bytes) -> Draft | None:
    """None for what can only be `.mat` text."""
    if len(data) > LARGEST_FILE:
        raise too_large(LARGEST_FILE, "The file")
    if data.startswith(MAGIC):
        return xg_draft(data)
    if BGF.match(data[:4096]):
        from bgvision.game.files.bgf import bgf_draft

        return bgf_draft(data)
    return sgf_draft(decoded(data)) if _is_sgf(data) else None


def read_one(data: bytes) -> MatchRead:
    if data.startswith(ZIP):
        raise BgvisionError("not_a_match", "This is a zip where one match should be; unpack it first.")
    if not data.strip():
        raise BgvisionError("not_a_match", "The file is empty; export the match again.")
    if draft := _draft(data):
        read = assembled(draft)
        if not read.error and len(draft.games) == 1 and not read.match.games[0].turns:
            raise BgvisionError("not_a_match", "This holds one position and no turns; give it to `bgvision hint`.")
        return read
    if len(data) > LARGEST_MAT:
        raise too_large(LARGEST_MAT, "The file is not .xg, .sgf or .bgf, and as .mat text")
    return read_match(decoded(data))


def position_in(data: bytes) -> GameState | None:
    """The state in an `.xgp` or a one-position `.sgf`. None for other bytes, which may be text with IDs."""
    if not (data.startswith(MAGIC) or _is_sgf(data) or BGF.match(data[:4096])) or not (draft := _draft(data)):
        return None
    state = only_position(draft)
    # gnubg shows Black at the bottom.
    return state.turned() if _is_sgf(data) else state


def _found(data: bytes, source: str) -> Found:
    try:
        return Found(source, read_one(data))
    except BgvisionError as error:
        return Found(source, error=error)


def _member(archive: "ZipFile", member: "ZipInfo", source: str) -> Found:
    import zipfile
    import zlib

    # The other methods cannot be told to stop at a size.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        cause = "This has a password, or is packed in an unusual way"
        return Found(source, error=BgvisionError("cannot_read", f"{cause}; unpack the zip first."))
    if member.file_size > LARGEST_FILE:
        return Found(source, error=too_large(LARGEST_FILE, "The file"))
    try:
        with archive.open(member) as file:
            data = file.read(LARGEST_FILE + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, OverflowError, ValueError):
        return Found(source, error=damaged("part of the zip"))
    return _found(data, source)


def _unzipped(data: bytes, name: str) -> Iterator[Found]:
    import zipfile

    if len(data) > LARGEST_ZIP:
        raise too_large(LARGEST_ZIP, "The zip")
    # Each file has one such entry. They are counted first, since listing them takes memory.
    if data.count(b"PK\1\2") > MOST_MEMBERS:
        raise BgvisionError("too_large", f"The zip holds more than {MOST_MEMBERS:,} files; unpack it first.")
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise damaged("zip") from None
    members = [member for member in archive.infolist() if is_match_name(member.filename)]
    if not members:
        raise no_match_files("zip")
    for member in sorted(members, key=lambda member: member.filename):
        yield _member(archive, member, f"{name}/{member.filename}")


def no_match_files(container: str) -> BgvisionError:
    kinds = f"{', '.join(SUFFIXES[:-2])} or {SUFFIXES[-2]}"
    return BgvisionError("not_a_match", f"The {container} holds no match file; give one with {kinds} files.")


def matches_in(data: bytes, name: str) -> Iterator[Found]:
    """At least one answer, and for a zip one for each match file in it. Nothing is raised."""
    try:
        yield from _unzipped(data, name) if data.startswith(ZIP) else [_found(data, name)]
    except BgvisionError as error:
        yield Found(name, error=error)


def fingerprint(match: Match) -> str:
    """The same for one match in any format, under any names, and with its players in either order."""
    turns = [
        (turn.state.position.counts, turn.dice, turn.action)
        for game in match.games
        for turn in game.turns
        if turn.action != "resign"
    ]
    return hashlib.sha256(repr(turns).encode()).hexdigest()[:32]
