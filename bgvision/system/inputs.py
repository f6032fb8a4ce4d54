"""From the paths that a user names to the photos that they mean."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.system.files import is_marked

SUFFIXES = {
    ".jpg",
    ".jpeg",
    ".jpe",
    ".jfif",
    ".mpo",
    ".png",
    ".heic",
    ".heif",
    ".hif",
    ".avif",
    ".webp",
    ".tif",
    ".tiff",
    ".bmp",
}
PHOTO_HEADER = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyp(hei[cx]|mif1|avif)", re.DOTALL)


def natural_order(path: Path) -> Any:
    """A key that puts photo 2 before photo 10."""
    from natsort import natsort_keygen, ns

    return natsort_keygen(alg=ns.IGNORECASE)(path.name)


def _is_photo(path: Path) -> bool:
    if path.name.startswith(".") or not path.is_file():
        return False
    if path.suffix.lower() in SUFFIXES:
        return True
    try:
        with path.open("rb") as file:
            return bool(PHOTO_HEADER.match(file.read(12)))
    except OSError:
        return False


def _is_users_photo(path: Path) -> bool:
    return _is_photo(path) and not is_marked(path)


def _expand(name: str) -> list[str]:
    path = Path(name)
    if name and path.is_dir():
        photos = [str(file) for file in sorted(path.iterdir(), key=natural_order) if _is_users_photo(file)]
        if not photos:
            raise BgvisionError("no_photos", "The folder holds no photos; name the folder that they are directly in.")
        return photos
    if not path.exists() and re.search(r"[*?]", name):  # Windows shells leave patterns to the program.
        matches = [match for match in glob.glob(name) if not is_marked(Path(match))]  # noqa: PTH207
        return sorted(matches, key=lambda match: natural_order(Path(match))) or [name]
    if is_marked(path):
        raise BgvisionError("not_an_image", "bgvision drew this, and it is no photo; give the original.")
    return [name]


def find_photos(names: Iterable[str]) -> list[tuple[str, BgvisionError | None]]:
    """Each photo in order. A folder that yields none stands in the list with its error."""
    found: list[tuple[str, BgvisionError | None]] = []
    for name in names:
        try:
            found += [(photo, None) for photo in _expand(name)]
        except BgvisionError as error:
            found.append((name, error))
        except OSError as error:
            found.append(
                (
                    name,
                    BgvisionError(
                        "unreadable", f"It cannot be opened ({error.strerror}); check the name and its permissions."
                    ),
                )
            )
    return found
