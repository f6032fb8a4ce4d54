import json
import shutil
from pathlib import Path

import pytest

import bgvision as package
from bgvision.reviewing.record import record_of, seat_of
from bgvision.reviewing.summary import decision_of, summary_of


@pytest.fixture
def reviews(season):
    return [package.review(path, depth=0) for path in sorted(season.iterdir())]


@pytest.fixture
def summaries(reviews):
    return json.loads(json.dumps([summary_of(review) for review in reviews]))


def test_a_summary_gives_back_each_error_whole(short):
    review = package.review(short, depth=0)
    assert list(map(decision_of, json.loads(json.dumps(summary_of(review)))["mistakes"])) == review.errors


def test_the_pr_of_a_record_is_over_all_its_decisions(reviews, summaries):
    ratings = [review.players[1].overall for review in reviews]
    overall = record_of(["Ann", "A. Smith"], summaries)["parts"]["overall"]
    assert overall["pr"] == pytest.approx(500 * sum(r.loss for r in ratings) / sum(r.decisions for r in ratings))


def test_the_kinds_of_position_share_out_every_loss_and_every_mistake(summaries):
    record = record_of(["Ann", "A. Smith"], summaries)
    figures = record["positions"].values()
    assert sum(figure["share"] for figure in figures) == pytest.approx(1)
    assert sorted(k for figure in figures for k in figure["mistakes"]) == list(range(len(record["mistakes"]))) != []


def test_cube_errors_are_told_apart(short):
    summary = summary_of(package.review(short, depth=0))
    records = (record_of([name], [summary]) for name in summary["players"])
    made = [[kind for kind, figure in record["cube_errors"].items() if figure["mistakes"]] for record in records]
    assert made == [["wrong double"], ["wrong pass"]]


def test_a_record_runs_in_the_order_of_the_dates_and_counts_a_match_once(summaries):
    record = record_of(["Bob"], summaries * 2)
    assert [entry["date"] for entry in record["matches"]] == ["2025-01-09", "2025-02-09", "2025-03-09"]
    assert (record["won"], record["lost"]) == (0, 1)
    assert record["matches"][-1]["recent_pr"]["overall"] == record["parts"]["overall"]["pr"]


def test_case_and_spacing_do_not_make_another_player_unless_they_meet():
    assert seat_of(["Bob", " ANN  lee"], ["Ann Lee"]) == seat_of(["Ann", "ann"], ["ann"]) == 1
    assert seat_of(["Bob", "Anne"], ["Ann"]) is None


def test_several_matches_give_each_players_total_and_a_copy_counts_once(bgvision, season):
    shutil.copy(season / "0.mat", season / "copy.mat")
    run = bgvision("review", "--depth", 0, season)
    assert [line.split()[:2] for line in run.out.split("In all")[1].splitlines()[1:3]] == [["Bob", "3"], ["Ann", "2"]]
    assert "copy.mat: This is the same match as" in run.err


def test_a_player_says_their_spellings(bgvision, season):
    assert "over 2 matches" in bgvision("review", "--depth", 0, season, "--player", "ANN").out
    assert "over 3 matches" in bgvision("review", "--depth", 0, season, "--player", "Ann", "--player", "a. smith").out


def test_an_unknown_player_is_told_the_names_and_nothing_is_written(bgvision, season):
    run = bgvision("review", "--depth", 0, season, "--player", "Anne", "--record", "r.html")
    assert (run.status, Path("r.html").exists()) == (1, False)
    assert "Bob, Ann, A. Smith" in run.err


def test_a_figure_of_the_record_lists_its_positions(bgvision, season, summaries):
    record = record_of(["Ann"], summaries)
    kind, figure = max(record["positions"].items(), key=lambda pair: len(pair[1]["mistakes"]))
    listed = bgvision("review", "--depth", 0, season, "--player", "Ann", "--errors", "--kind", kind).out.split()
    assert listed == [record["mistakes"][k]["xgid"] for k in figure["mistakes"]] != []


@pytest.mark.parametrize("flags", [("--record", "r.html"), ("--kind", "blitz"), ("--errors", "--kind", "blits")])
def test_a_flag_that_can_do_nothing_is_refused_before_the_work(bgvision, short, flags):
    run = bgvision("review", short, *flags)
    assert (run.status, run.out) == (2, "")
