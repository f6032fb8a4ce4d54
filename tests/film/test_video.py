"""Rendered films, saved as phones save them."""

import os
import signal
import time
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from itertools import islice

import av
import cv2
import numpy as np
import pytest
from PIL import Image

import bgvision as library
from bgvision.film.watching.stills import StillChooser
from bgvision.film.watching.video import Video
from bgvision.film.watching.watch import Watcher, stills_of
from bgvision.game.files.reading import read_one
from bgvision.render.films.script import played_match
from bgvision.render.films.shooting import SAMPLE_SEED, Shooting, film_match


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


def saved(frames, path, codec="libx264", rotation=0, ticks=600, sound_seconds=0):
    """`frames` are times and pictures."""
    with av.open(path, "w") as container:
        options = {"preset": "ultrafast", "x265-params": "log-level=none", "bf": "2", "g": "12"}
        stream = container.add_stream(codec, min(30, ticks), options)
        stream.height, stream.width = frames[0][1].shape[:2]
        stream.codec_context.time_base = Fraction(1, ticks)
        stream.set_display_rotation(rotation)
        if sound_seconds:
            sound = container.add_stream("aac", 8000, layout="mono")
            silence = av.AudioFrame.from_ndarray(np.zeros((1, 8000 * sound_seconds), np.float32), "fltp", "mono")
            silence.sample_rate, silence.pts = 8000, 0
            container.mux([*sound.encode(silence), *sound.encode()])
        for seconds, rgb in frames:
            picture = av.VideoFrame.from_ndarray(np.ascontiguousarray(rgb), "rgb24")
            picture.pts = round(ticks * seconds)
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
    with closing(Video(saved([(at, stored) for at in times], tmp_path / name, codec, rotation))) as video:
        frames = list(video.frames())
    assert [frame.time for frame in frames] == pytest.approx(times, abs=0.01)
    assert np.abs(frames[-1].rgb(480).astype(int) - upright).mean() < 3


def numbered(path, **how):
    """Four seconds, in which each frame is brighter than the last."""
    return saved([(k / 10, np.full((320, 320, 3), 6 * k, np.uint8)) for k in range(40)], path, ticks=10, **how)


def frames_in(path, after=None):
    with closing(Video(path)) as video:
        return [(round(frame.time, 2), round(frame.rgb(32).mean() / 6)) for frame in video.frames(after)], video


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "libx264"), ("a.ts", "libx264"), ("a.mkv", "libx264")])
def test_time_runs_evenly_forwards_and_a_resumed_film_skips_no_frame(tmp_path, name, codec):
    path = numbered(tmp_path / name, codec=codec)
    frames = frames_in(path)[0]
    assert frames == [(round(k / 10, 2), k) for k in range(40)]
    assert frames_in(path, 1.75)[0] == frames[18:]


def test_two_streams_that_are_joined_end_to_end_are_both_read(tmp_path):
    (path := tmp_path / "both.ts").write_bytes(2 * numbered(tmp_path / "a.ts").read_bytes())
    frames = frames_in(path)[0]
    assert frames == [(round(k / 10, 2), k % 40) for k in range(80)] and frames_in(path, 5.05)[0] == frames[51:]


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.ts"])
def test_sound_that_outlasts_the_picture_is_no_damage(tmp_path, name):
    assert not frames_in(numbered(tmp_path / name, sound_seconds=10))[1].cut_short


def test_a_file_that_is_cut_off_is_damaged(tmp_path):
    noise = np.random.default_rng(0).integers(0, 255, (8, 320, 320, 3), np.uint8)
    path = saved(list(enumerate(noise)), tmp_path / "a.mkv")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    assert frames_in(path)[1].cut_short


@pytest.fixture(scope="module")
def lapse(film):
    """A frame for every half second, ten a second."""
    with closing(Video(film)) as video:
        return [frame.rgb(1024) for frame in islice(video.frames(), 0, None, 5)]


def test_a_time_lapse_in_two_files_is_one_match(bgvision, lapse, opening, tmp_path):
    half = len(lapse) // 2
    for name, part in (("b.mp4", lapse[:half]), ("a.mp4", lapse[half:])):
        saved([(k / 30, rgb) for k, rgb in enumerate(part)], tmp_path / name)
    run = bgvision("transcribe", "--join", "b.mp4", "a.mp4", "--depth", 0, "--out", "m.mat")
    assert not run.status and plays(read_one((tmp_path / "m.mat").read_bytes()).match) == plays(opening)


def test_a_camera_is_recorded_until_ctrl_c_with_no_advice_before(bgvision, lapse, opening, tmp_path, monkeypatch):
    class Camera:
        def __init__(self, number):
            self.shown = 0

        def read(self):
            self.shown += 1
            if self.shown == len(lapse):
                os.kill(os.getpid(), signal.SIGINT)
            time.sleep(0.1)
            return True, lapse[min(self.shown, len(lapse)) - 1][..., ::-1]

        isOpened = set = release = lambda *_: True

    monkeypatch.setattr(cv2, "VideoCapture", Camera)
    run = bgvision("transcribe", "--camera", "--depth", 0, "--json")
    assert not run.status and len(run.answers[0]["games"][0]["turns"]) == 3 and "Following the game" in run.err
    assert plays(library.transcribe(next(tmp_path.glob("*.bgfilm")), depth=0).match) == plays(opening)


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
