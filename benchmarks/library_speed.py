"""The JavaScript library in headless Chromium, on one core: a 12 MP photo read, and a viewfinder's frame tracked."""

import os
import shutil
import tempfile
import threading
from pathlib import Path

from common import print_table, with_interval

from playwright.sync_api import sync_playwright
from reader_speed import phone_photo

from bgvision.app.server import make_server
from bgvision.app.site import write_site

RUNS = 8
TIMES = """async (runs) => {
    const lib = await import("/bgvision-kit.js");
    const kit = await lib.loadKit("/kit/", "/litert_wasm_compat_internal.js");
    const file = await (await fetch("/photo.jpg")).blob();
    const times = { "Decode a 12 MP photo": [], "Decode and read it": [], "Track a frame": [] };
    const [decoding, reading, tracking] = Object.values(times);
    for (let run = 0; run <= runs; run++) {
        const began = performance.now();
        const pixels = await lib.decodePhoto(file);
        decoding.push(performance.now() - began);
        await lib.readPhoto(kit, pixels);
        reading.push(performance.now() - began);
    }
    const context = new OffscreenCanvas(960, 720).getContext("2d");
    context.drawImage(await createImageBitmap(file), 0, 0, 960, 720);
    const frame = context.getImageData(0, 0, 960, 720);
    let last = await lib.trackBoard(kit, frame, null);
    for (let run = 0; run <= runs; run++) {
        if (!last.found) throw new Error("The board was lost.");
        const began = performance.now();
        last = await lib.trackBoard(kit, frame, last);
        tracking.push(performance.now() - began);
    }
    return times;
}"""

if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        write_site(site := Path(scratch))
        phone_photo(site / "photo.jpg")
        server = make_server(site, "127.0.0.1", 0)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        flags = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
        page = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/kit/manifest.json")
        times = page.evaluate(TIMES, RUNS)
    rows = [(name, f"{first:.0f}", with_interval(later, 0)) for name, (first, *later) in times.items()]
    print_table(("Step", "ms, the first time", "ms, later"), rows)
