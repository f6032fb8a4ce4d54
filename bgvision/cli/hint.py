"""`bgvision hint`."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.cli import flags
from bgvision.cli.output import Answers, picture_path, progress_bar
from bgvision.cli.parser import Commands, add_command
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.analysis.result import Analysis

EXAMPLES = """\
  bgvision hint XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10
  bgvision hint 4HPwATDgc/ABMA:cAkAAAAAAAAE --dice 64 --match 7 --score bottom=3,top=5
  bgvision hint 4HPwATDgc/ABMA:cIkFAAAAAAAE --played "24/23 13/10" --rollout 1296
  bgvision hint blunder.xgp
  bgvision hint --json - < positions.txt
"""


def add_commands(commands: Commands) -> None:
    parser = add_command(commands, "hint", "give the same advice for an ID or a file of one position", EXAMPLES, run)
    parser.add_argument(
        "ids",
        nargs="+",
        metavar="ID_OR_FILE",
        help="text with an XGID, gnubg or OpenGammon ID; an .xgp, an .sgf or a list in a file; or - for standard input",
    )
    flags.add_shared_flags(parser)
    flags.add_output_flags(parser)


def _drawn(analysis: "Analysis", picture: Path | None) -> str:
    """Saves the picture if there is one to save, and returns the card for the page."""
    from bgvision.report.files import save_picture
    from bgvision.report.page import card
    from bgvision.report.picture import draw_picture, panels

    parts = panels(analysis, None)
    if picture and parts:
        save_picture(draw_picture(analysis, parts), picture, failed=analysis.error is not None)
    return card(analysis, parts)


def run(arguments: argparse.Namespace) -> int:
    from bgvision.analysis.from_id import analyze_id
    from bgvision.analysis.result import Analysis
    from bgvision.cli.id_input import argument_texts, positions_asked

    options, texts = flags.answer_options_from(arguments), argument_texts(arguments.ids)
    if texts.count("-") > 1:
        raise BgvisionError("bad_option", "Standard input can be read only once; give a single -.")
    with Answers(arguments) as answers:
        for number, asked in enumerate(positions_asked(texts), 1):
            picture = picture_path(arguments.picture, number, several=len(texts) > 1 or asked.listed)
            if asked.error:
                analysis = Analysis(source=asked.source, error=asked.error)
            else:
                with progress_bar("game") as progress:
                    analysis = replace(analyze_id(asked.text, options, progress), source=asked.source)
            answers.add(analysis, _drawn(analysis, picture) if picture or arguments.report else "")
    if answers.count == 0:
        raise BgvisionError("bad_id", "Standard input held no ID; give one a line, or paste a board with its ID.")
    return answers.status
