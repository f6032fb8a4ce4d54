import json
import random
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from bgvision.errors import BgvisionError
from bgvision.game.files.mat.reader import read_match
from bgvision.game.files.mat.writer import mat_text
from bgvision.game.gnubg_id import position_id
from bgvision.game.match import SEATS, Match, Rules
from bgvision.game.moves import Move, Step, legal_moves
from bgvision.game.notation import play_of
from bgvision.game.position import Position
from bgvision.game.replay import Replay, opening_state
from bgvision.game.text import decoded

NAMES = [
    "Black",
    "White 2",
    "Zoë Müller",
    "31 wins",
    "; <b>&",
    "Game 1",
    "a name that is longer than the whole left column",
]
HEAD = "5 point match\n\n Game 1\n Black : 0                      White : 0\n"
OPENING = "  1) 31: 8/5 6/5                 63: 24/18 13/10\n"


def random_play(chance, position, dice):
    moves = legal_moves(position, dice) or [Move((), position)]
    source = position.rearmost
    target = source + chance.choice([-7, -4, 2])
    if chance.random() < 0.02 and 0 < target < 25 and position.counts[target] >= 0:
        return play_of(position, dice, (Step(source, target, False),))
    return chance.choice(moves)


def random_game(chance, start):
    replay = Replay(replace(start, turn=chance.choice(SEATS)))
    while replay.winner is None:
        state, dice = replay.state, (chance.randint(1, 6), chance.randint(1, 6))
        if state.offer:
            if state.offer != "B" and chance.random() < 0.3:
                replay.drop()
            else:
                replay.take(redoubled=state.beavers and state.offer != "R" and chance.random() < 0.5)
        elif replay.turns and not state.why_no_double() and state.cube < 16 and chance.random() < 0.03:
            replay.double()
        elif replay.turns and chance.random() < 0.01:
            replay.resign(chance.randint(0, 1), state.cube * chance.randint(1, 3))
        else:
            replay.play(dice, random_play(chance, state.position, dice), "A hand hid it." * (dice == (1, 2)) or None)
    return replay.game()


def random_match(seed):
    chance = random.Random(seed)
    length = chance.choice([0, 0, 1, 3, 5])
    rules = Rules(length, jacoby=not length and chance.random() < 0.5, beavers=not length)
    match = Match(tuple(chance.sample(NAMES, 2)), rules, tags=(("Event", 'The "club" night'),), comments=("Café",))
    while max(match.score) < length if length else len(match.games) < 2:
        game = random_game(chance, opening_state(rules, match.score, match.games))
        match = replace(match, games=(*match.games, game))
    return match


def facts(match):
    """Steps may be written in another order, so a play is its position."""

    def plain(turn):
        return replace(turn, move=turn.move and turn.move.result, illegal=bool(turn.illegal))

    return replace(match, games=[replace(game, turns=list(map(plain, game.turns))) for game in match.games])


def turns_of(text):
    read = read_match(text)
    assert read.error is None
    return [(turn.player, turn.action, turn.played) for game in read.match.games for turn in game.turns]


@pytest.mark.parametrize("seed", range(20))
def test_a_written_match_reads_back_the_same(seed):
    match = random_match(seed)
    read = read_match(mat_text(match))
    assert (read.error, read.notes) == (None, ())
    assert facts(read.match) == facts(match)


@pytest.mark.parametrize("seed", range(3))
def test_encodings_line_ends_and_spacing_change_nothing(seed):
    match = replace(random_match(seed), players=("Zoë Müller", "White 2"))
    text = mat_text(match)
    saved = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    saved += [text.replace("\n", end).encode() for end in ("\r\n", "\r", "  \n\n")]
    saved += [text.replace(" ", gap).encode() for gap in ("  ", "\xa0")] + [text.rstrip().encode()]
    for data in saved:
        assert facts(read_match(decoded(data)).match) == facts(match)
    plays = [turn for turn in turns_of(text) if turn[1] != "resign"]
    for gap in (" ", "\t", "    "):
        assert [turn for turn in turns_of(re.sub("  +", gap, text)) if turn[1] != "resign"] == plays


GNUBG_TURNS = """
import gnubg, json
games = []
for name in {names!r}:
    gnubg.command("import mat " + name)
    for game in gnubg.match(analysis=0, boards=1, statistics=0)["games"]:
        games.append([[r.get("board"), sorted(r["dice"])] for r in game["game"] if "dice" in r])
        games[-1].append(sum(r["action"] == "double" for r in game["game"]))
print("TURNS", json.dumps(games))
"""


@pytest.mark.skipif(not shutil.which("gnubg"), reason="needs GNU Backgammon")
def test_gnubg_imports_the_same_turns(tmp_path):
    matches = {f"{seed}.mat": random_match(seed) for seed in range(20)}
    for name, match in matches.items():
        (tmp_path / name).write_text(mat_text(match), encoding="utf-8")
    (tmp_path / "turns.py").write_text(GNUBG_TURNS.format(names=list(matches)))
    command = ["gnubg", "-t", "-q", "-r", "-p", "turns.py"]
    output = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True).stdout
    theirs = json.loads(output.split(b"TURNS")[1].splitlines()[0])
    ours = [game.turns for match in matches.values() for game in match.games]
    assert b"WARNING" not in output
    for turns, (*given, doubles) in zip(ours, theirs, strict=True):
        assert doubles == sum(turn.action == "double" or turn.redoubled for turn in turns)
        plays = [turn for turn in turns if turn.move]
        assert [dice for _, dice in given] == [sorted(turn.dice) for turn in plays]
        # gnubg lists the board after an illegal play from the wrong side, although it plays on rightly.
        if not any(turn.illegal for turn in plays):
            assert [board for board, _ in given] == [position_id(turn.state.position) for turn in plays]


def test_the_rules_say_whose_turn_it_is_when_columns_are_one_space_apart():
    rows = "1) 13: 8/5 6/5\n2) 66: 24/18 24/18 13/7 13/7 Doubles => 2\n3) Drops Wins 1 point"
    assert turns_of("5 point match\nGame 1\nBlack: 0 White: 0\n" + rows) == [
        (1, "play", "8/5 6/5"),
        (0, "play", "24/18(2) 13/7(2)"),
        (1, "double", None),
        (0, "pass", None),
    ]


@pytest.mark.parametrize(
    ("ending", "winner", "points"),
    [
        ("  2) 21: ????                    Wins 2 point", 1, 2),
        ("  2) 00: ????                    Wins 1004 point", 1, 3),
        ("  2) 21:\n      Wins 1 point", 0, 1),
        ("  2) Resigns                     Wins 2 points", 1, 2),
        ("  2) 21: 6/3                     Losses 1 point\n\nWins 1 point", 0, 1),
        ("  2) Resigned Game\n      Wins 1 point", 0, 1),
    ],
)
def test_a_resignation_is_read_in_each_spelling(ending, winner, points):
    (game,) = read_match(HEAD + OPENING + ending).match.games
    assert (game.winner, game.points) == (winner, points)
    assert (game.turns[-1].action, game.turns[-1].player) == ("resign", 1 - winner)
    assert not any(turn.illegal for turn in game.turns)


def test_the_match_goes_on_from_an_illegal_play():
    rows = "  2) 21: 13/9                    21: 6/3\n  3) 42: 9/3                     Resigns\n Wins 1 point"
    turns = read_match(HEAD + OPENING + rows).match.games[0].turns
    assert [k for k, turn in enumerate(turns) if turn.illegal] == [2]
    assert turns[4].played == "9/3"


@pytest.mark.parametrize(("later", "illegal"), [("25/22 22/21", 1), ("17/14 14/13", 0)])
def test_later_turns_tell_an_overlooked_forced_move_from_an_unwritten_one(later, illegal):
    rows = f"  1) 62:           21: 12/9\n  2) 31: {later}    Resigns\n"
    read = read_match(HEAD + "; Set Pos=-------------a-----b-----A/0\n" + rows)
    assert read.error is None
    assert sum(bool(turn.illegal) for turn in read.match.games[0].turns) == illegal


@pytest.mark.parametrize(
    ("rest", "code", "line", "turns"),
    [
        ("  2) 21: 13/11", "cut_short", 6, 2),
        ("  2) 21: 6/3       43: 13/9 13/10", "cut_short", 6, 4),
        ("  2) 21: 6/3       43: 13/9 1", "cut_short", 6, 3),
        ("  2) 21: 7/4       43: 13/6\n  3) 21: 6/3", "bad_line", 6, 2),
        ("  2) 71: 13/5      43: 13/6", "bad_line", 6, 2),
        ("@@@@\n  2) 21: 6/3", "bad_line", 6, 2),
        ("  3) 21: 6/3       43: 13/6", "bad_line", 6, 2),
        ("  2) 21: 6/3\n  3) 21: 6/3       43: 13/6", "bad_line", 7, 3),
        ("  2) Takes", "bad_line", 6, 2),
        ("  2) Doubles => 4   Takes", "bad_line", 6, 2),
        ("  2) 21: ????      43: 13/6", "bad_line", 6, 2),
        ("  2) Doubles => 2   Drops\n Wins 1 point\n Game 2", "cut_short", 8, 4),
        ("  2) Doubles => 2   Drops\n Wins 1 point\n Game 2\n Black : 5   White : 0\n 1) 31:", "bad_line", 8, 4),
        ("  2) Doubles => 2   Drops\n Wins 1 point\n3 point match", "bad_line", 8, 4),
    ],
)
def test_a_damaged_file_is_read_up_to_the_line_that_is_named(rest, code, line, turns):
    read = read_match(HEAD + OPENING + rest)
    assert read.error.code == code
    assert re.search(rf"line {line}\b", read.error.message)
    assert len(read.match.games[0].turns) == turns


def test_no_damage_gives_a_traceback():
    chance, text = random.Random(0), mat_text(random_match(1))[:2000]
    refused = 0
    for _ in range(150):
        at = chance.randrange(len(text))
        damaged = (
            text[:at] + chance.choice(["", "9", ":", "/", "\n", ")", " Takes "]) + text[at + chance.randint(0, 40) :]
        )
        try:
            mat_text(read_match(damaged).match)
        except BgvisionError:
            refused += 1
    assert refused < 30


def games_at(*scores, header=""):
    games = (f" Game 1\n A : {left}     B : {right}\n{OPENING}  2) Resigns    Wins 1 point\n" for left, right in scores)
    return read_match(header + "3 point match\n" + "".join(games)).match.games


def test_only_the_first_game_at_match_point_is_the_crawford_game():
    scores = (1, 0), (2, 0), (2, 1), (2, 2)
    assert [game.start.crawford for game in games_at(*scores)] == [False, True, False, False]
    assert not any(game.start.crawford for game in games_at(*scores, header='; [Crawford "Off"]\n'))


@pytest.mark.parametrize("answer", ["Beavers => 4\n  3) 21: 6/3", "Doubles => 4\n  3) Takes    21: 6/3"])
def test_a_beaver_keeps_the_cube(answer):
    text = '; [Jacoby "On"]\n' + HEAD.replace("5", "0") + OPENING + f"  2) Doubles => 2     {answer}"
    last = read_match(text).match.games[0].turns[-1]
    assert (last.player, last.state.cube, last.state.cube_owner, last.state.jacoby) == (0, 4, SEATS[1], True)


def test_names_may_hold_digits_and_colons_and_change_columns():
    first = f"3 point match\n Game 1\n 12:30 club : 0     R2 D2 : 0\n{OPENING}  2) Resigns    Wins 1 point\n"
    match = read_match(first + f" Game 2\n R2 D2 : 1     12:30 club : 0\n{OPENING}   Wins 2 points").match
    assert (match.players, match.score) == (("12:30 club", "R2 D2"), (0, 3))
    assert match.games[1].turns[0].player == 1


def test_a_comment_stays_with_the_turn_before_it():
    text = HEAD + OPENING + "; Takes nerve (1) 31: <b>\n  2) Resigns    Wins 1 point"
    match = read_match(text).match
    assert match.games[0].turns[1].comment == "Takes nerve (1) 31: <b>"
    assert read_match(mat_text(match)).match == match


def test_a_game_may_start_from_any_position_with_fewer_checkers():
    board = Position.from_points({2: 1}, {6: 12})
    replay = Replay(replace(opening_state(Rules(5), (0, 0)), board=board, turn=SEATS[1], cube=2, cube_owner=1), 12)
    for dice in ((2, 1), (6, 5)):
        moves = legal_moves(replay.state.position, dice)
        replay.play(dice, min(moves, key=lambda move: move.result.off))
    assert (replay.winner, replay.points) == (0, 4)
    match = Match(("A", "B"), Rules(5), (replay.game(),))
    assert facts(read_match(mat_text(match)).match).games[0].turns == facts(match).games[0].turns


def test_a_closed_out_players_turns_may_be_left_blank():
    rows = "  1)                     21: 12/9\n  2)                     21: 9/6\n  3) Resigns     Wins 1 point"
    assert turns_of(HEAD + "; Set Pos=-------------a-----bbbbbbA/0\n" + rows)[:2] == [
        (1, "play", "12/9"),
        (1, "play", "9/6"),
    ]


def test_a_first_double_to_4_in_money_play_follows_an_automatic_double():
    match = read_match(HEAD.replace("5", "0") + OPENING + "  2) Doubles => 4    Drops").match
    assert match.score == (2, 0)
    assert read_match(mat_text(match)).match == match
