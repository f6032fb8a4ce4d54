"""What kind of position a decision was made in, and what kind of cube error it was.

A position has the same kind for both players: a blitz is one for the attacker and for the defender.
"""

from collections.abc import Callable
from enum import StrEnum

from bgvision.game.position import BAR, Position
from bgvision.reviewing.grades import Decision

HOME, ZONE, THEIR_HOME = range(1, 7), range(1, 12), range(19, 25)
"""The zone is where a checker bears on the home board."""
ADVANCED_ANCHORS = (18, 20, 21)
START = Position.start()


class Kind(StrEnum):
    OPENING = "opening"
    BLITZ = "blitz"
    PRIME = "prime"
    HOLDING_GAME = "holding game"
    BACK_GAME = "back game"
    MIDDLE_GAME = "middle game"
    """Any other contact."""
    RACE = "race"
    BEAR_OFF = "bear-off"


class CubeError(StrEnum):
    MISSED_DOUBLE = "missed double"
    WRONG_DOUBLE = "wrong double"
    WRONG_TAKE = "wrong take"
    WRONG_PASS = "wrong pass"
    MISSED_BEAVER = "missed beaver"
    WRONG_BEAVER = "wrong beaver"


def _points(side: Position, among: range | tuple[int, ...]) -> int:
    return sum(side.counts[point] > 1 for point in among)


def _checkers(side: Position, among: range) -> int:
    return sum(max(0, side.counts[point]) for point in among)


def _prime(side: Position, other: Position) -> int:
    """The longest row of points that an opposing checker has yet to pass."""
    longest = run = 0
    for point in range(BAR - other.rearmost + 1, 13):
        run = run + 1 if side.counts[point] > 1 else 0
        longest = max(longest, run)
    return longest


def _plays_back_game(side: Position, other: Position) -> bool:
    return _points(side, THEIR_HOME) >= 2 and side.pips - other.pips >= 40


def _blitzes(side: Position, other: Position) -> bool:
    if _points(other, THEIR_HOME) or other.off:
        return False
    on_bar, home, zone = other.counts[BAR], _points(side, HOME), _checkers(side, ZONE)
    if on_bar:
        # Five in a row that leave the deep points open contain a checker rather than attack it.
        contains = _prime(side, other) >= 5 and not _points(side, (1, 2))
        return zone >= 8 and home + on_bar >= 4 and not contains
    return zone >= 10 and home >= 3 and _checkers(other, THEIR_HOME) >= 2 and _prime(side, other) < 4


def _has_barely_moved(side: Position) -> bool:
    return sum(max(0, start - max(0, now)) for start, now in zip(START.counts, side.counts, strict=True)) <= 5


def _holds(side: Position, other: Position) -> bool:
    """An anchor against a side that has escaped, or an advanced one against another."""
    escaped = other.rearmost < 18 and _points(side, range(18, 25)) > 0
    return escaped or (_points(side, ADVANCED_ANCHORS) > 0 and _points(other, ADVANCED_ANCHORS) > 0)


_CONTACT: dict[Kind, Callable[[Position, Position], bool]] = {
    Kind.BACK_GAME: _plays_back_game,
    Kind.BLITZ: _blitzes,
    Kind.OPENING: lambda side, other: _has_barely_moved(side) and _has_barely_moved(other),
    Kind.HOLDING_GAME: _holds,
    Kind.PRIME: lambda side, other: _prime(side, other) >= 4,
}
"""The first that fits either side is the kind."""


def kind_of(position: Position) -> Kind:
    other = position.flipped()
    if not position.has_contact:
        return Kind.BEAR_OFF if position.rearmost in HOME else Kind.RACE
    fitting = (kind for kind, fits in _CONTACT.items() if fits(position, other) or fits(other, position))
    return next(fitting, Kind.MIDDLE_GAME)


def _cube_error_of(played: str, best: str) -> CubeError | None:
    if played == best:
        return None
    if played == "take" and best == "beaver":
        return CubeError.MISSED_BEAVER
    return CubeError.MISSED_DOUBLE if played == "no-double" else CubeError(f"wrong {played}")


def kinds_of(decision: Decision) -> list[str]:
    """`checkers` or `cube`, the position's `Kind`, and the `CubeError` if it is one."""
    position = str(kind_of(decision.state.position))
    if not decision.cube_action:
        return ["checkers", position]
    error = _cube_error_of(decision.played, decision.best)
    return ["cube", position, str(error)] if error else ["cube", position]
