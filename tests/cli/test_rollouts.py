from contextlib import nullcontext

import pytest

from bgvision.cli import analyze, hint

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
    assert f"Too close to tell apart from {best['move']}: {close[0]}" in text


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
    assert "3 games, stopped early" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "flags", [("--rollout", "1"), ("--rollout", "2000000"), ("--rollout", "9", "--engine", "pubeval")]
)
def test_a_rollout_that_cannot_be_made_is_a_wrong_call(bgvision, flags):
    assert bgvision("hint", RACE, *flags).status == 2
