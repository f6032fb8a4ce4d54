import json
import subprocess
from dataclasses import replace
from itertools import product

import pytest

from bgvision.analysis.options import QUADRANTS
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.ids import parse_id
from bgvision.game.side import Side
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

BOARD = "-b----E-C---eE---c-e----B-"
OPENING = f"{BOARD}:0:0:1:31:0:0:0:0:10"
UNEVEN = "-b----E-C--AeD---bAdb---A-"
# As GNU Backgammon 1.07 writes them.
PAIRS = {
    f"XGID={OPENING}": "4HPwATDgc/ABMA:cIkFAAAAAAAE",
    f"XGID={BOARD}:0:0:1:31:0:0:1:0:10": "4HPwATDgc/ABMA:cIkFAAAAAAAA",
    f"XGID={BOARD}:0:0:1:65:6:3:1:7:10": "4HPwATDgc/ABMA:8An3ADAAMAAE",
    f"XGID={BOARD}:0:0:-1:00:6:3:0:7:10": "4HPwATDgc/ABMA:MAHgADAAMAAE",
    f"XGID={BOARD}:1:-1:-1:D:2:1:0:9:10": "4HPwATDgc/ABMA:ARkgARAAEAAE",
    f"XGID={UNEVEN}:0:0:1:52:0:0:0:0:10": "sGfwATDgc+RBIA:cIkKAAAAAAAE",
    f"XGID={UNEVEN}:0:0:-1:52:0:0:0:0:10": "4HPkQSCwZ/ABMA:MIEKAAAAAAAE",
}


@pytest.mark.parametrize(("xgid", "gnubg_id"), PAIRS.items())
def test_each_id_converts_to_the_other(xgid, gnubg_id):
    assert to_gnubg_id(parse_id(xgid)) == gnubg_id
    assert to_xgid(parse_id(gnubg_id)) == to_xgid(parse_id(xgid)) == xgid


@pytest.mark.parametrize(
    "pasted",
    [
        OPENING,
        f"xgid={OPENING}",
        f'  "XGID={OPENING}" \r\n',
        f"\ufeffXGID = {OPENING}",
        f"\u201cXGID={OPENING}\u201d.",
        f"XGID={OPENING}".replace("----", "\u2014\u2014"),
        OPENING.removesuffix(":10"),
        "GNUBGID 4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "gnubgid=4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "4HPwATDgc/ABMA cIkFAAAAAAAE",
        "Position ID: 4HPwATDgc/ABMA Match ID: cIkFAAAAAAAE",
    ],
)
def test_ids_are_read_as_people_paste_them(pasted):
    assert to_xgid(parse_id(pasted)) == f"XGID={OPENING}"


@pytest.mark.parametrize(
    ("text", "field"),
    [
        (OPENING.replace("E-C", "F-C"), "16 checkers"),
        (OPENING.replace("-:0", ":0", 1), "board"),
        ("A" + OPENING[1:].replace("B", "A"), "bar"),
        (OPENING.replace(":31:", ":17:"), "dice"),
        (f"{BOARD}:0:0:0:31:0:0:0:0:10", "turn"),
        (f"{BOARD}:0:2:1:31:0:0:0:0:10", "cube owner"),
        (f"{BOARD}:0:0:1:31:7:0:0:7:10", "score"),
        (f"{BOARD}:0:0:1:31:0:0:3:7:10", "Crawford"),
        (f"{BOARD}:0:0:1:31:2:0:1:7:10", "Crawford"),
        (f"{BOARD}:0:0:1:31", "10 fields"),
        ("4HPwATDgc/ABM:cIkFAAAAAAAE", "Position ID"),
        ("//////////////:cIkFAAAAAAAE", "15 checkers"),
        ("4HPwATDgc/ABMA:cIkHAAAAAAAE", "dice"),
        ("hello", "neither"),
    ],
)
def test_an_impossible_id_names_its_field(text, field):
    with pytest.raises(BgvisionError, match=field):
        parse_id(text)


IMPORT_SCRIPT = """
import json, gnubg
states = []
for command in {commands}:
    gnubg.command("new session")
    gnubg.command(command)
    states.append([gnubg.positionid(), gnubg.matchid(), gnubg.board()])
json.dump(states, open({output!r}, "w"))
"""


def test_gnubg_imports_our_ids_for_both_turns_and_all_four_homes(program, tmp_path):
    layout, states = Viewpoint("bottom-right").layout(parse_id(f"{UNEVEN}:0:0:1:52:0:0:0:0:10").board, Side.LIGHT), []
    for home, side in product(QUADRANTS, Side):
        view = Viewpoint(home)
        state = GameState(
            view.position(layout, view.bottom), view.seat(side), (5, 2), cube=2, cube_owner=view.seat(Side.LIGHT)
        )
        states.append(replace(state, match_length=7, bottom_score=1, top_score=3))
    commands = [f"set gnubgid {to_gnubg_id(state)}" for state in states] + [
        f"set xgid {to_xgid(state)}" for state in states
    ]
    (tmp_path / "script.py").write_text(IMPORT_SCRIPT.format(commands=commands, output=str(tmp_path / "states.json")))
    (tmp_path / "commands").write_text(
        f"set confirm new off\nset confirm default no\nload python {tmp_path / 'script.py'}\n"
    )
    arguments = [program("gnubg"), "-t", "-q", "-r", "-c", tmp_path / "commands"]
    subprocess.run(
        arguments, stdin=subprocess.DEVNULL, capture_output=True, env={"HOME": str(tmp_path)}, check=True, timeout=120
    )
    for state, (position_id, match_id, board) in zip(
        states * 2, json.loads((tmp_path / "states.json").read_text()), strict=True
    ):
        assert f"{position_id}:{match_id}" == to_gnubg_id(state)
        assert board[1] == [max(0, count) for count in state.position.counts[1:]]
