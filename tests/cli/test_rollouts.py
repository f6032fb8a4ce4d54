from contextlib import nullcontext

import pytest

from bgvision import CubeAction, Probabilities, Rollout
from bgvision.analysis.played import graded_cube_choice
from bgvision.cli import analyze, hint
from bgvision.report.words import verdict

RACE = "XGID=-BBBBBB-AAA----aaa-bbbbbb-:0:0:1:43:0:0:0:0:10"
QUICK = ("--depth", "0", "--rollout", "12")


def test_moves_and_the_cube_get_a_standard_error_that_depends_only_on_the_seed(bgvision):
    first, again, other = (bgvision("hint", RACE, *QUICK, "--json", "--seed", seed).answers[0] for seed in (1, 1, 2))
    assert first == again != other
    cube = bgvision("hint", RACE, *QUICK, "--json", "--dice", "none").answers[0]["cube_action"]
    for rollout in (first["moves"][0]["rollout"], cube["rollout"]):
        assert rollout["games"] == 12 and rollout["standard_error"] > 0


def test_the_text_gives_the_errors_and_the_plays_that_are_too_close(bgvision):
    (best, *others), text = (
        bgvision("hint", RACE, *QUICK, "--json").answers[0]["moves"],
        bgvision("hint", RACE, *QUICK).out,
    )
    assert f"{best['equity']:+.3f} ({best['rollout']['standard_error']:.3f})" in text
    close = [move["move"] for move in others if move.get("rollout", {}).get("too_close")]
    assert f"43: {' or '.join([best['move'], *close])}, too close to call" in text and close
    assert "12 games played to the end, seed 0" in text


@pytest.mark.parametrize(
    ("close", "headline"),
    [
        ("double_too_close", "double or no double is too close to call; if doubled, take"),
        ("take_too_close", "double; if doubled, take or pass is too close to call"),
    ],
)
def test_a_headline_states_no_half_of_a_verdict_that_the_rollout_left_open(close, headline):
    chances, rollout = Probabilities(0.7, 0.1, 0, 0.05, 0), Rollout(12, 0.2, too_close=True, **{close: True})
    action = CubeAction(0.6, 0.9, 1.0, chances, 2, rollout=rollout)
    assert verdict(action) == headline
    marks = [graded_cube_choice(action, choice).mark for choice in ("no-double", "pass")]
    assert [mark is None for mark in marks] == [close == "double_too_close", close == "take_too_close"]


@pytest.mark.parametrize("command", [hint, analyze])
def test_ctrl_c_gives_the_result_so_far_and_ends_the_batch(bgvision, monkeypatch, seat, tmp_path, command):
    def press_ctrl_c(done, _total):
        if done == 3:
            raise KeyboardInterrupt

    monkeypatch.setattr(command, "progress_bar", lambda _: nullcontext(press_ctrl_c))
    call = ("hint", RACE, RACE) if command is hint else ("analyze", seat, seat)
    run = bgvision(*call, *QUICK, "--json", "--report", "page.html")
    (answer,) = run.answers
    assert (run.status, answer["moves"][0]["rollout"]["games"]) == (130, 3)
    assert "stopped early: 3 games" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "flags", [("--rollout", "1"), ("--rollout", "2000000"), ("--rollout", "9", "--engine", "pubeval")]
)
def test_a_rollout_that_cannot_be_made_is_a_wrong_call(bgvision, flags):
    assert bgvision("hint", RACE, *flags).status == 2
