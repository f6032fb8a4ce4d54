"""Bundle the app's TypeScript with npm. `setup.py` runs this too, so it imports only the standard library."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

APP = Path(__file__).parent
PREBUILT = APP / "built"
"""Only a wheel has this folder."""
UNBUILT = APP / "web"
"""A wheel that was made without Node.js has the sources here instead."""
WEB = UNBUILT if UNBUILT.exists() else APP.parents[1] / "web"
NOT_SOURCES = shutil.ignore_patterns("node_modules", "dist", "tests", "*.tgz", ".*")


class BundleError(Exception):
    """Its text is the cause."""


def source_files() -> list[Path]:
    files: list[Path] = []
    for folder, folders, names in os.walk(WEB):
        folders[:] = set(folders) - NOT_SOURCES(folder, folders)
        files += [Path(folder, name) for name in set(names) - NOT_SOURCES(folder, names)]
    return sorted(files)


def copy_sources(target: Path) -> None:
    shutil.copytree(WEB, target, ignore=NOT_SOURCES, dirs_exist_ok=True)


def _npm(folder: Path, *arguments: str) -> None:
    command = [shutil.which("npm") or "npm", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        cause = next(iter(result.stderr.strip().splitlines()), "no message")
        raise BundleError(f"`npm {arguments[0]}` failed ({cause})")


def bundle(target: Path) -> None:
    """Writes the folder `target` whole or not at all, and nothing beside the sources."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        copy_sources(web := Path(scratch))
        _npm(web, "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--no-audit")
        _npm(web, "run", "build")
        if not target.exists():
            (web / "app" / "dist").rename(target)
