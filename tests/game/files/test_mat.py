import re
from dataclasses import replace

import pytest

from bgvision.game.files.mat.reader import read_match
from bgvision.game.files.mat.writer import mat_text
from bgvision.game.match import SEATS, Match, Rules
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.replay import Replay, opening_state
from bgvision.game.text import decoded

HEAD = "5 point match\n\n Game 1\n Black : 0                      White : 0\n"
OPENING = "  1) 31: 8/5 6/5                 63: 24/18 13/10\n"


def turns_of(text):
    read = read_match(text)
    assert read.error is None
    return [(turn.player, turn.action, turn.played) for game in read.match.games for turn in game.turns]


@pytest.mark.parametrize("seed", range(3))
def test_encodings_line_ends_and_spacing_change_nothing(random_match, facts, seed):
    match = replace(random_match(seed), players=("Zoë Müller", "White 2"))
    text = mat_text(match)
    saved = [text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")]
    saved += [text.replace("\n", end).encode() for end in ("\r\n", "\r", "  \n\n")]
    saved += [text.replace(" ", gap).encode() for gap in ("  ", "\xa0")] + [text.rstrip().encode()]
    saved += [re.sub("(?m)^", margin, text).encode() for margin in (" " * 12, " " * 40, "\t\t")]
    for data in saved:
        assert facts(read_match(decoded(data)).match) == facts(match)
    plays = [turn for turn in turns_of(text) if turn[1] != "resign"]
    for gap in (" ", "\t", "    "):
        assert [turn for turn in turns_of(re.sub("  +", gap, text)) if turn[1] != "resign"] == plays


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
        ("  2) Doubles => 2\n; Set Pos=-B--------------------cc--/1\n Drops", "bad_line", 7, 3),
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


def test_a_game_may_start_from_any_position_with_fewer_checkers(facts):
    board = Position.from_points({2: 1}, {6: 12})
    replay = Replay(replace(opening_state(Rules(5), (0, 0)), board=board, turn=SEATS[1], cube=2, cube_owner=1), 12)
    for dice in ((2, 1), (6, 5)):
        moves = legal_moves(replay.state.position, dice)
        replay.play(dice, min(moves, key=lambda move: move.result.off))
    assert (replay.winner, replay.points) == (0, 4)
    match = Match(("A", "B"), Rules(5), (replay.game(),))
    assert facts(read_match(mat_text(match)).match) == facts(match)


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


PASSED = "  2) Doubles => 2                Drops\n      Wins 1 point\n"


def game_text(number, left, right, ending=PASSED):
    return f" Game {number}\n Black : {left}                      White : {right}\n{OPENING}{ending}"


def results(read):
    return [(game.winner, game.points) for game in read.match.games]


@pytest.mark.parametrize(("last", "notes"), [("64: 24/18", 0), ("64:", 0), ("64: 22/16", 1), ("64: 24/x8 !", 1)])
def test_half_a_play_or_junk_before_a_resignation_is_no_play(last, notes):
    ending = f"  2) {last}\n{'Wins 1 point':>46}\n"
    read = read_match(
        "2 point match\n" + game_text(1, 0, 0, ending) + game_text(2, 0, 1, "  2) Resigns   Wins 1 point")
    )
    last_turn = read.match.games[0].turns[-1]
    assert (read.error, len(read.notes), results(read)) == (None, notes, [(1, 1), (1, 1)])
    assert (last_turn.action, last_turn.player, last_turn.dice, last_turn.illegal) == ("resign", 0, (6, 4), None)


def test_a_whole_illegal_play_before_a_resignation_stays_illegal():
    (game,) = read_match(HEAD + OPENING + "  2) 21: 13/9                    Wins 1 point").match.games
    assert game.turns[-2].illegal


@pytest.mark.parametrize("result", ["      Wins 1 point", "Wins 1 point"])
def test_a_hidden_last_bear_off_is_played(result):
    (game,) = read_match(f"{HEAD}; Set Pos=-B--------------------cc--/0\n  1) 44: ???\n{result}\n").match.games
    assert ([turn.played for turn in game.turns], game.winner, game.points) == (["1/off(2)"], 0, 1)


@pytest.mark.parametrize(
    "damaged",
    [
        game_text(2, 1, 0).replace("24/18", "@@@"),
        game_text(2, 1, 0).replace("24/18", "22/16"),
        game_text(2, 1, 0).replace("  2)", "  7)"),
        game_text(2, 1, 0).replace("White : 0", "White"),
        game_text(2, 1, 0).replace("Drops", "x" * 2000),
    ],
    ids=range(5),
)
def test_a_game_that_cannot_be_read_costs_only_that_game(damaged):
    read = read_match("3 point match\n" + game_text(1, 0, 0) + damaged + game_text(3, 2, 0, "  2) Wins 1 point\n"))
    assert "Game 2 is read only up to line" in read.error.message
    assert (len(read.match.games[2].turns), read.match.score) == (3, (3, 0))


def test_a_game_is_found_by_its_names_when_its_title_is_garbled():
    read = read_match("2 point match\n" + game_text(1, 0, 0) + game_text(2, 1, 0).replace("Game", "Gxme"))
    assert (read.error, results(read)) == (None, [(0, 1), (0, 1)])


def test_a_score_that_contradicts_the_game_before_gets_a_note():
    read = read_match("5 point match\n" + game_text(1, 0, 0) + game_text(2, 1, 3))
    assert "starts at 1-3, but the game before it ends at 1-0" in read.notes[0]
    assert read.match.games[1].score_before == (1, 3)


def test_a_winner_whom_the_next_score_contradicts_gets_a_note():
    read = read_match("5 point match\n" + game_text(1, 0, 0, "  2) Resigns    Wins 1 point\n") + game_text(2, 1, 0))
    assert "gives it to the other" in read.notes[0]


def test_a_result_that_the_play_does_not_give_gets_a_note():
    read = read_match("5 point match\n" + game_text(1, 0, 0).replace("Wins 1", "Wins 2"))
    assert "scored as 2, although its play gives 1" in read.notes[0]


@pytest.mark.parametrize("score", [(0, 0), (1, 0)])
def test_games_after_the_match_is_won_are_left_out_with_a_note(score):
    read = read_match("1 point match\n" + game_text(1, 0, 0) + game_text(2, *score))
    assert (results(read), read.error) == ([(0, 1)], None)
    assert "left out" in read.notes[0]


def test_a_session_cut_anywhere_says_so_or_has_lost_no_part_of_a_game():
    rows = "  2) Doubles => 2                Takes\n  3) 21: 6/3                     Resigns\n      Wins 4 points\n"
    text = "0 point match\n" + game_text(1, 0, 0, rows) + game_text(2, 4, 0, rows)
    whole = read_match(text).match.games
    for end in range(len("0 point match"), len(text)):
        read = read_match(text[:end])
        between_games = text[:end].endswith(("points", "points\n", "points\n ", " point"))
        assert read.error or read.notes or (between_games and read.match.games == whole[: len(read.match.games)]), end


@pytest.mark.parametrize(
    ("plain", "worded"),
    [
        ("5 point match", "5 Point Match"),
        ("Game 1", "Game 1 (post-Crawford)"),
        ("Game 1", "Game 1 of 3"),
        ("Doubles => 2", "Doubles to 2"),
        ("Doubles => 2", "Doubled"),
        ("Drops", "Dropped the cube"),
        ("Wins 1 point", "Wins 1 point (by resignation)"),
        ("Wins 1 point", "Wins the game"),
    ],
)
def test_the_wordings_that_gnubg_takes_are_read(plain, worded):
    text = "5 point match\n" + game_text(1, 0, 0)
    assert read_match(text.replace(plain, worded)) == read_match(text)


def test_a_rating_is_not_part_of_a_name():
    games = game_text(1, 0, 0).replace("Black", "Black,1650") + game_text(2, 1, 0).replace("Black", "Black,1654")
    match = read_match("2 point match\n" + games.replace("White", "White, Ann")).match
    assert (match.players, match.tags) == (("Black", "White, Ann"), (("Player 1 Elo", "1650"),))
