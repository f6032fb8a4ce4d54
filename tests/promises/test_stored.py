"""What users stored with a release still opens, whole and unchanged."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import pytest

from bgvision.game.position import Position
from bgvision.labeling.folder import load_folder
from bgvision.mobile_export.examples.read_photo import Reader, upright_photo
from bgvision.model_files import SHIPPED_MODELS, find_model
from bgvision.training.engine import dataset

FIRST, SECOND = (Path(__file__).parent / "released" / release for release in ("1580e12", "0ba735a"))
SHARED = os.environ.get("BGVISION_SHARED")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_labels_are_read_whole_scored_and_kept(bgvision, tmp_path):
    folder = shutil.copytree(FIRST / "labels", tmp_path / "labels")
    for photo in load_folder(folder):
        labels, shapes = photo.labels, json.loads(photo.path.read_text())["shapes"]
        assert len(labels.halves) + len(labels.checkers) + len(labels.faces) == len(shapes)
    (figures,) = bgvision("evaluate", folder, "--json").answers
    assert (figures["photos"], figures["exact"], figures["dice"]) == (2, 1, 1)
    assert "2 already labelled" in bgvision("label", folder, "--out", folder, "--no-gui").out
    assert contents(folder) == contents(FIRST / "labels")


@pytest.fixture(params=["rebuilt", *(["original"] if SHARED else [])])
def models(request, tmp_path):
    """The original's 3 MB of weights are not in the repository, so its index is filled with the shipped files."""
    folder = tmp_path / "models"
    if request.param == "original":
        return shutil.copytree(Path(SHARED, "released", "1580e12", "models"), folder)
    folder.mkdir()
    index = json.loads((FIRST / "models.json").read_text())
    for name in index["files"]:
        index["files"][name] = hashlib.sha256(
            shutil.copy(SHIPPED_MODELS / name, folder / name).read_bytes()
        ).hexdigest()
    (folder / "models.json").write_text(json.dumps(index))
    return folder


def test_a_models_folder_reads_a_photo_and_goes_into_the_kit(bgvision, models, seat, seat_labels, tmp_path):
    before = contents(models)
    assert find_model("checkers.tflite", models) == models / "checkers.tflite"
    (answer,) = bgvision("analyze", seat, "--models", models, "--depth", "0", "--json").answers
    assert (tuple(answer["layout"]["top"]), bool(answer["moves"])) == (seat_labels.layout().top, True)
    assert bgvision("export", "kit", "--models", models).status == 0
    seen = Reader(tmp_path / "kit" / "reader.tflite").read(upright_photo(seat))
    assert seen["layout"][:12].tolist() == answer["layout"]["top"]
    assert contents(models) == before


def test_a_file_of_positions_loads():
    counts, outcomes = dataset.load(FIRST / "positions")
    assert counts.tolist() == [list(Position.start().counts)]
    assert outcomes[0].tolist() == pytest.approx([0.376, 0.142, 0.007, 0.35, 0.12, 0.005], abs=1e-6)


def test_a_notes_file_gives_the_state_and_the_comment_that_it_gave(bgvision, seat, tmp_path):
    notes = shutil.copy(SECOND / "bgvision-notes.txt", tmp_path)
    (answer,) = bgvision("analyze", shutil.copy(seat, tmp_path / "12.jpg"), "--no-hint", "--json").answers
    assert answer["xgid"] == json.loads((SECOND / "interface.json").read_text())["noted_xgid"]
    assert answer["comment"] == "Should I have hit?"
    assert Path(notes).read_bytes() == (SECOND / "bgvision-notes.txt").read_bytes()


def test_a_written_match_has_the_turns_that_it_had(bgvision):
    (review,) = bgvision("review", SECOND / "written.mat", "--depth", "0", "--json").answers
    turns = [turn for game in review["games"] for turn in game["turns"]]
    expected = map(json.loads, (SECOND / "written-turns.jsonl").read_text().splitlines())
    assert [[turn[name] for name in ("player", "action", "xgid", "played")] for turn in turns] == list(expected)


def test_a_written_match_is_never_replaced_since_it_may_have_been_corrected(bgvision, tmp_path):
    out = Path(shutil.copy(SECOND / "written.mat", tmp_path))
    assert bgvision("review", SECOND / "written.mat", "--depth", "0", "--out", out).status == 2
    assert out.read_bytes() == (SECOND / "written.mat").read_bytes()
