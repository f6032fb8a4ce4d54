import json

import pytest

from bgvision.analysis.doubts.layout_doubts import RETAKE
from bgvision.analysis.side_names import COLOUR_WORDS
from bgvision.mobile_export.corpus import CORPUS
from bgvision.mobile_export.worded_cases import corpus_texts


def cases(name):
    return json.loads((CORPUS / name).read_text())["cases"]


@pytest.mark.parametrize("name", ["doubts.json", "names.json"])
def test_the_committed_cases_are_what_python_gives(name):
    assert cases(name) == json.loads(corpus_texts()[name])["cases"]


def test_the_cases_reach_every_kind_of_doubt_and_every_flaw():
    doubts = [doubt for case in cases("doubts.json") for doubt in case["doubts"]]
    assert {doubt["kind"] for doubt in doubts} == {"point", "hidden", "missing_checkers", "photo"}
    assert all(any(cause in doubt["message"] for doubt in doubts) for cause, _ in RETAKE.values())
    assert any("taken as borne off" in doubt["message"] for doubt in doubts)
    assert any(not case["doubts"] for case in cases("doubts.json"))


def test_the_cases_reach_every_name():
    assert {word for case in cases("names.json") for word in case["words"]} == set(COLOUR_WORDS)
