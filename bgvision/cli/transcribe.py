"""`bgvision transcribe`."""

import argparse
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

from bgvision.cli import flags
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.cli.review import ERRORS_LISTED, check_outputs, staged_progress
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.film.result import Transcript
    from bgvision.film.watching.video import Frame

EXAMPLES = """\
  bgvision transcribe final.mp4 --match 7 --out final.mat --report final.html
  bgvision transcribe --join part1.mov part2.mov --save-film final.bgfilm
  bgvision transcribe --camera --match 5 --out evening.mat
  bgvision transcribe photos --json
  bgvision sample-film sample.mp4 && bgvision transcribe sample.mp4
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "transcribe", "turn a film of a match into its record and review", EXAMPLES, run)
    parser.add_argument(
        "films",
        nargs="*",
        type=Path,
        metavar="VIDEO_OR_FOLDER",
        help="a video, a saved .bgfilm, or a folder of photos or of one match's videos",
    )
    parser.add_argument("--join", action="store_true", help="the videos are the parts of one match, in order")
    parser.add_argument(
        "--camera", nargs="?", const=0, type=int, metavar="N", help="record from a camera (default 0) until Ctrl-C"
    )
    match = parser.add_argument_group("the match")
    flags.add_option(match, "match", "N", "the match length (default 0, which is money)")
    flags.add_option(match, "score", "light=3,dark=5", "points won when the film starts")
    match.add_argument("--crawford", action=argparse.BooleanOptionalAction, help="the first game is the Crawford game")
    match.add_argument("--jacoby", action=argparse.BooleanOptionalAction, help="money play with the Jacoby rule")
    flags.add_option(match, "light_home", "QUADRANT", "top-left, top-right, bottom-left or bottom-right")
    match.add_argument("--light", metavar="NAME", help="who has the lighter checkers")
    match.add_argument("--dark", metavar="NAME", help="who has the darker checkers")
    flags.add_notes_flag(match)
    work = parser.add_argument_group("the work")
    flags.add_option(work, "depth", "0|1|2|3", "plies of look-ahead for the review (default 2)")
    flags.add_models_flag(work)
    work.add_argument("--jobs", type=positive(int, "2"), metavar="N", help="cores to use (default all)")
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="one JSON object a line")
    output.add_argument("--out", type=Path, metavar="MATCH.mat", help="write the match, as .mat or .sgf")
    output.add_argument(
        "--save-film", type=Path, metavar="OUT.bgfilm", help="write what was seen, to correct its doubts in the app"
    )
    output.add_argument("--report", type=Path, metavar="OUT.html", help="write the review, with each doubt's frame")

    summary = "render a short film of a game, to try `transcribe` on"
    sample = add_command(commands, "sample-film", summary, "  bgvision sample-film sample.mp4\n", run_sample)
    sample.add_argument("out", type=Path, metavar="OUT.mp4")


def _show(transcript: "Transcript", arguments: argparse.Namespace) -> None:
    from bgvision.report.matches.text import review_text
    from bgvision.report.transcript_words import how_to_correct
    from bgvision.report.words import printable

    review = transcript.review
    if arguments.json:
        print(json.dumps(transcript.to_json()), flush=True)
    else:
        print(review_text(review, ERRORS_LISTED), *how_to_correct(transcript), sep="\n", end="", flush=True)
    for message in review.messages:
        print(printable(f"{review.source}: {message}"), file=sys.stderr)


def _save(transcript: "Transcript", path: Path) -> None:
    from bgvision.game.position import CHECKERS_A_SIDE
    from bgvision.report.review_files import save_match

    if not (match := transcript.match):
        return
    if match.games[0].checkers < CHECKERS_A_SIDE:
        raise BgvisionError(
            "short_set", f"{path} is not written, as a match file needs 15 checkers a side; use --json."
        )
    if save_match(match, path, failed=transcript.review.error is not None or transcript.review.interrupted):
        print(f"Wrote {path}.", file=sys.stderr)


def _matches(arguments: argparse.Namespace) -> list[list[Path]]:
    """The files of each. A camera's match is named after the file that keeps it."""
    from bgvision.system.outputs import claim

    if bool(arguments.films) == (arguments.camera is not None):
        raise BgvisionError("bad_option", "There must be one source; name a video or a folder, or give --camera.")
    if arguments.camera is not None:
        arguments.save_film = arguments.save_film or Path(f"match-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.bgfilm")
    matches = [arguments.films] if arguments.join and arguments.films else [[path] for path in arguments.films]
    if len(matches) > 1 and (arguments.out or arguments.save_film):
        flag = "--out" if arguments.out else "--save-film"
        raise BgvisionError("bad_option", f"{flag} writes one match; give one film, or add --join for its parts.")
    check_outputs(arguments, [paths[0] for paths in matches])
    if kept := arguments.save_film:
        if kept.resolve() in [path.resolve() for path in (arguments.out, arguments.report) if path]:
            raise BgvisionError("cannot_write", f"{kept} is named twice; choose another name.")
        if not matches and kept.exists():
            raise BgvisionError("cannot_write", f"{kept} may be the only record of a match; choose another name.")
        claim(kept)
    return matches or [[kept]]


@contextmanager
def _camera(number: int | None) -> Iterator["Iterator[Frame] | None"]:
    """The first Ctrl-C ends the recording, and not the command."""
    from bgvision.film.watching.camera import camera_frames

    if number is None:
        yield None
        return

    def on_ctrl_c(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, usual)

    with camera_frames(number, stop := Event()) as frames:
        print("Recording. Press Ctrl-C when the match is over.", file=sys.stderr)
        usual = signal.signal(signal.SIGINT, on_ctrl_c)
        try:
            yield frames
        finally:
            signal.signal(signal.SIGINT, usual)


def run(arguments: argparse.Namespace) -> int:
    from bgvision.film.api import Request, transcribe_film
    from bgvision.report.matches.page import ReviewPage
    from bgvision.report.transcript_words import Commentary, correction_notes
    from bgvision.system.outputs import write_output

    options, failed, matches = flags.options_from(arguments), False, _matches(arguments)
    page, kept = ReviewPage(arguments.report) if arguments.report else None, arguments.save_film
    save = partial(write_output, kept, failed=False) if kept else None
    show = None if arguments.films else Commentary(partial(print, file=sys.stderr, flush=True)).update
    try:
        for paths in matches:
            with staged_progress() as progress, _camera(arguments.camera) as camera:
                request = Request(options, (arguments.light, arguments.dark), arguments.jobs, progress, save, show)
                transcript = transcribe_film(paths, request, camera)
            _show(transcript, arguments)
            failed |= transcript.review.error is not None
            if kept and transcript.match:
                print(f"Wrote {kept}, which the app opens.", file=sys.stderr)
            if page:
                page.add(transcript.review, transcript.frames, correction_notes(transcript))
            if arguments.out:
                _save(transcript, arguments.out)
            if transcript.review.interrupted:
                raise KeyboardInterrupt
    except KeyboardInterrupt:
        if arguments.films:
            print(
                "\nbgvision: What was read is kept, and the same command goes on from there.", end="", file=sys.stderr
            )
        raise
    finally:
        if page and page.count:
            page.write(failed=failed or sys.exception() is not None)
    return int(failed)


def run_sample(arguments: argparse.Namespace) -> int:
    from bgvision.render.films.shooting import film_sample
    from bgvision.system.files import check_writable

    check_writable(arguments.out)
    if arguments.out.exists():
        raise BgvisionError("cannot_write", f"{arguments.out} exists; choose another name.")
    film_sample(arguments.out)
    print(f"Wrote {arguments.out}, a render of the engine playing itself.", file=sys.stderr)
    return 0
