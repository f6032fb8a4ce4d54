"""`--report`: one self-contained page. Pictures are drawn afresh, so no photo's metadata reaches it."""

import base64
import io
import shutil
import tempfile
from html import escape
from pathlib import Path

from PIL import Image

from bgvision.analysis.result import Analysis, Note
from bgvision.report import words
from bgvision.report.files import MARK, cannot_write, claim

ASSETS = Path(__file__).parent
GROUPS = ("to check", "not answered", "sure")


def group_of(analysis: Analysis) -> str:
    return "not answered" if analysis.error else "to check" if analysis.doubts else "sure"


def _image(picture: Image.Image, description: str) -> str:
    data = io.BytesIO()
    picture.save(data, "JPEG", quality=80)
    source = "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()
    return f'<img alt="{description}" width="{picture.width}" height="{picture.height}" src="{source}">'


def _notes(notes: tuple[Note, ...], kind: str) -> str:
    items = "".join(f"<li>{escape(note.message)} <code>{escape(note.flag)}</code></li>" for note in notes)
    return f'<ul class="{kind}">{items}</ul>' if notes else ""


def card(analysis: Analysis, pictures: list[Image.Image]) -> str:
    group = group_of(analysis)
    parts = [f'<h2><bdi>{escape(words.printable(analysis.source))}</bdi> <span class="badge">{group}</span></h2>']
    descriptions = ("The photo", "The position as read")
    parts.append(f'<div class="pictures">{"".join(map(_image, pictures, descriptions))}</div>')
    if analysis.error:
        parts.append(f'<p class="error">{escape(analysis.error.message)}</p>')
    parts += [f'<p class="advice">{escape(line)}</p>' for line in words.headlines(analysis)]
    parts.append(_notes(analysis.doubts, "doubts"))
    if table := words.advice_table(analysis):
        tags = ["th", *["td"] * (len(table) - 1)]
        rows = ("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) for tag, row in zip(tags, table, strict=True))
        parts.append(f'<div class="table"><table><tr>{"</tr><tr>".join(rows)}</tr></table></div>')
    if analysis.state:
        parts.append(
            f'<p class="id"><button type="button">Copy XGID</button> <code>{escape(str(analysis.xgid))}</code></p>'
        )
        summary = escape(words.stakes(analysis.state, analysis.bottom))
        parts.append(
            f"<details><summary>{summary}; assumptions</summary>{_notes(analysis.assumptions, 'assumed')}</details>"
        )
    return f'<article class="{group.replace(" ", "-")}">{"".join(parts)}</article>\n'


class ReportPage:
    """Cards wait in temporary files, so that a long match takes no more memory than a short one."""

    def __init__(self, path: Path) -> None:
        claim(path)
        self.path = path
        self.counts = dict.fromkeys(GROUPS, 0)
        self.spools = {group: tempfile.TemporaryFile() for group in GROUPS}  # noqa: SIM115

    def add(self, analysis: Analysis, html: str) -> None:
        self.counts[group_of(analysis)] += 1
        self.spools[group_of(analysis)].write(html.encode())

    def write(self) -> None:
        summary = ", ".join(f"{count} {group}" for group, count in self.counts.items() if count)
        before, after = (ASSETS / "page.html").read_text(encoding="utf-8").split("<!-- cards -->")
        try:
            with self.path.open("wb") as page:
                page.write(before.replace("{mark}", MARK).replace("{summary}", summary or "no photos").encode())
                for spool in self.spools.values():
                    with spool:
                        spool.seek(0)
                        shutil.copyfileobj(spool, page)
                page.write(after.encode())
        except OSError as error:
            raise cannot_write(self.path, error) from None
