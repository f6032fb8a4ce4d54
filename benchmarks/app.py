"""The phone app in headless Chromium: agreement with Python, time from photo to move, and the first download.

Usage: [speed], to stop after the timing.
"""

import base64
import gzip
import json
import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path

from common import graded_plays, real_photos, share, with_interval
from playwright.sync_api import Page, sync_playwright
from reader_speed import phone_photo

import bgvision
from bgvision.analysis.from_photo import analyze_photo
from bgvision.app.server import make_server
from bgvision.app.site import write_site
from bgvision.game.ids import parse_id

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
LOAD = """async () => {
    window.lib = await import("./bgvision-kit.js");
    window.kit = await lib.loadKit(new URL("kit/", location.href), "litert_wasm_compat_internal.js");
}"""
READ = """async (data) => {
    const pixels = await lib.decodePhoto(await (await fetch("data:image/jpeg;base64," + data)).blob());
    const reading = await lib.readPhoto(kit, pixels).catch(() => null);
    return reading ? [reading.layout, (await lib.guessGame(kit, reading)).game.dice] : [null, null];
}"""
BEST = "async ([position, dice]) => (await lib.rankMoves(kit, position, dice))[0].result"


def reads_alike(page: Page, path: Path) -> bool:
    ours, _ = analyze_photo(path, bgvision.Options(hint=False))
    layout = ours.layout and [*ours.layout.top, *ours.layout.bottom, ours.layout.bar_light, -ours.layout.bar_dark]
    return page.evaluate(READ, base64.b64encode(path.read_bytes()).decode()) == [layout, ours.dice and list(ours.dice)]


def plays_alike(page: Page, xgid: str) -> bool:
    state = parse_id(xgid)
    result = tuple(page.evaluate(BEST, [list(state.position.counts), list(state.dice or ())]))
    ours = bgvision.hint(xgid, depth=1, cubeless=True, top=0).moves
    return any(move.move.result.counts == result and (move.loss or 0) <= 0.002 for move in ours)


def seconds_to_move(page: Page, photo: Path) -> float:
    began = time.perf_counter()
    page.set_input_files("#choose", photo)
    page.wait_for_function("() => !document.querySelector('#result').hidden && document.querySelector('#moves button')")
    return time.perf_counter() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch, "site"))
        names = json.loads((site / "site.js").read_text().partition("=")[2].strip(" ;\n"))["files"][1:]
        download = sum(len(gzip.compress((site / name).read_bytes(), 4)) for name in names)
        print(f"First download: {download / 1e6:.1f} MB with gzip")
        server = make_server(site, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS).new_page(
            service_workers="block"
        )
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        phone_photo(photo := Path(scratch, "photo.jpg"))
        page.wait_for_selector("#busy", state="hidden")
        first, *later = (seconds_to_move(page, photo) for _ in range(6))
        print(f"12 MP photo to move: {first:.2f} s the first time, then {with_interval(later, 2)} s", flush=True)
        if sys.argv[1:] == ["speed"]:
            sys.exit()
        page.goto(f"http://127.0.0.1:{server.server_port}/site.js")
        page.evaluate(LOAD)
        print(
            "Layout and dice equal Python's:",
            share([reads_alike(page, path) for path, _ in real_photos(occluded=True)]),
        )
        money = [row["xgid"] for row in graded_plays() if not parse_id(row["xgid"]).match_length]
        print("Best move within 0.002 of Python's:", share([plays_alike(page, xgid) for xgid in money]))
