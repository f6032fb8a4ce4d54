"""`bgvision train`."""

import argparse
from pathlib import Path

from bgvision.cli.parser import Commands, add_command, positive
from bgvision.errors import BgvisionError

READER = ("outline", "checkers", "strips", "trays", "numerals", "dice", "confidence")
SHIPPED = ("bearoff", *READER, "mlp", "engine", "direction")
TARGETS = ("reader", *SHIPPED, "td", "engine-data")
EXAMPLES = """\
  bgvision train                                   # every model, from nothing
  bgvision train reader                            # the reader's six nets, then its confidence
  bgvision train strips --from-shipped --steps 5000
  bgvision train engine --from-shipped --rounds 10  # learn on from its own search
  bgvision train td --games 200000                 # TD self-play, with a curve against pubEval
  bgvision train engine-data --teacher search --positions 100000
Run the same command again to resume; a larger --steps, --rounds or --games trains on.
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "train", "train models from scratch, or on from the shipped weights", EXAMPLES, run)
    parser.add_argument(
        "targets", nargs="*", metavar="MODEL", help=f"any of {', '.join(TARGETS)} (default: all that ship)"
    )
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("bgvision-models"),
        metavar="DIR",
        help="a folder for --models (default %(default)s)",
    )
    parser.add_argument(
        "--work",
        type=Path,
        default=Path("bgvision-work"),
        metavar="DIR",
        help="renders, positions and checkpoints (default %(default)s)",
    )
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--steps", type=positive(int, "5000"), metavar="N", help="for each fit, not its recipe's")
    budget.add_argument("--minutes", type=positive(float, "30"), metavar="N", help="fit each model for so long instead")
    parser.add_argument("--bfloat16", action="store_true", help="quicker on a processor that has it, else slower")
    parser.add_argument("--from-shipped", action="store_true", help="start from the shipped weights")
    parser.add_argument("--scenes", type=positive(int, "5000"), metavar="N", help="boards to render")
    parser.add_argument(
        "--positions",
        type=positive(int, "1000000"),
        metavar="N",
        help="positions to label a round, for the engine",
    )
    parser.add_argument(
        "--teacher",
        choices=("both", "gnubg", "sage", "search"),
        help="who labels them (default: search with --from-shipped, else both)",
    )
    parser.add_argument("--teacher-net", type=Path, metavar="FILE", help="distil Alexander Strehl's net from this file")
    parser.add_argument("--rounds", type=positive(int, "10"), metavar="N", help="of playing, labelling and fitting")
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="engine: your own files of positions; mlp: a labelled folder"
    )
    parser.add_argument("--games", type=positive(int, "200000"), metavar="N", help="of TD self-play")
    parser.add_argument(
        "--hidden", type=positive(int, "80"), metavar="N", help="hidden nodes for td (default 80) or mlp (default 50)"
    )


def run(arguments: argparse.Namespace) -> int:
    from dataclasses import fields

    from bgvision.system.extras import require

    targets = [part for name in arguments.targets or SHIPPED for part in (READER if name == "reader" else (name,))]
    if unknown := [target for target in targets if target not in TARGETS]:
        raise BgvisionError("bad_option", f"There is no model called {unknown[0]!r}; choose from {', '.join(TARGETS)}.")
    if (arguments.hidden or 0) > 1000:
        raise BgvisionError("bad_option", "--hidden cannot be over 1000; try --hidden 80.")
    if arguments.teacher and arguments.teacher_net:
        raise BgvisionError("bad_option", "--teacher and --teacher-net name two teachers; give one of them.")
    usual = "strehl" if arguments.teacher_net else "search" if arguments.from_shipped else "both"
    arguments.teacher = arguments.teacher or usual
    if set(targets) - {"td", "bearoff", "engine-data"} or arguments.teacher_net:
        require("train", "Training")
    if (
        {"engine", "engine-data"} & set(targets)
        and arguments.teacher not in ("search", "strehl")
        and not arguments.data
    ):
        require("teachers", "Labelling positions (except with --teacher search)")

    from bgvision.training.plan import Plan
    from bgvision.training.recipes import RECIPES

    plan = Plan(**{f.name: value for f in fields(Plan) if (value := getattr(arguments, f.name)) is not None})
    for target in targets:
        print(RECIPES[target](plan), flush=True)
    return 0
