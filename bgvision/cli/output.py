"""Print answers: results on standard output, everything else on standard error."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.analysis.result import Analysis

FINDINGS = ("no_board", "no_checkers", "game_over")
"""Errors that are no failure of the run: one such photo must not keep its folder's page from ever being renewed."""


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    return os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ


def picture_path(wanted: Path | None, number: int, several: bool) -> Path | None:
    from bgvision.system.outputs import claim

    if wanted is None:
        return None
    if wanted.suffix.lower() not in (".png", ".jpg", ".jpeg"):
        raise BgvisionError(
            "bad_option", f"--picture cannot be {str(wanted)!r}; name a PNG or a JPEG, as in --picture out.png."
        )
    path = wanted.with_stem(f"{wanted.stem}-{number}") if several else wanted
    claim(path)
    return path


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """Call it with how many are done, and of how many. On a terminal, a bar shows until they all are."""
    bars: list[Any] = []

    def close() -> None:
        if bars:
            bars.pop().close()

    def progress(done: int, total: int) -> None:
        from tqdm import tqdm

        if not bars:
            bars.append(tqdm(total=total, unit=unit, leave=False, disable=None))
        bars[0].update(done - bars[0].n)
        if done >= total:
            close()

    try:
        yield progress
    finally:
        close()


class Answers:
    """Shows each answer as it comes. The page and the list of errors follow at the end, also after Ctrl-C."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.count = 0
        self.status = 0
        self._graded = 0
        self._codes: set[str | None] = set()
        self._errors: list[tuple[float, str]] = []
        self._page = None
        if arguments.report:
            from bgvision.report.page import ReportPage

            self._page = ReportPage(arguments.report)

    def __enter__(self) -> "Answers":
        return self

    def add(self, analysis: "Analysis", card: str = "") -> None:
        """Raises `KeyboardInterrupt` after an answer that Ctrl-C cut short."""
        if self._page:
            self._page.add(analysis, card)
        self._codes.add(analysis.error.code if analysis.error else None)
        self._show(analysis)
        self.count += 1
        if analysis.error:
            self.status = max(self.status, 2 if analysis.error.code == "bad_option" else 1)
        if analysis.interrupted:
            raise KeyboardInterrupt

    def _show(self, analysis: "Analysis") -> None:
        from bgvision.report import words
        from bgvision.report.text import text_report

        arguments, name = self.arguments, words.printable(analysis.source[:200])
        if arguments.json:
            print(json.dumps(analysis.to_json()), flush=True)
        elif arguments.errors:
            self._keep_error(analysis, words.id_comment(analysis) if arguments.names else None)
        elif arguments.xgid:
            if analysis.xgid and not analysis.error:
                print(analysis.xgid + f"  # {words.id_comment(analysis)}" * arguments.names, flush=True)
        elif text := text_report(analysis, wants_colour()):
            print(f"\n{text}" if self.count else text, end="", flush=True)
        for doubt in analysis.doubts if arguments.xgid or arguments.errors else ():
            print(f"{name}: {doubt.message} [{doubt.flag}]", file=sys.stderr)
        if analysis.error:
            print(f"{name}: {analysis.error.message}", file=sys.stderr)

    def _keep_error(self, analysis: "Analysis", source: str | None) -> None:
        from bgvision.report.words import error_line

        played = analysis.played
        self._graded += played is not None
        if played and played.mark and played.loss:
            line = error_line(str(analysis.xgid), played.loss, played.choice, played.best, source)
            self._errors.append((played.loss, line))

    def __exit__(self, stopped: type[BaseException] | None, *_: object) -> None:
        failed = bool(stopped) or None not in self._codes or not self._codes <= {None, *FINDINGS}
        if self._page and self._codes and self._page.write(failed):
            with suppress(OSError):  # The terminal may be gone.
                print(f"Wrote {self._page.path}.", file=sys.stderr)
        for _loss, line in sorted(self._errors, key=lambda error: -error[0]):
            print(line, flush=True)
        if self.arguments.errors and self.count:
            cure = "" if self._graded else "; say what was played with --played, and keep it for a photo with --save"
            print(f"Decisions judged: {self._graded}. Errors: {len(self._errors)}{cure}.", file=sys.stderr)
