"""Print answers: results on standard output, everything else on standard error."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.analysis.result import Analysis


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ


def picture_path(wanted: Path | None, number: int, several: bool) -> Path | None:
    from bgvision.report.files import claim

    if wanted is None:
        return None
    if wanted.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise BgvisionError(
            "bad_option", f"--picture cannot be {str(wanted)!r}; name a PNG or a JPEG, as in --picture out.png."
        )
    path = wanted.with_stem(f"{wanted.stem}-{number}") if several else wanted
    claim(path)
    return path


def show(analysis: "Analysis", arguments: argparse.Namespace, first: bool) -> None:
    from bgvision.report.text import text_report
    from bgvision.report.words import printable

    name = printable(analysis.source[:200])
    if arguments.json:
        print(json.dumps(analysis.to_json()), flush=True)
    elif arguments.xgid:
        if analysis.xgid and not analysis.error:
            print(analysis.xgid, flush=True)
        for doubt in analysis.doubts:
            print(f"{name}: {doubt.message} [{doubt.flag}]", file=sys.stderr)
    elif text := text_report(analysis, wants_colour()):
        print(text if first else f"\n{text}", end="", flush=True)
    if analysis.error:
        print(f"{name}: {analysis.error.message}", file=sys.stderr)
