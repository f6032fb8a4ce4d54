"""Why one play beats another, from figures that a player could check at the board."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

from bgvision.engine.advice import RankedMove
from bgvision.game.moves import legal_moves
from bgvision.game.position import BAR, Position
from bgvision.game.state import GameState

NOTICEABLE = 0.001
"""A smaller difference in chances would be printed as 0.0% or 0.1% by the luck of rounding."""


@dataclass(frozen=True)
class Features:
    """What a play does, for the mover."""

    notation: str
    win: float
    win_gammon: float
    lose_gammon: float
    """Each is 0 at a score where such a gammon is worth no more than a single game."""
    hits: int
    points: tuple[int, ...]
    """Those held after it, in the mover's numbering; none once contact is over."""
    shots: int
    """The opponent's rolls, of 36, that can hit."""
    race_lead: int
    """In pips, after it."""
    off: int


@dataclass(frozen=True)
class Reasons:
    best: Features
    other: Features
    points_before: tuple[int, ...]


def _points(position: Position) -> tuple[int, ...]:
    return tuple(point for point in range(1, BAR) if position.counts[point] > 1)


def shots(position: Position) -> int:
    """With how many of 36 rolls the player on roll can hit. Sets of points are bits here."""
    counts = position.counts
    held, free, blots = (
        sum(1 << point for point in range(1, BAR) if least <= counts[point] <= most)
        for least, most in ((1, 15), (-1, 15), (-1, -1))
    )

    def reaches(dice: tuple[int, ...]) -> bool:
        reached = held
        for step, die in enumerate(dice):
            landed = (1 << BAR if step < counts[BAR] else reached) >> die & free
            if landed & blots or not landed:
                return bool(landed)
            reached |= landed
        return False

    def hits(low: int, high: int) -> bool:
        if low == high:
            return reaches((low,) * 4)
        if not (reaches((low, high)) or reaches((high, low))):
            return False
        # A hit is legal unless it leaves the other die unplayable.
        if counts[BAR] < 2 and all((held >> die & free).bit_count() > 1 for die in (low, high)):
            return True
        return any(move.result.counts[0] < counts[0] for move in legal_moves(position, (high, low)))

    return sum(2 - (low == high) for low, high in combinations_with_replacement(range(1, 7), 2) if hits(low, high))


def _gammons_count(state: GameState, sign: int) -> bool:
    """For the player on roll, or with a `sign` of −1 for the opponent."""
    return not state.match_length or state.away(sign * state.turn) > state.cube


def _features(state: GameState, ranked: RankedMove) -> Features | None:
    after, chances = ranked.move.result, ranked.probabilities
    if chances is None:
        return None
    return Features(
        ranked.notation,
        chances.win,
        chances.win_gammon * _gammons_count(state, 1),
        chances.lose_gammon * _gammons_count(state, -1),
        hits=sum(step.hit for step in ranked.move.steps),
        points=_points(after) if after.has_contact else (),
        shots=shots(after.flipped()),
        race_lead=after.flipped().pips - after.pips,
        off=after.off,
    )


def compare(state: GameState, best: RankedMove, other: RankedMove) -> Reasons | None:
    """None under pubEval, which gives no chances."""
    ours, theirs = _features(state, best), _features(state, other)
    return Reasons(ours, theirs, _points(state.position)) if ours and theirs else None


def _listed(phrases: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), phrases[-1]]))


def _counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'' if count == 1 else 's'}"


def _named_points(points: list[int]) -> str:
    return f"the {_listed([str(point) for point in points])} point{'s' if len(points) > 1 else ''}"


def _advantages(play: Features, other: Features, points_before: tuple[int, ...]) -> list[str]:
    """What `play` does better than `other`."""
    phrases = []
    if (gain := play.win - other.win) >= NOTICEABLE:
        phrases.append(f"wins {100 * gain:.1f}% more games")
    if (gain := play.win_gammon - other.win_gammon) >= NOTICEABLE:
        phrases.append(f"wins {100 * gain:.1f}% more gammons")
    if (gain := other.lose_gammon - play.lose_gammon) >= NOTICEABLE:
        phrases.append(f"loses {100 * gain:.1f}% fewer gammons")
    if play.hits > other.hits:
        phrases.append("hits" if play.hits == 1 else f"hits {play.hits} checkers")
    extra = [point for point in play.points if point not in other.points]
    if made := [point for point in extra if point not in points_before]:
        phrases.append(f"makes {_named_points(made)}")
    if other.points and (kept := [point for point in extra if point in points_before]):
        phrases.append(f"keeps {_named_points(kept)}")
    if play.shots < other.shots:
        phrases.append(f"leaves {_counted(play.shots, 'shot')} instead of {other.shots}")
    if play.off > other.off:
        phrases.append(f"bears off {_counted(play.off - other.off, 'more checker')}")
    if play.race_lead > other.race_lead:
        phrases.append(f"gains {_counted(play.race_lead - other.race_lead, 'pip')} in the race")
    return phrases


def reason_line(reasons: Reasons) -> str:
    best, other = reasons.best, reasons.other
    gains = _advantages(best, other, reasons.points_before)
    costs = _advantages(other, best, reasons.points_before)
    if not gains and not costs:
        return f"{best.notation} and {other.notation} have the same chances."
    lead = f"Against {other.notation}, {best.notation} {_listed(gains) if gains else 'has no plain gain'}"
    return f"{lead}; the other play {_listed(costs)}." if costs else f"{lead}."
