"""`--report`: one self-contained page. Pictures are drawn afresh, so no photo's metadata reaches it."""

import tempfile
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path

from PIL import Image

from bgvision.analysis.doubts.note import Note
from bgvision.analysis.result import Analysis
from bgvision.game.marks import Mark
from bgvision.report import tables, words
from bgvision.report.shell import id_line, image_tag, table, write_page
from bgvision.system.outputs import claim

GROUPS = ("to check", "not answered", "sure", "answered")
"""An ID is never in doubt, so it is just answered."""


def group_of(analysis: Analysis) -> str:
    if analysis.error:
        return "not answered"
    return "to check" if analysis.doubts else "sure" if analysis.layout else "answered"


def _notes(notes: tuple[Note, ...], kind: str) -> str:
    items = "".join(f"<li>{escape(note.message)} <code>{escape(note.flag)}</code></li>" for note in notes)
    return f'<ul class="{kind}">{items}</ul>' if notes else ""


def _paragraphs(lines: list[str], kind: str) -> list[str]:
    return [f'<p class="{kind}">{escape(line)}</p>' for line in lines]


def card(analysis: Analysis, pictures: list[Image.Image]) -> str:
    group, played = group_of(analysis), analysis.played
    parts = [f'<h2><bdi>{escape(words.printable(analysis.source))}</bdi> <span class="badge">{group}</span></h2>']
    descriptions = ("The photo", "The position as read") if analysis.reading or not analysis.state else ["The position"]
    parts.append(f'<div class="pictures">{"".join(map(image_tag, pictures, descriptions))}</div>')
    parts += _paragraphs([analysis.error.message] if analysis.error else [], "error")
    parts += _paragraphs(words.headlines(analysis), "advice")
    parts += _paragraphs(
        words.played_lines(analysis, drawn=True), "played marked" if played and played.mark else "played"
    )
    parts += _paragraphs(words.comment_lines(analysis), "comment")
    parts.append(_notes(analysis.doubts, "doubts"))
    if rows := tables.advice_table(analysis):
        parts.append(table(rows))
    parts += _paragraphs(words.explanations(analysis), "why")
    if analysis.state:
        parts.append(id_line(str(analysis.xgid), words.bottom_player(analysis)))
        summary, assumed = escape(words.stakes_of(analysis)), _notes(analysis.assumptions, "assumed")
        parts.append(
            f"<details><summary>{summary}; assumptions</summary>{assumed}</details>" if assumed else f"<p>{summary}</p>"
        )
    return f'<article class="{group.replace(" ", "-")}">{"".join(parts)}</article>\n'


class ReportPage:
    """Cards wait in temporary files, so that a long match takes no more memory than a short one."""

    def __init__(self, path: Path) -> None:
        claim(path)
        self.path = path
        self.counts = dict.fromkeys(GROUPS, 0)
        self.marks = Counter[Mark | None]()
        self.spools = {group: tempfile.TemporaryFile() for group in GROUPS}  # noqa: SIM115

    def add(self, analysis: Analysis, html: str) -> None:
        self.spools[group_of(analysis)].write(html.encode())
        self.counts[group_of(analysis)] += 1
        if analysis.played:
            self.marks[analysis.played.mark] += 1

    def _body(self) -> Iterator[bytes | str]:
        yield f"<p>{', '.join(f'{count} {group}' for group, count in self.counts.items() if count)}</p>\n"
        if self.marks:
            errors = ", ".join(f"{self.marks[mark]} {mark}" for mark in reversed(Mark) if self.marks[mark])
            yield f"<p>Decisions judged: {self.marks.total()}. Errors: {errors or 'none'}.</p>\n"
        for spool in self.spools.values():
            with spool:
                spool.seek(0)
                yield from spool

    def write(self, failed: bool) -> bool:
        return write_page(self.path, "Backgammon positions", self._body(), failed=failed)
