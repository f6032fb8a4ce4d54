"""The shipped models, and folders of other models that stand in for some of them.

Such a folder holds `models.json`: its `format`, and the SHA-256 of each file that it provides.
"""

import hashlib
import json
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.system.files import write_whole

SHIPPED_MODELS = Path(__file__).parent / "models"
INDEX = "models.json"
ADAPTATION_REPORT = "adapted.txt"
FORMAT = 1


def checksum(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def bad_models(
    folder: Path, cause: str, cure: str = "make it again with `bgvision adapt` or `bgvision train`"
) -> BgvisionError:
    return BgvisionError("bad_models", f"The models folder {folder} {cause}; {cure}.")


def _provided(folder: Path) -> dict[str, str]:
    if not (folder / INDEX).is_file():
        cause = f"has no {INDEX}" if folder.is_dir() else "does not exist"
        raise bad_models(folder, cause, "name a folder that `bgvision adapt` or `bgvision train` wrote")
    try:
        index = json.loads((folder / INDEX).read_text(encoding="utf-8-sig"))
        version, files = index["format"], dict(index["files"])
    except (OSError, ValueError, KeyError, TypeError):
        raise bad_models(folder, f"has a damaged {INDEX}") from None
    if version != FORMAT:
        raise bad_models(folder, f"has format {version}, which this release doesn't know", "upgrade bgvision")
    return files


def check_models(folder: Path) -> None:
    for name in _provided(folder):
        find_model(name, folder)


def find_model(name: str, folder: Path | None = None) -> Path:
    """The folder's file of that name if it provides one, else the shipped file."""
    expected = _provided(folder).get(name) if folder else None
    if folder is None or expected is None:
        return SHIPPED_MODELS / name
    if not (folder / name).is_file() or checksum(folder / name) != expected:
        raise bad_models(folder, f"has lost or changed its {name}")
    return folder / name


def record_models(folder: Path, *names: str) -> None:
    """Add files that were just written to the folder's index."""
    files = _provided(folder) if (folder / INDEX).exists() else {}
    files |= {name: checksum(folder / name) for name in names}
    write_whole(folder / INDEX, json.dumps({"format": FORMAT, "files": files}, indent=2) + "\n")
