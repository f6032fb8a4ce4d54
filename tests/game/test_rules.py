"""Rules that a file leaves unsaid."""

import pytest

from bgvision.game.files.reading import read_one
from bgvision.game.files.writing import match_text
from bgvision.game.rules import assumptions, with_rules

OPENING = "  1) 31: 8/5 6/5                 63: 24/18 13/10\n"
PASSED = OPENING + "  2) Doubles => 2                Drops\n      Wins 1 point\n"
RESIGNED = OPENING + "  2) Resigns                     Wins 1 point\n"
GAMMON = "; Set Pos=-A-----------------o------/0\n  1) 21: 1/0\n      Wins {} points\n"


def match_of(length, *games, header=""):
    texts = (
        f" Game 1{title}\n A : {left}      B : {right}\n{rows}"
        for left, right, rows, title in ((*g, "")[:4] for g in games)
    )
    return read_one(f"{header}\n{length} point match\n{''.join(texts)}".encode()).match


def assumed(match):
    return {assumption.rule: assumption.value for assumption in assumptions(match)}


def test_money_play_with_no_header_is_assumed_to_have_the_jacoby_rule_and_no_beavers():
    match = match_of(0, (0, 0, PASSED))
    assert assumed(match) == {"jacoby": True, "beavers": False}
    assert match.games[0].turns[2].state.jacoby


def test_a_stated_rule_is_not_assumed():
    match = match_of(0, (0, 0, PASSED), header='; [Jacoby "Off"]\n; [Beaver "On"]')
    assert (assumed(match), match.rules.jacoby, match.rules.beavers) == ({}, False, True)


@pytest.mark.parametrize(("points", "jacoby"), [(1, True), (2, False)])
def test_a_gammon_with_the_cube_in_the_middle_shows_the_jacoby_rule(points, jacoby):
    match = match_of(0, (0, 0, GAMMON.format(points)))
    assert "jacoby" not in assumed(match)
    assert (match.games[0].turns[0].state.jacoby, match.score) == (jacoby, (points, 0))


def test_a_beaver_shows_that_beavers_are_allowed():
    match = match_of(
        0, (0, 0, OPENING + "  2) Doubles => 2     Beavers => 4\n  3) 21: 6/3     Resigns\n Wins 4 points\n")
    )
    assert "beavers" not in assumed(match) and match.games[0].turns[2].state.beavers


@pytest.mark.parametrize(
    ("game", "crawford", "is_assumed"),
    [
        ((6, 4, RESIGNED), True, True),
        ((6, 0, RESIGNED), True, False),
        ((4, 6, PASSED), False, False),
        ((6, 4, RESIGNED, " (Crawford)"), True, False),
        ((6, 4, RESIGNED, " (post-Crawford)"), False, False),
    ],
)
def test_a_start_at_match_point_is_assumed_to_be_the_crawford_game_unless_it_shows(game, crawford, is_assumed):
    match = match_of(7, game)
    assert (match.games[0].turns[0].state.crawford, bool(assumed(match))) == (crawford, is_assumed)
    assert not any(turn.illegal for turn in match.games[0].turns)


@pytest.mark.parametrize(("header", "illegal"), [("", False), ('; [Crawford "On"]', True)])
def test_a_double_at_match_point_shows_that_there_is_no_crawford_rule_unless_it_is_stated(header, illegal):
    match = match_of(2, (0, 0, RESIGNED), (0, 1, PASSED), header=header)
    assert (match.rules.crawford, bool(match.games[1].turns[2].illegal)) == (illegal, illegal)


def test_a_rule_that_is_given_settles_its_assumption():
    money = with_rules(match_of(0, (0, 0, PASSED)), jacoby=False)
    assert (assumed(money), money.games[0].turns[2].state.jacoby) == ({"beavers": False}, False)
    late = with_rules(match_of(7, (6, 4, RESIGNED)), crawford_game=False)
    assert (assumed(late), late.games[0].turns[0].state.crawford) == ({}, False)


@pytest.mark.parametrize("form", ["mat", "sgf"])
def test_writing_a_match_neither_states_an_assumption_nor_loses_a_choice(form):
    late = match_of(7, (6, 4, RESIGNED))
    for match in (match_of(0, (0, 0, PASSED)), late, with_rules(late, crawford_game=False)):
        assert read_one(match_text(match, form).encode()).match == match
