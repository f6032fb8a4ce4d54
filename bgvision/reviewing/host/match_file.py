"""Find the matches in files and folders."""

from collections.abc import Iterator
from pathlib import Path

from natsort import os_sorted

from bgvision.errors import BgvisionError
from bgvision.game.files.limits import LARGEST_FILE, LARGEST_ZIP
from bgvision.game.files.reading import ZIP, Found, is_match_name, matches_in, no_match_files, read_one
from bgvision.game.match import MatchRead


def _bytes_of(path: Path) -> bytes:
    """No more than shows that the file is too large."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
            return data + file.read(LARGEST_ZIP) if data.startswith(ZIP) else data
    except OSError as error:
        raise BgvisionError("cannot_read", f"The file cannot be read ({error.strerror}); check its name.") from None


def open_match(path: Path) -> MatchRead:
    if path.is_dir():
        raise BgvisionError("cannot_read", "This is a folder; name the match files in it.")
    return read_one(_bytes_of(path))


def matches_at(path: Path) -> Iterator[Found]:
    """At least one answer for a file, a zip, or a folder with all that is under it. Nothing is raised."""
    paths = [path]
    if path.is_dir():
        paths = [found for found in path.rglob("*") if is_match_name(found.relative_to(path).as_posix())]
        if not (paths := os_sorted(filter(Path.is_file, paths))):
            yield Found(str(path), error=no_match_files("folder"))
    for file in paths:
        try:
            data = _bytes_of(file)
        except BgvisionError as error:
            yield Found(str(file), error=error)
        else:
            yield from matches_in(data, str(file))
