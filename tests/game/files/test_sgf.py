import pytest

from bgvision.errors import BgvisionError
from bgvision.game.files.reading import position_in, read_one
from bgvision.game.xgid import to_xgid

ROOT = "(;FF[4]GM[6]CA[UTF-8]MI[length:2][game:0][ws:{}][bs:0]PW[Ann]PB[Bo]RU[Crawford]RE[W+1{}]\n"
PASSED = ROOT.format(0, "") + ";W[31hefe]\n;B[42qusu]\n;W[double]\n;B[drop])\n"
RESIGNED = ROOT.format(1, "R") + ";W[31hefe]\n;B[42qusu])\n"


def plays(text):
    read = read_one(text.encode())
    return read.error, [turn.played or turn.action for game in read.match.games for turn in game.turns]


@pytest.mark.parametrize(
    "text",
    [
        PASSED.replace("\n", "\r\n"),
        "\ufeffMy match:\n\n" + PASSED + "Sent from my phone",
        PASSED.replace("hefe]", "hefe] A[0][hefe E 0.5 (ver 3\\];)]\tLU[0.1]"),
        PASSED.replace(";B[42qusu]", "(;B[42qusu]").replace("drop])", "drop])(;B[42aeln];W[11]))"),
        PASSED.replace(";B[42", ";PL[B]DI[42];B[42"),
    ],
    ids=["line ends", "title", "analysis", "variation", "dice set"],
)
def test_only_the_main_line_of_play_counts(text):
    assert plays(text) == (None, ["8/5 6/5", "8/4 6/4", "double", "pass"])


@pytest.mark.parametrize(("whole", "damaged"), [("42qusu", "42q!"), ("42qusu", "42ce"), (";B[42", "@@;B[42")])
def test_a_game_that_cannot_be_read_costs_only_that_game(whole, damaged):
    error, turns = plays(PASSED.replace(whole, damaged) + RESIGNED)
    assert "Game 1 is read only up to line" in error.message
    assert turns == ["8/5 6/5", "8/5 6/5", "8/4 6/4", "resign"]


def test_a_game_that_is_not_closed_does_not_swallow_the_next():
    assert plays(PASSED.replace("drop])", "drop]") + RESIGNED)[1][-3:] == ["8/5 6/5", "8/4 6/4", "resign"]


def test_a_cut_game_is_not_given_the_result_that_its_start_promises():
    error, turns = plays(RESIGNED.rstrip(")\n"))
    assert (error.code, turns) == ("cut_short", ["8/5 6/5", "8/4 6/4"])


def test_a_position_as_gnubg_saves_it_has_black_at_the_bottom():
    board = "AE[a:y]AW{}AB{}".format(
        *("".join(map("[{}]".format, side)) for side in ("fffffhhhmmmmmxx", "sssssqqqlllllba"))
    )
    root = "(;FF[4]GM[6]MI[length:7][game:0][ws:3][bs:2]RU[Crawford]"
    data = f"{root}\n;PL[B]{board}\n;CV[2]\n;CP[b]\n;PL[B]DI[52])".encode()
    assert to_xgid(position_in(data)) == "XGID=-b----E-C---eE---c-e---AA-:1:1:1:52:2:3:0:7:10"
    with pytest.raises(BgvisionError, match="bgvision hint"):
        read_one(data)


def test_a_garbled_game_with_a_winner_and_no_number_is_worth_a_point():
    (game,) = read_one(PASSED.replace("W+1", "W+").replace(";B[42", "@").encode()).match.games
    assert (game.winner, game.points) == (0, 1)


def test_a_roll_and_then_a_board_is_an_illegal_play_even_if_another_board_follows():
    root, after = ROOT.format(0, "R"), "AE[f][j]AW[f][f][f][f][j]"
    error, turns = plays(f"{root};PL[W]DI[31];PL[B]{after};PL[W]{after};W[21jg])")
    assert (error, turns) == (None, ["6/10", "10/7", "resign"])


def test_endless_comments_cost_their_game():
    error, _ = plays(PASSED.replace(";B[42", ";C[Again and again]" * 2000 + ";B[42"))
    assert "comments" in error.message
