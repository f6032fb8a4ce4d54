import shutil
import sys
from pathlib import Path

import numpy as np
import pytest

from bgvision import analyze
from bgvision.labeling.folder import load_folder
from bgvision.labeling.scoring import Tally
from bgvision.render.examples import Example
from bgvision.training.adapt_report import Change, report
from bgvision.training.plan import Budget
from bgvision.vision.graph import geometry
from bgvision.vision.models import load_models
from bgvision.vision.photo import load_photo
from bgvision.vision.reader import run_stages


@pytest.fixture
def without_converter(monkeypatch):
    pytest.importorskip("bgvision.training.adapt", reason="needs the adapt extra")
    for module in ("litert_torch", "sklearn"):
        monkeypatch.setitem(sys.modules, module, None)


@pytest.mark.usefixtures("without_converter")
def test_adapt_learns_a_saved_correction_and_still_reads_other_boards(bgvision, samples, seat, monkeypatch, tmp_path):
    """The correction is untrue, so that only learning it can make the reader believe it."""
    monkeypatch.setattr("bgvision.training.adapt.Budget", lambda minutes: Budget(steps=14))
    monkeypatch.setattr("bgvision.training.adapt.EXTRA_ROUNDS", 0)
    (tmp_path / "photos").mkdir()
    photo = shutil.copy(seat, tmp_path / "photos")
    assert bgvision("analyze", photo, "--set", "8=1", "--save", "--no-hint").status == 0
    taught = np.abs(analyze(photo, hint=False).layout.counts[:24])
    run = bgvision("adapt", "photos", "--out", "models", "--minutes", "0.1")
    assert run.status == 0, run.err
    scans = (run_stages(load_photo(seat), load_models(folder)).board.scan for folder in (None, tmp_path / "models"))
    before, after = (scan.counts[0, np.arange(24), taught].sum() for scan in scans)
    assert after > before + 2
    for other in (labelled for labelled in load_folder(samples) if labelled.path.stem != "seat"):
        assert analyze(other.photo().rgb, hint=False, models=tmp_path / "models").layout == other.labels.layout()


@pytest.mark.usefixtures("without_converter")
def test_adapt_holds_some_labels_back_to_measure_on(bgvision, samples):
    run = bgvision("adapt", samples, "--out", "models", "--minutes", "0.02")
    assert run.status == 0, run.err
    assert "held back, before it learned from them too (1)" in run.out


def test_the_report_names_the_photos_that_are_still_misread():
    right, wrong = (Tally(photos=1, wrong_slots=n, right_dice=1, right_cube=1) for n in (0, 2))
    text = report(Change(right, right), Change(wrong, wrong), Change(right, right), ["a.json"], Path("out"))
    assert "Still misread: a.json." in text
    assert text.endswith("keep the shipped models.")
    assert "--models out" in report(Change(right, right), Change(wrong, right), Change(right, right), [], Path("out"))


def test_the_report_advises_against_models_that_spoil_a_photo_that_was_right():
    right, wrong = (Tally(photos=1, wrong_slots=n, right_dice=1, right_cube=1) for n in (0, 2))
    text = report(Change(right, right), Change(right, wrong), Change(right, right), ["a.json"], Path("out"))
    assert text.endswith("keep the shipped models.")


def test_without_torch_adapt_names_its_own_extra(bgvision, samples, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert '".[adapt]"' in bgvision("adapt", samples, "--out", "models").err


def test_an_example_fits_its_homography_once(monkeypatch):
    example = Example(np.zeros(0), halves=geometry.split_board(geometry.rectangle(0, 0, 128, 120)), measures=[12, 1, 0])
    example.checker_axes(np.zeros(2))
    monkeypatch.setattr(geometry, "homography", pytest.fail)
    assert example.checker_axes(np.array([50.0, 20.0])) == pytest.approx(10 * np.eye(2), abs=1e-3)
