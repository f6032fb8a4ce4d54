"""The terminal answer. It is plain ASCII, and colour only repeats what the characters say."""

import textwrap
from collections.abc import Sequence

from bgvision.analysis.players import Players
from bgvision.analysis.result import Analysis
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.game.side import Side
from bgvision.report import tables, words
from bgvision.vision.reading import Layout, Row, Slot

MARKS = {Side.LIGHT: "O", Side.DARK: "X"}
STYLES = {"O": "1", "X": "1;36", "?": "1;33", "bold": "1"}
TALLEST = 5
PROSE_WIDTH = 100


class _Pen:
    def __init__(self, colour: bool) -> None:
        self.colour = colour

    def __call__(self, text: str, style: str) -> str:
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self.colour else text

    def cell(self, count: int, height: int) -> str:
        """One point at one height. Above five checkers, the last mark becomes the count."""
        if abs(count) <= height:
            return "   " if height else " . "
        mark = MARKS[Side.LIGHT if count > 0 else Side.DARK]
        return self(f"{abs(count):>2} " if height == TALLEST - 1 and abs(count) > TALLEST else f" {mark} ", mark)


def diagram(
    layout: Layout, view: Viewpoint, on_roll: Side, players: Players, doubted: frozenset[Slot], colour: bool
) -> list[str]:
    pen = _Pen(colour)

    def numbers(row: Row) -> str:
        cells = [
            f"{view.point(on_roll, (row, k)):>2}" + (pen("?", "?") if (row, k) in doubted else " ") for k in range(12)
        ]
        return f" {''.join(cells[:6])}     {''.join(cells[6:])}".rstrip()

    def half(row: Row, side: Side) -> list[str]:
        lines, on_bar = [], layout.count(view.slot(side.opponent, 25))
        for height in range(TALLEST):
            cells = [pen.cell(layout.count((row, k)), height) for k in range(12)]
            bar = pen.cell(on_bar, TALLEST - 1 - height).replace(".", " ")
            lines.append(f"|{''.join(cells[:6])}|{bar}|{''.join(cells[6:])}|")
        position = view.position(layout, side)
        off = f", {position.off} off" * (position.off > 0)
        lines[0] += f"  {pen(MARKS[side], MARKS[side])} {players.name(side)}: {position.pips} pips{off}"
        lines[1] += f"    home {view.home(side)}" + ", on roll" * (side is on_roll)
        return lines

    edge = f"+{'-' * 18}+---+{'-' * 18}+"
    middle = f"|{' ' * 18}|{pen(' ? ', '?') if any(row == 'bar' for row, _ in doubted) else 'bar'}|{' ' * 18}|"
    top, bottom = half("top", view.bottom.opponent), half("bottom", view.bottom)[::-1]
    (second, second_note), (first, first_note) = (line.rsplit("|", 1) for line in bottom[-2:])
    bottom[-2:] = f"{second}|{first_note}", f"{first}|{second_note}"
    return [numbers("top"), edge, *top, middle, *bottom, edge, numbers("bottom")]


def aligned(rows: Sequence[Sequence[str]], to_the_left: int = 1) -> list[str]:
    """The first `to_the_left` columns are flush left, and the others flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    pads = [str.ljust] * to_the_left + [str.rjust] * (len(widths) - to_the_left)
    return ["  ".join(pad(cell, width) for pad, cell, width in zip(pads, row, widths, strict=True)) for row in rows]


def text_report(analysis: Analysis, colour: bool = False) -> str:
    """Empty when nothing was read. The error is the caller's to show."""
    board, pen = words.board_of(analysis), _Pen(colour)
    if board is None:
        return ""
    doubted = analysis.doubted_slots
    blocks = [[pen(words.printable(analysis.source), "bold"), *diagram(*board, analysis.players, doubted, colour)]]
    if analysis.state:
        warning = (
            []
            if analysis.layout_sure
            else [pen("Check the diagram against the board first: see the doubts below.", "?")]
        )
        headlines = [pen(line, "bold") for line in words.headlines(analysis) + words.played_lines(analysis)]
        blocks.append([*headlines, *words.comment_lines(analysis), *warning])
        blocks.append(aligned(tables.advice_table(analysis)))
        blocks.append([part for line in words.explanations(analysis) for part in textwrap.wrap(line, PROSE_WIDTH)])
        xgid = "  # ".join(filter(None, [analysis.xgid, words.bottom_player(analysis)]))
        blocks.append([words.stakes_of(analysis), xgid, f"GNUBGID {analysis.gnubg_id}"])
    for title, notes in (
        (pen("Doubts:", "?"), analysis.doubts),
        ("Assumed:", analysis.assumptions if analysis.state else ()),
    ):
        blocks.append([title, *(f"- {note.message} [{note.flag}]" for note in notes)] if notes else [])
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"
