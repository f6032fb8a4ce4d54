"""`bgvision analyze`."""

import argparse
import os
import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.cli import flags
from bgvision.cli.output import Answers, picture_path, progress_bar
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.cli.short_run import without_garbage_collection
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.analysis.options import Options
    from bgvision.analysis.result import Analysis
    from bgvision.report.jobs import PhotoJob

EXAMPLES = """\
  bgvision analyze photo.jpg
  bgvision analyze photo.jpg --dice 63 --set 6=light:4 --picture answer.png
  bgvision analyze match-photos --match 7 --score light=3,dark=5 --report match.html
  bgvision analyze match-photos --xgid --names > positions.txt
  bgvision analyze match-photos/12.jpg --played "13/7 8/7" --cube 2 --save
  bgvision analyze match-photos --errors > errors.txt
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
    notes = parser.add_argument_group("the notes (bgvision-notes.txt, beside the photos)")
    notes.add_argument("--save", action="store_true", help="keep the state flags, --corners, --played and --comment")
    flags.add_option(notes, "comment", "TEXT", "words to show with the answer")
    flags.add_notes_flag(notes)
    output = flags.add_output_flags(parser)
    output.add_argument("--debug", type=Path, metavar="DIR", help="write a picture of each stage")


def run(arguments: argparse.Namespace) -> int:
    one_photo = len(arguments.photos) == 1 and os.path.isfile(arguments.photos[0])  # noqa: PTH113 (it never raises)
    with without_garbage_collection() if one_photo else nullcontext():
        return _analyze(arguments)


def _jobs(arguments: argparse.Namespace, options: "Options") -> list["PhotoJob"]:
    """Everything that can be refused is refused here, before any photo is read."""
    from bgvision.analysis.notes.notes_file import NAME, warn_of_strays
    from bgvision.analysis.overrides import score_needs_match
    from bgvision.report.jobs import PhotoJob
    from bgvision.system.files import check_writable
    from bgvision.system.inputs import find_photos

    photos = find_photos(arguments.photos)
    several, jobs = len(photos) > 1, []
    if several and (options.set or options.played is not None):
        cause = f"--{'set' if options.set else 'played'} is about one photo, but {len(photos)} are named"
        raise BgvisionError("bad_option", f"{cause}; give it with that photo alone, and add --save to keep it.")
    folders = {Path(source).parent for source, error in photos if not error and os.path.isfile(source)}  # noqa: PTH113
    for folder in folders if arguments.save else ():
        check_writable(folder / NAME)
    noted = [folder for folder in sorted(folders) if options.notes and os.path.exists(folder / NAME)]  # noqa: PTH110
    for folder in noted:
        warn_of_strays(folder)
    if options.score and options.match is None and not noted:
        raise score_needs_match()
    for number, (source, error) in enumerate(photos, 1):
        name = f"{number}-" * several + Path(source).stem[:60]
        debug_prefix = arguments.debug / name if arguments.debug else None
        picture = picture_path(arguments.picture, number, several)
        jobs.append(PhotoJob(source, options, error, picture, debug_prefix, bool(arguments.report)))
    if arguments.debug:
        check_writable(arguments.debug / "stage.png")
    return jobs


def _save(analysis: "Analysis", options: "Options") -> str:
    """Returns what to tell the user."""
    from bgvision.analysis.notes.noted import save_noted
    from bgvision.report.words import printable

    name = printable(Path(analysis.source).name)
    if analysis.error:
        return f"Nothing was saved for {name}."
    path = save_noted(analysis, options)
    return f"Saved {name} in {printable(str(path))}." if path else f"No flag gave anything to save for {name}."


def _analyze(arguments: argparse.Namespace) -> int:
    from tqdm import tqdm

    from bgvision.report.jobs import failed, run_photo_job
    from bgvision.system.processes import default_workers, run_in_order

    options = flags.answer_options_from(arguments)
    jobs = _jobs(arguments, options)
    if options.rollout:  # It takes every core itself, and must hear Ctrl-C.
        results = (_with_progress(job) for job in jobs)
    else:
        results = run_in_order(run_photo_job, jobs, arguments.jobs or default_workers(), failed)
    with (
        Answers(arguments) as answers,
        closing(results),
        tqdm(total=len(jobs), unit="photo", leave=False, disable=None if len(jobs) > 1 else True) as progress,
    ):
        for analysis, card in results:
            with progress.external_write_mode():
                saved = _save(analysis, options) if arguments.save else None
                answers.add(analysis, card)
                if saved:
                    print(saved, file=sys.stderr)
            progress.update()
    return answers.status


def _with_progress(job: "PhotoJob") -> tuple["Analysis", str]:
    from bgvision.report.jobs import run_photo_job

    with progress_bar("game") as progress:
        return run_photo_job(job, progress)
