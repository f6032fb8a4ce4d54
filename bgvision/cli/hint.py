"""`bgvision hint`."""

import argparse
import codecs
import io
import sys
from collections.abc import Iterator

from bgvision.cli import flags
from bgvision.cli.output import picture_path, show
from bgvision.cli.parser import Commands, add_command, unprotected
from bgvision.errors import BgvisionError

EXAMPLES = """\
  bgvision hint XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10
  bgvision hint 4HPwATDgc/ABMA:cAkAAAAAAAAE --dice 64 --match 7 --score light=3,dark=5
  bgvision hint --json - < positions.txt
"""
BARE_PREFIXES = ("gnubgid", "gnubgid:", "xgid", "xgid=", "xgid:")


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "hint", "give the same advice for an XGID or a gnubg ID", EXAMPLES, run)
    parser.add_argument(
        "ids", nargs="+", metavar="ID", help="an XGID, a PositionID:MatchID, or - for one a line from standard input"
    )
    flags.add_shared_flags(parser)
    flags.add_output_flags(parser)


def _standard_input() -> Iterator[str]:
    """Windows programs may write UTF-16 or a byte order mark."""
    raw = sys.stdin.buffer
    wide = isinstance(raw, io.BufferedReader) and raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    for line in io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace"):
        if line.strip("\ufeff\u200b\x1a").strip():
            yield line.rstrip("\n")


def _ids(words: list[str]) -> Iterator[str]:
    """An unquoted `GNUBGID id` arrives as two words."""
    prefix = ""
    for number, word in enumerate(map(unprotected, words), 1):
        if word == "-":
            yield from _standard_input()
        elif word.lower() in BARE_PREFIXES and number < len(words):
            prefix = f"{word} "
        else:
            yield prefix + word
            prefix = ""


def run(arguments: argparse.Namespace) -> int:
    from dataclasses import replace

    from bgvision.analysis.from_id import analyze_id

    options = replace(flags.options_from(arguments), hint=not arguments.xgid or bool(arguments.picture))
    if arguments.ids.count("-") > 1:
        raise BgvisionError("bad_option", "Standard input can be read only once; give a single -.")
    number = unanswered = 0
    for number, text in enumerate(_ids(arguments.ids), 1):
        picture = picture_path(arguments.picture, number, several=len(arguments.ids) > 1 or "-" in arguments.ids)
        analysis = analyze_id(text, options)
        show(analysis, arguments, first=number == 1)
        unanswered += analysis.error is not None
        if picture and analysis.state:
            from bgvision.report.files import save_picture
            from bgvision.report.picture import draw_picture, panels

            save_picture(draw_picture(analysis, panels(analysis, None)), picture)
    if number == 0:
        raise BgvisionError("bad_id", "Standard input held no ID; give one a line.")
    return int(unanswered > 0)
