"""Part the events into games. A game that is lost from sight and picked up again is still one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bgvision.film.decoding.plays import START, is_over, position_of
from bgvision.film.decoding.searching.guesses import Event, Found, Played
from bgvision.film.decoding.seeing.views import View

PIPS_GAINED, CHECKERS_GAINED = 80, 2
"""Hits add pips, and a misreading a checker. More than this is another game."""


class SeenTurn(NamedTuple):
    played: Played
    event: Event
    view: View
    since: int
    """The moment of the turn before, or that at which the game was picked up."""
    arrival: Event | None
    """If it was picked up just before."""
    left: int | None
    """The moment at which it was left, if that was just after."""
    dice_trusted: bool
    """The film's clear dice have proved right so far."""

    @property
    def moment(self) -> int:
        return self.event.moment


@dataclass(frozen=True)
class SeenGame:
    turns: tuple[SeenTurn, ...]
    until: int
    """The moment at which the next game is picked up, or the film ends."""
    in_unclear_film: bool = False


def _goes_on(before: bytes, after: bytes) -> bool:
    if after == START or is_over(before):
        return False
    sides = [(position_of(before, side), position_of(after, side)) for side in (1, -1)]
    pips_gained = sum(new.pips - old.pips for old, new in sides)
    return pips_gained < PIPS_GAINED and all(old.off - new.off < CHECKERS_GAINED for old, new in sides)


def _taken_back(game: Sequence[SeenTurn], event: Event) -> bool:
    """An opening play that is taken back looks like a game of one turn, but for the dice that stay."""
    throws = [each.throw and each.throw.first for each in (game[0].event, event)]
    return len(game) == 1 and game[0].played.before == START and throws[0] is not None and throws[0] == throws[1]


def seen_games(events: Sequence[Event], moments: int, dice_trusted: bool) -> list[SeenGame]:
    games, arrival, since = list[list[SeenTurn]](), None, 0
    for event, following in zip(events, [*events[1:], None], strict=False):
        if isinstance(event.gist, Found):
            arrival, view = event, event.gist.view
        elif event.gist:
            if arrival and games and _taken_back(games[-1], event):
                games.pop()
            if arrival and not (games and _goes_on(games[-1][-1].played.after, event.gist.before)):
                games.append([])
            left = following.moment if following and not following.gist else None
            games[-1].append(SeenTurn(event.gist, event, view, since, arrival, left, dice_trusted))
            arrival = None
        since = event.moment
    ends = [*(turns[0].since for turns in games[1:]), moments]
    return [SeenGame(tuple(turns), until) for turns, until in zip(games, ends, strict=False)]
