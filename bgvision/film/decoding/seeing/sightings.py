"""What each count on each point would cost, going by one moment. Costs are negative log likelihoods, 0 at best.

The reader is overconfident, and misses checkers far more often than it invents them, so its chances are widened.
"""

import copy
from collections import deque
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.moment import POINTS, SIGNED_COUNTS, SLOTS, Moment
from bgvision.film.decoding.seeing.changes import Changes
from bgvision.film.decoding.seeing.mistakes import Mistakes
from bgvision.film.decoding.seeing.throws import DiceHabits, Option, Throw, ThrowFinder
from bgvision.film.decoding.seeing.views import HIDDEN_WEIGHT, View, ViewFinder, slid_back
from bgvision.game.moves import Dice
from bgvision.game.position import CHECKERS_A_SIDE

TEMPER, ON_BAR_MISSED = 0.7, 0.08
COVERED_CHECKERS, COVERED_COST = 3, 0.7
"""With so many fewer checkers than just before or after, something covers the board, and a missing one costs little."""
IMPOSSIBLE = 30
AHEAD = 2
"""A moment waits for so many later ones, which give more looks at its dice and show whether it was covered."""
THROWS_OPEN, READINGS_KEPT = 3, 32
CONTRAST_KEPT = 0.95
SAME_BOARD, CONTRAST_OF_A_POINT = 2 / 3, 0.01
"""When this share of the points lie as they lay, each names the groups as strongly as so much contrast squared."""
OTHER_BAR = [*range(POINTS), POINTS + 1, POINTS]


@dataclass(frozen=True)
class Sighting:
    number: int
    costs: np.ndarray
    """slot × signed count, with light positive."""
    clear: float
    """The share of the board that is in view."""
    news: bool
    """Whether it reads differently from the moment before."""
    throws: list[Option]
    views: dict[View, float]
    changes: Changes
    odd_bar: bool
    """A bar keeps its width, so another suggests that a half was fitted one point along."""
    last: bool


class _Reading(NamedTuple):
    counts: np.ndarray
    seen: np.ndarray
    costs: np.ndarray
    odd_bar: bool
    bar_width: float


WRONG_BAR = np.zeros((SLOTS, len(SIGNED_COUNTS)), bool)
WRONG_BAR[POINTS:] = SIGNED_COUNTS < 0, SIGNED_COUNTS > 0


def _in_view(moment: Moment) -> int:
    return int(np.abs(SIGNED_COUNTS[moment.costs.argmin(1)]).sum()) if moment.has_board else 0


def _costs(likelihoods: np.ndarray, hidden: np.ndarray, covered: bool, mistakes: Mistakes) -> np.ndarray:
    fits = (likelihoods[:, None] ** TEMPER @ mistakes.fits)[:, 0]
    fits[POINTS:] += ON_BAR_MISSED * likelihoods[POINTS:, [CHECKERS_A_SIDE]] * (np.abs(SIGNED_COUNTS) == 1)
    costs = np.log(fits.max(1, keepdims=True) / fits)
    if covered:
        read = SIGNED_COUNTS[likelihoods.argmax(1), None]
        more = (read * SIGNED_COUNTS >= 0) & (np.abs(SIGNED_COUNTS) > np.abs(read))
        costs = np.where(more, np.minimum(costs, COVERED_COST), costs)
    costs[hidden] *= HIDDEN_WEIGHT
    return np.asarray(costs)


class Sightings:
    """Turns moments into sightings, by running estimates of this film's colours, dice, view and misreadings."""

    def __init__(self) -> None:
        self.contrast = np.zeros(3)
        """From dark's colour to light's, in logs, which a change of light leaves much as it was."""
        self.owners = np.zeros(POINTS)
        """Each point's sign at the last moment that showed a board."""
        self.views, self.throws = ViewFinder(), ThrowFinder(DiceHabits())
        self.waiting, self.count = deque[Moment](), 0
        self.usual, self.counts, self.changes = 0, np.zeros(SLOTS), Changes()
        self.mistakes, self.readings = Mistakes(), dict[int, _Reading]()
        """For the last clear moments that have not been learned from."""

    def rewound(self, number: int) -> "Sightings":
        """One that has learned the same, and takes the film again from that moment."""
        other = Sightings()
        other.contrast, other.views, habits = copy.deepcopy((self.contrast, self.views, self.throws.habits))
        other.throws, other.count = ThrowFinder(habits), number
        other.mistakes, other.changes.tallies = self.mistakes, self.changes.tallies
        return other

    def learn(self, number: int, counts: np.ndarray, roll: tuple[Throw, Dice, int] | None) -> None:
        """Going by the game, the slots had these counts at that moment, and that throw was that seat's roll."""
        reading = self.readings.pop(number)
        if (slid_back(reading.costs, [counts], reading.odd_bar) == reading.costs).all():
            self.mistakes.learn(reading.counts, counts, reading.seen)
            self.views.proved_widths.append(reading.bar_width)
        if roll:
            self.throws.habits.learn(*roll)

    def _first_is_light(self, moment: Moment) -> bool:
        """At the film's start, the order in which the reader gives the groups names them.

        Glare can make two colours almost one, but the checkers that stay where they were still keep theirs.
        """
        own, *later = (-np.diff(np.log(m.colours + 8), axis=0)[0] for m in (moment, *self.waiting) if m.has_board)
        contrast = self.contrast if self.contrast.any() else sum(later, own)
        owners = np.sign(SIGNED_COUNTS[moment.costs[:POINTS].argmin(1)])
        stayed = owners @ self.owners
        by_place = CONTRAST_OF_A_POINT * stayed * (abs(stayed) > SAME_BOARD * np.abs(owners).sum())
        sign = 1 if (1 - CONTRAST_KEPT) * own @ contrast + by_place >= 0 else -1
        self.contrast, self.owners = CONTRAST_KEPT * contrast + sign * own, sign * owners
        return sign > 0

    def _next(self) -> Sighting:
        moment, costs, clear, views = self.waiting.popleft(), np.zeros(WRONG_BAR.shape), 0.0, {}
        number, in_view = self.count - len(self.waiting) - 1, _in_view(moment)
        if moment.has_board:
            likelihoods, homes = moment.likelihoods, moment.homes
            if not self._first_is_light(moment):
                likelihoods, homes = likelihoods[OTHER_BAR, ::-1], np.roll(homes, 2)
            # Borne-off checkers do not come back, so a count that has fallen is expected only if it is seen again.
            expected = min(self.usual, (_in_view(self.waiting[0]) if self.waiting else 0) + 4)
            covered = expected - in_view >= COVERED_CHECKERS
            costs = _costs(likelihoods, moment.hidden, covered, self.mistakes)
            clear = min(1 - float(moment.hidden.mean()), in_view / expected if covered else 1)
            self.views.add(moment.halves.astype(float), read := SIGNED_COUNTS[likelihoods.argmax(1)], clear == 1)
            if not covered:
                bar = self.views.odd_bar, self.views.bar_widths[-1]
                self.readings[number] = _Reading(read, ~moment.hidden, costs.astype(np.float32), *bar)
            views = self.views.views(homes)
        self.readings.pop(number - READINGS_KEPT, None)
        costs = np.where(WRONG_BAR, IMPOSSIBLE, costs).astype(np.float32)
        news, self.counts = bool((costs.argmin(1) != self.counts).any()), costs.argmin(1)
        self.usual, throws = max(in_view, self.usual - 1), self.throws.until(number, THROWS_OPEN)
        return Sighting(number, costs, clear, news, throws, views, self.changes, self.views.odd_bar, not self.waiting)

    def add(self, moment: Moment) -> list[Sighting]:
        self.throws.add(self.count, moment)
        self.changes.add(self.count, moment)
        self.waiting.append(moment)
        self.count += 1
        return [self._next()] if len(self.waiting) > AHEAD else []

    def rest(self) -> list[Sighting]:
        """At the film's end."""
        return [self._next() for _ in range(len(self.waiting))]
