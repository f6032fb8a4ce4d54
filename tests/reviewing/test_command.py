import re
from dataclasses import replace
from pathlib import Path

import pytest

import bgvision as package
from bgvision.analysis.advising import neural_engine
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.report.matches.text import review_text
from bgvision.reviewing.effort import Effort
from bgvision.reviewing.questions import Question

ROOT = Path(__file__).parents[2]
TURN_FIELDS = {"player", "action", "xgid", "gnubg_id", "dice", "played", "loss", "illegal", "doubt"}
LAST_ROLLS = """\
0 point match
 Game 1
 A : 0                  B : 0
; Set Pos=-A--A------------------aa-/0
  1) 21: 4/1            21: 2/0 1/0
                        Wins 1 point
"""


def test_every_turn_is_graded_and_has_the_same_fields(bgvision, sample):
    run = bgvision("review", "--json", "--depth", 0, sample)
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


def test_the_grades_do_not_depend_on_the_number_of_cores(bgvision, sample):
    one, several = (
        bgvision("review", "--json", "--depth", 0, "--jobs", jobs, "--no-cache", sample).out for jobs in (1, 3)
    )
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


def test_depth_3_looks_deeper_only_at_the_errors(short):
    error = package.review(short, depth=0).errors[0]
    asked = Effort(depth=3).second_look(Question("cube", GameState(Position.start()), 2), error)
    assert (Effort(depth=3).first_depth, asked.depth, asked.rollout.horizon) == (2, 3, 7)
    assert error.rollout is None


def test_a_second_look_is_of_the_errors_only_and_states_its_settings(bgvision, short):
    (answer,) = bgvision("review", "--json", "--second-look", short).answers
    rollouts = [turn["rollout"] for turn in answer["games"][0]["turns"]]
    assert [rollout and rollout["games"] for rollout in rollouts] == [144, None, 144, 144]
    assert all(0 < rollout["weight"] < 1 for rollout in rollouts if rollout)
    assert "weighed against the search" in " ".join(bgvision("review", "--second-look", short).out.split())


def test_errors_can_be_rolled_out(bgvision, short):
    (answer,) = bgvision("review", "--json", "--depth", 0, "--rollout", 8, short).answers
    assert [turn["rollout"] and turn["rollout"]["games"] for turn in answer["games"][0]["turns"]] == [8, None, 8, 8]


def test_an_illegal_play_is_reported_and_not_graded(bgvision, tmp_path, short):
    short.write_text(short.read_text().replace("6/2", "8/3"))
    run = bgvision("review", "--depth", 0, short, "--report", "r.html")
    assert run.status == 0
    assert "(game 1, move 1) is illegal: 8/3 is 5 pips" in run.out
    assert "is illegal" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_a_file_that_is_cut_short_is_graded_that_far(bgvision, tmp_path, short):
    (tmp_path / "cut.mat").write_text(short.read_text().partition(" 8/7")[0])
    run = bgvision("review", "--json", "--depth", 0, "cut.mat")
    assert (run.status, run.answers[0]["error"]["code"]) == (1, "cut_short")
    assert "line 6" in run.err
    assert [player["pr"] is None for player in run.answers[0]["players"]] == [False, True]


@pytest.mark.parametrize(
    ("name", "content", "code", "cure"),
    [
        ("a.mat", b"\xff\xd8\xff\x00" * 99, "not_a_match", "export"),
        ("a.mat", b"", "not_a_match", "empty"),
        ("a.mat", LAST_ROLLS.replace("0 point match", "99 point match").encode(), "match_too_long", "0 point match"),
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
    text = short.read_text()
    for _ in range(2):
        first = bgvision("review", "--json", "--depth", 0, short, "--out", "plain.mat")
    assert bgvision("review", "--json", "--depth", 0, "plain.mat").answers[0]["games"] == first.answers[0]["games"]
    assert bgvision("review", "plain.mat", "--out", short).status == 2
    assert bgvision("review", "plain.mat", "--out", "plain.mat").status == 2
    assert (short).read_text() == text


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


@pytest.mark.parametrize("flag", ["--out", "--report", "--record", "--anki"])
def test_an_output_is_replaced_only_while_it_is_unchanged_and_only_by_a_whole_run(bgvision, tmp_path, short, flag):
    def run(match):
        return bgvision("review", match, "--depth", 0, "--player", "White", flag, output).status

    output, typo = tmp_path / "output.mat", tmp_path / "typo.mat"
    typo.write_text(short.read_text().replace("13/7", "13/x"))
    assert run(short) == run(short) == 0
    whole = output.read_bytes()
    assert (run(typo), output.read_bytes()) == (1, whole)
    output.write_bytes(whole + b"; corrected by hand")
    assert (run(short), output.read_bytes()) == (2, whole + b"; corrected by hand")


def test_out_takes_no_folder_of_several_matches(bgvision, tmp_path, season):
    assert bgvision("review", season, "--out", "one.mat").status == 2
    assert not (tmp_path / "one.mat").exists()


def test_a_format_that_cannot_be_written_is_refused_before_the_work(bgvision, short):
    run = bgvision("review", short, "--out", "match.xg")
    assert (run.status, run.out) == (2, "")


def test_a_match_is_won_by_no_more_than_its_length(bgvision, sample):
    assert "Match to 3, 4 games. Dark won 3-2." in bgvision("review", "--depth", 0, sample).out


def test_the_terminal_lists_every_turn(bgvision, short):
    lines = bgvision("review", "--depth", 0, "--turns", short).out.splitlines()
    start = next(k for k, line in enumerate(lines) if line.startswith("Move"))
    assert [re.split("  +", line)[2] for line in lines[start + 1 : start + 5]] == [
        "31: 6/2",
        "61: 13/7 8/7",
        "double",
        "pass",
    ]


def test_an_assumed_rule_is_said_beside_the_pr_until_a_flag_settles_it(bgvision, short):
    short.write_text(
        short.read_text()
        .replace(" : 0  ", " : 1  ")
        .replace("White : 0", "White : 4")
        .replace("Doubles => 2", "21: 13/10")
        .replace("Drops", "Resigns")
    )
    assert "add --no-crawford" in " ".join(bgvision("review", "--depth", 0, short, "--report", "r.html").out.split())
    assert "add --no-crawford" in Path("r.html").read_text(encoding="utf-8")
    for flag, rule in (("--crawford", "1"), ("--no-crawford", "0")):
        (answer,) = bgvision("review", "--depth", 0, "--json", flag, short).answers
        assert (answer["assumptions"], answer["games"][0]["turns"][0]["xgid"].split(":")[7]) == ([], rule)


def test_passing_up_a_beaver_is_an_error_only_where_beavers_are_allowed(bgvision, short):
    money = short.read_text().replace("5 point", "0 point").replace("Drops", "Takes").partition("      Wins")[0]
    short.write_text(money)
    runs = (
        bgvision("review", "--depth", 0, "--json", flag, "--no-jacoby", short) for flag in ("--beavers", "--no-beavers")
    )
    allowed, forbidden = (run.answers[0]["games"][0]["turns"][-1] for run in runs)
    assert (allowed["best"], allowed["mark"], allowed["kinds"][-1]) == ("beaver", "very bad", "missed beaver")
    assert (forbidden["best"], forbidden["loss"]) == ("take", 0)


def test_a_cube_decision_at_a_score_has_its_match_winning_chances(bgvision, short):
    (answer,) = bgvision("review", "--depth", 0, "--json", short).answers
    found = answer["games"][0]["turns"][2]["cube_action"]["at_score"]
    assert found["double_take"] < found["no_double"] < 0.5 < found["double_pass"]
    assert 0.15 < found["take_point"] < 0.3


def test_a_short_set_is_not_graded_in_silence(short):
    match = package.review(short, depth=0).match
    review = package.review(replace(match, games=(replace(match.games[0], checkers=12),)), depth=0)
    assert "This set has 12 checkers a side" in review_text(review, 10)


def test_a_kept_review_needs_no_engine_until_a_setting_or_the_weights_change(bgvision, monkeypatch, short):
    def asks(*flags):
        asked.clear()
        assert bgvision("review", "--json", "--depth", 0, *flags, short).answers[0]["players"][0]["pr"] > 0
        return bool(asked)

    asked = []
    monkeypatch.setattr("bgvision.reviewing.api.neural_engine", lambda models: asked.append(1) or neural_engine(models))
    assert [asks(), asks(), asks("--no-cache"), asks("--depth", 1), asks()] == [True, False, True, True, False]
    monkeypatch.setattr("bgvision.reviewing.host.kept.find_model", lambda *_: short)
    assert asks()


def test_a_damaged_cache_costs_only_time(bgvision, kept_folder, short):
    first = bgvision("review", "--json", "--depth", 0, short)
    (kept_folder / "cache.db").write_bytes(b"not a database" * 100)
    second = bgvision("review", "--json", "--depth", 0, short)
    assert (second.status, second.out) == (0, first.out)
