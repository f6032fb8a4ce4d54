"""The two ways in which `.mat` text gives a whole position, both first written by other programs."""

import re
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.game.match import SEATS
from bgvision.game.position import Position
from bgvision.game.state import BOTTOM, GameState
from bgvision.game.xgid import from_xgid, to_xgid

SNOWIE_BOARD = slice(-28, -2)
"""Counted from the end, since a name may hold a semicolon. The last two fields are dice."""


def set_position_line(state: GameState) -> str:
    """XG's: the board as in an XGID, then the cube's power of 2, negative when the left player owns it."""
    board = to_xgid(state).removeprefix("XGID=").split(":")[0]
    return f"; Set Pos={board}/{(state.cube.bit_length() - 1) * (-1 if state.cube_owner == BOTTOM else 1)}"


def set_position(text: str) -> dict[str, Any]:
    """The fields of a state that such a line sets."""
    if not (found := re.fullmatch(r"([-a-zA-Z]{26})/(-?[0-9])", text)):
        raise BgvisionError("bad_id", f"{text[:40]!r} is not a board and a cube; copy the line again.")
    power = int(found[2])
    given = from_xgid(f"{found[1]}:{abs(power)}:{(power < 0) - (power > 0)}:1:00:0:0:0:0")
    return {"board": given.board, "cube": given.cube, "cube_owner": given.cube_owner}


def illegal_play_text(after: GameState) -> str:
    """Snowie's: the state after the play, from the side of the player who is then on roll."""
    player = SEATS.index(after.turn)
    score = (after.bottom_score, after.top_score)
    # gnubg reads the fifth field as the player who has just moved.
    rules = (after.match_length, int(after.jacoby), 0, int(bool(after.match_length)), 1 - player)
    stakes = (int(after.crawford), score[player], score[1 - player], after.cube, after.cube_owner * after.turn)
    return f"Illegal play ({';'.join(map(str, (*rules, 'A', 'B', *stakes, *after.position.counts, 0, 0)))};)"


def position_after_illegal_play(before: Position, text: str) -> Position:
    """From the mover's side. Programs differ in whose side they write, so the nearer is taken."""
    fields = text.rstrip("; )").split(";")[SNOWIE_BOARD]
    if len(fields) != 26 or not all(re.fullmatch(r" ?-?[0-9]{1,2} ?", field) for field in fields):
        raise BgvisionError("bad_play", "The illegal play does not give the position that it made; write its moves.")
    other_bar, *points, bar = map(int, fields)
    given = Position((-abs(other_bar), *points, abs(bar)))
    return min(
        given.flipped(), given, key=lambda one: sum(abs(a - b) for a, b in zip(one.counts, before.counts, strict=True))
    )
