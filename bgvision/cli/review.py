"""`bgvision review`."""

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.cli import flags
from bgvision.cli.output import progress_bar
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.cli.season import Season, add_season_flags
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.game.files.reading import Found
    from bgvision.reviewing.grading import Progress
    from bgvision.reviewing.result import Review

EXAMPLES = """\
  bgvision review match.xg --report review.html
  bgvision review match.mat --rollout 1296
  bgvision review season --player Ann --record ann.html --anki ann.apkg
  bgvision review season.zip --player Ann --errors > errors.txt
"""
ERRORS_LISTED = 10
OUTPUTS = ("report", "out", "record", "anki")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "review", "grade matches, and show a player what to work on", EXAMPLES, run)
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a .mat, .xg, .sgf or .bgf match, or a folder or zip of them",
    )
    rules = parser.add_argument_group("the rules (a flag beats what a file says)")
    rules.add_argument("--jacoby", action=argparse.BooleanOptionalAction, help="money play with the Jacoby rule")
    rules.add_argument("--beavers", action=argparse.BooleanOptionalAction, help="money play with beavers allowed")
    rules.add_argument(
        "--crawford", action=argparse.BooleanOptionalAction, help="the first game at match point is the Crawford game"
    )
    grading = parser.add_argument_group("the grading")
    flags.add_option(grading, "depth", "0|1|2|3", "plies of look-ahead (default 2); 3 looks longer at the errors")
    grading.add_argument("--second-look", action="store_true", help="check each seeming error by a short rollout")
    flags.add_option(grading, "rollout", "GAMES", "for each seeming error, play so many games to the end")
    flags.add_option(grading, "seed", "N", "for the rollouts' dice (default 0)")
    flags.add_models_flag(grading)
    grading.add_argument("--jobs", type=positive(int, "2"), metavar="N", help="cores for the search (default all)")
    grading.add_argument("--no-cache", dest="cache", action="store_false", help="use no kept review, and keep none")
    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one JSON object a line")
    form.add_argument("--turns", action="store_true", help="list every turn")
    flags.add_errors_flags(output, form)
    flags.add_option(output, "top", "N", f"how many errors the text lists; 0 lists all (default {ERRORS_LISTED})")
    output.add_argument("--report", type=Path, metavar="OUT.html", help="write one page with every turn and error")
    output.add_argument("--out", type=Path, metavar="MATCH.mat", help="write the match as .mat text, or as .sgf")
    add_season_flags(parser)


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
    from bgvision.game.files.writing import format_for
    from bgvision.system.outputs import claim

    outputs = [path for name in OUTPUTS if (path := getattr(arguments, name, None))]
    if arguments.out and len(inputs) > 1:
        raise BgvisionError("bad_option", "--out writes one match; give one file.")
    if arguments.out:
        format_for(arguments.out.name)
    for k, path in enumerate(outputs):
        if any(path.resolve() == other.resolve() for other in (*inputs, *outputs[:k])):
            raise BgvisionError(
                "cannot_write", f"{path} is named twice, and would be overwritten; choose another name."
            )
        claim(path)


def _reviews(arguments: argparse.Namespace) -> Iterator["Review"]:
    from bgvision.reviewing.api import review_read, under_rules
    from bgvision.reviewing.host.match_file import matches_at
    from bgvision.reviewing.result import Review

    options = flags.options_from(arguments)
    inputs: Iterator[Found] = (found for path in arguments.files for found in matches_at(path))
    if arguments.out:
        first, *others = islice(inputs, 2)
        if others:
            raise BgvisionError("bad_option", f"--out writes one match, but {arguments.files[0]} holds more; give one.")
        inputs = iter([first])
    for found in inputs:
        if not found.read:
            yield Review(found.source, error=found.error)
            continue
        with staged_progress() as progress:
            read = under_rules(found.read, options)
            review = review_read(
                found.source, read, options, arguments.jobs, progress, arguments.cache, arguments.second_look
            )
        yield review


def _show(review: "Review", arguments: argparse.Namespace) -> None:
    from bgvision.report.matches import words
    from bgvision.report.matches.text import review_text
    from bgvision.report.words import printable

    top = ERRORS_LISTED if arguments.top is None else arguments.top
    # A record has a row for each match, so their texts are shown only on request.
    wanted = not arguments.errors and (not arguments.player or arguments.turns or arguments.top is not None)
    if arguments.json:
        print(json.dumps(review.to_json()), flush=True)
    elif wanted and (text := review_text(review, top, arguments.turns)):
        print(text, flush=True)
    assumed = () if wanted else words.assumed(review)
    for message in (*review.messages, *assumed):
        print(printable(f"{review.source}: {message}"), file=sys.stderr)


def run(arguments: argparse.Namespace) -> int:
    from bgvision.report.matches.page import ReviewPage
    from bgvision.report.review_files import save_match

    season, failed = Season(arguments), False
    check_outputs(arguments, arguments.files)
    page = ReviewPage(arguments.report) if arguments.report else None
    try:
        for review in _reviews(arguments):
            _show(review, arguments)
            failed |= review.error is not None
            season.add(review)
            if arguments.out and review.match and save_match(review.match, arguments.out, failed=failed):
                print(f"Wrote {arguments.out}.", file=sys.stderr)
            if page:
                page.add(review)
            if review.interrupted:
                raise KeyboardInterrupt
    finally:
        # What was graded before an interruption is still given.
        failed |= sys.exception() is not None
        if page and page.count:
            page.write(failed=failed)
        failed |= not season.finish(failed=failed)
    return int(failed)
