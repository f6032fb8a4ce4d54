"""`bgvision analyze`."""

import argparse
import os
import sys
from contextlib import closing, nullcontext
from pathlib import Path

from bgvision.cli import flags
from bgvision.cli.output import picture_path, show
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.cli.short_run import without_garbage_collection
from bgvision.errors import BgvisionError

EXAMPLES = """\
  bgvision analyze photo.jpg
  bgvision analyze photo.jpg --dice 63 --set 6=light:4 --picture answer.png
  bgvision analyze match-photos --match 7 --score light=3,dark=5 --report match.html
  bgvision analyze match-photos --xgid > positions.txt
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "analyze", "read photos and give the best move or cube action", EXAMPLES, run)
    parser.add_argument("photos", nargs="+", metavar="PHOTO_OR_FOLDER")
    flags.add_shared_flags(parser)
    reading = parser.add_argument_group("the reading")
    reading.add_argument("--no-hint", dest="hint", action="store_false", help="only read the board")
    flags.add_corners_flag(reading)
    flags.add_reader_flags(reading)
    reading.add_argument(
        "--jobs", type=positive(int, "2"), metavar="N", help="photos read at once (default: the cores, up to 4)"
    )
    output = flags.add_output_flags(parser)
    output.add_argument(
        "--report", type=Path, metavar="OUT.html", help="write one page with every photo, doubtful ones first"
    )
    output.add_argument("--debug", type=Path, metavar="DIR", help="write a picture of each stage")


def run(arguments: argparse.Namespace) -> int:
    one_photo = len(arguments.photos) == 1 and os.path.isfile(arguments.photos[0])  # noqa: PTH113 (it never raises)
    with without_garbage_collection() if one_photo else nullcontext():
        return _analyze(arguments)


def _analyze(arguments: argparse.Namespace) -> int:
    from dataclasses import replace

    from tqdm import tqdm

    from bgvision.analysis.batch import default_workers, run_in_order
    from bgvision.analysis.inputs import find_photos
    from bgvision.report.jobs import PhotoJob, failed, run_photo_job
    from bgvision.report.page import ReportPage

    options = flags.options_from(arguments)
    if options.score and options.match is None:
        raise BgvisionError("bad_option", "--score needs the match length; add it, as in --match 7.")
    if arguments.xgid and not (arguments.report or arguments.picture):
        options = replace(options, hint=False)
    photos = find_photos(arguments.photos)
    several, jobs = len(photos) > 1, []
    for number, (source, error) in enumerate(photos, 1):
        name = f"{number}-" * several + Path(source).stem[:60]
        debug_prefix = arguments.debug / name if arguments.debug else None
        picture = picture_path(arguments.picture, number, several)
        jobs.append(PhotoJob(source, options, error, picture, debug_prefix, bool(arguments.report)))
    page, unanswered = ReportPage(arguments.report) if arguments.report else None, 0
    answers = run_in_order(run_photo_job, jobs, arguments.jobs or default_workers(), failed)
    try:
        with (
            closing(answers),
            tqdm(total=len(jobs), unit="photo", leave=False, disable=None if several else True) as progress,
        ):
            for number, (analysis, card) in enumerate(answers):
                with progress.external_write_mode():
                    show(analysis, arguments, first=number == 0)
                if page:
                    page.add(analysis, card)
                unanswered += analysis.error is not None
                progress.update()
    finally:
        if page and any(page.counts.values()):  # Also after Ctrl-C, with the photos done so far.
            page.write()
            print(f"Wrote {page.path}.", file=sys.stderr)
    return int(unanswered > 0)
