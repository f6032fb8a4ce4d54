"""The guesses that are alive, and the events that they all agree on. Those are settled, and leave the guesses."""

import math
from dataclasses import dataclass, replace

from bgvision.film.decoding.plays import PlayFinder, Plays
from bgvision.film.decoding.searching.guesses import Event, Guess, Played, absorb, shared_start
from bgvision.film.decoding.searching.step import Step
from bgvision.film.decoding.seeing.sightings import Sighting

HEARD_WITHIN = 25.0
"""A guess that is further behind the best has no say in what is settled."""
LEAST_OPEN, MOST_OPEN = 1, 24
"""Events that stay unsettled. The most keeps memory flat; a guess that still disagrees by then becomes a rival."""
FEWEST_UNSEEN = 0.05
TRUSTED_AFTER, FEW, TRUSTED_ERRORS = 20, 2, 0.02
"""Clear dice outweigh the rules once so many of the film's have fitted their plays, and all but a few and this share.
Illegal plays are rarer than that, so more misfits are misreadings."""


@dataclass(frozen=True)
class DiceTally:
    """Of the turns that are settled."""

    turns: int = 0
    unseen: int = 0
    clear: int = 0
    misfits: int = 0

    def after(self, event: Event) -> "DiceTally":
        if not isinstance(event.gist, Played):
            return self
        clear = bool(event.throw and event.throw.sure)
        misfit = bool(clear and event.throw and not event.throw.shows(event.gist.dice))
        return DiceTally(self.turns + 1, self.unseen + (not event.throw), self.clear + clear, self.misfits + misfit)

    @property
    def unseen_roll(self) -> float:
        return -math.log(max(FEWEST_UNSEEN, (self.unseen + 0.5) / (self.turns + 4)))

    @property
    def trusted(self) -> bool:
        return self.clear - self.misfits >= TRUSTED_AFTER and self.misfits <= FEW + TRUSTED_ERRORS * self.clear


class Beam:
    def __init__(self, guesses: list[Guess], dice: DiceTally) -> None:
        self.guesses, self.dice = guesses, dice
        """Best first."""
        self.settled: list[Event] = []

    @property
    def unsettled(self) -> list[Event]:
        """The best guess's events, as they would be settled now."""
        best = replace(self.guesses[0])
        for guess in self.guesses[1:]:
            absorb(best, guess)
        # The last settled event may have come from a guess that placed it later.
        earliest = self.settled[-1].moment if self.settled else 0
        return [best.settled(event)._replace(moment=max(event.moment, earliest)) for event in best.events]

    def advance(self, sighting: Sighting, finder: PlayFinder, pinned: Plays | None = None) -> None:
        self.guesses = Step(self.guesses, sighting, finder, self.dice.unseen_roll, pinned).run()
        story, floor = self.guesses[0].story, self.guesses[0].score - HEARD_WITHIN
        agreed = min(shared_start(story, guess.story) for guess in self.guesses if guess.score > floor)
        count = max(min(agreed, len(story) - LEAST_OPEN), len(story) - MOST_OPEN)
        if count > 0 and not any(guess.state.pinned for guess in self.guesses):
            self._settle(count)

    def _settle(self, count: int) -> None:
        story = self.guesses[0].story[:count]
        for event in self.unsettled[:count]:
            self.settled.append(event)
            self.dice = self.dice.after(event)
        self.guesses = [guess for guess in self.guesses if guess.story[:count] == story]
        for guess in self.guesses:
            guess.events, guess.story = guess.events[count:], guess.story[count:]
            guess.rivals = {pair: margin for pair, margin in guess.rivals.items() if pair[0] in guess.story}
