"""Split `.mat` text into its header and its games' rows. Nothing here knows the rules."""

import re
import unicodedata
from dataclasses import dataclass, field
from statistics import median
from typing import Literal

from bgvision.game.files.header import TAG, Tags
from bgvision.game.files.limits import too_many

Kind = Literal["roll", "double", "beaver", "take", "pass", "wins", "loses", "resigned", "position", "comment"]

LENGTH = re.compile(r"([0-9]{1,4})[ -]?points? match\b.*|(?:unlimited|money) (?:game|match|session)\b.*", re.I)
GAME = re.compile(r"game #?[0-9]+\b(?!\s*:\s*[0-9])(.*)", re.I)
SET_POSITION = re.compile(r"; ?set pos ?= ?(.*)", re.I)
SCORE = re.compile(r":\s*([0-9]{1,5})(\s+|$)")
SCORE_REMARK = re.compile(r"(?<=[0-9])\s+[(\[]?(?:post[- ]?)?crawford(?: game)?[)\]]?$", re.I)
ROW_NUMBER = re.compile(r"(?<!\S)([0-9]{1,4})\)")
COUNT = r"(?:\s*+(?:=*>?|to|with|a)\s*+(?P<number>[0-9]{1,6})(?![0-9:/]))?"
WORDS = r"(?P<text>(?:[^0-9/:]|[0-9]++(?![/:]))*?)"
"""gnubg looks only at how a cell starts, so programs add what they like."""
DOUBLE, BEAVER = r"(?:re)?double[sd]?\b", r"(?:beaver|raccoon)(?:s|ed)?\b"
TAKE, PASS = r"(?:take[sn]?|accept(?:s|ed)?)\b", r"(?:drop(?:s|ped)?|pass(?:es|ed)?|reject(?:s|ed)?)\b"
WINS, LOSES = r"(?:wins?|won)\b", r"(?:loss?es|lost|resigns?)\b"
CELLS: dict[Kind, str] = {
    "double": DOUBLE + COUNT + WORDS,
    "beaver": BEAVER + COUNT + WORDS,
    "take": TAKE + WORDS,
    "pass": PASS + WORDS,
    "wins": WINS + COUNT + WORDS,
    # Some sites put "Resigned" in the winner's column, so it says nothing of who lost.
    "resigned": r"resigned\b" + WORDS,
    "loses": rf"{LOSES}(?:\s+(?:normal|single|gammon|backgammon|game|match))?{COUNT}{WORDS}",
    "roll": r"(?P<number>[1-6][1-6]|00)\s?:(?P<text>\s*illegal\s+play\s*\(.*?;\s*\)|.*?)",
}
CELL_START = "|".join((r"[0-9][0-9]\s?:", DOUBLE, BEAVER, TAKE, PASS, WINS, LOSES, r"resigned\b"))
NEXT_CELL = rf"(?<!\s)(?=\s*+$|\s++(?:{CELL_START}))"
PATTERNS = {kind: re.compile(rf"\s*+(?P<cell>{cell}){NEXT_CELL}", re.I) for kind, cell in CELLS.items()}
CUT_RESULT = re.compile(rf"(?:{WINS}|{LOSES})(?: [0-9]+)?(?: p| po| poi| poin)?$")
ROW_WIDTH = 4
"""Of a row's number and its bracket."""
RIGHT_COLUMN = 16
"""No left cell starts as far in as this."""
LONGEST_LINE = 1000
MOST_LINES = 40_000


@dataclass(frozen=True)
class Cell:
    kind: Kind
    line: int
    number: int | None = None
    """The dice, the cube's new value, or the points."""
    text: str = ""
    column: int | None = None
    """0 or 1, where the layout shows it."""
    opens_row: bool = False


@dataclass
class GameText:
    line: int
    crawford: bool | None = None
    names: tuple[str, str] | None = None
    score: tuple[int, int] = (0, 0)
    cells: list[Cell] = field(default_factory=list)
    fault: tuple[int, str] | None = None
    """The line at which its cells stop, and why."""
    row: int | None = None
    margin: int = 0
    """How far the whole text is indented."""
    gap: int = 0
    """Between the left score and the right name."""
    right_indents: list[int] = field(default_factory=list)

    def column_at(self, indent: int) -> int | None:
        """A small indent means the left column only if the text has kept its spacing."""
        first = self.right_indents[:20]
        aligned = indent < self.gap or (first and self.gap > 2 and median(first) - min(first) <= 2)
        return 1 if indent >= RIGHT_COLUMN else 0 if indent and aligned else None


@dataclass
class MatchText:
    length: int | None = None
    tags: Tags = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    games: list[GameText] = field(default_factory=list)
    last_line: int = 0
    fault: str | None = None
    """Why reading stopped at `last_line`, with the cure."""
    cut: bool = False
    """It stops in the middle of something."""


class Garbled(Exception):
    pass


def _squeezed(text: str) -> str:
    return " ".join(text.split())


def _visible(line: str) -> str:
    return line if line.isascii() else "".join(c for c in line if unicodedata.category(c) != "Cf")


def _crawford(remark: str) -> bool | None:
    return "post" not in remark.lower() if "crawford" in remark.lower() else None


def _read_score(game: GameText, line: str) -> bool:
    """A name may hold a colon and digits too, so the columns part at the widest gap."""
    if remark := SCORE_REMARK.search(line):
        line = line[: remark.start()]
    scores = list(SCORE.finditer(line))
    if len(scores) < 2 or scores[-1].end() < len(line):
        return False
    *lefts, right = scores
    left = max(lefts, key=lambda found: len(found[2].expandtabs()))
    game.names = _squeezed(line[: left.start()]), _squeezed(line[left.end() : right.start()])
    game.score, game.gap = (int(left[1]), int(right[1])), len(left[2]) * ("\t" not in left[2])
    game.crawford = _crawford(remark[0]) if remark else game.crawford
    game.margin = max(0, len(line.expandtabs()) - len(line.expandtabs().lstrip()) - 1)
    return True


def _cells(line: str, start: int, stop: int) -> list[re.Match[str]] | None:
    found = []
    while line[start:stop].strip():
        cell = next(filter(None, (pattern.match(line, start, stop) for pattern in PATTERNS.values())), None)
        if not cell:
            return None
        found.append(cell)
        start = cell.end()
    return found


def _read_rows(game: GameText, line: str, line_number: int) -> None:
    """After a roll that was not played, gnubg puts the next row on the same line."""
    numbers = list(ROW_NUMBER.finditer(line))
    starts, stops = [0, *(n.end() for n in numbers)], [*(n.start() for n in numbers), len(line)]
    kinds = {pattern: kind for kind, pattern in PATTERNS.items()}
    line_cells = []
    for number, start, stop in zip([None, *numbers], starts, stops, strict=True):
        found = _cells(line, start, stop)
        if found is None or len(found) > 2 + any(kinds[cell.re] == "wins" for cell in found):
            raise Garbled(f"{_squeezed(line)[:60]!r} is not a row of turns")
        if number and game.row is not None and int(number[1]) != game.row + 1:
            raise Garbled(f"row {number[1]} follows row {game.row}")
        game.row = int(number[1]) if number else game.row
        if number and number is numbers[0]:
            game.margin = max(0, len(line[: number.end()].expandtabs()) - ROW_WIDTH)
        for k, cell in enumerate(found):
            indent = max(0, len(line[: cell.start("cell")].expandtabs()) - game.margin)
            by_indent = game.column_at(indent)
            game.right_indents += [indent] * (k == 1)
            parts = cell.groupdict()
            line_cells.append(
                Cell(
                    kinds[cell.re],
                    line_number,
                    int(parts["number"]) if parts.get("number") else None,
                    _squeezed(parts.get("text") or ""),
                    min(k, 1) if len(found) > 1 else by_indent if len(numbers) < 2 else None,
                    opens_row=k == 0,
                )
            )
    game.cells += line_cells


def _is_won(game: GameText) -> bool:
    return any(cell.kind == "wins" for cell in game.cells[-3:])


def _read_in_game(text: MatchText, game: GameText, line: str) -> None:
    plain, other = _squeezed(line), GameText(text.last_line)
    if len(line) > LONGEST_LINE:
        raise Garbled(f"it is longer than {LONGEST_LINE} characters")
    if game.cells and _read_score(other, line) and other.names == game.names:
        text.games.append(other)  # Its "Game" line is garbled or missing.
        return
    if game.fault:
        return
    if not game.names:
        raise Garbled(f"{plain[:60]!r} should give the names and the score, as in 'Black : 0   White : 0'")
    # Other text, such as a title or a footer, may stand outside the games.
    if ROW_NUMBER.match(plain) or not _is_won(game):
        _read_rows(game, line, text.last_line)


def _read_line(text: MatchText, line: str) -> None:
    plain, game = _squeezed(line), text.games[-1] if text.games else None
    if game and not game.names and len(line) <= LONGEST_LINE and _read_score(game, line):
        return
    if game and (position := SET_POSITION.fullmatch(plain)):
        game.cells += [] if game.fault else [Cell("position", text.last_line, text=position[1])]
    elif tag := TAG.fullmatch(plain.lstrip(";# ")):
        text.tags.append((tag[1], tag[2]))
    elif plain[0] in ";#":
        if (comment := plain.lstrip(";# ")) and game and not game.fault:
            game.cells.append(Cell("comment", text.last_line, text=comment))
        elif comment:
            text.comments.append(comment)
    elif length := LENGTH.fullmatch(plain):
        if game:
            text.fault = "a second match starts there; give it a file of its own"
        else:
            text.length = int(length[1] or 0)
    elif title := GAME.fullmatch(plain):
        text.games.append(GameText(text.last_line, _crawford(title[1])))
    elif game:
        try:
            _read_in_game(text, game, line)
        except Garbled as fault:
            game.fault = game.fault or (text.last_line, str(fault))
    elif ROW_NUMBER.match(plain) and text.length is not None:
        text.fault = "no 'Game 1' line comes before the turns; add one"


def _is_cut(text: MatchText, unended: str) -> bool:
    """`unended` follows the last line end. A result that stops at its number may have lost a digit."""
    game, words = text.games[-1] if text.games else GameText(0), _squeezed(unended).lower()
    if not game.names and not game.fault:
        return True
    return bool(words) and ("game".startswith(words) or bool(CUT_RESULT.search(words)))


def split_text(source: str) -> MatchText:
    """As far as it can be read."""
    text, lines = MatchText(), re.split(r"\r?\r?\n|\r", source)
    if sum(map(bool, map(str.strip, lines))) > MOST_LINES:
        raise too_many(MOST_LINES, "lines")
    for number, raw in enumerate(lines, 1):
        if (line := _visible(raw).rstrip().rstrip("\x1a\0")).strip():
            text.last_line = number
            _read_line(text, line)
            if text.fault:
                break
    text.cut = _is_cut(text, lines[-1])
    return text
