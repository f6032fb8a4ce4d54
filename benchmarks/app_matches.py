"""A match in the phone app, in headless Chromium on two cores, beside `bgvision review` on the same cores.

A start is warm when the site's files are in the browser's cache, and nothing of the app is running.
"""

import argparse
import gzip
import io
import json
import os
import shutil
import subprocess
import tempfile
import threading
import time
from pathlib import Path

from common import BGVISION, print_table, shared

import numpy as np
from app import FLAGS, slowed
from PIL import Image
from playwright.sync_api import Browser, BrowserContext, sync_playwright

from bgvision.app.server import make_server
from bgvision.app.site import PYTHON_FILES, write_site

ROOT = Path(__file__).parents[1]
STOPWATCH = """
window.times = {};
addEventListener("change", () => (times.chosen = performance.now()), true);
new MutationObserver(() => {
    if (document.querySelector("#match")) times.turns ??= performance.now();
    if (document.querySelector("#match[data-record]")) times.final ??= performance.now();
}).observe(document, { subtree: true, attributes: true, childList: true });"""
EMPTY_THE_LIBRARY = "new Promise((done) => { indexedDB.deleteDatabase('bgvision').onsuccess = done; })"


def ratings(review: dict) -> np.ndarray:
    return np.array([player["pr"] for player in review["players"]])


def on_the_command_line(match: Path) -> tuple[float, float, dict]:
    """Seconds, CPU seconds, and the review."""
    before, began = os.times(), time.perf_counter()
    printed = subprocess.run(
        [*BGVISION, "review", "--json", "--no-cache", match], capture_output=True, check=True
    ).stdout
    seconds, after = time.perf_counter() - began, os.times()
    return seconds, sum(after[2:4]) - sum(before[2:4]), json.loads(printed)


def cpu_seconds(browser: Browser) -> float:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def in_the_app(phone: BrowserContext, address: str, match: Path, slowdown: int) -> tuple[float, float, float, dict]:
    """Seconds to the turns and to the final review, CPU seconds, and the review."""
    page = phone.new_page()
    page.goto(f"{address}notices.txt")
    page.evaluate(EMPTY_THE_LIBRARY)
    page.goto(address)
    page.wait_for_selector("#offline[data-state=ready]")
    before = cpu_seconds(phone.browser)
    with slowed(phone.browser, slowdown):
        page.set_input_files("input#open", match)
        page.wait_for_function("() => times.final", polling=250)
    spent, times = cpu_seconds(phone.browser) - before, page.evaluate("times")
    review = json.loads(page.get_attribute("#match", "data-record"))
    page.close()
    return (times["turns"] - times["chosen"]) / 1000, (times["final"] - times["chosen"]) / 1000, spent, review


def measure(phone: BrowserContext, address: str, match: Path, runs: int, slowdowns: list[int]) -> None:
    in_the_app(phone, address, match, 1)
    *costs, theirs = zip(*(on_the_command_line(match) for _ in range(runs + 1)), strict=True)
    seconds, cpu = (np.median(cost[1:]) for cost in costs)
    turns = sum(len(game["turns"]) for game in theirs[0]["games"])
    print(f"{match.name}, {turns} turns. The command line takes {seconds:.1f} s, and {cpu:.1f} s of CPU.", flush=True)
    if cpu < 0.8 * seconds:
        print("Something else is using these cores, so the times are too long; run this on a quiet machine.")

    def row(slowdown: int) -> tuple[object, ...]:
        *times, ours = zip(*(in_the_app(phone, address, match, slowdown) for _ in range(runs)), strict=True)
        shown, final, spent = map(np.median, times)
        gap = np.abs(ratings(ours[0]) - ratings(theirs[0])).max()
        return slowdown, *(f"{x:.1f}" for x in (shown, final, final / seconds, spent)), f"{gap:.2f}"

    headings = "Slowed", "Turns, s", "Review, s", "Times the command line's", "CPU, s", "Gap in PR"
    print_table(headings, map(row, slowdowns))


def write_picture(phone: BrowserContext, address: str) -> None:
    """The result, its worst error, the editor and the progress, of the sample match."""
    page, shots = phone.new_page(), []

    def shoot(selector: str) -> None:
        page.wait_for_selector(selector)
        page.evaluate("document.activeElement.blur()")
        shots.append(np.pad(Image.open(io.BytesIO(page.screenshot())), ((0, 0), (0, 12), (0, 0)), constant_values=255))

    def press(*names: str) -> None:
        for name in names:
            page.get_by_role("button", name=name).first.press("Enter")

    page.goto(f"{address}#matches")
    page.set_input_files("input#open", ROOT / "sample_matches" / "practice.mat")
    page.wait_for_selector("#match[data-record]")
    press("Game 1 At")
    page.locator(".ratings").scroll_into_view_if_needed()
    shoot(".errors")
    page.locator(".errors button", has_text="/").first.press("Enter")
    shoot(".plays")
    page.emulate_media(color_scheme="dark")
    press("Edit", "Change the roll")
    shoot(".dice")
    press("Back")
    page.wait_for_selector(".ratings")
    press("Back", "Progress")
    shoot(".shares")
    Image.fromarray(np.hstack(shots)[:, :-12]).save(ROOT / "docs" / "images" / "app-matches.png", optimize=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("match", nargs="?", type=Path, help="by default, a real 7-point match")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--slowed", type=int, nargs="+", default=[1, 4], metavar="TIMES")
    parser.add_argument("--picture", action="store_true", help="only renew the docs' picture")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-2:])
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch, "site"))
        download = sum(len(gzip.compress((site / name).read_bytes(), 6)) for name in PYTHON_FILES)
        print(f"The first match downloads {download / 1e6:.1f} MB with gzip.", flush=True)
        server = make_server(site, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        phone = browser.new_context(viewport={"width": 360, "height": 640})
        phone.set_default_timeout(600_000)
        phone.add_init_script(STOPWATCH)
        address = f"http://127.0.0.1:{server.server_port}/"
        if arguments.picture:
            write_picture(phone, address)
        else:
            match = arguments.match or shared() / "matches" / "xg-text.txt"
            measure(phone, address, match, arguments.runs, arguments.slowed)
