"""What holds for every format."""

import json
import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from bgvision.errors import BgvisionError
from bgvision.game.files.header import STARTS
from bgvision.game.files.reading import fingerprint, matches_in, position_in, read_one
from bgvision.game.files.writing import format_for, match_text
from bgvision.game.gnubg_id import position_id
from bgvision.game.match import Game, Match, Rules
from bgvision.game.moves import legal_moves
from bgvision.game.record import record_of, replayed
from bgvision.game.replay import Replay, opening_state
from bgvision.game.xgid import from_xgid

WRITTEN, FORMATS = ("mat", "sgf"), ("mat", "sgf", "xg", "bgf")
SEEDS = range(16)


def without_doubts(match):
    games = (replace(g, turns=tuple(replace(turn, doubt=None) for turn in g.turns)) for g in match.games)
    return replace(match, games=tuple(games))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_saved_match_reads_back_the_same(random_match, facts, saved, seed, form):
    match = random_match(seed, gaps=form != "bgf")
    match = match if form in WRITTEN else without_doubts(match)
    read = read_one(saved(match, form))
    assert (read.error, read.notes) == (None, ())
    assert facts(read.match) == facts(match)
    assert fingerprint(read.match) == fingerprint(match) != fingerprint(replace(match, games=match.games[1:]))


GNUBG_TURNS = """
import gnubg, json
games = []
for name in {names!r}:
    gnubg.command(("import mat " if name.endswith("mat") else "load match ") + name)
    for game in gnubg.match(analysis=0, boards=0, statistics=0)["games"]:
        games.append([sorted(r["dice"]) for r in game["game"] if "dice" in r])
        games[-1].append(sum(r["action"] == "double" for r in game["game"]))
        games[-1].append([game["info"]["winner"], game["info"].get("points-won")])
    gnubg.command("set player 0 name Ann")  # A long name overflows a buffer in the export.
    gnubg.command("set player 1 name Bo")
    gnubg.command("export match text " + name + ".txt")
print("TURNS", json.dumps(games))
"""


@pytest.mark.skipif(not shutil.which("gnubg"), reason="needs GNU Backgammon")
@pytest.mark.parametrize("form", WRITTEN)
def test_gnubg_imports_the_same_turns(random_match, tmp_path, form):
    matches = {f"{seed:02}.{form}": random_match(seed, gaps=True) for seed in SEEDS}
    for name, match in matches.items():
        (tmp_path / name).write_text(match_text(match, form), encoding="utf-8")
    (tmp_path / "turns.py").write_text(GNUBG_TURNS.format(names=list(matches)))
    command = ["gnubg", "-t", "-q", "-r", "-p", "turns.py"]
    output = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    theirs = json.loads(output.split(b"TURNS")[1].splitlines()[0])
    assert b"WARNING" not in output
    ours = [game for match in matches.values() for game in match.games]
    for game, (*given, doubles, result) in zip(ours, theirs, strict=True):
        assert doubles == sum(turn.action == "double" or turn.redoubled for turn in game.turns)
        plays = [turn for turn in game.turns if turn.move]
        assert given == [sorted(turn.dice) for turn in plays]
        assert form == "mat" or result == ["XO"[game.winner], game.points]
    exported = "".join(path.read_text(errors="replace") for path in sorted(tmp_path.glob("*.txt")))
    boards = re.findall(r"to play \d\d\s+GNU Backgammon +Position ID: (\S+)", exported)
    plays = [(position_id(turn.state.position), turn.illegal) for game in ours for turn in game.turns if turn.move]
    # The export has no diagram for an illegal play that is given as a board.
    illegal = {board for board, why in plays if why}
    assert [board for board in boards if board not in illegal] == [board for board, _ in plays if board not in illegal]


@pytest.mark.parametrize("form", FORMATS)
def test_no_damage_gives_a_traceback(random_match, saved, form):
    chance, match = random.Random(0), random_match(3)
    short = replace(match.games[0], turns=match.games[0].turns[:8], winner=0, points=1)
    data, codes = saved(replace(match, games=(short, short)), form), set()
    for _ in range(150):
        at = chance.randrange(8232 * (form == "xg"), len(data))
        patch = chance.choice([b"", b"9", b":", b"/", b"\n", b")", b"(;", b"]", b"z", b" Takes ", b"\xff"])
        (found,) = matches_in(data[:at] + patch + data[at + chance.randint(0, 40) :], "a")
        codes.add((found.error or found.read.error or BgvisionError("", "")).code)
        if found.read:
            assert replayed(record_of(found.read.match)).match.players == found.read.match.players
            assert all(match_text(found.read.match, written) for written in WRITTEN)
    assert codes & {"damaged", "bad_line"}


@pytest.mark.parametrize("form", FORMATS)
def test_a_file_that_is_cut_says_so(random_match, saved, form):
    data = saved(random_match(3), form)
    for end in range(30, len(data) - 400, len(data) // 12):
        (found,) = matches_in(data[:end], "a")
        error = found.error or found.read.error
        assert error and error.message.count(". ") == 0


@pytest.mark.parametrize(
    ("form", "change", "name"),
    [
        ("mat", (b"; [Event", b'; [Variation "HyperGammon (3)"]\n; [Event'), "hypergammon"),
        ("sgf", (b"PW[", b"RU[Hypergammon3]PW["), "hypergammon"),
        ("sgf", (b"PW[", b"RU[NoCube]PW["), "cubeless"),
        ("sgf", (b"GM[6]", b"GM[1]"), "other than backgammon"),
        ("xg", {"variation": 2}, "hypergammon"),
        ("xg", {"variation": 3}, "longgammon"),
        ("bgf", {"gameMode": 2}, "variants"),
        ("bgf", {"useCube": False}, "cubeless"),
    ],
)
def test_a_variant_is_refused_by_name(random_match, saved, form, change, name):
    match = replace(random_match(3), rules=Rules(7, crawford=False))
    data = saved(match, form, **change) if isinstance(change, dict) else saved(match, form).replace(*change)
    with pytest.raises(BgvisionError, match=name):
        read_one(data)


@pytest.mark.parametrize(("form", "change"), [("xg", {"variation": 1}), ("bgf", {"gameMode": 1}), ("sgf", None)])
def test_nackgammon_is_read_from_its_own_start(random_match, saved, form, change):
    replay = Replay(replace(opening_state(Rules(1), (0, 0)), board=STARTS["nackgammon"]))
    replay.play((3, 1), legal_moves(replay.state.position, (3, 1))[0])
    replay.resign(1, 1)
    match = replace(random_match(3), rules=Rules(1), games=(replay.game(),))
    data = saved(match, form, **change) if change else b"(;FF[4]GM[6]MI[length:1]RU[Nackgammon]RE[W+1R];W[31xuxw])"
    assert read_one(data).match.games[0].turns[0].state == replay.turns[0].state


@pytest.mark.parametrize("form", ["xg", "sgf"])
@pytest.mark.parametrize("dice", ["52", "00"])
def test_a_saved_position_gives_its_state(saved, form, dice):
    state = from_xgid(f"aa----E-C---eE---c-e---AA-:1:-1:-1:{dice}:2:3:0:7:10")
    replay = Replay(replace(state, dice=None))
    if state.dice:
        replay.play(state.dice, legal_moves(state.position, state.dice)[0])
    else:
        replay.double()
    data = saved(Match(("A", "B"), Rules(7), (replay.game(),)), form)
    assert position_in(data) == (state.turned() if form == "sgf" else state)


def test_a_bgf_whose_crawford_mark_is_text_gives_whole_states(random_match, saved):
    games = [{"scoreGreen": 0, "scoreRed": 0, "isCrawford": "", "initial": {"points": [2, -2, *[0] * 24]}, "moves": []}]
    assert position_in(saved(random_match(3), "bgf", games=games)).crawford is False


def test_a_match_is_not_a_position_and_text_is_neither(random_match, saved):
    with pytest.raises(BgvisionError, match="bgvision review"):
        position_in(saved(random_match(3), "xg"))
    assert position_in(b"XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10") is None


@pytest.mark.parametrize("form", WRITTEN)
def test_a_resignation_keeps_its_roll_and_its_comment(facts, saved, form):
    replay = Replay(from_xgid("-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:1:10"))
    replay.play((3, 1), legal_moves(replay.state.position, (3, 1))[0])
    replay.resign(1, 1, (6, 5))
    turns = (replay.turns[0], replace(replay.turns[1], comment="Late for a train"))
    match = Match(("12:30 club", "B"), Rules(1), (Game(replay.start, turns, 0, 1),))
    assert facts(read_one(saved(match, form)).match) == facts(match)


def test_a_name_chooses_the_format_that_is_written():
    assert [format_for(name) for name in ("a.SGF", "a.mat", "a.txt")] == ["sgf", "mat", "mat"]
    with pytest.raises(BgvisionError, match="only read"):
        format_for("a.xg")
