"""From moments to the match, with the reader left out."""

from dataclasses import replace

import pytest

import bgvision as library
from bgvision.film.decoding.times import clock
from bgvision.game.files.mat.reader import read_match
from bgvision.game.moves import legal_moves

from .scenes import FIVE_POINT, START, THEIR_BAR_POINT, TWO_TURNS, game_of, moved


def plays(match):
    turns = [turn for game in match.games for turn in game.turns]
    return [(turn.state.board, sorted(turn.dice), turn.move.result) for turn in turns if turn.move]


def turns_of(film, **facts):
    return [turn for game in library.transcribe(film, depth=0, **facts).match.games for turn in game.turns]


def test_a_whole_match_is_written_with_its_doubles_and_score(bgvision, match, tables_of, watched, tmp_path):
    film = watched(tables_of(match))
    run = bgvision("transcribe", film, "--match", 3, "--depth", 0, "--light", "Ann", "--out", "m.mat", "--json")
    written = read_match((tmp_path / "m.mat").read_text()).match
    assert (run.status, written.players, written.score) == (0, ("Ann", "Dark"), match.score)
    assert [row[::2] for row in plays(written)] == [row[::2] for row in plays(match)]
    actions = [[turn.action for turn in game.turns] for game in match.games]
    assert [[turn["action"] for turn in game["turns"]] for game in run.answers[0]["games"]] == actions
    assert len(actions) > 1 and any("double" in game for game in actions)
    assert all(player["pr"] is not None for player in run.answers[0]["players"])


def test_a_blunder_in_plain_view_stays_a_blunder(watched):
    blunder = moved(START, (6, -2), (5, 1), (3, 1))
    first = turns_of(watched(game_of(((3, 1), blunder), ((6, 1), moved(blunder, (12, 1), (17, 1), (18, -2))))))[0]
    assert (first.played, first.doubt) == ("6/5 6/3", None)


def test_a_play_that_is_taken_back_is_not_recorded(watched):
    tables = list(TWO_TURNS)
    tables[3:3] = [replace(tables[2], board=moved(START, (24, -1), (20, 1))), tables[2]]
    assert [turn.played for turn in turns_of(watched(tables))] == ["8/5 6/5", "13/7 8/7"]


def test_the_play_settles_a_roll_that_is_not_seen(watched):
    turns = turns_of(watched(game_of(((3, 1), FIVE_POINT), (None, THEIR_BAR_POINT))))
    assert sorted(turns[1].dice) == [1, 6]


def test_an_unseen_roll_that_the_play_leaves_open_is_doubted_and_a_note_settles_it(bgvision, watched, tmp_path):
    ran = moved(FIVE_POINT, (12, 1), (20, -1))
    film = watched(game_of(((3, 1), FIVE_POINT), (None, ran), ((4, 2), moved(ran, (8, -1), (6, -1), (4, 2)))))
    doubted = bgvision("transcribe", film, "--depth", 0, "--json", "--report", "page.html").answers[0]
    turn = doubted["games"][0]["turns"][1]
    assert turn["doubt"] and turn["time"] == clock(6) and turn["alternatives"]
    assert "data:image/jpeg" in (tmp_path / "page.html").read_text()

    (tmp_path / "bgvision-notes.txt").write_text(f"[film.mp4]\n{turn['alternatives'][0]}\n")
    settled = bgvision("transcribe", film, "--depth", 0, "--json").answers[0]["games"][0]["turns"][1]
    assert settled["doubt"] is None and "{}{}".format(*settled["dice"]) == turn["alternatives"][0].split()[4]


@pytest.mark.parametrize("line", ["turn = 0:03 dark 66 16/10(4)", "turn = soon 31", "tern = 0:03 31"])
def test_a_note_that_cannot_hold_is_refused_by_its_line(bgvision, watched, tmp_path, line):
    film = watched(TWO_TURNS)
    (tmp_path / "bgvision-notes.txt").write_text(f"[film.mp4]\n{line}\n")
    run = bgvision("transcribe", film, "--depth", 0)
    assert run.status == 1 and "line 2" in run.err.lower()


def test_an_illegal_play_is_recorded_and_marked(watched):
    wrong = moved(FIVE_POINT, (12, 1), (19, 1), (16, -1), (22, -1))
    after = moved(wrong, (8, -1), (6, -1), (4, 2))
    last = moved(after, (12, 2), (15, -1), (14, -1))
    assert wrong.flipped() not in [move.result for move in legal_moves(FIVE_POINT.flipped(), (6, 1))]
    turns = turns_of(watched(game_of(((3, 1), FIVE_POINT), ((6, 1), wrong), ((4, 2), after), ((3, 2), last))))
    assert [bool(turn.illegal or turn.doubt) for turn in turns] == [False, True, False, False]
    assert turns[2].state.board == wrong


def test_after_a_hidden_stretch_the_game_is_found_again_with_a_doubt(first_turns, tables_of, watched):
    match = first_turns(22)
    tables = tables_of(match)
    start, stop = len(tables) // 3, 2 * len(tables) // 3
    tables[start:stop] = [None] * (stop - start)
    found, true = library.transcribe(watched(tables), depth=0).match, plays(match)
    assert plays(found)[:4] == true[:4] and plays(found)[-4:] == true[-4:]
    turns = [turn for game in found.games for turn in game.turns if turn.move]
    first_mistake = next(k for k, play in enumerate(plays(found)) if play != true[k])
    assert turns[first_mistake].doubt
    assert all(turn.doubt for turn, play in zip(turns, plays(found), strict=True) if play not in true)


def test_a_film_may_start_in_mid_game(first_turns, tables_of, watched):
    match = first_turns(22)
    tables = tables_of(match)
    turns = turns_of(watched(tables[len(tables) // 2 :]))
    assert "start is not seen" in turns[0].doubt
    assert [turn.state.board for turn in turns if turn.move][-6:] == [row[0] for row in plays(match)][-6:]


def test_a_short_set_is_followed_and_gets_no_match_file(bgvision, watched, tmp_path):
    short = [(6, -1), (13, -2), (19, 1), (12, 2)]
    tables = list(TWO_TURNS)
    film = watched([replace(table, board=moved(table.board, *short)) for table in tables])
    run = bgvision("transcribe", film, "--depth", 0, "--light-home", "bottom-right", "--json", "--out", "m.mat")
    assert [turn["played"] for turn in run.answers[0]["games"][0]["turns"]] == ["8/5 6/5", "13/7 8/7"]
    assert run.status == 1 and "15 checkers" in run.err and not (tmp_path / "m.mat").exists()


def test_the_score_is_carried_on_with_crawford(first_turns, tables_of, watched):
    games = library.transcribe(
        watched(tables_of(first_turns(20))), match=9, score={"light": 8, "dark": 2}, depth=0
    ).match.games
    assert games[0].score_before == (8, 2) and games[0].start.crawford
    assert all(turn.action != "double" for turn in games[0].turns)


OVER_THE_BAR_POINTS = """\
3 point match
 Game 1
 Light : 0                                Dark : 0
  1) 31: 8/5 6/5                          42: 8/4 6/4
  2) 33: 13/10 13/10 10/7 10/7            42: 24/22 13/9
  3) 66: 24/18 24/18 7/1* 7/1             41: 25/21 22/21
  4) 31: 6/3 6/5                          61: 9/3 6/5
"""
"""Written out, since what the engine plays changes with its net, and some plays onto a hidden point fit two ways."""


def test_a_side_view_that_hides_points_and_shifts_a_half_is_followed(tables_of, watched):
    opening = read_match(OVER_THE_BAR_POINTS).match
    film = watched(tables := tables_of(opening), from_the_side=True, slipped=range(len(tables)))
    transcript = library.transcribe(film, depth=0, match=3, light_home="bottom-right")
    assert [row[::2] for row in plays(transcript.match)] == [row[::2] for row in plays(opening)]
    assert "film from higher up" in str(transcript.to_json())


@pytest.mark.parametrize("first", [0, 15])
def test_a_half_that_slips_for_part_of_the_film_is_put_back(first, first_turns, tables_of, watched):
    opening = first_turns(12)
    film = watched(tables := tables_of(opening), slipped=range(first, first + len(tables) // 3))
    transcript = library.transcribe(film, depth=0, match=3, light_home="bottom-right")
    assert [row[::2] for row in plays(transcript.match)] == [row[::2] for row in plays(opening)]
