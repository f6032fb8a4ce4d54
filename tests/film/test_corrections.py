"""What a user notes about a film."""

import shutil

import numpy as np
import pytest

import bgvision as library
from bgvision.errors import BgvisionError
from bgvision.film.decoding.corrections import Note
from bgvision.film.decoding.seeing.views import SLOT_OF_POINT
from bgvision.film.decoding.times import clock
from bgvision.film.decoding.writing.doubts import side_name
from bgvision.game.moves import legal_moves

from .scenes import START, TWO_TURNS, game_of, moved

NOTES = "bgvision-notes.txt"


def turns(record):
    return [turn for game in record.match.games for turn in game.turns]


def plays(record):
    return [(turn.state.board, turn.dice, turn.move.result) for turn in turns(record) if turn.move]


def noting(*lines):
    return [Note(*line.split(" = ")) for line in lines]


@pytest.fixture(scope="module")
def film(first_turns, tables_of, moments_of, decoded):
    """Its record with those notes."""
    moments = moments_of(tables_of(first_turns(12)))
    decoder = decoded(moments)
    return lambda *lines: decoder.record(notes=noting(*lines), moments=moments)


def other_play(record, number):
    """The note that gives the turn another legal play, and that play."""
    turn, place = turns(record)[number], record.places[0][number]
    move = next(move for move in legal_moves(turn.state.position, turn.dice) if move.result != turn.move.result)
    return "turn = {} {} {}{} {}".format(place.when, side_name(turn.state.turn), *turn.dice, move), move


@pytest.mark.parametrize("number", [0, 3])
def test_a_correction_that_the_pictures_contradict_replaces_only_its_turn_and_says_so(film, number):
    line, move = other_play(seen := film(), number)
    record = film(line)
    own = turns(record)[number]
    assert own.move.result == move.result and "pictures" in own.doubt and "contradicts" in record.remarks[0]
    assert [t for t in turns(record) if t is not own] == [t for k, t in enumerate(turns(seen)) if k != number]


def test_confirming_every_turn_changes_nothing(film):
    record = film(*(place.line for place in film().places[0]))
    assert (turns(record), record.remarks) == (turns(film()), ())


def test_a_correction_is_followed_through_and_any_other_change_is_listed_and_doubted(moments_of, decoded):
    """Light's last four points are out of view, so the first play there decides the roll that leaves them."""
    first = moved(START, (24, -1), (21, 1))
    reply = moved(first, (12, 1), (17, 1), (18, -2))
    second = moved(reply, (21, -1), (16, 1), (13, -1), (9, 1))
    last = moved(second, (12, 2), (14, -1), (15, -1))
    moments = moments_of(game_of(((2, 1), first), ((6, 1), reply), (None, second), ((3, 2), last)))
    in_view = ~np.isin(np.arange(26), SLOT_OF_POINT["bottom-right"][21:25])[:, None]
    moments[2:] = [moment._replace(costs=moment.costs * in_view) for moment in moments[2:]]
    decoder = decoded(moments)
    ran = turns(decoder.record())[0].played == "24/21"
    play, later = ("24/23 24/22", ("22/16 13/9", "23/16 13/9")) if ran else ("24/21", ("21/16 13/9",))
    record = decoder.record(notes=noting(f"turn = 0:03 light 21 {play}"), moments=moments)
    own, unchanged, changed, _ = turns(record)
    assert (own.played, own.doubt, unchanged.played) == (play, None, "13/7 8/7")
    assert unchanged.state.board == own.move.result and changed.played in later
    assert "changed with the correction" in changed.doubt and record.places[0][2].when in record.remarks[0]


def test_noted_turns_fill_a_gap(first_turns, tables_of, moments_of, decoded, film):
    whole, tables = film(), tables_of(first_turns(12))
    start, stop = whole.places[0][2].after + 1, whole.places[0][8].after + 1
    moments = moments_of(tables[:start] + [None] * (stop - start) + tables[stop:])
    decoder = decoded(moments)
    assert plays(decoder.record()) != plays(whole)
    record = decoder.record(notes=noting(*(place.line for place in whole.places[0][3:9])), moments=moments)
    assert plays(record) == plays(whole) and not any(place.gap for place in record.places[0])


def test_a_noted_resignation_says_which_turns_it_leaves_out(film):
    record = film(f"turn = {film().places[0][2].when} dark resigns 1")
    assert [turn.action for turn in turns(record)] == ["play"] * 3 + ["resign"]
    assert film().places[0][3].when in record.remarks[0] and "leaves out" in turns(record)[-1].doubt


@pytest.mark.parametrize(
    "lines",
    [["0:09 dark resigns 99"], ["0:09 dark resigns 1", "0:19 light resigns 1"], ["0:03 dark 31", "0:03 dark 52"]],
)
def test_notes_that_cannot_all_hold_are_refused(film, lines):
    with pytest.raises(BgvisionError) as refusal:
        film(*(f"turn = {line}" for line in lines))
    assert refusal.value.code == "bad_notes"


@pytest.fixture
def video(watched):
    return watched(TWO_TURNS)


@pytest.fixture
def folder(watched):
    return watched(TWO_TURNS, "photos", photos=True)


def test_a_misspelt_heading_is_pointed_out(video):
    (video.parent / NOTES).write_text(f"[flim.mp4]\nturn = {clock(3)} light 31\n")
    assert "'flim.mp4'" in library.transcribe(video, depth=0).review.notes[0]


def test_notes_for_all_photos_hold_for_a_film_unless_its_own_differ(video):
    (video.parent / NOTES).write_text("[all photos]\nmatch = 7\nscore = dark=2\n[film.mp4]\nscore = dark=3\n")
    transcript = library.transcribe(video, depth=0)
    assert (transcript.match.rules.length, transcript.match.score) == (7, (0, 3))
    assert "line 3" in transcript.review.notes[0]


@pytest.mark.parametrize("heading", ["all photos", "photos", "0.jpg"])
def test_notes_in_the_photos_own_folder_hold(folder, heading):
    (folder / NOTES).write_text(f"[{heading}]\nmatch = 7\n")
    transcript = library.transcribe(folder, depth=0)
    assert (transcript.match.rules.length, transcript.review.notes) == (7, ())


def test_what_analyze_saved_for_one_photo_is_used_or_named(folder):
    (folder / NOTES).write_text("[2.jpg]\ndice = 52\n[3.jpg]\nturn = light 31 8/5 24/23\n")
    transcript = library.transcribe(folder, depth=0)
    assert "line 2: dice is not used" in transcript.review.notes[0]
    assert transcript.match.games[0].turns[0].played == "24/23 8/5"


@pytest.mark.parametrize("output", [("--out", "m.mat"), ("--out", "m.sgf"), ("--report", "m.html")])
def test_an_output_survives_a_failed_run_and_a_hand_edit(bgvision, video, tmp_path, output):
    path = tmp_path / output[1]
    assert not bgvision("transcribe", video, "--depth", 0, *output).status
    written = path.read_bytes()
    (tmp_path / NOTES).write_text("[film.mp4]\nturn = 0:03 light resigns 99\n")
    assert bgvision("transcribe", video, "--depth", 0, *output).status and path.read_bytes() == written
    path.write_bytes(edited := written + b"\n")
    assert bgvision("transcribe", video, "--depth", 0, "--no-notes", *output).status and path.read_bytes() == edited


def test_a_saved_film_keeps_its_stakes_notes_and_stills_without_the_video(bgvision, video, tmp_path):
    (tmp_path / NOTES).write_text("[film.mp4]\nturn = 0:03 light 31 8/5 24/23\n")
    flags = "--depth", 0, "--json"
    first = bgvision("transcribe", video, *flags, "--match", 5, "--dark", "Bo", "--save-film", "m.bgfilm").answers[0]
    video.unlink()
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / NOTES).unlink()
    again = bgvision("transcribe", "m.bgfilm", *flags, "--report", "m.html").answers[0]
    assert again | {"source": first["source"]} == first and "data:image/jpeg" in (tmp_path / "m.html").read_text()
    (tmp_path / NOTES).write_text("[m.bgfilm]\nturn = 0:03 light 31 8/5 6/5\n")
    assert bgvision("transcribe", "m.bgfilm", *flags).answers[0]["games"][0]["turns"][0]["played"] == "8/5 6/5"


def test_a_damaged_saved_film_gets_one_sentence(bgvision, video, tmp_path):
    bgvision("transcribe", video, "--depth", 0, "--save-film", "m.bgfilm")
    (tmp_path / "cut.bgfilm").write_bytes((tmp_path / "m.bgfilm").read_bytes()[:500])
    assert bgvision("transcribe", "cut.bgfilm", "--json").answers[0]["error"]["code"] == "bad_film"
