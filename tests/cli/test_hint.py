import io
import subprocess
import sys

import pytest

from bgvision import __version__

OPENING = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def test_a_bare_xgid_works_as_an_argument(bgvision):
    (answer,) = bgvision("hint", OPENING, "--json", "--top", "0", "--depth", "0").answers
    assert (answer["schema"], answer["source"], answer["layout"], len(answer["moves"])) == (1, OPENING, None, 16)
    assert answer["moves"][0]["xgid"] == "XGID=-b---BD-B---eE---c-e----B-:0:0:-1:00:0:0:0:0:10"


def test_pubeval_gives_scores_and_no_equities(bgvision):
    best = bgvision("hint", OPENING, "--json", "--engine", "pubeval").answers[0]["moves"][0]
    assert (best["move"], best["equity"], best["score"]) == ("8/5 6/5", None, 10.34311)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_skips_blank_lines_and_goes_on_after_a_bad_one(bgvision, monkeypatch, encoding):
    lines = f"XGID={OPENING}\r\n\r\nnonsense\r\n  4HPwATDgc/ABMA:cIkFAAAAAAAE".encode(encoding)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(lines))))
    run = bgvision("hint", "-", "--json", "--depth", "0")
    assert (run.status, [answer["xgid"] for answer in run.answers]) == (1, [f"XGID={OPENING}", None, f"XGID={OPENING}"])


def test_an_unquoted_gnubgid_is_one_id(bgvision):
    assert bgvision("hint", "GNUBGID", "4HPwATDgc/ABMA:cIkFAAAAAAAE", "--xgid").out == f"XGID={OPENING}\n"


@pytest.mark.parametrize(
    ("flags", "fields"),
    [
        ("--dice 6-5 --on-roll Dark", "0:0:-1:65:0:0:0:0:10"),
        ("--dice none --jacoby", "0:0:1:00:0:0:1:0:10"),
        ("--cube 4 --cube-owner dark", "2:-1:1:31:0:0:0:0:10"),
        ("--cube 2", "1:1:1:31:0:0:0:0:10"),
        ("--cube 64 --cube-owner center", "0:0:1:31:0:0:0:0:10"),
        ("--match 7 --score light=3,dark=6", "0:0:1:31:3:6:0:7:10"),
        ("--match 7 --score light=3,dark=6 --crawford", "0:0:1:31:3:6:1:7:10"),
    ],
)
def test_flags_beat_the_id(bgvision, flags, fields):
    assert bgvision("hint", OPENING, "--xgid", *flags.split()).out.strip().split(":", 1)[1] == fields


def test_a_double_gets_the_cube_action_and_a_beaver_is_refused(bgvision):
    double, beaver = bgvision(
        "hint", "--json", "--depth", "0", *(OPENING.replace("31", offer) for offer in "DB")
    ).answers
    assert (double["cube_action"]["double"], double["cube_action"]["take"], double["moves"]) == (False, True, [])
    assert beaver["error"]["code"] == "unsupported"


@pytest.mark.parametrize(
    ("flag", "value", "right"),
    [
        ("--dice", "71", "--dice 31"),
        ("--cube", "3", "--cube 4"),
        ("--score", "3-5", "--score light=3,dark=5"),
        ("--light-home", "north", "bottom-right"),
        ("--set", "25=2", "--set 6=light:4"),
        ("--depth", "4", "--depth 3"),
        ("--top", "-1", "--top 5"),
        ("--models", "nowhere", "bgvision adapt"),
    ],
)
def test_a_wrong_value_is_a_wrong_call_that_shows_a_right_one(bgvision, flag, value, right):
    run = bgvision("hint", OPENING, flag, value)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert right in run.err


def test_version_and_help(bgvision):
    assert bgvision("--version").out == f"bgvision {__version__}\n"
    for command in ("analyze", "hint", "label", "evaluate", "adapt", "train", "export", "app", "completion"):
        assert f"bgvision {command}" in bgvision(command, "--help").out.split("examples:")[1]


def test_the_shell_can_complete_flags_and_their_values(bgvision, tmp_path):
    assert "_ARGCOMPLETE" in bgvision("completion", "bash").out
    line = "bgvision hint --light-home top"
    asking = {"_ARGCOMPLETE": "1", "COMP_LINE": line, "COMP_POINT": str(len(line)), "_ARGCOMPLETE_IFS": " "}
    subprocess.run(
        [sys.executable, "-m", "bgvision"], env={**asking, "_ARGCOMPLETE_STDOUT_FILENAME": "words"}, check=True
    )
    assert (tmp_path / "words").read_text().split() == ["top-left", "top-right"]
