"""Assemble the app's code, a kit and the icons into a static site, whose every file is named with its hash."""

import base64
import hashlib
import json
import logging
import re
import shutil
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from bgvision.app.bundle import PREBUILT, BundleError, bundle, source_files
from bgvision.app.icon import draw_icon
from bgvision.errors import BgvisionError
from bgvision.mobile_export.kit import write_kit
from bgvision.model_files import SHIPPED_MODELS

KIT_FILES = ("manifest.json", "reader.tflite", "engine.tflite", "bearoff.bin")
"""What the app loads. The rest of `kit/` is for programs that use `bgvision-kit.js`, and no phone downloads it."""
WORKER_FILES = (
    "worker.js",
    "litert_wasm_compat_internal.js",
    "litert_wasm_compat_internal.wasm",
    *(f"kit/{name}" for name in KIT_FILES),
)
ICON_SIZES = (192, 512)
PAGE_FILES = ("main.js", "old-browser.js", "style.css", "app.webmanifest", "icon-192.png", "sample.jpg", "notices.txt")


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


def _table_notice() -> str:
    """The match equity table's notice must travel with its numbers."""
    notice = (SHIPPED_MODELS / "Kazaross-XG2.xml").read_text(encoding="utf-8").partition("<!--")[2].partition("-->")[0]
    return f"==== The match equity table\n{notice}\n"


def _described(folder: Path, name: str) -> dict[str, Any]:
    content = (folder / name).read_bytes()
    digest = hashlib.sha256(content).digest()
    integrity = f"sha256-{base64.b64encode(digest).decode()}"
    return {"url": f"{name}?v={digest.hex()[:16]}", "bytes": len(content), "integrity": integrity}


def stamp(folder: Path) -> None:
    """Write the site's version, and the hashes of its files, into the page and the service worker."""
    code, names = built_code(), (*PAGE_FILES, *WORKER_FILES)
    page, service_worker = code / "index.html", code / "service-worker.js"
    files = {name: _described(folder, name) for name in names}
    version = _digest([page, service_worker, *(folder / name for name in names)])
    site = json.dumps({"version": version, "files": files, "forWorker": WORKER_FILES})
    html = re.sub(r"{{(url|integrity) (.+?)}}", lambda slot: files[slot[2]][slot[1]], page.read_text(encoding="utf-8"))
    (folder / page.name).write_bytes(html.replace("{{site}}", site).encode())
    (folder / service_worker.name).write_bytes(f"self.site = {site};\n".encode() + service_worker.read_bytes())


def write_site(folder: Path, models: Path | None = None) -> None:
    """`folder` must be empty."""
    code = built_code()
    folder.mkdir(exist_ok=True)
    for file in code.iterdir():
        shutil.copyfile(file, folder / file.name)
    write_kit(folder / "kit", models, golden=False)
    for size in ICON_SIZES:
        draw_icon(size).save(folder / f"icon-{size}.png")
    (folder / "notices.txt").write_bytes((code / "notices.txt").read_bytes() + _table_notice().encode())
    stamp(folder)
