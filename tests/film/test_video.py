"""Rendered films, saved as phones save them."""

from contextlib import closing
from dataclasses import replace
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

import bgvision as library
from bgvision.film.watching.stills import StillChooser
from bgvision.film.watching.video import Video
from bgvision.film.watching.watch import Watcher, stills_of
from bgvision.render.film import SAMPLE_SEED, Shooting, film_match
from bgvision.render.film_script import played_match


@pytest.fixture(scope="module")
def opening():
    match = played_match(SAMPLE_SEED, 3)
    return replace(match, games=(replace(match.games[0], turns=match.games[0].turns[:3]),))


@pytest.fixture(scope="module")
def film(opening, tmp_path_factory):
    path = tmp_path_factory.mktemp("film") / "opening.mp4"
    film_match(opening, SAMPLE_SEED, path, Shooting((1024, 576), 10))
    return path


def plays(match):
    return [(sorted(turn.dice), turn.move.result) for turn in match.games[0].turns]


def saved(frames, path, codec="libx264", rotation=0):
    """`frames` are times and pictures."""
    with av.open(path, "w") as container:
        stream = container.add_stream(codec, 30, {"preset": "ultrafast", "x265-params": "log-level=none"})
        stream.height, stream.width = frames[0][1].shape[:2]
        stream.codec_context.time_base = Fraction(1, 600)
        stream.set_display_rotation(rotation)
        for time, rgb in frames:
            picture = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), "rgb24")
            picture.pts = round(600 * time)
            container.mux(stream.encode(picture))
        container.mux(stream.encode())
    return path


def test_an_interrupted_run_goes_on_from_where_it_stopped(film, opening, monkeypatch):
    read, times = Watcher._read, []

    def until_stopped(watcher, shot):
        times.append(shot.time)
        if len(times) == 8:
            raise KeyboardInterrupt
        return read(watcher, shot)

    monkeypatch.setattr(Watcher, "_read", until_stopped)
    with pytest.raises(KeyboardInterrupt):
        library.transcribe(film, depth=0)
    stopped = len(times)
    assert plays(library.transcribe(film, depth=0).match) == plays(opening)
    assert min(times[stopped:]) > times[5]


def test_photos_in_a_folder_are_taken_in_the_order_of_their_numbers(film, opening, tmp_path):
    (folder := tmp_path / "photos").mkdir()
    with closing(Video(film)) as video:
        for number, still in enumerate(stills_of(video.frames(), StillChooser()), 1):
            Image.fromarray(still.frame.rgb(1024)).save(folder / f"{number}.jpg", quality=92)
    assert number > 6 and plays(library.transcribe(folder, depth=0).match) == plays(opening)


@pytest.mark.parametrize(("name", "codec", "rotation"), [("a.mov", "libx265", -90), ("a.mp4", "libx264", 180)])
def test_frames_come_upright_at_their_own_times(tmp_path, name, codec, rotation):
    upright, times = np.zeros((480, 320, 3), np.uint8), [0, 0.05, 0.5, 0.55, 2]
    upright[:100, :100] = 255
    stored = np.rot90(upright, -rotation // 90)
    with closing(Video(saved([(time, stored) for time in times], tmp_path / name, codec, rotation))) as video:
        frames = list(video.frames())
    assert [frame.time for frame in frames] == pytest.approx(times, abs=0.01)
    assert np.abs(frames[-1].rgb(480).astype(int) - upright).mean() < 3


def test_half_a_second_at_rest_is_read_and_motion_is_not(tmp_path):
    board = np.kron(np.random.default_rng(0).integers(20, 160, (9, 16, 3)), np.ones((40, 40, 1))).astype(np.uint8)

    def picture(frame):
        rgb, left = board.copy(), 8 * (min(frame, 25) + max(0, frame - 40))
        rgb[100:200, left : left + 60] = 230
        return rgb

    with closing(Video(saved([(k / 30, picture(k)) for k in range(65)], tmp_path / "a.mp4"))) as video:
        _, *rests, _ = (still.frame.time for still in stills_of(video.frames(), StillChooser()))
    assert len(rests) == 1 and 25 / 30 <= rests[0] <= 40 / 30


@pytest.mark.parametrize("kind", ["empty", "text", "cut short", "missing", "no board"])
def test_what_is_no_film_of_a_game_gets_one_sentence(bgvision, film, tmp_path, kind):
    path, contents = tmp_path / "a.mp4", {"empty": b"", "text": b"hello", "cut short": film.read_bytes()[:50_000]}
    if kind in contents:
        path.write_bytes(contents[kind])
    elif kind == "no board":
        saved([(0, np.full((360, 640, 3), 90, np.uint8))], path)
    run = bgvision("transcribe", path, "--json", "--out", "m.mat")
    code = {"missing": "not_found", "no board": "no_board"}.get(kind, "not_a_video")
    assert (run.status, run.answers[0]["error"]["code"]) == (1, code) and not (tmp_path / "m.mat").exists()


def test_the_sample_film_replaces_no_file(bgvision, tmp_path):
    (tmp_path / "mine.mp4").write_text("mine")
    assert bgvision("sample-film", "mine.mp4").status and (tmp_path / "mine.mp4").read_text() == "mine"
