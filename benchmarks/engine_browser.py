"""The default search in headless Chromium beside the command line's, on one core: CPU time, and equal equities."""

import json
import os
import shutil
import sys
import tempfile
import threading
import time
from pathlib import Path

from common import print_table, share, shared

from engine_common import flags
from playwright.sync_api import CDPSession, sync_playwright

import bgvision
from bgvision.app.server import make_server
from bgvision.app.site import write_site

MOST_RATIO = 2
ROUNDS = 10
"""The two take turns, so that a change in the machine's load falls on both."""
WARM_UP = ("XGID=-b----E-C---eE---c-e----B-:0:0:1:21:0:0:0:0:10", "XGID=-AA-------------------aa--:0:0:1:21:0:0:0:0:10")
LOAD = """async () => {
    globalThis.lib = await import("/bgvision-kit.js");
    globalThis.kit = await lib.loadEngine("/kit/");
}"""
ADVISE = """async (xgids) => {
    const equities = [];
    for (const xgid of xgids) {
        const { plays, cube } = await lib.advise(kit, lib.parseId(xgid));
        equities.push(cube ? [cube.noDouble, cube.doubleTake] : plays.map(({ equity }) => equity));
    }
    return JSON.stringify(equities);
}"""


def equities(xgid: str) -> list[float | None]:
    answer = bgvision.hint(xgid, top=0)
    if action := answer.cube_action:
        return [action.no_double, action.double_take]
    return [move.equity for move in answer.moves]


def page_seconds(session: CDPSession) -> float:
    """Of the page's whole process, its compiler and collector included."""
    return next(m["value"] for m in session.send("Performance.getMetrics")["metrics"] if m["name"] == "ProcessTime")


if __name__ == "__main__":
    every = flags(__doc__, every=1).every
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    xgids = [json.loads(row)["xgid"] for row in (shared() / "engine" / "decisions.jsonl").read_text().splitlines()][
        ::every
    ]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch))
        server = make_server(site, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        switches = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=switches).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/kit/manifest.json")
        page.evaluate(LOAD)
        page.evaluate(ADVISE, WARM_UP)
        list(map(equities, WARM_UP))
        session, equal, native, browser = page.context.new_cdp_session(page), [], 0.0, 0.0
        session.send("Performance.enable")
        for turn in range(ROUNDS):
            began = time.process_time()
            expected = list(map(equities, xgids[turn::ROUNDS]))
            native, began = native + time.process_time() - began, page_seconds(session)
            found = json.loads(page.evaluate(ADVISE, xgids[turn::ROUNDS]))
            browser += page_seconds(session) - began
            equal += [ours == theirs for ours, theirs in zip(found, expected, strict=True)]
    rows = [
        (name, f"{1000 * seconds / len(xgids):.1f}") for name, seconds in (("numba", native), ("Chromium", browser))
    ]
    print_table((f"{len(xgids)} decisions", "CPU ms each"), rows)
    print(f"Ratio: {browser / native:.2f}. Every equity equal to the bit: {share(equal)}.")
    if browser > MOST_RATIO * native or not all(equal):
        sys.exit(f"The ratio must be at most {MOST_RATIO}, and every equity equal.")
