"""`bgvision transcribe`."""

import argparse
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.cli import flags
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.cli.review import ERRORS_LISTED, check_outputs, staged_progress
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.film.result import Transcript

EXAMPLES = """\
  bgvision transcribe final.mp4 --match 7 --out final.mat --report final.html
  bgvision transcribe photos --json
  bgvision sample-film sample.mp4 && bgvision transcribe sample.mp4
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "transcribe", "turn a film of a match into its record and review", EXAMPLES, run)
    parser.add_argument(
        "films", nargs="+", type=Path, metavar="VIDEO_OR_FOLDER", help="a video, or a folder of photos in order"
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
    output.add_argument("--out", type=Path, metavar="MATCH.mat", help="write the match, for XG or gnubg")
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
    save_match(match, path)
    print(f"Wrote {path}.", file=sys.stderr)


def run(arguments: argparse.Namespace) -> int:
    from bgvision.film.api import transcribe_film
    from bgvision.report.matches.page import ReviewPage
    from bgvision.report.transcript_words import correction_notes

    options, failed = flags.options_from(arguments), False
    check_outputs(arguments, arguments.films)
    page = ReviewPage(arguments.report) if arguments.report else None
    try:
        for path in arguments.films:
            with staged_progress() as progress:
                transcript = transcribe_film(path, options, (arguments.light, arguments.dark), arguments.jobs, progress)
            _show(transcript, arguments)
            failed |= transcript.review.error is not None
            if page:
                page.add(transcript.review, dict(transcript.frames()), correction_notes(transcript))
            if arguments.out:
                _save(transcript, arguments.out)
    except KeyboardInterrupt:
        print("\nbgvision: What was read is kept, and the same command goes on from there.", end="", file=sys.stderr)
        raise
    finally:
        if page and page.count:
            page.write(failed=failed or sys.exception() is not None)
    return int(failed)


def run_sample(arguments: argparse.Namespace) -> int:
    from bgvision.render.film import film_sample
    from bgvision.system.files import check_writable

    check_writable(arguments.out)
    if arguments.out.exists():
        raise BgvisionError("cannot_write", f"{arguments.out} exists; choose another name.")
    film_sample(arguments.out)
    print(f"Wrote {arguments.out}, a render of the engine playing itself.", file=sys.stderr)
    return 0
