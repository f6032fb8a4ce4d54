import re
from pathlib import Path

import pytest

import bgvision as package
from bgvision.reviewing.host.match_file import LARGEST_FILE

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "sample_matches" / "practice.mat"
TURN_FIELDS = {"player", "action", "xgid", "gnubg_id", "dice", "played", "loss", "illegal", "doubt"}
NAME = '<img src=x onerror="alert(1)">'
SHORT = f"""\
; [Event "<b>Club</b>"]
5 point match

 Game 1
 {NAME} : 0           White : 0
  1) 31: 6/2                     61: 13/7 8/7
; <script>alert(2)</script>
  2)  Doubles => 2                Drops
      Wins 1 point
"""
LAST_ROLLS = """\
0 point match
 Game 1
 A : 0                  B : 0
; Set Pos=-A--A------------------aa-/0
  1) 21: 4/1            21: 2/0 1/0
                        Wins 1 point
"""


@pytest.fixture
def short(tmp_path):
    (tmp_path / "short.mat").write_text(SHORT)
    return "short.mat"


def test_every_turn_is_graded_and_has_the_same_fields(bgvision):
    run = bgvision("review", "--json", "--depth", 0, SAMPLE)
    (answer,) = run.answers
    turns = [turn for game in answer["games"] for turn in game["turns"]]
    assert (run.status, answer["schema"], answer["error"]) == (0, 1, None)
    assert len({tuple(turn) for turn in turns}) == 1
    assert set(turns[0]) >= TURN_FIELDS
    assert all(turn["luck"] is not None and turn["loss"] >= 0 for turn in turns if turn["action"] == "play")
    for number, player in enumerate(answer["players"]):
        grades = [grade for turn in turns if turn["player"] == number for grade in (turn, turn["no_double"]) if grade]
        lost, decisions = sum(grade["loss"] or 0 for grade in grades), sum(bool(grade["counts"]) for grade in grades)
        assert player["pr"] == pytest.approx(500 * lost / decisions, abs=0.05)
        assert player["score"] == sum(game["points"] for game in answer["games"] if game["winner"] == number)


def test_the_grades_do_not_depend_on_the_number_of_cores(bgvision):
    one, several = (bgvision("review", "--json", "--depth", 0, "--jobs", jobs, SAMPLE).out for jobs in (1, 3))
    assert one == several


def test_blunders_are_found_and_given_to_the_right_player(bgvision, short):
    (answer,) = bgvision("review", "--json", short).answers
    turns = answer["games"][0]["turns"]
    assert [(turn["player"], turn["mark"], turn["best"]) for turn in turns] == [
        (0, "very bad", "8/5 6/5"),
        (1, None, "13/7 8/7"),
        (0, "very bad", "no-double"),
        (1, "very bad", "take"),
    ]
    assert turns[0]["no_double"] is None
    assert turns[0]["luck"] > 0 and turns[0]["standing"] < 0.5


def test_a_missed_double_is_an_error(bgvision, tmp_path):
    (tmp_path / "m.mat").write_text(LAST_ROLLS)
    (answer,) = bgvision("review", "--json", "m.mat").answers
    # 29 rolls of 36 bear off from the 4 and 1 points, so no double is worth 22/36, and a double cashes.
    assert answer["games"][0]["turns"][0]["no_double"]["loss"] == pytest.approx(1 - 22 / 36, abs=0.002)
    assert answer["players"][0]["missed_doubles"] == 1


def test_the_errors_are_xgids_that_hint_reads_worst_first(bgvision, short):
    xgids = bgvision("review", "--errors", short).out.split()
    assert [xgid.split(":")[4] for xgid in xgids] == ["D", "00", "31"]
    assert bgvision("hint", "--depth", 0, *xgids).status == 0


def test_several_files_give_each_players_pr_over_all_of_them(bgvision, short):
    left = bgvision("review", "--json", "--depth", 0, short).answers[0]["players"][0]
    totals = bgvision("review", "--depth", 0, short, short).out.split("In all")[1]
    assert totals.splitlines()[1].split()[-3:] == ["2", str(2 * left["decisions"]), f"{left['pr']:.1f}"]


def test_a_second_look_is_only_at_the_errors(tmp_path, short):
    first, second = (package.review(tmp_path / short, depth=depth) for depth in (2, 3))
    assert [error.basis.depth for error in second.errors] == [3, 3, 3]
    assert second.games[0][1] == first.games[0][1]


def test_errors_can_be_rolled_out(bgvision, short):
    (answer,) = bgvision("review", "--json", "--depth", 0, "--rollout", 8, short).answers
    assert [turn["rollout"] and turn["rollout"]["games"] for turn in answer["games"][0]["turns"]] == [8, None, 8, 8]


def test_the_page_shows_each_error_and_keeps_names_as_text(bgvision, tmp_path, short):
    (tmp_path / short).write_text(SHORT.replace("13/7 8/7", "8/2 8/7"))
    assert bgvision("review", short, "--depth", 0, "--report", "r.html").status == 0
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<img src=x" not in page and "<b>" not in page and "<script>alert" not in page
    assert "&lt;script&gt;alert(2)" in page
    assert page.count("data:image") == page.count("<circle") == page.count("XGID=") == 4
    assert set(re.findall(r'href="#([^"]+)"', page)) == set(re.findall(r'<article id="([^"]+)"', page))


def test_an_illegal_play_is_reported_and_not_graded(bgvision, tmp_path, short):
    (tmp_path / short).write_text(SHORT.replace("6/2", "8/3"))
    run = bgvision("review", "--depth", 0, short, "--report", "r.html")
    assert run.status == 0
    assert "(game 1, move 1) is illegal: 8/3 is 5 pips" in run.out
    assert "is illegal" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_file_that_is_cut_short_is_graded_that_far(bgvision, tmp_path):
    (tmp_path / "cut.mat").write_text(SHORT[: SHORT.index(" 8/7")])
    run = bgvision("review", "--json", "--depth", 0, "cut.mat")
    assert (run.status, run.answers[0]["error"]["code"]) == (1, "cut_short")
    assert "line 6" in run.err
    assert [player["pr"] is None for player in run.answers[0]["players"]] == [False, True]


@pytest.mark.parametrize(
    ("name", "content", "code", "cure"),
    [
        ("a.xg", b"RGMH\x01\x00", "not_a_match", "eXtreme Gammon"),
        ("a.sgf", b"(;FF[4]GM[6]", "not_a_match", "Jellyfish"),
        ("a.mat", b"\xff\xd8\xff\x00" * 99, "not_a_match", "export"),
        ("a.mat", b"", "not_a_match", "empty"),
        ("a.mat", b" " * (LARGEST_FILE + 1), "too_large", "1 MB"),
        ("a.mat", SHORT.replace("5 point", "99 point").encode(), "match_too_long", "0 point match"),
        ("a.mat", None, "cannot_read", "check its name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_file_is_told_its_cure_and_the_next_is_graded(bgvision, tmp_path, short, name, content, code, cure):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    run = bgvision("review", "--json", "--depth", 0, name, short, "--report", "r.html")
    refused, answered = run.answers
    assert (run.status, refused["error"]["code"], answered["error"]) == (1, code, None)
    assert cure in refused["error"]["message"]
    with pytest.raises(package.BgvisionError, match=cure):
        package.review(name)


def test_the_match_is_written_back_but_never_over_a_users_file(bgvision, tmp_path, short):
    for _ in range(2):
        first = bgvision("review", "--json", "--depth", 0, short, "--out", "plain.mat")
    assert bgvision("review", "--json", "--depth", 0, "plain.mat").answers[0]["games"] == first.answers[0]["games"]
    assert bgvision("review", "plain.mat", "--out", short).status == 2
    assert bgvision("review", "plain.mat", "--out", "plain.mat").status == 2
    assert (tmp_path / short).read_text() == SHORT


def test_the_python_example_in_the_docs_runs(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(re.search(r"```python\n(.*?)```", (ROOT / "docs" / "review.md").read_text(encoding="utf-8"), re.S)[1], {})
    assert "XGID=" in capsys.readouterr().out


def test_ctrl_c_in_the_second_look_keeps_what_is_done(bgvision, monkeypatch, tmp_path, short):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("bgvision.engine.neural.NeuralEngine.roll_out_moves", interrupt)
    run = bgvision("review", "--json", "--depth", 0, "--rollout", 8, short, short, "--report", "r.html")
    (answer,) = run.answers
    assert run.status == 130
    assert [bool(turn["rollout"]) for turn in answer["games"][0]["turns"]] == [False, False, True, True]
    assert "stopped after the worst 1 of 2" in (tmp_path / "r.html").read_text(encoding="utf-8")
