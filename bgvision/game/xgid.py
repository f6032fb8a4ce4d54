"""eXtreme Gammon's ID: `board:cube:owner:turn:dice:bottom score:top score:rules:length:max cube`."""

import re
from typing import Literal

from bgvision.errors import BgvisionError
from bgvision.game.position import Position
from bgvision.game.state import LARGEST_CUBE_LOG, LARGEST_SCORE, GameState

CURE = "copy the whole ID again"
OFFERS: dict[str, Literal["D", "B", "R"]] = {"D": "D", "B": "B", "R": "R"}


def to_xgid(state: GameState) -> str:
    board = "".join(chr((64 if n > 0 else 96) + abs(n)) if n else "-" for n in state.board.counts)
    dice = state.offer or "".join(map(str, state.dice or (0, 0)))
    rules = state.crawford if state.match_length else state.jacoby + 2 * state.beavers
    fields = (board, state.cube.bit_length() - 1, state.cube_owner, state.turn, dice, state.bottom_score)
    return "XGID=" + ":".join(
        map(str, (*fields, state.top_score, int(rules), state.match_length, state.largest_cube_log))
    )


def _wrong(field: str, found: str, expected: str) -> BgvisionError:
    return BgvisionError("bad_id", f"The XGID's {field} field is {found[:40]!r}, but must be {expected}; {CURE}.")


def _number(field: str, text: str, lowest: int, highest: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,6}", text) or not lowest <= int(text) <= highest:
        raise _wrong(field, text, f"a number from {lowest} to {highest}")
    return int(text)


def from_xgid(text: str) -> GameState:
    """Parse the fields, without the `XGID=` prefix. The last one may be missing, as in early XGIDs."""
    fields = text.split(":")
    if len(fields) not in (9, 10):
        raise BgvisionError("bad_id", f"An XGID has 10 fields between colons, but this has {len(fields)}; {CURE}.")
    board, cube, owner, turn, dice, bottom_score, top_score, rules, length, limit = [*fields, "10"][:10]
    if not re.fullmatch(r"[-a-zA-Z]{26}", board):
        raise _wrong("board", board, "26 letters and dashes")
    if turn not in ("1", "-1"):
        raise _wrong("turn", turn, "1 or -1")
    if not re.fullmatch(r"00|[1-6]{2}|[DBR]", dice.upper()):
        raise _wrong("dice", dice, "two digits from 1 to 6, or 00, D, B or R")
    match_length = _number("match length", length, 0, LARGEST_SCORE)
    rule_bits = _number("Crawford" if match_length else "Jacoby and beaver", rules, 0, 1 if match_length else 3)
    return GameState(
        board=Position(tuple(0 if c == "-" else ord(c) - 64 if c.isupper() else 96 - ord(c) for c in board)),
        turn=int(turn),
        dice=(int(dice[0]), int(dice[1])) if dice.isdigit() and dice != "00" else None,
        offer=OFFERS.get(dice.upper()),
        cube=2 ** _number("cube", cube, 0, LARGEST_CUBE_LOG),
        cube_owner=_number("cube owner", owner, -1, 1),
        match_length=match_length,
        bottom_score=_number("bottom score", bottom_score, 0, LARGEST_SCORE),
        top_score=_number("top score", top_score, 0, LARGEST_SCORE),
        crawford=bool(match_length and rule_bits),
        jacoby=not match_length and bool(rule_bits & 1),
        beavers=bool(rule_bits & 2),
        largest_cube_log=_number("max cube", limit, 0, LARGEST_CUBE_LOG),
    ).checked("bad_id", CURE)
