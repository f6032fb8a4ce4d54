"""`bgvision review`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.cli import flags
from bgvision.cli.output import progress_bar
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.reviewing.grades import Performance
    from bgvision.reviewing.grading import Progress
    from bgvision.reviewing.result import Review

EXAMPLES = """\
  bgvision review match.mat --report review.html
  bgvision review match.mat --rollout 1296
  bgvision review *.mat --errors > errors.txt
"""
ERRORS_LISTED = 10


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "review", "grade a match file, and give each player's PR", EXAMPLES, run)
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="Jellyfish .mat text, as XG and gnubg export"
    )
    grading = parser.add_argument_group("the grading")
    flags.add_option(grading, "depth", "0|1|2|3", "plies of look-ahead (default 2); 3 looks again at the errors only")
    flags.add_option(grading, "rollout", "GAMES", "look again at the errors, by playing each out so many times")
    flags.add_option(grading, "seed", "N", "for the rollouts' dice (default 0)")
    flags.add_models_flag(grading)
    grading.add_argument("--jobs", type=positive(int, "2"), metavar="N", help="cores for the search (default all)")
    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one JSON object a line")
    flags.add_errors_flags(output, form)
    flags.add_option(output, "top", "N", f"how many errors the text lists; 0 lists all (default {ERRORS_LISTED})")
    output.add_argument("--report", type=Path, metavar="OUT.html", help="write one page with every error's diagram")
    output.add_argument("--out", type=Path, metavar="MATCH.mat", help="write the match as plain .mat text")


@contextmanager
def staged_progress() -> Iterator["Progress"]:
    """One bar at a time, for each stage of a review."""
    bars: dict[str, Callable[[int, int], None]] = {}
    with ExitStack() as shown:

        def progress(stage: str, done: int, total: int) -> None:
            if stage not in bars:
                shown.close()
                bars[stage] = shown.enter_context(progress_bar(stage))
            bars[stage](done, total)

        yield progress


def check_outputs(arguments: argparse.Namespace, inputs: list[Path]) -> None:
    from bgvision.report.files import claim

    outputs = [path for path in (arguments.report, arguments.out) if path]
    if arguments.out and len(inputs) > 1:
        raise BgvisionError("bad_option", "--out writes one match; give one file.")
    for k, path in enumerate(outputs):
        if any(path.resolve() == other.resolve() for other in (*inputs, *outputs[:k])):
            raise BgvisionError(
                "cannot_write", f"{path} is named twice, and would be overwritten; choose another name."
            )
        claim(path)


def _show(review: "Review", arguments: argparse.Namespace, first: bool) -> None:
    from bgvision.report.review_text import review_text
    from bgvision.report.words import printable

    if arguments.json:
        print(json.dumps(review.to_json()), flush=True)
    elif not arguments.errors and (
        text := review_text(review, ERRORS_LISTED if arguments.top is None else arguments.top)
    ):
        print(text if first else f"\n{text}", end="", flush=True)
    for message in review.messages:
        print(printable(f"{review.source}: {message}"), file=sys.stderr)


def run(arguments: argparse.Namespace) -> int:
    from bgvision.report.review_files import ErrorList, save_match
    from bgvision.report.review_text import totals_text
    from bgvision.reviewing.api import review_file

    options, page, errors, failed = flags.options_from(arguments), None, ErrorList(arguments.names), False
    players: list[Performance] = []
    check_outputs(arguments, arguments.files)
    if arguments.report:
        from bgvision.report.review_page import ReviewPage

        page = ReviewPage(arguments.report)
    try:
        for number, path in enumerate(arguments.files):
            with staged_progress() as progress:
                review = review_file(path, options, arguments.jobs, progress)
            _show(review, arguments, first=number == 0)
            failed |= review.error is not None
            players += review.players
            if arguments.errors:
                errors.add(review)
            if arguments.out and review.match:
                save_match(review.match, arguments.out)
            if page:
                page.add(review)
            if review.interrupted:
                raise KeyboardInterrupt
    finally:
        # What was graded before an interruption is still given.
        print(errors.text() if arguments.errors or arguments.json else totals_text(players), end="")
        if page and page.count:
            page.write()
            print(f"Wrote {page.path}.", file=sys.stderr)
    return int(failed)
