"""The app's recorder, in headless Chromium on two cores, with a film played to its camera in real time.

A turn's lag runs from the still that shows it made to the moment when it is on screen to stay. The next turn cannot
begin before that still, so the lag after the next one begins is no longer. With --minutes the film plays again and
again; without, its turns are checked against the `truth.json` beside it.
"""

import argparse
import json
import os
import shutil
import tempfile
import threading
import time
from difflib import SequenceMatcher
from pathlib import Path

from common import print_table, shared

import numpy as np
from app import FLAGS, slowed
from app_matches import cpu_seconds
from playwright.sync_api import Browser, Page, sync_playwright

from bgvision.app.server import make_server
from bgvision.app.site import write_site
from bgvision.film.decoding.times import Times

CAMERA = """
window.film = Object.assign(document.createElement("video"), { muted: true, loop: true });
navigator.mediaDevices.getUserMedia = async () => {
  film.src = URL.createObjectURL(await (await fetch("film.mp4")).blob());
  await new Promise((loaded) => film.addEventListener("loadeddata", loaded));
  const canvas = Object.assign(document.createElement("canvas"), { width: film.videoWidth, height: film.videoHeight });
  setInterval(() => canvas.getContext("2d").drawImage(film, 0, 0), 100);
  return canvas.captureStream(10);
};
window.shown = [];
addEventListener("click", () => (window.began ??= Date.now()), true);
new MutationObserver(() => {
  const turns = document.querySelector("#recorder")?.dataset.turns ?? shown.length;
  shown.splice(turns);
  while (shown.length < turns) shown.push((Date.now() - began) / 1000);
}).observe(document, { subtree: true, attributeFilter: ["data-turns"] });"""
STORED_TURNS = """new Promise((done) => {
  indexedDB.open("bgvision").onsuccess = ({ target }) => {
    const all = target.result.transaction("history").objectStore("history");
    all.getAll(IDBKeyRange.bound("match ", "match!")).onsuccess = (read) =>
      done(read.target.result[0].record.games.flatMap((game) => game.entries));
  };
})"""
RESTING_SECONDS = 20


def megabytes(browser: Browser) -> float:
    """Resident in the renderers. Only Linux tells it so."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (Path(f"/proc/{each['id']}/statm") for each in processes if each["type"] == "renderer")
    return sum(int(status.read_text().split()[1]) for status in statuses) * os.sysconf("SC_PAGE_SIZE") / 1e6


def load_over(page: Page, browser: Browser, seconds: float) -> float:
    """In cores."""
    before, began = cpu_seconds(browser), time.perf_counter()
    page.wait_for_timeout(1000 * seconds)
    return (cpu_seconds(browser) - before) / (time.perf_counter() - began)


def true_turns(film: Path) -> list[str]:
    """Each is a position's ID and its roll."""
    return next(
        each["turns"] for each in json.loads(film.with_name("truth.json").read_text()) if each["file"] == film.name
    )


def print_accuracy(record: dict, truth: list[str]) -> None:
    plays = [turn for game in record["games"] for turn in game["turns"] if turn["action"] == "play"]
    given = [f"{turn['gnubg_id'].partition(':')[0]} {max(turn['dice'])}{min(turn['dice'])}" for turn in plays]
    right = sum(block.size for block in SequenceMatcher(None, given, truth, autojunk=False).get_matching_blocks())
    print(f"{right} of the film's {len(truth)} plays are right, and there are {len(given) - right} others.")


def measure(browser: Browser, address: str, given: argparse.Namespace) -> None:
    truth, parts = true_turns(given.film), given.parts
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.set_default_timeout(3_600_000)
    page.add_init_script(CAMERA)
    page.goto(f"{address}#record")
    page.click("#record-start")
    page.wait_for_selector("#record-stop")
    length = page.evaluate("(loop) => (film.loop = loop, film.duration)", bool(given.minutes))
    speed = length / len(truth) / given.pace if given.pace else 1
    part = (60 * given.minutes if given.minutes else length / speed) / parts
    with slowed(browser, given.slowed):
        page.evaluate("(speed) => { film.playbackRate = speed; return film.play(); }", speed)
        costs = [(load_over(page, browser, part), megabytes(browser)) for _ in range(parts)]
        page.wait_for_function("() => film.loop ? (film.pause(), true) : film.ended", polling=500)
        load_over(page, browser, RESTING_SECONDS)
    resting = load_over(page, browser, RESTING_SECONDS)
    page.click("#record-stop")
    record = json.loads(page.get_attribute("#match[data-record]", "data-record"))
    turns, shown = page.evaluate(STORED_TURNS), page.evaluate("shown")
    made = np.array([Times().split(turn["film"]["when"])[0] for turn in turns])[: len(shown)]
    lags, rows = shown[: len(made)] - made, []
    for k, (cores, memory) in enumerate(costs):
        own = lags[np.minimum(made // part, parts - 1) == k]
        spread = (f"{f(own):.1f}" if len(own) else "" for f in (np.median, np.max))
        rows.append((f"{(k + 1) * part / 60:.1f}", len(own), *spread, f"{cores:.2f}", f"{memory:.0f}"))
    print_table(("Until minute", "Turns", "Median lag, s", "Longest", "Cores", "MB"), rows)
    doubted = sum("doubt" in turn for turn in turns)
    print(f"{len(turns)} turns, {doubted} doubted. {len(turns) - len(made)} showed only after the stop.")
    if not given.minutes:
        print_accuracy(record, truth)
    print(f"At rest it uses {resting:.2f} cores, with the stand-in camera and the drawing of its picture.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", nargs="?", type=Path, help="by default, a real game on a ray-traced board")
    parser.add_argument("--minutes", type=float, help="by default, the film's length")
    parser.add_argument("--parts", type=int, default=4)
    parser.add_argument("--slowed", type=int, default=1, metavar="TIMES")
    parser.add_argument("--pace", type=float, metavar="SECONDS", help="a turn, on average; by default, the film's own")
    given = parser.parse_args()
    given.film = given.film or shared() / "films" / "film-a.mp4"
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[-2:])
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch, "site"))
        shutil.copyfile(given.film, site / "film.mp4")
        server = make_server(site, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        measure(browser, f"http://127.0.0.1:{server.server_port}/", given)
