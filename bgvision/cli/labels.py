"""`bgvision label`, `evaluate` and `adapt`."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from bgvision.cli import flags
from bgvision.cli.parser import Commands, add_command, positive
from bgvision.errors import BgvisionError


def add_commands(commands: Commands) -> None:
    examples = "  bgvision label my-photos --out my-labels\n"
    parser = add_command(commands, "label", "pre-label photos and open them in labelme", examples, run_label)
    parser.add_argument("photos", nargs="+", metavar="PHOTO_OR_FOLDER")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where the copies and labels go")
    parser.add_argument("--no-gui", action="store_true", help="only write the files")
    flags.add_notes_flag(parser)
    flags.add_models_flag(parser)

    examples = "  bgvision evaluate my-labels\n  bgvision evaluate my-labels --models my-models\n"
    parser = add_command(commands, "evaluate", "score the reader on a labelled folder", examples, run_evaluate)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--pictures", type=Path, metavar="DIR", help="where pictures of the failures go (default: DIR-failures, here)"
    )
    parser.add_argument("--json", action="store_true", help="print the figures as one JSON object")
    flags.add_models_flag(parser)
    flags.add_reader_flags(parser)

    examples = "  bgvision adapt my-labels --out my-models\n  bgvision analyze photo.jpg --models my-models\n"
    parser = add_command(commands, "adapt", "teach the reader your board", examples, run_adapt)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--out", type=Path, required=True, metavar="MODELS", help="a new folder for the models")
    parser.add_argument(
        "--minutes",
        type=positive(float, "4"),
        default=4.0,
        metavar="N",
        help="of training, doubled if a photo stays misread; preparing takes as long again (default 4)",
    )


def run_label(arguments: argparse.Namespace) -> int:
    from dataclasses import replace

    from tqdm import tqdm

    from bgvision.labeling.labelme_window import open_labelme
    from bgvision.labeling.prelabel import prelabel
    from bgvision.report.words import printable
    from bgvision.system.inputs import find_photos

    options, outcomes = replace(flags.options_from(arguments), hint=False), Counter[str]()
    for source, problem in tqdm(find_photos(arguments.photos), unit="photo", leave=False, disable=None):
        try:
            if problem:
                raise problem
            outcomes[prelabel(Path(source), arguments.out, options)] += 1
        except BgvisionError as error:
            if error.code == "cannot_write":
                raise
            tqdm.write(f"{printable(source)}: {error.message}", sys.stderr)
            outcomes["failed"] += 1
    if outcomes.total() > outcomes["failed"]:
        print(
            f"{arguments.out}: {outcomes['check']} to check, {outcomes['sure']} sure, "
            f"{outcomes['kept']} already labelled and kept."
        )
        print("Correct each photo in labelme, tick `reviewed` under Flags, and save.", file=sys.stderr, flush=True)
        if not arguments.no_gui:
            open_labelme(arguments.out)
    return int(outcomes["failed"] > 0)


def run_evaluate(arguments: argparse.Namespace) -> int:
    from bgvision.labeling.evaluate import evaluate, summary
    from bgvision.vision.models import load_models

    options = flags.options_from(arguments)
    pictures = arguments.pictures or Path(f"{arguments.folder.resolve().name}-failures")
    tally = evaluate(
        arguments.folder, load_models(options.models_folder, options.classifier), options.threshold, pictures
    )
    print(json.dumps({"schema": 1, **tally.figures()}) if arguments.json else summary(tally))
    return 0


def run_adapt(arguments: argparse.Namespace) -> int:
    from bgvision.system.extras import require

    require("adapt", "Adapting")
    from bgvision.training.adapt import adapt

    print(adapt(arguments.folder, arguments.out, arguments.minutes))
    return 0
