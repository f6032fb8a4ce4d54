"""What each count on each point would cost, going by one moment. Costs are negative log likelihoods, 0 at best.

The reader is overconfident, and misses checkers far more often than it invents them, so its chances are widened.
"""

import copy
from collections import deque
from dataclasses import dataclass

import numpy as np

from bgvision.film.decoding.moment import POINTS, SIGNED_COUNTS, SLOTS, Moment
from bgvision.film.decoding.seeing.throws import Option, Ornaments, ThrowFinder
from bgvision.film.decoding.seeing.views import HIDDEN_WEIGHT, View, ViewFinder
from bgvision.game.position import CHECKERS_A_SIDE

TEMPER = 0.7
ANY_MISTAKE, OTHER_COLOUR, ONE_TOO_MANY, ONE_MISSED, ON_BAR_MISSED = 0.001, 0.005, 0.01, 0.02, 0.08
BURIED = np.array([0, 0, 0.03, 0.06, 0.1, *[0.3] * 11])
"""By how many are read: how well that fits one more, lying on or under another."""
MORE_BURIED = 0.6
COVERED_CHECKERS, COVERED_COST = 3, 0.7
"""With so many fewer checkers than just before or after, something covers the board, and a missing one costs little."""
IMPOSSIBLE = 30
AHEAD = 2
"""A moment waits for so many later ones, which give more looks at its dice and show whether it was covered."""
THROWS_OPEN = 3
CONTRAST_KEPT = 0.95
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
    odd_bar: bool
    """A bar keeps its width, so another suggests that a half was fitted one point along."""
    last: bool


def _mistakes() -> np.ndarray:
    """The count that is read × the true one."""
    read, true = SIGNED_COUNTS[:, None], SIGNED_COUNTS
    missed, alike = np.abs(true) - np.abs(read), read * true >= 0
    one_more, beyond = BURIED[np.abs(read)], missed - 1.0
    missing = np.maximum(one_more * np.maximum(MORE_BURIED, one_more) ** beyond, ONE_MISSED * 0.2**beyond)
    cases = [read == true, alike & (missed > 0), alike & (missed == -1), read == -true]
    return np.select(cases, [1, missing, ONE_TOO_MANY, OTHER_COLOUR], 0) + ANY_MISTAKE


MISTAKES = _mistakes()
WRONG_BAR = np.zeros((SLOTS, len(SIGNED_COUNTS)), bool)
WRONG_BAR[POINTS:] = SIGNED_COUNTS < 0, SIGNED_COUNTS > 0


def _in_view(moment: Moment) -> int:
    return int(np.abs(SIGNED_COUNTS[moment.costs.argmin(1)]).sum()) if moment.has_board else 0


def _costs(likelihoods: np.ndarray, hidden: np.ndarray, covered: bool) -> np.ndarray:
    fits = likelihoods**TEMPER @ MISTAKES
    fits[POINTS:] += ON_BAR_MISSED * likelihoods[POINTS:, [CHECKERS_A_SIDE]] * (np.abs(SIGNED_COUNTS) == 1)
    costs = np.log(fits.max(1, keepdims=True) / fits)
    if covered:
        read = SIGNED_COUNTS[likelihoods.argmax(1), None]
        more = (read * SIGNED_COUNTS >= 0) & (np.abs(SIGNED_COUNTS) > np.abs(read))
        costs = np.where(more, np.minimum(costs, COVERED_COST), costs)
    costs[hidden] *= HIDDEN_WEIGHT
    return np.asarray(costs)


class Sightings:
    """Turns moments into sightings, by running estimates of this film's colours, dice and view."""

    def __init__(self) -> None:
        self.contrast = np.zeros(3)
        """From dark's colour to light's, in logs, which a change of light leaves much as it was."""
        self.views, self.throws = ViewFinder(), ThrowFinder(Ornaments())
        self.waiting, self.count = deque[Moment](), 0
        self.usual, self.counts = 0, np.zeros(SLOTS)

    def rewound(self, number: int) -> "Sightings":
        """One that has learned the same, and takes the film again from that moment."""
        other = Sightings()
        other.contrast, other.views, ornaments = copy.deepcopy((self.contrast, self.views, self.throws.ornaments))
        other.throws, other.count = ThrowFinder(ornaments), number
        return other

    def _first_is_light(self, moment: Moment) -> bool:
        """At the film's start, the order in which the reader gives the groups names them."""
        own, *later = (-np.diff(np.log(m.colours + 8), axis=0)[0] for m in (moment, *self.waiting) if m.has_board)
        contrast = self.contrast if self.contrast.any() else sum(later, own)
        agrees = bool(own @ contrast >= 0)
        self.contrast = CONTRAST_KEPT * contrast + (own if agrees else -own)
        return agrees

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
            costs = _costs(likelihoods, moment.hidden, covered)
            clear = min(1 - float(moment.hidden.mean()), in_view / expected if covered else 1)
            self.views.add(moment.halves.astype(float), SIGNED_COUNTS[likelihoods.argmax(1)], clear == 1)
            views = self.views.views(homes)
        costs = np.where(WRONG_BAR, IMPOSSIBLE, costs).astype(np.float32)
        news, self.counts = bool((costs.argmin(1) != self.counts).any()), costs.argmin(1)
        self.usual, throws = max(in_view, self.usual - 1), self.throws.until(number, THROWS_OPEN)
        return Sighting(number, costs, clear, news, throws, views, self.views.odd_bar, last=not self.waiting)

    def add(self, moment: Moment) -> list[Sighting]:
        self.throws.add(self.count, moment)
        self.waiting.append(moment)
        self.count += 1
        return [self._next()] if len(self.waiting) > AHEAD else []

    def rest(self) -> list[Sighting]:
        """At the film's end."""
        return [self._next() for _ in range(len(self.waiting))]
