"""A guess at the game: where it stands, the events that led there and are not yet settled, and their rivals.

When two guesses reach one state the worse is dropped, and the better remembers where they differed and by how much.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.seeing.throws import Throw
from bgvision.film.decoding.seeing.views import View
from bgvision.game.moves import Dice

NEGLIGIBLE = 5.0
"""A rival that is so much worse is forgotten."""
UNPAID = np.zeros(26, np.float32)


class State(NamedTuple):
    board: bytes
    """Empty while the game is out of sight, or the checkers are being set up."""
    side: int
    """On turn. With no board, it says how the search left the last one."""
    thrown: int
    """How many of the film's throws are behind."""
    view: View | None
    pinned: bool = False
    """Its next turn is one that the user gave."""


class Played(NamedTuple):
    before: bytes
    side: int
    dice: Dice
    after: bytes


class Found(NamedTuple):
    board: bytes
    side: int
    view: View


Gist = Played | Found | None
"""What happened, whenever it did: a turn, or that the game was picked up, or with None that it was left."""


class Event(NamedTuple):
    moment: int
    """The first that shows it."""
    gist: Gist
    throw: Throw | None = None
    chance: float = 1.0
    rivals: tuple[Played | Found, ...] = ()
    """Likeliest first."""
    noted: bool = False
    """The user gave it."""
    remark: str = ""
    """What a correction leaves in doubt about it, as a clause."""


Rivals = Mapping[tuple[Gist, Gist], float]
"""For a gist and what another guess has in its place: how much worse that guess is."""


@dataclass(slots=True, eq=False)
class Guess:
    state: State
    score: float
    """The log likelihood."""
    paid: np.ndarray
    arrived: int
    """When it last picked the game up."""
    events: tuple[Event, ...]
    story: tuple[Gist, ...]
    """The events' gists."""
    rivals: Rivals

    def then(self, state: State, gain: float, paid: np.ndarray, event: Event | None = None) -> "Guess":
        if event is None:
            return Guess(state, self.score + gain, paid, self.arrived, self.events, self.story, self.rivals)
        arrived, story = event.moment if isinstance(event.gist, Found) else self.arrived, (*self.story, event.gist)
        return Guess(state, self.score + gain, paid, arrived, (*self.events, event), story, self.rivals)

    def settled(self, event: Event) -> Event:
        """One of its events, with its chance and its rivals."""
        margins = sorted(((m, rival) for (own, rival), m in self.rivals.items() if own == event.gist), key=_first)
        chance = 1 / (1 + sum(math.exp(-margin) for margin, _ in margins))
        return event._replace(chance=chance, rivals=tuple(rival for _, rival in margins if rival))


def _first(pair: tuple[float, Gist]) -> float:
    return pair[0]


def shared_start(one: Sequence[Gist], other: Sequence[Gist]) -> int:
    return next((k for k, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def _differences(best: Guess, other: Guess) -> Iterator[tuple[Gist, Gist]]:
    start = shared_start(best.story, other.story)
    shared = shared_start(best.story[start:][::-1], other.story[start:][::-1])
    own, others = (guess.events[start : len(guess.events) - shared] for guess in (best, other))
    if others and not own and best.story:  # The other has turns that this lacks.
        yield best.story[min(start, len(best.story) - 1)], None
    for event in own:
        if gist := event.gist:
            alike = [e for e in others if type(e.gist) is type(gist) and e.gist and e.gist.side == gist.side]
            rival = min(alike, key=lambda e: abs(e.moment - event.moment)).gist if alike else None
            if rival != gist:
                yield gist, rival


def absorb(best: Guess, other: Guess) -> None:
    margin = best.score - other.score
    if margin >= NEGLIGIBLE or (best.story == other.story and best.rivals is other.rivals):
        return
    found = {pair: margin + more for pair, more in other.rivals.items() if pair[0] in best.story}
    found |= dict.fromkeys(_differences(best, other), margin)
    if closer := {pair: by for pair, by in found.items() if by < best.rivals.get(pair, NEGLIGIBLE)}:
        best.rivals = {**best.rivals, **closer}


def join(guesses: dict[State, Guess], guess: Guess) -> None:
    other = guesses.setdefault(guess.state, guess)
    if guess.score > other.score:
        guesses[guess.state] = guess
        absorb(guess, other)
    elif other is not guess:
        absorb(other, guess)
