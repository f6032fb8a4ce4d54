"""A program written against a release keeps working."""

import dataclasses
import json
import re
from pathlib import Path

import pytest

import bgvision

RELEASED = Path(__file__).parent / "released"
INTERFACES = {path.parent.name: json.loads(path.read_text()) for path in sorted(RELEASED.glob("*/interface.json"))}
FLAGS = [pair for interface in INTERFACES.values() for pair in interface["flags"].items()]
CALLS = [json.loads(line) for line in (RELEASED / "1580e12" / "answers.jsonl").read_text().splitlines()]
ONLY_MENTIONED = {"train": {"--models"}, "adapt": {"--models"}}
"""The list was taken from the help, where these stood in a sentence about another command."""
OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.mark.parametrize(("command", "flags"), FLAGS)
def test_every_flag_is_still_there(bgvision, command, flags):
    usage = bgvision(command, "--help").out.split("examples:")[0]
    declared = " ".join(re.findall(r"^  (-\S.*?)(?:  |$)", usage, re.M))
    assert set(flags) - ONLY_MENTIONED.get(command, set()) <= set(re.findall(r"--[-a-z]+", declared))


@pytest.mark.parametrize(("name", "fields"), INTERFACES["1580e12"]["python"].items())
def test_every_python_name_and_field_is_still_there(name, fields):
    assert name in bgvision.__all__
    public = getattr(bgvision, name)
    assert set(fields) <= ({field.name for field in dataclasses.fields(public)} if fields else set())


def test_every_public_name_is_still_there():
    assert {name for interface in INTERFACES.values() for name in interface["python"]} <= set(bgvision.__all__)


def test_values_are_still_made_from_the_same_arguments_in_the_same_order():
    chances = bgvision.Probabilities(0.5, 0.2, 0.01, 0.1, 0.02)
    assert (chances.win_gammon, chances.lose_gammon, chances.lose_backgammon) == (0.2, 0.1, 0.02)
    action = bgvision.CubeAction(0.6, 0.8, 1.0, chances, 2)
    assert (action.no_double, action.depth, action.double, action.take) == (0.6, 2, True, True)
    assert action.verdict == "double/take"
    note = bgvision.Note("point", "It may be 3.", "--set 6=3", ("top", 4), 3, True)
    assert (note.flag, note.slot, note.alternative, note.same_best_move) == ("--set 6=3", ("top", 4), 3, True)
    layout = bgvision.Layout((1,) * 12, (0,) * 12, 2, 3)
    assert (layout.count(("bar", 1)), layout.total(bgvision.Side.LIGHT)) == (-3, 14)
    error = bgvision.BgvisionError("code", "message")
    assert (error.code, error.message, str(error)) == ("code", "message", "message")
    assert bgvision.Analysis(source="photo", doubts=(note,)).to_json()["doubts"][0]["flag"] == "--set 6=3"


def test_the_functions_take_their_arguments_by_the_same_names(seat):
    answer = bgvision.analyze(photo=seat, match=7, score={bgvision.Side.LIGHT: 3, "dark": 5}, depth=0, set="7=1,8=4")
    again = bgvision.hint(position_id=answer.xgid, depth=0)
    assert (again.moves[0].notation, again.gnubg_id) == (answer.moves[0].notation, answer.gnubg_id)


@pytest.mark.parametrize("release", INTERFACES)
def test_every_json_field_is_still_there(release):
    play, cube = (bgvision.hint(OPENING, depth=0, dice=dice).to_json() for dice in ((3, 1), ()))
    review = bgvision.review(RELEASED / "0ba735a" / "written.mat", depth=0).to_json()
    found = {"answer": play, "move": play["moves"][0], "cube_action": cube["cube_action"]}
    found |= {"review": review, "player": review["players"][0], "turn": review["games"][0]["turns"][0]}
    for part, names in INTERFACES[release]["json"].items():
        assert set(names) <= found[part].keys(), part


def as_far_as(old, new):
    """The new answer without the fields that were added. Wording is free, so the old one stands in for it."""
    if isinstance(old, dict) and isinstance(new, dict):
        wording = {name: old[name] for name in ("message", "flag") if name in old and isinstance(new[name], str)}
        return {name: as_far_as(old[name], new[name]) for name in old} | wording
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


@pytest.mark.parametrize("call", CALLS, ids=lambda call: " ".join(call["arguments"][:2])[:30])
def test_a_call_gives_the_status_and_the_json_that_it_gave(bgvision, monkeypatch, samples, call):
    monkeypatch.chdir(samples.parent)
    run, old = bgvision(*call["arguments"], "--json"), call["answer"]
    (new,), kinds = run.answers, {note["kind"] for note in old["assumptions"]}
    new["assumptions"] = [note for note in new["assumptions"] if note["kind"] in kinds]
    assert (run.status, as_far_as(old, new)) == (call["status"], old)
