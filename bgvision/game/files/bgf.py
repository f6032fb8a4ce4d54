"""Read BGBlitz's `.bgf`: a line of JSON, then the match in Smile, a binary JSON. Green is player 0.

gammonview decodes it. Its own conversion to a match finds the cube's actions only in an analysed file, so the moves are
replayed here.
"""

import json
from functools import partial
from typing import Any

from gvformat.bgf import _SmileDecoder

from bgvision.game.files.draft import Draft, GameDraft
from bgvision.game.files.header import STARTS, Tags, switch
from bgvision.game.files.limits import MB, damaged, inflated, too_many
from bgvision.game.files.scribe import GameRead, Score, Scribe
from bgvision.game.match import SEATS
from bgvision.game.moves import Dice, Step
from bgvision.game.position import BAR, CHECKERS_A_SIDE, OFF, Position
from bgvision.game.state import CENTRE, GameState

KIND = ".bgf file"
LARGEST_CONTENTS = 6 * MB
"""About 2,500 analysed turns."""
MOST_VALUES = 500_000
INTEGERS, LONGEST_INTEGER = (0x24, 0x25), 11
"""Smile's tokens for one, and its bytes, of which the last has its top bit set."""
PLAYERS = {-1: 0, 1: 1}
ACTION = 7
"""In place of the green die, when the red one is one of these codes."""
DOUBLE, TAKE, PASS, WIN, DANCE = range(1, 6)
INFO = {"site": "Site", "event": "Event", "round": "Round", "date": "EventDate"}
MALFORMED = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    EOFError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
Json = dict[str, Any]


class _Smile(_SmileDecoder):
    """With limits, and the short texts that gammonview 3.1.0 misreads: those not ASCII, or of 33 to 64 letters."""

    values = 0

    def _read_value(self) -> object:
        token, self.values = self.buf[self.pos], self.values + 1
        if self.values > MOST_VALUES:
            raise too_many(MOST_VALUES, "values")
        if token in INTEGERS and self.buf[self.pos : self.pos + LONGEST_INTEGER].isascii():
            raise ValueError("The integer has no end.")
        if not 0x60 <= token < 0xC0:
            return super()._read_value()
        length = token - (0x3F if token < 0x80 else 0x7E)
        return self._read(1 + length)[1:].decode(errors="replace")


def _text(value: Any) -> str:
    parts = value if isinstance(value, list) else [value]
    return "\n".join(part for part in parts if isinstance(part, str)).strip()


def _dice(one: Any, other: Any) -> Dice:
    if one not in range(1, 7) or other not in range(1, 7):
        raise damaged(KIND)
    return int(one), int(other)


def _steps(move: Json) -> tuple[Step, ...]:
    pairs = [(int(source), max(int(target), OFF)) for source, target in zip(move["from"], move["to"], strict=True)]
    if len(pairs) > 4 or any(source > BAR or target >= BAR for source, target in pairs):
        raise damaged(KIND)
    return tuple(Step(source, target, False) for source, target in pairs if OFF < source != target)


def _board(initial: Json) -> Position:
    """The points are in red's numbering with green positive, and the two bars follow them."""
    *points, green_bar, red_bar = map(int, initial["points"][:26])
    return Position((-abs(red_bar), *reversed(points), abs(green_bar)))


def _set_up(scribe: Scribe, initial: Json) -> None:
    owner = SEATS[PLAYERS[initial["cubeOwner"]]] if initial.get("cubeOwner") else CENTRE
    scribe.jump(board=_board(initial), cube=int(initial.get("cube", 1)), cube_owner=owner)


def _act(scribe: Scribe, move: Json) -> None:
    player, code = PLAYERS[move["player"]], move["red"] if move["green"] == ACTION else None
    if code in (None, DANCE):
        scribe.settle_beaver()
        scribe.seat(player)
        if code == DANCE:
            scribe.roll(_dice(move["from"][0], move["to"][0]), ())
        else:
            scribe.roll(_dice(move["red"], move["green"]), _steps(move))
    elif code == DOUBLE:
        scribe.turn_cube(player)
    elif code in (TAKE, PASS):
        scribe.answer(code == TAKE)
    scribe.remark(_text(move.get("comment")))


def _read_game(game: Json, final: Score, start: GameState, checkers: int, next_score: Score | None) -> GameRead:
    """The last game's points may show only in the final score."""
    try:
        with Scribe(start, checkers) as scribe:
            _set_up(scribe, game["initial"])
            for move in game["moves"]:
                _act(scribe, move)
        ends = [move for move in game["moves"] if move["green"] == ACTION and move["red"] == WIN]
        winner, points = PLAYERS[ends[-1]["player"]] if ends else None, int(game.get("wonPoints") or 0)
    except MALFORMED:
        raise damaged(KIND) from None
    return scribe.finish(winner, points, next_score or final)


def _variation(match: Json) -> str:
    """The codes of the variants are not published, so the start tells those that it can."""
    starts = [game["initial"] for game in match["games"]]
    if any(start.get("egyptian") for start in starts):
        return "Egyptian backgammon"
    if not any(part.get("gameMode") for part in (match, *starts)):
        return "Backgammon"
    board = _board(starts[0])
    if board == STARTS["nackgammon"]:
        return "Nackgammon"
    return "Hypergammon" if board.off == CHECKERS_A_SIDE - 3 else "one of the variants that BGBlitz plays"


def _tags(match: Json) -> Tags:
    return [
        *((tag, _text(match.get(key))) for key, tag in INFO.items()),
        ("Variation", _variation(match)),
        switch("Crawford", match.get("useCrawford", True)),
        switch("Jacoby", match.get("useJacoby")),
        switch("Beaver", match.get("useBeaver")),
        ("CubeLimit", str(int(match.get("cubeLimit") or 0)) if match.get("useCube", True) else "1"),
    ]


def _draft(match: Json) -> Draft:
    final = int(match.get("finalGreen") or 0), int(match.get("finalRed") or 0)
    games = [
        GameDraft(
            (int(game["scoreGreen"]), int(game["scoreRed"])), game.get("isCrawford"), partial(_read_game, game, final)
        )
        for game in match["games"]
    ]
    comments = [line for part in (match, *match["games"]) for line in _text(part.get("comment")).splitlines() if line]
    players = _text(match.get("nameGreen")), _text(match.get("nameRed"))
    return Draft(players, int(match["matchlen"]), _tags(match), comments, games)


def bgf_draft(data: bytes) -> Draft:
    line, _, contents = data.partition(b"\n")
    try:
        header = json.loads(line)
        if header.get("compress", True):
            contents, _ = inflated(contents, LARGEST_CONTENTS, KIND)
        return _draft(_Smile(contents).decode() if header.get("useSmile", True) else json.loads(contents))
    except MALFORMED:
        raise damaged(KIND) from None
