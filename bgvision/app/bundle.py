"""Bundle the app's TypeScript with npm. `setup.py` runs this too, so it imports only the standard library."""

import shutil
import subprocess
import tempfile
from pathlib import Path

APP = Path(__file__).parent
LIBRARY = APP.parent / "mobile_export" / "app" / "lib"
PREBUILT = APP / "built"
"""Only a wheel has this folder."""
SOURCES = ("package*.json", "tsconfig.json", "*.mjs", "static/*", "notices/*", "styles/*", "ui/**/*", "worker/*")


class BundleError(Exception):
    """Its text is the cause."""


def source_files() -> list[Path]:
    files = [*(file for pattern in SOURCES for file in APP.glob(pattern)), *LIBRARY.rglob("*")]
    return sorted(file for file in files if file.is_file())


def _npm(folder: Path, *arguments: str) -> None:
    command = [shutil.which("npm") or "npm", *arguments]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode:
        cause = next(iter(result.stderr.strip().splitlines()), "no message")
        raise BundleError(f"`npm {arguments[0]}` failed ({cause})")


def bundle(target: Path) -> None:
    """Writes the folder `target` whole or not at all, and nothing beside the sources."""
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        for file in source_files():
            copy = scratch / file.relative_to(APP.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        app = Path(scratch, APP.name)
        _npm(app, "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--fetch-retries=0", "--no-audit")
        _npm(app, "run", "build")
        if not target.exists():
            (app / "dist").rename(target)
