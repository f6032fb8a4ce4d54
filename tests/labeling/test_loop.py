"""Label, evaluate, adapt and analyze, as docs/your-board.md tells it."""

import errno
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from ai_edge_litert.tools import flatbuffer_utils
from PIL import Image, ImageGrab

from bgvision.labeling import labelme_window
from bgvision.labeling.folder import load_folder
from bgvision.labeling.labelme_window import DEBIAN_PACKAGES, labelme_command
from bgvision.model_files import SHIPPED_MODELS, record_models

HOW_TO = Path(__file__).parents[2] / "docs" / "your-board.md"


def test_label_writes_upright_copies_doubtful_first_and_keeps_edits(bgvision, seat, seat_labels, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 3
    Image.open(seat).rotate(180).save("a.jpg", exif=exif, quality=92)
    Image.new("RGB", (400, 300)).save("z.png")
    original = Path("a.jpg").read_bytes()
    assert bgvision("label", "a.jpg", "z.png", "--out", "labels", "--no-gui").status == 0
    no_board, board = sorted((tmp_path / "labels").glob("*.json"))
    assert json.loads(no_board.read_text())["shapes"] == []
    (labelled,) = load_folder(tmp_path / "labels")
    assert (labelled.labels.layout(), labelled.labels.reviewed) == (seat_labels.layout(), False)
    board.write_text("edited")
    assert "4 already labelled" in bgvision("label", "a.jpg", "z.png", "labels", "--out", "labels", "--no-gui").out
    assert (board.read_text(), Path("a.jpg").read_bytes(), len(list(board.parent.iterdir()))) == ("edited", original, 4)


def test_without_labelme_the_files_are_written_and_the_extra_is_named(bgvision, seat, monkeypatch, tmp_path):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    assert '".[label]"' in bgvision("label", seat, "--out", "labels").err
    assert len(load_folder(tmp_path / "labels")) == 1


def test_a_full_disk_leaves_no_label_and_an_empty_one_is_made_again(bgvision, seat, monkeypatch, tmp_path):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    command = ("label", seat, "--out", "labels", "--no-gui")
    bgvision(*command)
    (label,) = (tmp_path / "labels").glob("*.json")
    label.unlink()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "free some space" in bgvision(*command).err
    assert [path.suffix for path in label.parent.iterdir()] == [".jpg"]
    label.touch()
    bgvision(*command)
    assert len(load_folder(label.parent)) == 1


def test_when_labelmes_window_lacks_libraries_they_are_named_as_in_the_how_to(bgvision, seat, monkeypatch):
    crash = "import sys; sys.exit('Could not load the Qt platform plugin \"xcb\" even though it was found.')"
    monkeypatch.setattr(labelme_window, "labelme_command", lambda _: [sys.executable, "-c", crash])
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    run = bgvision("label", seat, "--out", "labels")
    assert (run.status, DEBIAN_PACKAGES in run.err) == (1, sys.platform == "linux")
    assert set(DEBIAN_PACKAGES.split()) <= set(re.findall(r"lib[-\w.]*\w", HOW_TO.read_text(encoding="utf-8")))


def test_evaluate_counts_a_difference_and_draws_it(bgvision, seat, tmp_path, caplog):
    document = json.loads(seat.with_suffix(".json").read_text())
    del document["shapes"][2]
    document["flags"]["reviewed"] = False
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "seat.json").write_text(json.dumps(document))
    shutil.copy(seat, tmp_path / "mine")
    (figures,) = bgvision("evaluate", "mine", "--json").answers
    assert (figures["exact"], figures["slots"], figures["dice"], figures["checker_recall"]) == (
        0,
        round(25 / 26, 4),
        1,
        1,
    )
    assert 0.9 < figures["checker_precision"] < 1
    assert "not ticked as reviewed" in caplog.text
    assert (tmp_path / "mine-failures" / "seat.png").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [("changed", "lost or changed"), ("swapped", "not bgvision's checkers"), ("newer", "upgrade")],
)
def test_a_damaged_or_mismatched_models_folder_is_a_clear_error(bgvision, seat, tmp_path, damage, message):
    shutil.copy(SHIPPED_MODELS / "dice.tflite", tmp_path / "checkers.tflite")
    record_models(tmp_path, "checkers.tflite")
    if damage == "changed":
        (tmp_path / "checkers.tflite").write_bytes(b"half a file")
    if damage == "newer":
        (tmp_path / "models.json").write_text('{"format": 2, "files": {}}')
    for command in (("analyze", seat), ("export", "kit")):
        run = bgvision(*command, "--models", tmp_path)
        assert run.status != 0
        assert message in run.err


@pytest.mark.usefixtures("train_extra")
def test_the_how_to_works_as_written(bgvision, samples, seat, seat_labels, tmp_path):
    shutil.copytree(samples, "my-photos", ignore=shutil.ignore_patterns("*.json", "*.md"))
    shutil.copy(seat, "photo.jpg")
    label, evaluate, adapt, analyze, export = (
        shlex.split(line) for line in re.findall(r"^bgvision (.*)$", HOW_TO.read_text(encoding="utf-8"), re.M)
    )
    assert bgvision(*label, "--no-gui").status == 0
    assert "tick its `reviewed` flag" in bgvision(*adapt).err
    for path in (tmp_path / "my-labels").glob("*.json"):
        path.write_text(path.read_text().replace('"reviewed": false', '"reviewed": true'))
    assert "(100.0%)" in bgvision(*evaluate).out
    assert "were all read right" in bgvision(*adapt, "--minutes", "0.05").out
    assert (tmp_path / "my-models" / "checkers.tflite").read_bytes() != (
        SHIPPED_MODELS / "checkers.tflite"
    ).read_bytes()
    assert tuple(bgvision(*analyze, "--json").answers[0]["layout"]["top"]) == seat_labels.layout().top
    assert bgvision(*export).status == 0
    tuned = flatbuffer_utils.read_model(str(tmp_path / "my-models" / "checkers.tflite"))
    largest = max((bytes(buffer.data) for buffer in tuned.buffers if buffer.data is not None), key=len)
    assert largest in (tmp_path / "kit" / "reader.tflite").read_bytes()
    assert "not an empty folder" in bgvision(*adapt).err


@pytest.fixture
def display(program):
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"],
        stdout=-1,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def test_the_real_labelme_opens_a_pre_label_and_saves_it_whole(bgvision, seat, tmp_path, display, program):
    if not shutil.which("labelme", path=Path(sys.executable).parent):
        pytest.skip("needs the label extra")
    bgvision("label", seat, "--out", "labels", "--no-gui")
    (before,) = load_folder(tmp_path / "labels")
    written, environment = (
        before.path.read_text(),
        {**os.environ, "DISPLAY": display, "HOME": str(tmp_path), "QT_QPA_PLATFORM": "xcb"},
    )

    def xdotool(*arguments):
        return subprocess.run(
            [program("xdotool"), *arguments], env=environment, capture_output=True, text=True, check=True, timeout=120
        ).stdout

    with subprocess.Popen(labelme_command(tmp_path / "labels"), env=environment, stderr=subprocess.DEVNULL) as labelme:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", before.path.stem).split()[0]
            xdotool(
                "windowmove",
                window,
                "0",
                "0",
                "windowsize",
                "--sync",
                window,
                "1400",
                "900",
                "windowfocus",
                "--sync",
                window,
            )
            for _ in range(20):  # Tick `reviewed`, the first of the flags at the top right.
                time.sleep(1.5)
                if before.path.read_text() != written:
                    break
                xdotool("mousemove", "1155", "127", "click", "1", "key", "ctrl+s")
            ImageGrab.grab(xdisplay=display).save(tmp_path / "labelme.png")
        finally:
            labelme.kill()
    (after,) = load_folder(tmp_path / "labels", reviewed_only=True)
    assert (after.labels.layout(), after.labels.dice()) == (before.labels.layout(), before.labels.dice())
    assert "bgvision_format_1" in json.loads(after.path.read_text())["flags"]
