import pytest

import bgvision
from bgvision.analysis.from_id import analyze_id

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
DANCE = "XGID=-----EE-C----A-----bbbbbbA:0:0:1:31:0:0:0:0:10"


def test_the_best_play_loses_nothing():
    played = bgvision.hint(OPENING, depth=0, played="6-5, 8-5").played
    assert (played.choice, played.rank, played.loss, played.mark, played.why) == ("8/5 6/5", 1, 0, None, None)


def test_a_poor_play_is_searched_as_deeply_as_the_best_and_ranked_behind_all_better_ones():
    answer = bgvision.hint(OPENING, depth=1, played="6/2", top=0)
    played, best = answer.played, answer.moves[0]
    assert (played.move.depth, played.best, played.mark) == (1, "8/5 6/5", "very bad")
    assert played.loss == pytest.approx(best.equity - played.move.equity)
    assert played.rank == 1 + sum(move.loss < played.loss for move in answer.moves) > 6
    assert answer.moves[played.rank - 1] == played.move
    assert "6/2" in played.why and answer.moves[1].notation in answer.why


def test_the_text_and_the_json_show_a_play_that_ranks_below_the_listed_ones(bgvision):
    flags = (OPENING, "--played", "6/2", "--top", "1", "--depth", "0")
    (answer,), text = bgvision("hint", *flags, "--json").answers, bgvision("hint", *flags).out
    played = answer["played"]
    assert (len(answer["moves"]), played["move"]["move"], played["mark"]) == (1, "6/2", "very bad")
    assert f"Played 6/2: very bad, loses {played['loss']:.3f}, rank {played['rank']}" in text
    assert "6/2 (played)" in text


def test_each_cube_choice_is_priced_for_the_player_who_made_it():
    answers = {c: bgvision.hint(OPENING, depth=0, played=c) for c in ("double", "no double", "take", "drop")}
    action = answers["take"].cube_action
    assert {choice: (a.played.rank, a.played.best, a.played.loss) for choice, a in answers.items()} == {
        "double": (2, "no-double", action.no_double - action.double_take),
        "no double": (1, "no-double", 0),
        "take": (1, "take", 0),
        "drop": (2, "take", 1 - action.double_take),
    }
    assert [answer.xgid.split(":")[4] for answer in answers.values()] == ["00", "00", "D", "D"]


def test_a_dance_and_pubeval_give_a_rank():
    assert bgvision.hint(DANCE, depth=0, played="cannot move").played.loss == 0
    played = bgvision.hint(OPENING, engine="pubeval", played="6/2").played
    assert (played.loss, played.mark, played.rank > 1) == (None, None, True)


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        ({"played": "13/12 13/10"}, "illegal_play", "12"),
        ({"played": "8/5 6/5", "dice": ()}, "bad_play", "--dice"),
        ({"played": "double", "cube": 2, "cube_owner": "top"}, "illegal_play", "owns the cube"),
        ({"played": "5/2 6/5", "set": "20=dark:1,19=dark:4,5=0", "dice": (3, 2)}, "illegal_play", "check the roll"),
        ({"played": "5/2 6/4", "set": "20=dark:1,19=dark:4", "dice": (3, 2)}, "illegal_play", "--on-roll top"),
    ],
)
def test_a_choice_that_cannot_have_been_made_is_told_why(options, code, words):
    answer = analyze_id(OPENING, bgvision.Options(depth=0, **options))
    assert (answer.error.code, words in answer.error.message, answer.played) == (code, True, None)
    assert answer.moves or not answer.dice


def test_hint_writes_a_page_and_lists_the_errors_worst_first(bgvision, tmp_path):
    no_double = OPENING.replace(":31:", ":00:")
    behind = no_double.replace("E---c-e----B-", "B---c-e----E-")
    right = "XGID=-BB----------------cd-----:0:0:1:00:0:0:0:0:10"
    flags = ("--played", "double", "--depth", "0", "--errors", "--report", "page.html")
    assert bgvision("hint", no_double, right, behind, *flags).out.split() == [behind, no_double]
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert (page.count("<article"), page.count("<img"), page.count("Played double: very bad")) == (3, 3, 2)
