"""The flags that `analyze` and `hint` share, and how their text becomes `Options`."""

import argparse
import re
import unicodedata
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

from bgvision.analysis.options import CHOICES, Options, wrong_value
from bgvision.cli.parser import Parser
from bgvision.errors import BgvisionError


def _dice(text: str) -> tuple[int, ...]:
    if text in ("none", "00", "0"):
        return ()
    found = re.fullmatch(r"([0-9])\s*[-\u2013,/x]?\s*([0-9])", text)
    return (int(found[1]), int(found[2])) if found else (0,)


def _score(text: str) -> dict[str, int]:
    pairs = [re.split(r"\s*[=:]\s*", item.strip()) for item in re.split(r"[,;]", text)]
    score = {side: int(points) for side, points in pairs}
    if len(score) < len(pairs):
        raise ValueError(text)
    return score


def _corners(text: str) -> list[tuple[float, float]]:
    numbers = [float(number) for number in re.findall(r"[^,;\s()\[\]]+", text)]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def _word(text: str) -> str:
    return (
        re.sub(r"[\s_]+", "-", text)
        .replace("centered", "centre")
        .replace("centred", "centre")
        .replace("center", "centre")
    )


def add_option(
    group: Any, name: str, convert: Callable[[str], Any], metavar: str, meaning: str, **settings: Any
) -> None:
    """A flag for the field of `Options` with that name. A wrong value is answered with a right one."""

    def checked(text: str) -> Any:
        try:
            value = convert(unicodedata.normalize("NFKC", text).strip().lower())
            Options(**{name: value})
        except (ValueError, BgvisionError):
            raise argparse.ArgumentTypeError(wrong_value(name, text.strip()).message) from None
        return value

    action = group.add_argument("--" + name.replace("_", "-"), type=checked, metavar=metavar, help=meaning, **settings)
    if name in CHOICES:
        action.completer = lambda **_: [str(choice) for choice in CHOICES[name]]


def add_models_flag(group: Any) -> None:
    group.add_argument("--models", type=Path, metavar="DIR", help="use the models that `adapt` or `train` wrote there")


def add_reader_flags(group: Any) -> None:
    add_option(group, "threshold", float, "P", "the score at which a window is surely a checker (default 0.99)")
    add_option(group, "classifier", _word, "cnn|mlp", "mlp is the classic baseline, and far weaker (default cnn)")


def add_corners_flag(group: Any) -> None:
    add_option(group, "corners", _corners, "X,Y,...", "the playing surface's four outer corners, in pixels")


def add_shared_flags(parser: Parser) -> None:
    state = parser.add_argument_group("the state (a flag beats what a photo or an ID says)")
    add_option(state, "dice", _dice, "31", "the roll, or `none` for the cube action")
    add_option(state, "on_roll", _word, "light|dark", "whose turn it is")
    add_option(state, "light_home", _word, "QUADRANT", "top-left, top-right, bottom-left or bottom-right")
    add_option(
        state,
        "set",
        str,
        "6=light:4",
        "correct a point, as the diagram numbers it; also 13=0 and bar=dark:1",
        action="append",
    )
    add_option(state, "cube", int, "N", "the value on the cube's face")
    add_option(state, "cube_owner", _word, "WHO", "light, dark or centre")
    add_option(state, "match", int, "N", "the match length; 0 is money")
    add_option(state, "score", _score, "light=3,dark=5", "points won")
    state.add_argument("--crawford", action=argparse.BooleanOptionalAction, help="this is the Crawford game")
    state.add_argument("--jacoby", action=argparse.BooleanOptionalAction, help="money play with the Jacoby rule")
    advice = parser.add_argument_group("the advice")
    add_option(advice, "engine", _word, "neural|pubeval", "default neural")
    add_option(advice, "depth", int, "0|1|2", "plies of look-ahead, counted as gnubg does (default 2)")
    add_option(advice, "top", int, "N", "how many moves to list; 0 lists all (default 5)")
    advice.add_argument("--cubeless", action="store_true", help="rank moves as if nobody could double")
    add_models_flag(advice)


def add_output_flags(parser: Parser) -> Any:
    output = parser.add_argument_group("output")
    form = output.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="one JSON object a line")
    form.add_argument("--xgid", action="store_true", help="only one XGID a line")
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
