"""What every page shares: the frame with its style and script, pictures, tables and the Copy button."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from itertools import chain
from pathlib import Path

from PIL import Image

from bgvision.system.outputs import STAMP, write_output

FRAME = Path(__file__).parent / "page.html"


def image_tag(picture: Image.Image, description: str) -> str:
    data = io.BytesIO()
    picture.save(data, "JPEG", quality=80)
    source = "data:image/jpeg;base64," + base64.b64encode(data.getvalue()).decode()
    return f'<img alt="{escape(description)}" width="{picture.width}" height="{picture.height}" src="{source}">'


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first row holds the headings."""
    tags = ["th", *["td"] * (len(rows) - 1)]
    cells = ("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in row) for tag, row in zip(tags, rows, strict=True))
    return f'<div class="table"><table><tr>{"</tr><tr>".join(cells)}</tr></table></div>'


def id_line(xgid: str, remark: str = "") -> str:
    return f'<p class="id"><button type="button">Copy XGID</button> <code>{escape(xgid)}</code> {escape(remark)}</p>'


def write_page(path: Path, title: str, body: Iterable[bytes | str], style: str = "", *, failed: bool = False) -> bool:
    """`body` is HTML, and `style` is CSS to add to the frame's. The rest is as in `write_output`."""
    before, after = FRAME.read_text(encoding="utf-8").split("<!-- body -->")
    before = before.replace("{mark}", STAMP).replace("/* style */", style).replace("{title}", escape(title))
    return write_output(path, chain([before], body, [after]), failed=failed)
