"""`--picture`: the marked photo beside the diagram, over the advice and the doubts."""

import textwrap

from PIL import Image

from bgvision.analysis.result import Analysis
from bgvision.report import words
from bgvision.report.canvas import AMBER, PALE_RED, WHITE, Canvas, Colour
from bgvision.report.diagram import SIZE, draw_diagram
from bgvision.report.overlay import draw_reading
from bgvision.vision.reader import Stages

GAP = 12
BACKGROUND, GREY = (28, 28, 30), (190, 190, 190)


def panels(analysis: Analysis, stages: Stages | None) -> list[Image.Image]:
    """The marked photo and the diagram, as far as there are any."""
    board, reading = words.board_of(analysis), analysis.reading
    photo = [draw_reading(analysis, reading, stages, SIZE[1])] if reading and stages else []
    return photo + ([draw_diagram(analysis, *board)] if board else [])


def draw_picture(analysis: Analysis, parts: list[Image.Image]) -> Image.Image:
    width = sum(part.width + GAP for part in parts) + GAP
    lines: list[tuple[str, int, Colour]] = [(line, 28, WHITE) for line in words.headlines(analysis)]
    marked = analysis.played and analysis.played.mark
    lines += [(line, 22, PALE_RED if marked else WHITE) for line in words.played_lines(analysis, drawn=True)]
    lines += [(line, 18, WHITE) for line in words.explanations(analysis) + words.comment_lines(analysis)]
    lines += [(analysis.error.message, 18, AMBER)] if analysis.error else []
    lines += [(doubt.message + f" [{doubt.flag}]" * bool(doubt.flag), 18, AMBER) for doubt in analysis.doubts]
    if analysis.state:
        lines.append((words.stakes_of(analysis), 18, WHITE))
        lines.append((f"{analysis.xgid}    {words.bottom_player(analysis)}", 16, GREY))
    lines = [
        (piece, size, colour)
        for line, size, colour in lines
        for piece in textwrap.wrap(line, int(width / size / 0.56), break_on_hyphens=False)
    ]
    y = max(part.height for part in parts) + 2 * GAP
    canvas = Canvas(Image.new("RGB", (width, y + GAP + sum(size + 8 for _, size, _ in lines)), BACKGROUND))
    for line, size, colour in lines:
        canvas.text((GAP + 2, y), line, size, colour, anchor="la")
        y += size + 8
    picture, x = canvas.finished(), GAP
    for part in parts:
        picture.paste(part, (x, GAP))
        x += part.width + GAP
    return picture
