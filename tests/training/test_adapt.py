import sys

import numpy as np
import pytest

from bgvision.model_files import SHIPPED_MODELS
from bgvision.training.examples import Example
from bgvision.vision import geometry


def test_adapt_needs_no_converter_and_reads_each_photo_once_for_each_model(bgvision, samples, monkeypatch, tmp_path):
    adapt = pytest.importorskip("bgvision.training.adapt", reason="needs the adapt extra")
    for module in ("litert_torch", "sklearn"):
        monkeypatch.setitem(sys.modules, module, None)
    score_photo, scored = adapt.score_photo, []
    monkeypatch.setattr(adapt, "score_photo", lambda *arguments: scored.append(1) or score_photo(*arguments))
    run = bgvision("adapt", samples, "--out", "models", "--minutes", "0.02")
    assert run.status == 0, run.err
    assert "held back, before it learned from them too (1)" in run.out
    assert len(scored) == 3 + 1 + 3
    assert (tmp_path / "models" / "checkers.tflite").read_bytes() != (SHIPPED_MODELS / "checkers.tflite").read_bytes()


def test_without_torch_adapt_names_its_own_extra(bgvision, samples, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    assert '".[adapt]"' in bgvision("adapt", samples, "--out", "models").err


def test_an_example_fits_its_homography_once(monkeypatch):
    example = Example(np.zeros(0), halves=geometry.split_board(geometry.rectangle(0, 0, 128, 120)), measures=[12, 1, 0])
    example.checker_axes(np.zeros(2))
    monkeypatch.setattr(geometry, "homography", pytest.fail)
    assert example.checker_axes(np.array([50.0, 20.0])) == pytest.approx(10 * np.eye(2), abs=1e-3)
