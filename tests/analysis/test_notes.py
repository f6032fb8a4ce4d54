"""The notes file beside the photos."""

import json
import shutil
from pathlib import Path

import pytest

from bgvision import analyze
from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.json_form import layout_form
from bgvision.analysis.notes.noted import noted_for
from bgvision.analysis.notes.notes_file import NAME, notes_in
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.labeling.corrected import corrected_photos
from bgvision.labeling.folder import load_folder
from bgvision.mobile_export.corpus import CORPUS

QUICK = ("--depth", "0", "--json")
BY_HAND = """\
# Tuesday at the club
format = 1

[all photos]
match = 7

[a.jpg]
score = light=2,dark=4
on-roll = dark
played = 13/7 8/7
comment = Müller's idea: hit # or run?
"""


@pytest.fixture
def folder(tmp_path, seat):
    (tmp_path / "evening").mkdir()
    for name in ("a.jpg", "b.jpg"):
        shutil.copy(seat, tmp_path / "evening" / name)
    return tmp_path / "evening"


@pytest.mark.parametrize(
    "data",
    [
        BY_HAND.encode(),
        BY_HAND.replace("\n", "\r\n").encode("utf-8-sig"),
        BY_HAND.replace("\n", "\r\n").encode("utf-16"),
        BY_HAND.encode("cp1252"),
        BY_HAND.replace("\n", "\r").replace("[a.jpg]", "[ A.JPG ]  # the first").encode(),
        BY_HAND.replace("\n", " \n\t").replace("[a.jpg]", "[a]").replace("format = 1", "").encode(),
        BY_HAND.replace("on-roll = dark", "On Roll: Dark  # I think\ndice =")
        .replace("13/7 8/7", '"13/7 8/7"')
        .encode(),
        BY_HAND.replace("match = 7", "match = 7\nlight = Anna\nturn = 3 31: 8/5 6/5").encode(),
        BY_HAND.replace("light=2,dark=4", "Light 2, Dark 4").encode(),
    ],
)
def test_notes_read_the_same_however_they_are_typed_and_saved(folder, data):
    (folder / NAME).write_bytes(data)
    facts = {"score": {"light": 2, "dark": 4}, "on_roll": "dark", "played": "13/7 8/7"}
    assert noted_for(folder / "a.jpg").options == Options(match=7, comment="Müller's idea: hit # or run?", **facts)
    assert noted_for(folder / "b.jpg").options == Options(match=7)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 2", "line 2: .*upgrade"),
        ("[a.jpg]", "[a.jpg", "line 7: "),
        ("on-roll = dark", "on-roll = me", "line 9: on-roll cannot be 'me'; .* as in on-roll = "),
        ("on-roll", "mover", "line 9: 'mover' means nothing here; use .*on-roll"),
        ("on-roll = dark", "score = light=1", "line 9: score is given a second time"),
        ("[all photos]", "", "line 5: .*no photo"),
        ("[all photos]", "[all photo]", r"line 4: .*write \[all photos\]"),
        ("[all photos]", "[ALL]", r"line 4: .*write \[all photos\]"),
        ("[a.jpg]", "[a.jgp]", r"line 7: .*write \[a.jpg\]"),
        ("match = 7", "set = 6=4", "line 5: 'set' means nothing here"),
    ],
)
def test_a_mistake_names_its_line(folder, old, new, words):
    (folder / NAME).write_text(BY_HAND.replace(old, new), encoding="utf-8")
    with pytest.raises(BgvisionError, match=words):
        noted_for(folder / "a.jpg")


def test_saving_changes_only_its_own_lines(folder):
    foreign = "\r\n[b.jpg]\r\nturn 12 = something of a later release\r\n"
    (folder / NAME).write_bytes((BY_HAND.replace("\n", "\r\n") + foreign).encode())
    notes_in(folder).save("a.jpg", {"on-roll": "light", "cube": "2"})
    expected = BY_HAND.replace("on-roll = dark", "on-roll = light") + "cube = 2\n"
    assert (folder / NAME).read_bytes() == (expected.replace("\n", "\r\n") + foreign).encode()


def test_a_mistyped_heading_is_reported(bgvision, folder, caplog):
    (folder / NAME).write_text("[c.jpg]\nmatch = 7\n")
    bgvision("analyze", folder / "a.jpg", "--no-hint")
    assert "line 1: no file here is named 'c.jpg'" in caplog.text


def test_a_program_hears_of_a_mistyped_heading_too(folder, caplog):
    (folder / NAME).write_text("[c.jpg]\nmatch = 7\n[evening]\nmatch = 5\n")
    analyze(folder / "a.jpg", hint=False)
    assert "'c.jpg'" in caplog.text and "'evening'" not in caplog.text


def test_notes_that_an_editor_gave_a_second_suffix_are_not_passed_over(folder):
    (folder / f"{NAME}.txt").write_text(BY_HAND)
    with pytest.raises(BgvisionError, match="rename it"):
        noted_for(folder / "a.jpg")


def test_saved_flags_hold_for_their_photo_in_later_runs_and_flags_beat_them(bgvision, folder):
    flags = ("--match", "7", "--score", "light=2,dark=4", "--cube", "2", "--set", "7=1,8=4", "--played", "8/2")
    (saved,) = bgvision("analyze", folder / "a.jpg", *flags, "--comment", "<b>Why?", "--save", *QUICK).answers
    first, second = bgvision("analyze", folder, *QUICK, "--report", "page.html").answers
    assert all(first[name] == saved[name] != second[name] for name in ("xgid", "layout", "played", "comment"))
    assert "&lt;b&gt;Why?" in Path("page.html").read_text(encoding="utf-8")
    assert bgvision("analyze", folder / "a.jpg", "--no-notes", *QUICK).answers[0]["xgid"] == second["xgid"]
    (changed,) = bgvision("analyze", folder / "a.jpg", "--cube", "1", "--score", "light=3", *QUICK).answers
    assert changed["xgid"].split(":", 1)[1] == "0:0:-1:42:4:3:0:7:10"
    listed = bgvision("analyze", folder, "--errors", "--names", "--depth", "0").out
    assert listed.startswith(f"{saved['xgid']}  # {folder / 'a.jpg'}, bottom is dark: played 8/2*, best ")
    assert listed.count("\n") == 1


@pytest.mark.parametrize("by_hand", [False, True])
def test_noted_corrections_stay_on_their_points_when_the_turn_or_the_direction_changes(bgvision, folder, by_hand):
    read = ("analyze", folder / "a.jpg", "--no-hint", "--json")
    layout = bgvision(*read, "--set", "7=1,8=light:4", *["--save"] * (not by_hand)).answers[0]["layout"]
    if by_hand:
        (folder / NAME).write_text("[a.jpg]\nset = 7=1\nset = 8=light:4\n")
    assert bgvision(*read, "--light-home", "bottom-left").answers[0]["layout"] == layout
    assert bgvision(*read, "--on-roll", "dark", "--save").answers[0]["layout"] == layout
    assert bgvision(*read).answers[0]["layout"] == layout


def test_nothing_is_saved_with_an_error(bgvision, folder):
    run = bgvision("analyze", folder / "a.jpg", "--played", "24/20", "--no-hint", "--save")
    assert (run.status, "Nothing was saved" in run.err, (folder / NAME).exists()) == (1, True, False)


def test_label_starts_from_the_corrections_and_never_undoes_a_persons_work(bgvision, folder, tmp_path):
    def labelled_after(*flags):
        (answer,) = bgvision("analyze", folder / "a.jpg", *flags, "--save", "--no-hint", "--json").answers
        bgvision("label", folder / "a.jpg", "--out", "labels", "--no-gui")
        (photo,) = load_folder(tmp_path / "labels")
        layout = photo.labels.layout()
        bar = {"light": layout.bar_light, "dark": layout.bar_dark}
        return photo, {"top": list(layout.top), "bottom": list(layout.bottom), "bar": bar} == answer["layout"]

    photo, agrees = labelled_after(
        "--set", "8=1,7=0,6=7,2=light:1,16=dark:1,bar=light:1,20=1,bar=dark:1", "--dice", "43"
    )
    assert (agrees, photo.labels.dice(), photo.path.name[:5]) == (True, [3, 4], "check")
    assert labelled_after("--set", "6=3")[1]
    document = json.loads(photo.path.read_text())
    document["shapes"][2]["points"][0][0] += 1
    photo.path.write_text(json.dumps(document))
    assert not labelled_after("--set", "6=4")[1]


def test_only_photos_with_saved_corrections_are_offered_to_learn_from(bgvision, folder, seat_labels):
    bgvision("analyze", folder, "--match", "7", "--save", "--no-hint")
    assert not list(corrected_photos(folder))
    (saved,) = bgvision("analyze", folder / "b.jpg", "--set", "7=1,8=4", "--save", *QUICK).answers
    (photo,) = corrected_photos(folder)
    assert (photo.path.name, layout_form(photo.labels.layout())) == ("b.jpg", saved["layout"])
    assert photo.labels.layout() != seat_labels.layout()


def test_a_point_that_the_user_settled_is_no_longer_doubted(tmp_path):
    photo = shutil.copy(CORPUS / "hand.jpg", tmp_path)
    read = analyze_photo(photo, Options(hint=False))[0]
    first = next(doubt for doubt in read.doubts if doubt.kind == "hidden").change.corrections[0]
    (tmp_path / NAME).write_text(f"[hand.jpg]\nset = {first}\n")
    confirmed = analyze_photo(photo, Options(hint=False))[0]
    assert confirmed.layout == read.layout and confirmed.doubted_slots < read.doubted_slots
    assert not list(corrected_photos(tmp_path))  # Its other hidden points are no truth to learn from.
