"""The phone app in headless Chromium, on one core: its download, its speed, and its agreement with the command line.

With no part named, speed, photos and advice run. The part `picture` renews the docs' picture of the app.
"""

import argparse
import gzip
import io
import json
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from common import SAMPLE, print_table, real_photos, share, shared, with_interval

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright
from reader_speed import phone_photo

import bgvision
from bgvision.analysis.from_photo import analyze_photo
from bgvision.app.server import make_server
from bgvision.app.site import APP_FILES, write_site

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
PICTURE = Path(__file__).parents[1] / "docs" / "images" / "app.png"
PARTS = ("speed", "photos", "advice", "picture")
RUNS, FRAMES_A_RUN, SLICE_SECONDS = 6, 8, 0.01
# Notes when the worker has answered each kind of job, and when the page changes.
STOPWATCH = """
window.times = { read: [], track: [], search: [] };
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (request, moved) {
    const [asked, of] = [performance.now(), request.input.of];
    const note = ({ data }) => {
        if (data.id !== request.id) return;
        this.removeEventListener("message", note);
        const at = performance.now();
        times[request.job]?.push(of ? { of, seconds: (at - asked) / 1000 } : { at, ...data });
    };
    this.addEventListener("message", note);
    post.call(this, request, moved);
};
addEventListener("change", () => (times.chosen = performance.now()), true);
new MutationObserver(() => {
    if (document.querySelector("#answer[data-advice]")) times.final ??= performance.now();
}).observe(document, { subtree: true, attributes: true, childList: true });"""
OPEN = "(xgid) => new Promise((done) => { onhashchange = () => setTimeout(done); location.hash = xgid; })"


@contextmanager
def slowed(browser: Browser, times: int) -> Iterator[None]:
    """Chromium's own throttle spares workers, so its processes are paused for all but one slice in `times`."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    done = threading.Event()

    def throttle() -> None:
        while times > 1 and not done.is_set():
            for order, slices in ((signal.SIGSTOP, times - 1), (signal.SIGCONT, 1)):
                for process in processes:
                    with suppress(ProcessLookupError):
                        os.kill(process["id"], order)
                time.sleep(slices * SLICE_SECONDS)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def start(page: Page, address: str) -> None:
    page.goto("about:blank")
    page.goto(address)
    page.wait_for_selector("#offline")


def photo_seconds(page: Page, address: str, photo: Path, slowdown: int) -> tuple[float, float]:
    """To the reading, and to the final advice. The app starts anew, so that it remembers no advice."""
    start(page, address)
    with slowed(page.context.browser, slowdown):
        page.set_input_files("#choose", photo)
        page.wait_for_function("() => times.final", polling=250)
    chosen, read, final = page.evaluate("[times.chosen, times.read[0].at, times.final]")
    return (read - chosen) / 1000, (final - chosen) / 1000


def write_film(path: Path) -> None:
    """The sample, going round in a small circle so that the viewfinder never shoots. Raw frames cost no decoding."""
    picture = cv2.resize(cv2.imread(str(SAMPLE)), (1920, 1440))
    with path.open("wb") as file:
        file.write(b"YUV4MPEG2 W1920 H1440 F30:1 Ip A1:1 C420jpeg\n")
        for angle in np.linspace(0, 2 * np.pi, 37, endpoint=False):
            frame = np.roll(picture, (round(35 * np.sin(angle)), round(35 * np.cos(angle))), (0, 1))
            file.write(b"FRAME\n" + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())


def frames_a_second(page: Page, address: str, slowdown: int, frames: int) -> float:
    """Counts the frames in which the board was found."""
    start(page, address)
    page.get_by_role("button", name="Photograph a board").click()
    page.wait_for_selector("#outline")
    with slowed(page.context.browser, slowdown):
        page.evaluate("times.track.length = 0")
        page.wait_for_function(f"() => times.track.length > {frames} || !document.querySelector('video')", polling=500)
    found = page.evaluate("times.track.filter(({ output }) => output.tracked.found).map(({ at }) => at)")
    if len(found) < frames / 2:
        sys.exit("The viewfinder lost the board, or shot too soon to be timed; run this again on a quiet machine.")
    return 1000 * (len(found) - 1) / (found[-1] - found[0])


def advises_alike(page: Page, xgid: str) -> bool:
    ours = bgvision.hint(xgid)
    expected = ours.moves[0].notation if ours.moves else ours.cube_action.verdict if ours.cube_action else ""
    page.evaluate(OPEN, xgid)
    advice = page.get_attribute("#answer[data-advice]", "data-advice")
    if advice != expected:
        print(f"{xgid}: the app says {advice}, and the command line {expected}.")
    return advice == expected


def reads_alike(page: Page, path: Path) -> tuple[bool, bool, bool]:
    """The layout; the layout and the roll; and the whole XGID."""
    ours, _ = analyze_photo(path, bgvision.Options(hint=False))
    layout = ours.layout and [*ours.layout.top, *ours.layout.bottom, ours.layout.bar_light, -ours.layout.bar_dark]
    page.evaluate("times.read.length = 0")
    page.set_input_files("#choose", path)
    page.wait_for_function("() => times.read.length && !document.querySelector('#busy')")
    seen = page.evaluate("times.read[0].output?.seen") or {}
    same_layout, same_roll = seen.get("layout") == layout, seen.get("roll") == (ours.dice and list(ours.dice))
    xgid = page.evaluate("location.hash.slice(1).split('&')[0]")
    alike = same_layout, same_layout and same_roll, same_layout and ours.xgid in (None, xgid)
    if not all(alike):
        print(f"{path.name}: the app reads {xgid}, and the command line {ours.xgid}.")
    return alike


def print_speed(page: Page, address: str, photo: Path, runs: int) -> None:
    columns = []
    for slowdown in (1, 4):
        read, final = zip(*(photo_seconds(page, address, photo, slowdown) for _ in range(runs)), strict=True)
        frames = frames_a_second(page, address, slowdown, runs * FRAMES_A_RUN)
        columns.append((f"{with_interval(read, 2)} s", f"{with_interval(final, 2)} s", f"{frames:.1f}"))
    names = ("A 12 MP photo to its reading", "A 12 MP photo to the final advice", "Viewfinder frames a second")
    print_table(("Measure", "Full speed", "Four times slower"), zip(names, *columns, strict=True))


def print_advice(page: Page, most: int | None) -> None:
    rows = (shared() / "engine" / "decisions.jsonl").read_text().splitlines()
    spread = rows[:: max(1, len(rows) // most)][:most] if most else rows
    page.evaluate("times.search.length = 0")
    print("Advice equal to the command line's:", share([advises_alike(page, json.loads(r)["xgid"]) for r in spread]))
    seconds = page.evaluate("times.search.filter(({ of }) => of === 'final').map(({ seconds }) => seconds)")
    print(f"The final search: median {np.median(seconds):.2f} s, slowest {max(seconds):.2f} s")


def write_picture(browser: Browser, address: str) -> None:
    """The viewfinder, the advice on the photo, and what a play cost in dark mode."""
    width, height, gap = 375, 720, 16
    phone = {"viewport": {"width": width, "height": height}, "device_scale_factor": 1.5}
    page = browser.new_page(**phone, permissions=["camera"], service_workers="block")
    start(page, address)
    page.get_by_role("button", name="Photograph a board").click()
    page.wait_for_selector("#outline")
    shots = [page.screenshot()]
    page.set_input_files("#choose", SAMPLE)
    page.wait_for_selector("#answer[data-advice]")
    page.get_by_role("button", name="Show the photo").press("Enter")
    page.locator("#answer").focus()
    shots.append(page.screenshot())
    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="Show the diagram").press("Enter")
    page.get_by_role("button", name="I played").press("Enter")
    page.locator(".sheet .option").first.click()
    page.wait_for_selector("#cost[data-loss]")
    page.locator("#answer").focus()
    shots.append(page.screenshot())
    screens = [Image.open(io.BytesIO(shot)) for shot in shots]
    step = screens[0].width + gap
    picture = Image.new("RGB", (len(screens) * step - gap, screens[0].height), "white")
    for k, screen in enumerate(screens):
        picture.paste(screen, (k * step, 0))
    picture.save(PICTURE, optimize=True)
    page.close()


def measure(page: Page, address: str, scratch: Path, parts: list[str], most: int | None) -> None:
    if "speed" in parts:
        phone_photo(photo := scratch / "photo.jpg")
        print_speed(page, address, photo, most or RUNS)
    start(page, address)
    if "photos" in parts:
        alike = zip(*(reads_alike(page, path) for path, _ in real_photos(occluded=True)[:most]), strict=True)
        for name, hits in zip(("Layout", "Layout and roll", "Whole XGID"), alike, strict=True):
            print(f"{name} equal to the command line's: {share(hits)}")
    if "advice" in parts:
        print_advice(page, most)
    if "picture" in parts:
        write_picture(page.context.browser, address)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=PARTS[:3], help=", ".join(PARTS))
    parser.add_argument("--most", type=int, help="limits the runs, decisions and photos")
    arguments = parser.parse_args()
    if not set(arguments.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch, "site"))
        files = ("index.html", "service-worker.js", *APP_FILES)
        download = sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in files)
        print(f"First download: {download / 1e6:.1f} MB with gzip", flush=True)
        server = make_server(site, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        write_film(film := Path(scratch, "film.y4m"))
        camera = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS + camera)
        page = browser.new_page(viewport={"width": 375, "height": 553}, permissions=["camera"], service_workers="block")
        page.set_default_timeout(120_000)
        page.add_init_script(STOPWATCH)
        measure(page, f"http://127.0.0.1:{server.server_port}/", Path(scratch), arguments.parts, arguments.most)
