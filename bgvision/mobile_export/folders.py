"""Write a folder of generated files without ever losing the user's own."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.model_files import checksum
from bgvision.system.files import UNFINISHED, write_whole

LISTING = ".bgvision-files"
"""A line for each file that we wrote: its SHA-256, two spaces and its name."""


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


def _line(folder: Path, name: str) -> str:
    return f"{checksum(folder / name)}  {name}"


def _listed(folder: Path) -> list[str]:
    listing = folder / LISTING
    return listing.read_text(encoding="utf-8", errors="replace").splitlines() if listing.is_file() else []


def _listed_above(folder: Path) -> list[str]:
    """A site's listing covers the kit inside it."""
    inside = f"  {folder.name}/"
    return [line.replace(inside, "  ", 1) for line in _listed(folder.parent) if inside in line]


def _refuse_others(target: Path, names: list[str], ours: set[str]) -> None:
    others = [
        name
        for name in names
        if (target / name).exists() and not ((target / name).is_file() and _line(target, name) in ours)
    ]
    if others:
        more = f" (nor {'is' if len(others) == 2 else 'are'} {', '.join(others[1:])})" if others[1:] else ""
        cure = f"move {'them' if more else 'it'} away, or name another folder"
        raise BgvisionError("cannot_write", f"{target / others[0]} is not as bgvision left it{more}; {cure}.")


@contextmanager
def generated_folder(target: Path) -> Iterator[Path]:
    """Yields an empty folder whose files then go into `target`. They replace only unchanged files of an earlier run."""
    if target.exists() and not target.is_dir():
        raise BgvisionError("cannot_write", f"{target} is a file; name a folder.")
    with tempfile.TemporaryDirectory() as scratch:
        staging = Path(scratch)
        yield staging
        listing, names = target / LISTING, _files(staging)
        old = _listed(target) or _listed_above(target.resolve())
        new = [_line(staging, name) for name in names]
        _refuse_others(target, names, {*old, *new})
        # Until the end, a file may be either run's.
        write_whole(listing, "".join(f"{line}\n" for line in dict.fromkeys(old + new)))
        for name in names:
            write_whole(target / name, (staging / name).read_bytes())
        listed = {line.partition("  ")[2] for line in old}
        for name in set(_files(target)) - set(names):
            if Path(name).name.startswith(UNFINISHED) or (name in listed and _line(target, name) in old):
                (target / name).unlink()
                with suppress(OSError):  # Its folder goes too, once it is empty.
                    (target / name).parent.rmdir()
        write_whole(listing, "".join(f"{line}\n" for line in new))
