"""GNU Backgammon's Position ID and Match ID. Its player 1 is our bottom player."""

import base64
import re
from typing import Literal

from bgvision.errors import BgvisionError
from bgvision.game.position import Position
from bgvision.game.state import BOTTOM, CENTRE, TOP, GameState

CURE = "copy the whole ID again"
MATCH_BITS = {
    "cube": 4,
    "owner": 2,
    "roller": 1,
    "crawford": 1,
    "phase": 3,
    "decider": 1,
    "doubled": 1,
    "resigned": 2,
    "first_die": 3,
    "second_die": 3,
    "length": 15,
    "top_score": 15,
    "bottom_score": 15,
    "no_jacoby": 1,
}
OWNERS = {TOP: 0, BOTTOM: 1, CENTRE: 3}
PLAYING = 1
ENDINGS = {2: "has been played out", 3: "was ended by a resignation", 4: "was ended by a pass"}
"""The other phases. In phase 0, which is taken as playing, no game has begun."""
POSITION_BYTES, MATCH_BYTES = 10, 9


def _encode(bits: int, size: int) -> str:
    return base64.b64encode(bits.to_bytes(size, "little")).decode().rstrip("=")


def _decode(name: str, text: str, length: int) -> int:
    if not re.fullmatch(f"[A-Za-z0-9+/]{{{length}}}", text):
        raise BgvisionError("bad_id", f"The {name} {text[:40]!r} is not {length} letters, digits, + or /; {CURE}.")
    return int.from_bytes(base64.b64decode(text + "=" * (-length % 4)), "little")


def position_id(position: Position) -> str:
    runs = ("1" * max(n, 0) + "0" for side in (position.flipped(), position) for n in side.counts[1:])
    return _encode(int("".join(runs)[::-1], 2), POSITION_BYTES)


def match_id(state: GameState) -> str:
    decider = -state.turn if state.offer in ("D", "R") else state.turn
    values = {
        "cube": state.cube.bit_length() - 1,
        "owner": OWNERS[state.cube_owner],
        "roller": state.turn == BOTTOM,
        "crawford": state.crawford,
        "phase": PLAYING,
        "decider": state.resignation < 0 if state.resignation else decider == BOTTOM,
        "doubled": bool(state.offer),
        "resigned": abs(state.resignation),
        "first_die": max(state.dice or (0,)),
        "second_die": min(state.dice or (0,)),
        "length": state.match_length,
        "top_score": state.top_score,
        "bottom_score": state.bottom_score,
        "no_jacoby": not state.jacoby,
    }
    bits = 0
    for name, width in reversed(MATCH_BITS.items()):
        bits = bits << width | values[name]
    return _encode(bits, MATCH_BYTES)


def to_gnubg_id(state: GameState) -> str:
    return f"{position_id(state.position)}:{match_id(state)}"


def _position(text: str) -> Position:
    runs = [len(run) for run in f"{_decode('Position ID', text, 14):080b}"[::-1].split("0")]
    if len(runs) < 50 or any(runs[50:]):
        raise BgvisionError("bad_id", f"The Position ID's board holds more than 15 checkers a side; {CURE}.")
    try:
        return Position.from_points(dict(enumerate(runs[25:50], 1)), dict(enumerate(runs[:25], 1)))
    except ValueError:
        raise BgvisionError("bad_id", f"The Position ID's board has both players on one point; {CURE}.") from None


def _offer(values: dict[str, int]) -> Literal["D", "B", "R"] | None:
    """A beaver turns the cube and leaves it with the doubler's opponent, where no first double could come from."""
    if not values["doubled"] or values["first_die"] or values["second_die"]:
        return None
    if values["length"] or values["owner"] != 1 - values["roller"]:
        return "D"
    return "B" if values["decider"] == values["roller"] else "R"


def from_gnubg_id(position_text: str, match_text: str | None) -> GameState:
    """Without a Match ID, it is a money game with the bottom player to roll."""
    position = _position(position_text)
    if match_text is None:
        return GameState(position).checked("bad_id", CURE)
    bits, values = _decode("Match ID", match_text, 12), {}
    for name, width in MATCH_BITS.items():
        bits, values[name] = divmod(bits, 2**width)
    if values["owner"] not in OWNERS.values():
        raise BgvisionError("bad_id", f"The Match ID's cube owner field names no player; {CURE}.")
    if ending := ENDINGS.get(values["phase"]):
        cure = "copy the ID from before the game's last action"
        raise BgvisionError("game_over", f"The Match ID is of a game that is over: it {ending}; {cure}.")
    if values["phase"] > PLAYING:
        raise BgvisionError("bad_id", f"The Match ID's game state field names no state; {CURE}.")
    dice = (values["first_die"], values["second_die"])
    return GameState(
        board=position if values["roller"] else position.flipped(),
        turn=BOTTOM if values["roller"] else TOP,
        dice=dice if any(dice) else None,
        offer=_offer(values),
        cube=2 ** values["cube"],
        cube_owner=next(seat for seat, code in OWNERS.items() if code == values["owner"]),
        match_length=values["length"],
        bottom_score=values["bottom_score"],
        top_score=values["top_score"],
        crawford=bool(values["crawford"] and values["length"]),
        jacoby=not values["no_jacoby"] and not values["length"],
        resignation=values["resigned"] * (TOP if values["decider"] else BOTTOM),
    ).checked("bad_id", CURE)
