import os
import shutil
import signal
import subprocess
import sys

import pytest
from PIL import Image

from bgvision.system.processes import run_in_order


@pytest.fixture
def folder(tmp_path, seat):
    photos = tmp_path / "match"
    photos.mkdir()
    for number in (1, 2, 3, 10, 11):
        shutil.copy(seat, photos / f"photo{number}.jpg")
    (photos / "photo4.jpg").write_bytes(seat.read_bytes()[:9000])
    (photos / "notes.txt").write_text("not a photo")
    (photos / "._photo1.jpg").write_text("left by macOS")
    return photos


def test_a_photo_gets_a_diagram_a_move_an_xgid_and_assumptions(bgvision, seat):
    run, (answer,) = bgvision("analyze", seat), bgvision("analyze", seat, "--json").answers
    assert (run.status, run.err) == (0, "")
    for part in ("|bar|", answer["moves"][0]["move"], answer["xgid"], "--light-home", "--on-roll"):
        assert part in run.out


def test_no_hint_only_reads(bgvision, seat, seat_labels):
    (answer,) = bgvision("analyze", seat, "--json", "--no-hint").answers
    assert (answer["moves"], tuple(answer["layout"]["top"])) == ([], seat_labels.layout().top)


def test_a_folder_is_answered_in_order_on_two_cores_past_a_bad_photo(bgvision, folder):
    run = bgvision("analyze", folder, "missing.jpg", "--json", "--no-hint", "--jobs", "2")
    names = [os.path.split(answer["source"])[1] for answer in run.answers]
    assert names == [*(f"photo{number}.jpg" for number in (1, 2, 3, 4, 10, 11)), "missing.jpg"]
    assert [answer["error"] and answer["error"]["code"] for answer in run.answers] == [
        *[None] * 3,
        "damaged",
        None,
        None,
        "not_found",
    ]
    assert run.status == 1


def test_xgid_prints_nothing_else_and_match_flags_apply_to_every_photo(bgvision, seat):
    lines = bgvision("analyze", seat, "missing.jpg", seat, "--xgid", "--match", "9").out.splitlines()
    assert [line[:5] + line[-5:] for line in lines] == ["XGID=:9:10"] * 2


def test_an_empty_folder_is_an_error(bgvision, tmp_path):
    assert bgvision("analyze", tmp_path, "--json").answers[0]["error"]["code"] == "no_photos"


def test_pictures_are_written_for_the_answer_and_each_stage(bgvision, seat, tmp_path):
    for _ in range(2):
        assert bgvision("analyze", seat, "--depth", "0", "--picture", "out.png", "--debug", "stages").status == 0
    assert Image.open("out.png").width > 1200
    assert [path.stem.split("-")[2] for path in sorted((tmp_path / "stages").iterdir())] == [
        "outline",
        "windows",
        "checkers",
        "dice",
        "state",
    ]


@pytest.mark.parametrize("flag", ["--picture", "--report"])
def test_a_users_file_is_never_overwritten(bgvision, seat, tmp_path, flag):
    photo = shutil.copy(seat, tmp_path / "photo.jpg")
    assert bgvision("analyze", photo, flag, photo).status == 2
    assert photo.read_bytes() == seat.read_bytes()


def test_the_classic_classifier_finds_checkers_and_obeys_the_threshold(bgvision, seat):
    def found(threshold):
        layout = bgvision(
            "analyze", seat, "--json", "--no-hint", "--classifier", "mlp", "--threshold", threshold
        ).answers[0]["layout"]
        return sum(map(abs, layout["top"] + layout["bottom"]))

    assert found(0.9) > 15
    assert found(0.9) > found(0.9999999)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX process groups")
@pytest.mark.parametrize(("send", "number"), [("killpg", signal.SIGINT), ("kill", signal.SIGTERM)])
def test_ctrl_c_or_kill_stops_a_batch_and_its_workers_and_keeps_the_report_so_far(seat, tmp_path, send, number):
    command = [
        sys.executable,
        "-m",
        "bgvision",
        "analyze",
        "--json",
        "--no-hint",
        "--jobs",
        "2",
        "--report",
        "page.html",
        *[seat] * 200,
    ]
    restore = lambda: signal.signal(signal.SIGINT, signal.default_int_handler)  # noqa: E731
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=-1, stderr=-1, text=True, start_new_session=True, preexec_fn=restore
    ) as process:
        for _ in range(3):
            process.stdout.readline()
        getattr(os, send)(process.pid, number)
        errors = process.communicate(timeout=60)[1]  # A worker that lived on would hold the pipes open.
    assert process.returncode == 130
    assert "Traceback" not in errors
    assert "<article" in (tmp_path / "page.html").read_text()


def test_a_worker_that_dies_costs_only_its_own_input():
    jobs = ["1", "2", "__import__('os')._exit(1)", "4", "5", "6"]
    assert list(run_in_order(eval, jobs, 2, on_crash=lambda _: "crashed")) == [1, 2, "crashed", 4, 5, 6]


def test_a_photo_and_its_xgid_agree_when_sides_are_named_by_seat(bgvision, seat):
    flags = ("--on-roll", "bottom", "--dice", "none", "--match", "7", "--score", "bottom=4,top=2", "--depth", "0")
    (photo,) = bgvision("analyze", seat, *flags, "--json").answers
    (from_id,) = bgvision("hint", photo["xgid"], *flags, "--json").answers
    assert (photo["bottom"], photo["on_roll"], photo["xgid"][-11:]) == ("dark", "dark", ":4:2:0:7:10")
    assert (from_id["xgid"], from_id["cube_action"]) == (photo["xgid"], photo["cube_action"])
    assert f"{photo['xgid']}  # bottom is dark" in bgvision("analyze", seat, *flags).out


def test_a_list_of_xgids_can_name_its_photos_and_still_be_read_back(bgvision, seat):
    line = bgvision("analyze", seat, "--xgid", "--names").out
    assert line.endswith(f"  # {seat}, bottom is dark\n")
    assert bgvision("hint", line, "--xgid").out == bgvision("analyze", seat, "--xgid").out


@pytest.mark.parametrize("flags", [("--set", "6=2"), ("--played", "13/7"), ("--report", "match/photo1.jpg/page.html")])
def test_a_wrong_call_on_a_folder_is_refused_before_any_photo_is_read(bgvision, folder, flags):
    run = bgvision("analyze", folder, *flags)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="needs a folder that nobody can write to")  # noqa: PTH112
def test_a_report_in_an_unwritable_folder_is_refused_at_once(bgvision, seat):
    run = bgvision("analyze", seat, "--no-hint", "--report", "/proc/page.html")
    assert (run.status, run.out) == (2, "")


def test_our_own_pictures_are_not_read_as_photos(bgvision, seat, tmp_path):
    shutil.copy(seat, "photo.jpg")
    for picture in ("out.png", "out.jpg"):
        run = bgvision("analyze", ".", "--json", "--no-hint", "--picture", picture)
        assert [answer["source"] for answer in run.answers] == ["photo.jpg"]
    assert len(bgvision("analyze", "*.jpg", "--json", "--no-hint").answers) == 1
    assert "bgvision drew this" in bgvision("analyze", "out.jpg").err
