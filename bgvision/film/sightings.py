"""What each count on each point would cost, going by one moment. Costs are negative log likelihoods, 0 at best.

The reader is overconfident, and misses checkers far more often than it invents them, so its chances are widened.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

import numpy as np

from bgvision.film.moment import Moment
from bgvision.film.palette import Palette
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.counting.decode import SIGNED_COUNTS
from bgvision.vision.graph.counting.layout import by_side, read_layout
from bgvision.vision.graph.places import POINTS
from bgvision.vision.reading import SLOTS

TEMPER = 0.7
ANY_MISTAKE, OTHER_COLOUR, ONE_TOO_MANY, ONE_MISSED, ON_BAR_MISSED = 0.001, 0.005, 0.01, 0.02, 0.08
MORE_BURIED = 0.6
HIDDEN_WEIGHT = 0.15
COVERED_CHECKERS, COVERED_COST = 3, 0.7
"""With so many fewer checkers than just before or after, something covers the board, and a missing one costs little."""
IMPOSSIBLE = 30


@dataclass(frozen=True)
class Sighting:
    costs: np.ndarray
    """slot × signed count."""
    clear: float
    """The share of the board that is in view."""
    news: bool = True
    """Whether it reads differently from the moment before."""

    @property
    def counts(self) -> np.ndarray:
        return self.costs.argmin(1) - CHECKERS_A_SIDE


def _mistakes(buried: np.ndarray) -> np.ndarray:
    """The count that is read × the true one."""
    read, true = SIGNED_COUNTS[:, None], SIGNED_COUNTS
    missed, alike = np.abs(true) - np.abs(read), read * true >= 0
    one_more, beyond = buried[np.abs(read)], missed - 1.0
    missing = np.maximum(one_more * np.maximum(MORE_BURIED, one_more) ** beyond, ONE_MISSED * 0.2**beyond)
    cases = [read == true, alike & (missed > 0), alike & (missed == -1), read == -true]
    return np.select(cases, [1, missing, ONE_TOO_MANY, OTHER_COLOUR], 0) + ANY_MISTAKE


WRONG_BAR = np.zeros((len(SLOTS), len(SIGNED_COUNTS)), bool)
WRONG_BAR[POINTS:] = SIGNED_COUNTS < 0, SIGNED_COUNTS > 0


def _likelihoods(moment: Moment, palette: Palette) -> np.ndarray | None:
    return read_layout(moment.counts, palette.light_chances(moment)).likelihoods if moment.has_board else None


def _in_view(likelihoods: np.ndarray | None) -> int:
    return 0 if likelihoods is None else int(by_side(likelihoods.argmax(1) - CHECKERS_A_SIDE).sum())


def _sighting(likelihoods: np.ndarray | None, hidden: np.ndarray, expected: int, mistakes: np.ndarray) -> Sighting:
    if likelihoods is None:
        return Sighting((WRONG_BAR * IMPOSSIBLE).astype(np.float32), 0)
    fits = likelihoods**TEMPER @ mistakes
    fits[POINTS:] += ON_BAR_MISSED * likelihoods[POINTS:, [CHECKERS_A_SIDE]] * (np.abs(SIGNED_COUNTS) == 1)
    costs = np.log(fits.max(1, keepdims=True) / fits)
    clear, lacking = 1 - hidden.mean(), expected - _in_view(likelihoods)
    if lacking >= COVERED_CHECKERS:
        read = (likelihoods.argmax(1) - CHECKERS_A_SIDE)[:, None]
        more = (read * SIGNED_COUNTS >= 0) & (np.abs(SIGNED_COUNTS) > np.abs(read))
        costs, clear = np.where(more, np.minimum(costs, COVERED_COST), costs), min(clear, 1 - lacking / expected)
    costs[hidden] *= HIDDEN_WEIGHT
    return Sighting(np.where(WRONG_BAR, IMPOSSIBLE, costs).astype(np.float32), float(clear))


def sightings(moments: Iterable[Moment], palette: Palette, buried: np.ndarray) -> Iterator[Sighting]:
    read = ((_likelihoods(moment, palette), moment.hidden) for moment in moments)
    usual, counts, mistakes = 0, np.zeros(len(SLOTS)), _mistakes(buried)
    for (likelihoods, hidden), (following, _) in pairwise(chain(read, [(None, np.zeros(0))])):
        # Borne-off checkers do not come back, so a count that has fallen is expected only if it is seen again.
        expected = max(_in_view(likelihoods), min(usual, _in_view(following) + 4))
        sighting = _sighting(likelihoods, hidden, expected, mistakes)
        yield replace(sighting, news=bool((sighting.counts != counts).any()))
        usual, counts = max(_in_view(likelihoods), usual - 1), sighting.counts
