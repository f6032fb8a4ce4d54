"""The flags that `analyze` and `hint` share, and how their text becomes `Options`."""

import argparse
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from bgvision.analysis.option_text import from_text
from bgvision.analysis.options import CHOICES, Options
from bgvision.cli.parser import Parser
from bgvision.errors import BgvisionError


def add_option(group: Any, name: str, metavar: str, meaning: str, **settings: Any) -> None:
    """A flag for the field of `Options` with that name."""

    def checked(text: str) -> Any:
        try:
            return from_text(name, text)
        except BgvisionError as error:
            raise argparse.ArgumentTypeError(error.message) from None

    action = group.add_argument("--" + name.replace("_", "-"), type=checked, metavar=metavar, help=meaning, **settings)
    if name in CHOICES:
        action.completer = lambda **_: [str(choice) for choice in CHOICES[name]]


def add_models_flag(group: Any) -> None:
    group.add_argument("--models", type=Path, metavar="DIR", help="use the models that `adapt` or `train` wrote there")


def add_reader_flags(group: Any) -> None:
    add_option(group, "threshold", "P", "the score at which a window is surely a checker (default 0.99)")
    add_option(group, "classifier", "cnn|mlp", "mlp is the classic baseline, and far weaker (default cnn)")


def add_corners_flag(group: Any) -> None:
    add_option(group, "corners", "X,Y,...", "the playing surface's four outer corners, in pixels")


def add_shared_flags(parser: Parser) -> None:
    state = parser.add_argument_group("the state (a flag beats what a photo or an ID says)")
    add_option(state, "dice", "31", "the roll, or `none` for the cube action")
    add_option(state, "on_roll", "SIDE", "whose turn: light, dark, a colour such as red, or the XGID's bottom or top")
    add_option(state, "light_home", "QUADRANT", "top-left, top-right, bottom-left or bottom-right")
    add_option(
        state,
        "set",
        "6=light:4",
        "correct a point, as the diagram numbers it; also 13=0 and bar=dark:1",
        action="append",
    )
    add_option(state, "cube", "N", "the value on the cube's face")
    add_option(state, "cube_owner", "WHO", "a side, as for --on-roll, or centre")
    add_option(state, "match", "N", "the match length; 0 is money")
    add_option(state, "score", "light=3,dark=5", "points won; also bottom=3,top=5")
    state.add_argument("--crawford", action=argparse.BooleanOptionalAction, help="this is the Crawford game")
    state.add_argument("--jacoby", action=argparse.BooleanOptionalAction, help="money play with the Jacoby rule")
    state.add_argument("--beavers", action=argparse.BooleanOptionalAction, help="money play with beavers allowed")
    advice = parser.add_argument_group("the advice")
    add_option(advice, "engine", "neural|pubeval", "default neural")
    add_option(advice, "depth", "0|1|2|3", "plies of look-ahead, counted as gnubg does (default 2)")
    add_option(advice, "rollout", "GAMES", "play out the best moves or the cube action, such as 1296 times")
    add_option(advice, "seed", "N", "the dice of a rollout (default 0)")
    add_option(advice, "played", "PLAY", 'judge a play such as "13/7 8/7", or double, no-double, take, pass, beaver')
    add_option(advice, "top", "N", "how many moves to list; 0 lists all (default 5)")
    advice.add_argument("--cubeless", action="store_true", help="rank moves as if nobody could double")
    add_models_flag(advice)


def add_notes_flag(group: Any) -> None:
    group.add_argument("--no-notes", dest="notes", action="store_false", help="ignore the notes beside the photos")


def add_errors_flags(group: Any, exclusive_group: Any) -> None:
    exclusive_group.add_argument("--errors", action="store_true", help="only the XGIDs of the errors, worst first")
    group.add_argument("--names", action="store_true", help="follow each listed XGID with a comment on its source")


def add_output_flags(parser: Parser) -> Any:
    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one JSON object a line")
    form.add_argument("--xgid", action="store_true", help="only one XGID a line")
    add_errors_flags(output, form)
    output.add_argument("--report", type=Path, metavar="OUT.html", help="write one page with every answer")
    output.add_argument(
        "--picture", type=Path, metavar="OUT.png", help="draw the answer; several are numbered OUT-1.png, OUT-2.png"
    )
    return output


def options_from(arguments: argparse.Namespace) -> Options:
    from bgvision.model_files import check_models

    given = {f.name: value for f in fields(Options) if (value := getattr(arguments, f.name, None)) is not None}
    given["set"] = ",".join(given.get("set", ()))
    options = Options(**given)
    if options.match and max((options.score or {}).values(), default=0) >= options.match:
        raise BgvisionError(
            "bad_option",
            f"--score has already won a match to {options.match}; give the points won so far, "
            f"as in --score light=0,dark={options.match - 1}.",
        )
    if options.models_folder:
        check_models(options.models_folder)
    return options


def answer_options_from(arguments: argparse.Namespace) -> Options:
    """For the commands with the output flags. A bare list of XGIDs needs no advice."""
    options = options_from(arguments)
    if arguments.names and not (arguments.xgid or arguments.errors):
        raise BgvisionError("bad_option", "--names adds comments to a list of XGIDs; add --xgid or --errors.")
    if arguments.errors and (options.engine == "pubeval" or not options.hint):
        flag = "--engine" if options.hint else "--no-hint"
        raise BgvisionError("bad_option", f"--errors needs the neural engine's advice; leave out {flag}.")
    return replace(options, hint=False) if arguments.xgid and not (arguments.report or arguments.picture) else options
