"""Each host is held to the reference corpus, as the kit carries it."""

import json
import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

SIDEWAYS = Image.Exif()
SIDEWAYS[0x0112] = 6


def answers(*command):
    run = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    return run.returncode, [json.loads(line) for line in run.stdout.splitlines()]


def signed(layout):
    return [*layout["top"], *layout["bottom"], layout["bar"]["light"], -layout["bar"]["dark"]]


def test_the_python_example_is_short_and_needs_no_bgvision(kit):
    text = (kit / "examples" / "read_photo.py").read_text()
    assert len(text.splitlines()) <= 100
    assert "bgvision" not in text


def test_the_python_example_gives_the_reference_answers(kit, reference, runtime):
    status, lines = answers(runtime[1], kit / "examples" / "read_photo.py", *reference)
    assert status == 1
    for line, (path, expected) in zip(lines, reference.items(), strict=True):
        assert line["source"] == str(path)
        if expected is None:
            assert (line["layout"], line["layout_sure"], line["error"]["code"]) == (None, False, "no_board")
            continue
        assert signed(line["layout"]) == expected["layout"], path.name
        assert (line["dice"] or [0, 0], line["cube"]["value"]) == (expected["dice"], expected["cube"][0]), path.name
        assert [[line["layout_sure"]], [line["dice_sure"]]] == [expected["layout_sure"], expected["dice_sure"]]
        assert line["hidden"] == np.flatnonzero(expected["hidden"]).tolist(), path.name


def test_the_python_example_turns_and_shrinks_a_photo_and_goes_on_past_bad_files(kit, seat, seat_labels, tmp_path):
    photo = Image.open(seat)
    photo.resize((photo.width * 2, photo.height * 2)).rotate(90, expand=True).save(tmp_path / "big.jpg", exif=SIDEWAYS)
    (tmp_path / "cut.jpg").write_bytes(seat.read_bytes()[:50_000])
    (tmp_path / "empty.jpg").touch()
    paths = [tmp_path / name for name in ("cut.jpg", "empty.jpg", "missing.jpg", "big.jpg")]
    status, (*bad, big) = answers(sys.executable, kit / "examples" / "read_photo.py", *paths)
    assert (status, [line["error"]["code"] for line in bad]) == (1, ["unreadable"] * 3)
    assert (tuple(big["layout"]["top"]), tuple(big["layout"]["bottom"])) == (
        seat_labels.layout().top,
        seat_labels.layout().bottom,
    )


def test_the_c_example_builds_and_gives_the_reference_answers(kit, reference, program, seat, seat_labels, tmp_path):
    import ai_edge_litert

    if sys.platform != "linux":
        pytest.skip("needs Linux")
    settings = [f"BUILD={tmp_path}", f"LITERT={ai_edge_litert.__path__[0]}", f"CC={program('cc')}"]
    strict = {**os.environ, "CFLAGS": "-std=c11 -O2 -Wall -Wextra -Werror"}
    subprocess.run([program("make"), "-C", kit / "examples", "c", *settings], env=strict, check=True)
    photos = [*map(Image.open, reference), Image.open(seat).resize([round(2.3 * n) for n in Image.open(seat).size])]
    paths = [tmp_path / f"{k}.ppm" for k in range(len(photos))]
    for photo, path in zip(photos, paths, strict=True):
        photo.convert("RGB").save(path)
    status, (*lines, big, not_ppm) = answers(tmp_path / "read_photo", kit / "reader.tflite", *paths, seat)
    assert (status, "PPM" in not_ppm["error"]) == (1, True)
    assert tuple(big["layout"][:24]) == seat_labels.layout().top + seat_labels.layout().bottom
    for line, (path, expected) in zip(lines, reference.items(), strict=True):
        if expected is None:
            assert "No backgammon board" in line["error"]
            continue
        for name in ("layout", "layout_sure", "dice", "dice_sure", "cube", "hidden", "flaws"):
            assert line[name] == expected[name], (path.name, name)
        assert line["halves"] == pytest.approx(np.ravel(expected["halves"]), abs=1.5)
