"""argparse, with examples in the help and errors of one sentence."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[Parser]"
LOOKS_LIKE_A_FLAG = re.compile(r"-([-a-zA-Z]{15,}:|[-a-zA-Z]{25}$|[0-9.]+[,;])")
"""A bare XGID, or corners that start with a negative number."""


class Parser(argparse.ArgumentParser):
    def __init__(self, *, examples: str = "", **settings: Any) -> None:
        epilog = f"examples:\n{examples}" if examples else None
        super().__init__(
            epilog=epilog, formatter_class=argparse.RawDescriptionHelpFormatter, allow_abbrev=False, **settings
        )

    def error(self, message: str) -> NoReturn:
        ending = "" if message.endswith(".") else f"; see `{self.prog} --help`."
        self.exit(2, f"bgvision: {re.sub(r'^argument --[-a-z]+: (?=--)', '', message)}{ending}\n")


def add_command(
    commands: Commands, name: str, summary: str, examples: str, run: Callable[[argparse.Namespace], int]
) -> Parser:
    parser = commands.add_parser(
        name, help=summary, description=summary[0].upper() + summary[1:] + ".", examples=examples
    )
    parser.set_defaults(run=run)
    return parser


def protect_dashes(arguments: Sequence[str]) -> list[str]:
    """argparse takes a word with a space in it for a value, whatever it starts with."""
    return [f" {word}" if LOOKS_LIKE_A_FLAG.match(word) else word for word in arguments]


def unprotected(word: str) -> str:
    return word[1:] if word.startswith(" ") and LOOKS_LIKE_A_FLAG.match(word[1:]) else word


def positive(kind: Callable[[str], Any], example: str) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            if 0 < kind(text) < float("inf"):
                return kind(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number such as {example}")

    return convert
