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
from bgvision.engine.worth.match_equity import table_notice
from bgvision.errors import BgvisionError
from bgvision.mobile_export.kit import write_runtime_files
from bgvision.portable.archive import package_notices, write_archive

ENGINE_FILES = ("kit/manifest.json", "kit/search.json", "kit/nets.bin", "kit/bearoff.bin")
READER_FILES = ("kit/reader.tflite", "litert_wasm_compat_internal.js", "litert_wasm_compat_internal.wasm")
PYTHON_FILES = ("python.js", "pyodide.asm.wasm", "python_stdlib.zip", "portable.zip")
WORKERS = {
    "engine": ("engine.js", *ENGINE_FILES),
    "reader": ("reader.js", *ENGINE_FILES, *READER_FILES),
    "python": PYTHON_FILES,
    # A film ends in a review, so it brings python.js too, for when there is no network by then.
    "film": ("film.js", "numpy.zip", *PYTHON_FILES, *ENGINE_FILES),
}
ICON_SIZES = (192, 512)
PAGE_FILES = ("main.js", "old-browser.js", "style.css", "app.webmanifest", "icon-192.png", "sample.jpg", "notices.txt")
APP_FILES = tuple(dict.fromkeys((*PAGE_FILES, *WORKERS["engine"], *WORKERS["reader"])))
"""What a phone downloads. The rest of `kit/` is for programs that use `bgvision-kit.js`."""
LAZY_FILES = tuple(dict.fromkeys(name for names in WORKERS.values() for name in names if name not in APP_FILES))
"""What a phone downloads only when it is first needed."""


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


def _described(folder: Path, name: str) -> dict[str, Any]:
    content = (folder / name).read_bytes()
    digest = hashlib.sha256(content).digest()
    integrity = f"sha256-{base64.b64encode(digest).decode()}"
    return {"url": f"{name}?v={digest.hex()[:16]}", "bytes": len(content), "integrity": integrity}


def stamp(folder: Path) -> None:
    """Write the site's version, and the hashes of its files, into the page and the service worker."""
    code = built_code()
    page, service_worker = code / "index.html", code / "service-worker.js"
    files = {name: _described(folder, name) for name in (*APP_FILES, *LAZY_FILES)}
    version = _digest([page, service_worker, *(folder / name for name in files)])
    site = json.dumps({"version": version, "files": files, "workers": WORKERS, "lazy": LAZY_FILES})
    html = re.sub(r"{{(url|integrity) (.+?)}}", lambda slot: files[slot[2]][slot[1]], page.read_text(encoding="utf-8"))
    (folder / page.name).write_bytes(html.replace("{{site}}", site).encode())
    (folder / service_worker.name).write_bytes(f"self.site = {site};\n".encode() + service_worker.read_bytes())


def write_site(folder: Path, models: Path | None = None) -> None:
    """`folder` must be empty."""
    code = built_code()
    folder.mkdir(exist_ok=True)
    for file in code.iterdir():
        shutil.copyfile(file, folder / file.name)
    write_runtime_files(folder / "kit", models)
    write_archive(folder / "portable.zip")
    for size in ICON_SIZES:
        draw_icon(size).save(folder / f"icon-{size}.png")
    with (folder / "notices.txt").open("ab") as notices:
        notices.write(package_notices().encode())
        notices.write(f"==== The match equity table\n\n{table_notice()}\n".encode())
        notices.write(b"\n==== The models\n\n" + (folder / "kit" / "MODEL_CARD.md").read_bytes())
    stamp(folder)
