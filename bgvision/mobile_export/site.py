"""Build the phone app's code with npm, once, and assemble it with a kit into a static site."""

import hashlib
import json
import logging
import shutil
import subprocess
import tempfile
from pathlib import Path

from PIL import Image
from platformdirs import user_cache_path

from bgvision.errors import BgvisionError
from bgvision.mobile_export.kit import write_kit
from bgvision.report.canvas import BLACK, WHITE, Canvas

SOURCE = Path(__file__).parent / "app"
NOT_SOURCE = ("node_modules", "dist")
NOT_NEEDED_OFFLINE = ("bgvision-kit.js", "kit/mlp.tflite", "kit/MODEL_CARD.md")


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def _npm(folder: Path, *arguments: str) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise BgvisionError(
            "no_node",
            "Building the app needs Node.js 20 or later with npm; install it from https://nodejs.org and try again.",
        )
    result = subprocess.run(
        [npm, *arguments], cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    if result.returncode:
        cause = next(iter(result.stderr.strip().splitlines()), "no message")
        cure = "check that Node.js is 20 or later and that this computer is online"
        raise BgvisionError("build_failed", f"`npm {arguments[0]}` failed while building the app ({cause}); {cure}.")


def built_code() -> Path:
    """In the user's cache, under a digest of the sources."""
    entries = [entry for entry in sorted(SOURCE.iterdir()) if entry.name not in NOT_SOURCE]
    sources = [file for entry in entries for file in (entry, *sorted(entry.rglob("*"))) if file.is_file()]
    built = user_cache_path("bgvision", ensure_exists=True) / f"app-{_digest(sources)}"
    if not built.exists():
        with tempfile.TemporaryDirectory(dir=built.parent) as scratch:
            for file in sources:
                copy = scratch / file.relative_to(SOURCE)
                copy.parent.mkdir(exist_ok=True)
                copy.write_bytes(file.read_bytes())
            if shutil.which("npm"):
                logging.getLogger("bgvision").warning("Building the app with npm; this needs the network, once.")
            _npm(Path(scratch), "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
            _npm(Path(scratch), "run", "build")
            if not built.exists():
                Path(scratch, "dist").rename(built)
    return built


def _icon(size: int) -> Image.Image:
    canvas, unit = Canvas(Image.new("RGB", (size, size), (60, 112, 86))), size / 10
    for k, colour in enumerate(((235, 225, 200), (170, 50, 45), (235, 225, 200))):
        canvas.polygon(
            [((2 + 2 * k) * unit, size), ((4 + 2 * k) * unit, size), ((3 + 2 * k) * unit, 1.6 * unit)], colour
        )
    for x, y, colour in ((3, 7, BLACK), (5, 7, WHITE), (5, 5, WHITE)):
        canvas.circle((x * unit, y * unit), unit, colour, (90, 90, 90))
    return canvas.finished()


def write_site(folder: Path, models: Path | None = None) -> None:
    """`folder` must be empty."""
    shutil.copytree(built_code(), folder, dirs_exist_ok=True)
    write_kit(folder / "kit", models, golden=False)
    for size in (192, 512):
        _icon(size).save(folder / f"icon-{size}.png")
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    names = [name for file in files if (name := file.relative_to(folder).as_posix()) not in NOT_NEEDED_OFFLINE]
    site = {"version": _digest(files), "files": ["./", *names]}
    (folder / "site.js").write_text(f"self.site = {json.dumps(site)};\n", encoding="utf-8")
