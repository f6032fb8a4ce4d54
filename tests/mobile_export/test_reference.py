"""The Python reader is held to the reference corpus; the hosts' tests hold the graph and the browser to it."""

import json

import numpy as np
import pytest

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.mobile_export.reference_answers import ANSWERS, REFERENCE, python_answer
from bgvision.vision.models import load_model, load_models

PHOTOS = json.loads(ANSWERS.read_text())["photos"]
BOARDS = [photo for photo in PHOTOS if photo["truth"]]


@pytest.fixture(scope="module")
def models():
    return load_models(), load_model("direction")


@pytest.mark.parametrize("photo", PHOTOS, ids=lambda photo: photo["file"])
def test_python_gives_the_reference_answers(photo, models):
    answer, expected = python_answer(REFERENCE / photo["file"], *models), photo["expected"]
    assert (answer is None) == (expected is None)
    for name, values in (expected or {}).items():
        np.testing.assert_allclose(answer[name], values, atol=1 if name == "halves" else 0.05, err_msg=name)


@pytest.mark.parametrize("photo", BOARDS, ids=lambda photo: photo["file"])
def test_the_command_line_says_what_the_graph_says(photo):
    answer, expected = analyze_photo(REFERENCE / photo["file"], Options(hint=False))[0], photo["expected"]
    assert (list(answer.layout.counts), [answer.layout_sure]) == (expected["layout"], expected["layout_sure"])
    assert (list(answer.dice or (0, 0)), [answer.dice_sure]) == (expected["dice"], expected["dice_sure"])


def test_no_reference_answer_is_sure_and_wrong():
    sure = [photo for photo in BOARDS if photo["expected"]["layout_sure"][0]]
    assert len(sure) > len(BOARDS) / 3
    assert [photo["expected"]["layout"] for photo in sure] == [photo["truth"]["layout"] for photo in sure]


def test_no_reference_roll_is_sure_and_wrong():
    for photo in (photo for photo in BOARDS if photo["expected"]["dice_sure"][0]):
        assert sorted(filter(None, photo["expected"]["dice"])) == photo["truth"]["dice"], photo["file"]
