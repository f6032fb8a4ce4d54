"""Build the phone app's code with npm, once, and assemble it with a kit into a static site."""

import hashlib
import json
import logging
import shutil
from pathlib import Path

from PIL import Image
from platformdirs import user_cache_path

from bgvision.app.bundle import PREBUILT, BundleError, bundle, source_files
from bgvision.errors import BgvisionError
from bgvision.mobile_export.kit import write_kit
from bgvision.report.canvas import BLACK, WHITE, Canvas

NOT_NEEDED_OFFLINE = ("bgvision-kit.js", "kit/mlp.tflite", "kit/MODEL_CARD.md")


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for file in files:
        digest.update(file.name.encode() + file.read_bytes())
    return digest.hexdigest()[:16]


def built_code() -> Path:
    """A wheel's own copy; failing that, one built in the user's cache, under a digest of the sources."""
    if PREBUILT.exists():
        return PREBUILT
    built = user_cache_path("bgvision", ensure_exists=True) / f"app-{_digest(source_files())}"
    if built.exists():
        return built
    if shutil.which("npm") is None:
        cure = "install Node.js 20 or later from https://nodejs.org, or a release wheel of bgvision"
        raise BgvisionError("no_node", f"This install has the app's sources only, and no npm to build them; {cure}.")
    logging.getLogger("bgvision").warning("Building the app with npm; this needs the network, once.")
    try:
        bundle(built)
    except BundleError as error:
        cure = "check that Node.js is 20 or later and that this computer is online"
        raise BgvisionError("build_failed", f"The app could not be built, as {error}; {cure}.") from None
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
