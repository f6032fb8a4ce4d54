"""Both engines are held to the corpus of decisions. `python -m bgvision.training.engine.decisions` makes it again."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import bgvision
from bgvision.app.site import built_code
from bgvision.mobile_export.engine_files import write_engine_files
from bgvision.model_files import SHIPPED_MODELS, record_models
from bgvision.training.engine.decisions import CORPUS, answer

CORPUS_FILE = json.loads(CORPUS.read_text())
DECISIONS = CORPUS_FILE["decisions"]
QUESTIONS = [{"xgid": row["xgid"], "played": row["played"] and row["played"]["notation"]} for row in DECISIONS]
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.fixture(scope="module")
def ask(program, kit):
    program("npm")

    def run(*questions, folder=kit):
        command = [program("node"), Path(__file__).with_name("advise.mjs"), built_code() / "bgvision-kit.js", folder]
        return json.loads(subprocess.check_output(command, input=json.dumps(questions), text=True))

    return run


def judged(advice, listed):
    return [each for each in (*advice["plays"][:listed], advice["cube"], advice["played"]) if each]


def equities(advice, listed):
    names = ("equity", "noDouble", "doubleTake")
    return [each[name] for each in judged(advice, listed) for name in names if name in each]


def is_alike(found, expected):
    pairs = zip(*(judged(advice, len(expected["plays"])) for advice in (found, expected)), strict=True)
    return found["why"] == expected["why"] and all(
        ours[name] == pytest.approx(value, abs=CORPUS_FILE["tolerance"])
        for ours, theirs in pairs
        for name, value in theirs.items()
    )


def assert_matches_corpus(answers):
    strays = []
    for found, expected in zip(answers, DECISIONS, strict=True):
        listed, xgid = len(expected["plays"]), expected["xgid"]
        assert len(found["plays"]) == expected["legalPlays"], xgid
        near = pytest.approx(equities(expected, listed), abs=CORPUS_FILE["strayTolerance"])
        assert equities(found, listed) == near, xgid
        strays += [] if is_alike(found, expected) else [xgid]
    assert len(strays) <= CORPUS_FILE["mostStrays"], strays


def test_the_corpus_has_every_kind_of_answer():
    cubes = [row["cube"] for row in DECISIONS if row["cube"]]
    plays = [play for row in DECISIONS for play in row["plays"]]
    assert {cube["verdict"] for cube in cubes} == {"double/take", "double/pass", "too good", "no double"}
    assert {cube["exact"] for cube in cubes} == {play["exact"] for play in plays} == {True, False}
    assert {play["depth"] for play in plays} == {0, 1, 2}
    assert {0, 1} < {row["legalPlays"] for row in DECISIONS if ":00:" not in row["xgid"]}
    assert any(row["played"]["loss"] > 0.2 and row["played"]["depth"] == 2 for row in DECISIONS if row["played"])


def test_the_command_line_gives_the_corpus_answers():
    assert_matches_corpus([answer(**question) for question in QUESTIONS])


def test_the_library_gives_the_corpus_answers(ask, kit):
    assert (kit / "reference" / CORPUS.name).read_bytes() == CORPUS.read_bytes()
    assert_matches_corpus(ask(*QUESTIONS))


def test_other_searches_may_run_and_be_abandoned_during_a_pause(ask):
    short = next(row["xgid"] for row in DECISIONS if row["cube"] and row["cube"]["exact"])
    questions = [{"xgid": OPENING, "depth": 1}, {"xgid": short}]
    other = OPENING.replace(":31:", ":11:")
    rolled, solved = ask(*({**question, "interruptedBy": other} for question in questions))
    assert rolled["plays"] and solved["cube"]
    assert [rolled, solved] == ask(*questions)


def test_what_cannot_be_judged_gets_a_sentence(ask):
    refused = {
        "ends at 25 away": {"xgid": OPENING.replace(":0:10", ":27:10")},
        "game is over": {"xgid": "XGID=-A------------------------:0:0:1:31:0:0:0:0:10"},
        "not legal": {"xgid": OPENING, "depth": 0, "played": "24/2"},
        "depth is 7": {"xgid": OPENING, "depth": 7},
    }
    for words, found in zip(refused, ask(*refused.values()), strict=True):
        assert words in found["error"]


def test_the_kit_has_the_nets_of_the_models_folder_and_the_tables_notice(ask, kit, tmp_path):
    with np.load(SHIPPED_MODELS / "engine.npz") as shipped:
        as_main = {key.replace("pruning", "main"): shipped[key] for key in shipped if "pruning" in key}
        np.savez(tmp_path / "engine.npz", **as_main, **{key: shipped[key] for key in shipped if "pruning" in key})
    record_models(tmp_path, "engine.npz")
    write_engine_files(other := shutil.copytree(kit, tmp_path / "kit"), tmp_path)
    question = {"xgid": OPENING, "depth": 0}
    (found,), (shipped,) = ask(question, folder=other), ask(question)
    expected = bgvision.hint(OPENING, depth=0, models=tmp_path).moves[0].equity
    assert found["plays"][0]["equity"] == pytest.approx(expected, abs=1e-5) != shipped["plays"][0]["equity"]
    assert (
        "Copyright (C) 2011 Neil Kazaross" in json.loads((kit / "search.json").read_text())["matchEquities"]["notice"]
    )
