"""Part the decoded events into games. A game that is lost from sight and picked up again is still one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from bgvision.film.lattice import Arrival, Departure, Event, Move
from bgvision.film.plays import START, position_of

PIPS_GAINED, CHECKERS_GAINED = 80, 2
"""Hits add pips, and a misreading a checker. More than this is another game."""


@dataclass
class SeenGame:
    moves: list[Move] = field(default_factory=list)
    arrivals: dict[int, Arrival] = field(default_factory=dict)
    """By the place of the move that each comes before."""
    departures: dict[int, int] = field(default_factory=dict)
    """The moments at which it was left, in the same way."""
    until: int = 0
    """The moment at which the next game is picked up, or the film ends."""


def _goes_on(before: bytes, after: bytes) -> bool:
    if after == START or position_of(before, 1).is_finished:
        return False
    sides = [(position_of(before, side), position_of(after, side)) for side in (1, -1)]
    pips_gained = sum(new.pips - old.pips for old, new in sides)
    return pips_gained < PIPS_GAINED and all(old.off - new.off < CHECKERS_GAINED for old, new in sides)


def seen_games(events: Sequence[Event], moments: int) -> list[SeenGame]:
    games: list[SeenGame] = []
    arrival: Arrival | None = None
    for event in events:
        if isinstance(event, Arrival):
            arrival = event
        elif isinstance(event, Departure):
            if games:
                games[-1].departures.setdefault(len(games[-1].moves), event.moment)
        else:
            if arrival and not (games and _goes_on(games[-1].moves[-1].played.after, arrival.board)):
                if games:
                    games[-1].until = arrival.moment
                games.append(SeenGame(until=moments))
            if arrival:
                games[-1].arrivals[len(games[-1].moves)], arrival = arrival, None
            games[-1].moves.append(event)
    return games
