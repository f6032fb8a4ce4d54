"""The JavaScript library, in Chromium."""

import io
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from bgvision.vision.reading import FLAWS

ROOT = Path(__file__).parents[2]
SNIPPET = re.search(r"```js\n(.*?)```", (ROOT / "docs" / "web-library.md").read_text(encoding="utf-8"), re.S)[1]
LOAD = """async () => {
    window.lib = await import("/bgvision-kit.js");
    window.kit = await lib.loadKit(new URL("/kit/", location.href), "/litert_wasm_compat_internal.js");
    window.decode = async (name) => lib.decodePhoto(await (await fetch(`/photos/${name}`)).blob());
    window.failure = (error) => ({ code: error.code, message: error.message });
}"""
READ = """(name) => decode(name).then(async (pixels) => {
    const reading = await lib.readPhoto(kit, pixels);
    const guess = await lib.guessGame(kit, reading);
    return { ...reading, guess, doubts: lib.layoutDoubts(reading, guess.game), size: [pixels.width, pixels.height] };
}).catch(failure)"""


def encoded(image, kind="JPEG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def odd_photos(seat):
    photo, whole, exif, heic = Image.open(seat), seat.read_bytes(), Image.Exif(), io.BytesIO()
    exif[0x0112], thumbnail = 6, encoded(photo.reduce(16))
    pillow_heif.from_pillow(photo.reduce(8)).save(heic)
    return {
        "seat": whole,
        "big": encoded(photo.resize((4000, 4000 * photo.height // photo.width)).rotate(90, expand=True), exif=exif),
        "with-trailer": whole + b"a motion photo's video",
        "shifted": encoded(photo.rotate(0, translate=(12, 0))),
        "blank": encoded(Image.new("RGB", photo.size, "grey")),
        "empty": b"",
        "text": b"not a photo",
        "cut": whole[: len(whole) * 9 // 10],
        "cut-with-thumbnail": encoded(photo, comment=thumbnail)[:-9000],
        "heic": heic.getvalue(),
        "tiny": thumbnail,
    }


@pytest.fixture(scope="module")
def reference():
    """Each reference photo's path, and its expected outputs; None where there is no board."""
    photos = json.loads((ROOT / "corpus" / "expected.json").read_text())["photos"]
    assert len(photos) >= 15
    return {ROOT / "corpus" / photo["file"]: photo["expected"] for photo in photos}


@pytest.fixture(scope="module")
def address(site, serve, tmp_path_factory, reference, seat):
    site = shutil.copytree(site, tmp_path_factory.mktemp("library") / "site")
    files = {f"photos/{name}": content for name, content in odd_photos(seat).items()}
    files |= {f"photos/{path.name}": path.read_bytes() for path in reference}
    files |= {"snippet.js": SNIPPET.encode()}
    files |= {"elsewhere/worker.js": SNIPPET.replace('"./', '"../').encode()}
    for name, content in files.items():
        (site / name).parent.mkdir(exist_ok=True)
        (site / name).write_bytes(content)
    return serve(site)


@pytest.fixture(scope="module")
def page(browser, address):
    page = browser.new_context(service_workers="block").new_page()
    page.goto(f"{address}kit/manifest.json")
    page.evaluate(LOAD)
    return page


def test_the_library_gives_the_reference_answers(page, reference):
    for path, expected in reference.items():
        reading = page.evaluate(READ, path.name)
        if expected is None:
            assert reading["code"] == "no_board"
            continue
        assert reading["layout"] == expected["layout"], path.name
        assert (reading["roll"] or [0, 0], reading["cube"]["value"]) == (expected["dice"], expected["cube"][0])
        assert [[reading["layoutSure"]], [reading["rollSure"]]] == [expected["layout_sure"], expected["dice_sure"]]
        assert reading["guess"]["game"]["cube"]["value"] == expected["cube"][0]
        assert bool(reading["doubts"]) != reading["layoutSure"] or reading["short"], path.name
        assert reading["hidden"] == np.flatnonzero(expected["hidden"]).tolist(), path.name
        assert reading["flaws"] == [FLAWS[k] for k in np.flatnonzero(expected["flaws"])], path.name
        assert np.ravel(reading["halves"]) == pytest.approx(np.ravel(expected["halves"]), abs=1.5)


def test_a_reading_has_its_checkers_dice_and_colours(page, seat_labels):
    reading, layout = page.evaluate(READ, "seat"), seat_labels.layout()
    assert tuple(reading["layout"][:24]) == layout.top + layout.bottom
    assert (reading["layoutSure"], reading["alternatives"], reading["hidden"]) == (True, [], [])
    assert min(reading["agreement"], reading["confidence"]) > 0.8
    assert sum(1 if checker["light"] else -1 for checker in reading["checkers"]) == sum(reading["layout"])
    assert sorted(die["value"] for die in reading["dice"]) == seat_labels.dice() == sorted(reading["roll"])
    assert all({"centre", "confidence", "half", "colour"} <= die.keys() for die in reading["dice"])
    assert sum(reading["colours"]["light"]) > sum(reading["colours"]["dark"])
    assert reading["guess"]["game"]["dice"] == reading["roll"]


def test_a_large_turned_photo_and_one_with_a_trailer_read_as_the_plain_one(page):
    plain, big, trailed = (page.evaluate(READ, name) for name in ("seat", "big", "with-trailer"))
    assert plain["layout"] == big["layout"] == trailed["layout"]
    assert big["size"][0] == 2000


@pytest.mark.parametrize("kind", ["WEBP", "PNG", "JPEG"])
def test_every_exif_orientation_is_applied_once(page, kind):
    quarters = Image.fromarray(np.uint8([[0, 80], [160, 240]])).resize((240, 160), Image.NEAREST).convert("RGB")
    corners = """async (bytes) => {
        const { data, width, height } = await lib.decodePhoto(new Blob([Uint8Array.from(bytes)]));
        return [width, height, data[0], data[4 * width - 4], data.at(-4)];
    }"""
    for orientation in range(1, 9):
        (exif := Image.Exif())[0x0112] = orientation
        file = encoded(quarters, kind, exif=exif)
        upright = np.asarray(ImageOps.exif_transpose(Image.open(io.BytesIO(file))))[..., 0].astype(int)
        expected = [*upright.shape[::-1], upright[0, 0], upright[0, -1], upright[-1, -1]]
        assert page.evaluate(corners, list(file)) == pytest.approx(expected, abs=8), orientation


def test_each_kind_of_bad_file_has_its_own_error(page):
    codes = {"empty": "empty_file", "text": "not_a_photo", "cut": "cut_off", "cut-with-thumbnail": "cut_off"}
    codes |= {"heic": "heic", "tiny": "too_small", "blank": "no_board"}
    errors = {name: page.evaluate(READ, name) for name in codes}
    assert {name: error["code"] for name, error in errors.items()} == codes
    assert len({error["message"] for error in errors.values()}) == len(set(codes.values()))


def test_tracking_follows_the_board_loses_it_and_finds_it_again(page):
    script = """async (names) => {
        const steps = [];
        for (const name of names) steps.push(await lib.trackBoard(kit, await decode(name), steps.at(-1) ?? null));
        return steps;
    }"""
    _, still, shifted, *_ = steps = page.evaluate(script, ["seat", "seat", "shifted", "blank", "seat"])
    assert [step["found"] for step in steps] == [True, True, True, False, True]
    assert np.subtract(shifted["halves"], still["halves"]).mean((0, 1)) == pytest.approx((12, 0), abs=3)
    assert still["moved"] < shifted["moved"]
    read_from = "async (from) => (await lib.readPhoto(kit, await decode('shifted'), from)).layout"
    assert page.evaluate(read_from, still) == page.evaluate(READ, "seat")["layout"]


@pytest.mark.parametrize("script", ["/snippet.js", "/elsewhere/worker.js"])
def test_the_docs_snippet_runs_in_a_module_worker(page, script, seat_labels):
    answer = page.evaluate(
        """async (script) => {
            const worker = new Worker(script, { type: "module" });
            worker.postMessage(await (await fetch("/photos/seat")).blob());
            return new Promise((resolve, reject) => {
                worker.onmessage = ({ data }) => resolve(data);
                worker.onerror = ({ message }) => reject(message);
            }).finally(() => worker.terminate());
        }""",
        script,
    )
    assert sorted(answer["game"]["dice"]) == seat_labels.dice(), json.dumps(answer)
    assert answer["advice"]["plays"][0]["notation"]
