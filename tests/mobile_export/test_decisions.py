"""Both engines are held to the corpus of decisions. `python -m bgvision.training.engine.decisions` makes it again."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import bgvision
from bgvision.app.site import built_code
from bgvision.engine.neural import NeuralEngine
from bgvision.game.ids import parse_id
from bgvision.mobile_export.engine_files import write_engine_files
from bgvision.model_files import SHIPPED_MODELS, record_models
from bgvision.training.engine.decisions import CORPUS, answer

DECISIONS = json.loads(CORPUS.read_text())["decisions"]
ENGINE = NeuralEngine()
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.fixture(scope="module")
def ask(program, kit):
    program("npm")

    def run(*questions, folder=kit):
        command = [program("node"), Path(__file__).with_name("advise.mjs"), built_code() / "bgvision-kit.js", folder]
        return json.loads(subprocess.check_output(command, input=json.dumps(questions), text=True))

    return run


def strays(rows, answers):
    return [(row, found) for row, found in zip(rows, answers, strict=True) if row | found != row][:3]


def test_the_corpus_has_every_kind_of_answer():
    assert len({row["xgid"] for row in DECISIONS}) > 2000
    assert {"double/take", "double/pass", "too good", "no double", None} < {row["best"] for row in DECISIONS}
    for rolled in (True, False):
        rows = [row for row in DECISIONS if (":00:" not in row["xgid"]) == rolled]
        assert {row["depth"] for row in rows} == {0, 1, 2, 3}
        assert {row["rollout"]["horizon"] for row in rows if "rollout" in row} == {4, None}


def test_the_command_line_gives_the_corpus_answers_to_the_bit():
    assert strays(DECISIONS, [answer(ENGINE, row) for row in DECISIONS]) == []


def test_the_library_gives_the_corpus_answers_to_the_bit(ask, kit):
    assert (kit / "reference" / CORPUS.name).read_bytes() == CORPUS.read_bytes()
    assert strays(DECISIONS, ask(*DECISIONS)) == []


def test_other_searches_may_run_and_be_abandoned_during_a_pause(ask):
    short = next(row for row in DECISIONS if row["kind"].startswith("short bear-off cube") and row["depth"])
    rolled = next(row for row in DECISIONS if row["kind"].startswith("contact cube") and "rollout" in row)
    questions = [{"xgid": OPENING, "depth": 2}, short, rolled]
    other = OPENING.replace(":31:0:0:0:0:", ":11:3:0:0:5:")
    assert ask(*({**question, "interruptedBy": other} for question in questions)) == [
        answer(ENGINE, question) for question in questions
    ]


def test_a_rollout_that_is_stopped_gives_its_games_so_far_and_states_its_settings(ask):
    question = {"xgid": OPENING.replace(":31:", ":00:"), "depth": 0, "whole": True}
    (found,) = ask({**question, "rollout": {"games": 10**6, "horizon": 3}, "stopAfter": 5})
    state = parse_id(question["xgid"])
    expected = ENGINE.roll_out_cube(state, ENGINE.cube_action(state, 0), 5, horizon=3)
    assert (found["cube"]["noDouble"], found["settings"]) == (expected.no_double, expected.rollout.settings)
    assert found["cube"]["rollout"]["interrupted"]


def test_both_engines_roll_out_the_same_named_rivals(ask):
    state = parse_id(OPENING)
    ranked = ENGINE.rank_moves(state, 0)
    settings = {"games": 4, "horizon": 4, "rivals": [ranked[2].move.result.counts]}
    (found,) = ask({"xgid": OPENING, "depth": 0, "played": ranked[-1].notation, "rollout": settings, "whole": True})
    expected = ENGINE.roll_out_moves(state, ranked, played=ranked[-1].move, **settings)
    assert [(play["notation"], play["equity"], bool(play["rollout"])) for play in found["plays"]] == [
        (play.notation, play.equity, bool(play.rollout)) for play in expected
    ]


def test_a_play_that_was_made_has_one_loss_on_its_card_and_in_the_list(ask):
    (found,) = ask({"xgid": OPENING, "played": "6/2", "whole": True})
    card, best = found["played"], found["plays"][0]
    assert (card["depth"], card["loss"]) == (2, best["equity"] - card["equity"])
    assert found["plays"][card["rank"] - 1].items() <= card.items()


def test_both_engines_give_a_film_the_same_plays_and_cube_action(ask):
    xgid = OPENING.replace(":31:", ":00:")
    plays, cube = ask({"xgid": xgid, "everyPlay": True}, {"xgid": xgid, "quick": True, "depth": 1})
    sizes, results, equities = ENGINE.every_play(np.array([parse_id(xgid).position.counts], np.int8))
    assert plays == [sizes.ravel().tolist(), results.ravel().tolist(), pytest.approx(equities, abs=1e-6)]
    assert cube["noDouble"] == ENGINE.cube_action(parse_id(xgid), 1).no_double


def test_what_cannot_be_judged_gets_a_sentence(ask):
    refused = {
        "ends at 25 away": {"xgid": OPENING.replace(":0:10", ":27:10")},
        "game is over": {"xgid": "XGID=-A------------------------:0:0:1:31:0:0:0:0:10"},
        "not legal": {"xgid": OPENING, "depth": 0, "played": "24/2"},
        "depth is 7": {"xgid": OPENING, "depth": 7},
        "at least 2": {"xgid": OPENING, "depth": 0, "rollout": {"games": 1}},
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
    assert found["equity"] == expected != shipped["equity"]
    assert (
        "Copyright (C) 2011 Neil Kazaross" in json.loads((kit / "search.json").read_text())["matchEquities"]["notice"]
    )
