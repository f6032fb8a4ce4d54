import ast
import json
import runpy
import sys
import zipfile
from types import SimpleNamespace

import pytest

from bgvision.app.bundle import WEB
from bgvision.game.xgid import from_xgid
from bgvision.portable.archive import PACKAGES, imports_in
from bgvision.portable.calls import call

STDLIB = WEB / "app" / "matches" / "python" / "stdlib.py"


def ask(name, data=None, /, **arguments):
    return json.loads(call(name, json.dumps(arguments), data and SimpleNamespace(to_bytes=lambda: data)))


@pytest.fixture
def stored(practice):
    ask("open_file", practice.read_bytes(), name="practice.mat")
    found = ask("next_match")["output"]
    del found["fingerprint"]
    return found


def test_a_shorter_length_keeps_every_turn_with_a_board_to_draw(stored):
    stored["record"]["rules"]["length"] = 1
    games = ask("replay", **stored)["output"]["games"]
    assert [len(game["turns"]) for game in games] == [len(game["entries"]) for game in stored["record"]["games"]]
    assert all(turn["misfit"] for turn in games[1]["turns"])
    for xgid in [turn["xgid"] for game in games for turn in game["turns"]] + [game["end"] for game in games]:
        assert not from_xgid(xgid.removeprefix("XGID=")).problems()


def test_a_damaged_record_gets_one_sentence(stored):
    stored["record"]["games"][0]["entries"][0]["player"] = 7
    assert ask("replay", **stored) == {"error": "The stored match is damaged; open its file or a backup again."}


def test_the_site_has_every_module_that_the_core_imports(site):
    with zipfile.ZipFile(site / "portable.zip") as core:
        sources = [core.read(name) for name in core.namelist() if name.startswith("bgvision/")]
    imported = {name.partition(".")[0] for source in sources for name in imports_in(ast.parse(source))}
    assert imported - sys.stdlib_module_names == {"bgvision", "numpy", *PACKAGES}
    assert not imported & set(runpy.run_path(STDLIB)["NEVER_LOADED"].split())
