import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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


def feed(monkeypatch, text):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))


OTHER = "XGID=-b----E-C--AeD---bAdb---A-:0:0:1:52:0:0:0:0:10"
BOARD = " +13-14-15-16-17-18------19-20-21-22-23-24-+\n" + " | X           O    |   | O              X |\n" * 10


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"XGID={OPENING}\n\nX:Player 1   O:Player 2\n{BOARD}Cube: 1\nX to play 31\n", [f"XGID={OPENING}"]),
        (f"Two problems.\n{OTHER}\n{BOARD}And then\nXGID={OPENING}\n{BOARD}", [OTHER, f"XGID={OPENING}"]),
        (f" GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n   Match ID   : cIkFAAAAAAAE\n{BOARD}", [f"XGID={OPENING}"]),
        ("Position ID: 4HPwATDgc/ABMA\r\nMatch ID: cIkFAAAAAAAE\r\n", [f"XGID={OPENING}"]),
        (
            f"# mine\n{OTHER} # game 3\n#{OTHER}\nPosition-ID: 4HPwATDgc/ABMA    Match-ID: cIkFAAAAAAAE\nhm\n{OTHER}",
            [OTHER, f"XGID={OPENING}", None, OTHER],
        ),
    ],
)
def test_a_paste_gets_an_answer_for_each_id_and_a_list_for_each_line(bgvision, monkeypatch, text, expected):
    feed(monkeypatch, text)
    run = bgvision("hint", "-", "--json", "--engine", "pubeval")
    assert ([answer["xgid"] for answer in run.answers], run.status) == (expected, int(None in expected))


def test_an_argument_may_be_a_post_with_several_ids_or_an_id_split_by_the_shell(bgvision):
    split = ["Position", "ID:", "4HPwATDgc/ABMA", "Match", "ID:", "cIkFAAAAAAAE"]
    run = bgvision("hint", f"Is {OTHER} like {OPENING}?", *split, "--xgid")
    assert run.out.split() == [OTHER, f"XGID={OPENING}", f"XGID={OPENING}"]


def test_a_list_is_answered_line_by_line_as_it_arrives():
    command = [sys.executable, "-m", "bgvision", "hint", "-", "--xgid"]
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True) as process, ThreadPoolExecutor() as reader:
        print(OTHER, file=process.stdin, flush=True)
        try:
            assert reader.submit(process.stdout.readline).result(60) == f"{OTHER}\n"
        finally:
            process.stdin.close()


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_closed_stream_is_an_empty_one(bgvision, monkeypatch, stream):
    feed(monkeypatch, f"{OTHER}\nnonsense")
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        run = bgvision("hint", "-", "--engine", "pubeval")
    assert run.status == 1
    assert "neither" not in run.out


def test_sides_of_an_id_are_named_bottom_and_top(bgvision):
    flags = "--on-roll top --cube 2 --cube-owner top --match 7 --score bottom=2,top=4 --set 6=top:4,bar=top:1"
    text = bgvision("hint", OPENING, "--engine", "pubeval", *flags.split()).out
    assert "XGID=ab----E-C---eE---c-d----B-:1:-1:-1:31:2:4:0:7:10" in text
    assert all(words in text for words in ("Top to play 31", "bottom 2, top 4; cube 2, top's", "O bottom"))
    assert "light" not in text.lower() and "dark" not in text.lower()


@pytest.mark.parametrize(
    ("flags", "words"), [("--score light=2,dark=4", "--match 7"), ("--match 7 --score light=2,bottom=4", "twice")]
)
def test_a_score_that_would_be_lost_is_a_wrong_call(bgvision, flags, words):
    run = bgvision("hint", OPENING, *flags.split())
    assert (run.status, run.out, words in run.err) == (2, "", True)


@pytest.mark.parametrize(
    ("text", "words"),
    [("9w4AALg3AAAAAA:cCEAAAAAAAAE", "resign a single game"), ("4HPwATDgc/ABMA:QRkAAAAAAAAE", "a beaver")],
)
def test_an_offer_that_is_not_judged_is_named(bgvision, text, words):
    run = bgvision("hint", text, "--json")
    assert (run.status, run.answers[0]["cube_action"], words in run.err) == (1, None, True)


@pytest.mark.parametrize(
    ("xgid", "response"),
    [
        ("-b----E-C---eE---c-e----B-:0:0:1:D:0:0:3:0:10", "beaver"),
        ("-b----E-C---eE---c-e----B-:0:0:1:D:0:0:1:0:10", "take"),
        ("-BB----------------cd-----:0:0:1:D:0:0:3:0:10", "pass"),
    ],
)
def test_after_a_double_the_answer_leads_with_the_takers_choice(bgvision, xgid, response):
    assert bgvision("hint", xgid, "--json", "--depth", "1").answers[0]["response"] == response
    lead = bgvision("hint", xgid, "--depth", "1").out.split("\n\n")[1].splitlines()[0]
    assert lead.startswith("Top should") and lead.endswith(response)


def test_colours_given_for_an_id_are_an_assumption_with_the_flag_for_the_other_way(bgvision):
    (answer,) = bgvision(
        "hint", OPENING, "--engine", "pubeval", "--json", "--match", "7", "--score", "light=2,dark=4"
    ).answers
    assert answer["xgid"].endswith(":2:4:0:7:10")
    assert [note["flag"] for note in answer["assumptions"]] == ["--score top=2,bottom=4"]


def test_every_listed_loss_is_the_best_equity_minus_the_rows(bgvision):
    (answer,) = bgvision("hint", "XGID=-D----B--c--CC-d----b---c-:0:0:-1:66:0:0:0:0:10", "--json").answers
    moves = answer["moves"]
    assert len({move["depth"] for move in moves}) > 1
    assert [move["loss"] for move in moves] == pytest.approx(
        [moves[0]["equity"] - m["equity"] for m in moves], abs=1e-4
    )


def test_failing_to_beaver_is_an_error_only_where_beavers_are_allowed(bgvision):
    hopeless = ("hint", "XGID=-----------EEE------eee---:0:0:1:D:0:0:0:0:10", "--depth", "0", "--json")
    took, beavered = (bgvision(*hopeless, "--beavers", "--played", c).answers[0] for c in ("take", "beaver"))
    assert (took["cube_action"]["beaver"], took["played"]["mark"], beavered["played"]["loss"]) == (True, "very bad", 0)
    assert bgvision(*hopeless, "--played", "take").answers[0]["played"]["loss"] == 0
    assert bgvision(*hopeless, "--played", "beaver").answers[0]["error"]["code"] == "illegal_play"


def test_a_cube_action_at_a_score_gives_match_winning_chances_and_the_take_point(bgvision):
    call = ("hint", "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:3:3:0:5:10", "--depth", "0")
    score = bgvision(*call, "--json").answers[0]["cube_action"]["at_score"]
    assert (score["double_pass"], score["take_point"]) == pytest.approx((0.677, 0.323), abs=0.005)
    assert "take point is 32.3%" in " ".join(bgvision(*call).out.split())


def test_a_file_gives_its_position_or_its_list_and_a_bad_one_stops_no_other(bgvision, tmp_path, seat):
    start = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
    (tmp_path / "one.sgf").write_text(
        "(;FF[4]GM[6]AP[GNU Backgammon:1.07]MI[length:0][game:0][ws:0][bs:0];PL[B];AE[a:y]AW[f][f]AB[s][s][t];DI[52])"
    )
    (tmp_path / "list.txt").write_text(f"# errors\n{start}\n{start}  # again\n", encoding="utf-16")
    run = bgvision("hint", "one.sgf", seat, "gone.xgp", "list.txt", "--depth", "0", "--json")
    assert [answer["error"] and answer["error"]["code"] for answer in run.answers] == [
        None,
        "bad_id",
        "unreadable",
        None,
        None,
    ]
    assert (run.answers[0]["source"], run.answers[0]["dice"], run.answers[-1]["xgid"]) == ("one.sgf", [5, 2], start)
