"""Write a folder of generated files without ever losing the user's own."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.model_files import checksum

LISTING = ".bgvision-files"


def _files(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())


@contextmanager
def generated_folder(target: Path) -> Iterator[Path]:
    """Yields an empty folder whose files then go into `target`. They replace only unchanged files of an earlier run."""
    if target.exists() and not target.is_dir():
        raise BgvisionError("cannot_write", f"{target} is a file; name a folder.")
    with tempfile.TemporaryDirectory() as scratch:
        staging = Path(scratch)
        yield staging
        listing, names = target / LISTING, _files(staging)
        ours = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []
        for name in names:
            if (target / name).exists() and f"{checksum(target / name)}  {name}" not in ours:
                raise BgvisionError(
                    "cannot_write", f"{target / name} is not as bgvision left it; move it away, or name another folder."
                )
        target.mkdir(parents=True, exist_ok=True)
        listing.write_text("".join(f"{checksum(staging / name)}  {name}\n" for name in names), encoding="utf-8")
        for name in names:
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(staging / name, target / name)
