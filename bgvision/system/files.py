"""Files are written whole or not at all."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bgvision.errors import BgvisionError

UNFINISHED = ".bgvision-unfinished-"
"""How the name of a file begins until it is complete."""
MARK = "made by bgvision"
"""Near the start of each picture and page of ours."""


def is_marked(path: Path) -> bool:
    try:
        if not path.is_file():  # Reading a pipe would use it up.
            return False
        with path.open("rb") as file:
            return MARK.encode() in file.read(400)
    except (OSError, ValueError):
        return False


@contextmanager
def _beside(path: Path, folder: Path) -> Iterator[Path]:
    """A name in `folder` for the unfinished `path`. Nothing is left under it afterwards."""
    unfinished = folder / f"{UNFINISHED}{secrets.token_hex(4)}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            yield unfinished
        finally:
            unfinished.unlink(missing_ok=True)
    except OSError as error:
        cure = "free some space" if error.errno == errno.ENOSPC else "choose another place"
        raise BgvisionError("cannot_write", f"{path} cannot be written ({error.strerror or error}); {cure}.") from None


def _check_replaceable(path: Path) -> None:
    """A rename would replace even a device or a write-protected file."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EEXIST, "Not a plain file")
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def check_writable(path: Path) -> None:
    """Fail now, rather than after the work, if the file cannot be written. Its folder is made."""
    target = Path(os.path.realpath(path))
    with _beside(path, target.parent) as unfinished:
        _check_replaceable(target)
        unfinished.write_bytes(b"\n")


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """An open file that takes the place of `path` when the block ends without an error."""
    target = Path(os.path.realpath(path))
    with _beside(path, target.parent) as unfinished:
        _check_replaceable(target)
        with unfinished.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, unfinished)
        unfinished.replace(target)


def write_whole(path: Path, content: bytes | str) -> None:
    """Text is written as UTF-8, with its line ends as they are."""
    with whole_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def finished_entries(folder: Path) -> list[Path]:
    """What a folder holds, but for what a killed run left unfinished."""
    return [entry for entry in folder.iterdir() if not entry.name.startswith(UNFINISHED)]
