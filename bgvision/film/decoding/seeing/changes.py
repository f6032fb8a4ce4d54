"""Which points' pixels changed between two moments: a witness of a play that needs no counting."""

import numpy as np

from bgvision.film.decoding.moment import POINTS, SLOTS, Moment
from bgvision.film.decoding.seeing.mistakes import rates_of
from bgvision.game.position import CHECKERS_A_SIDE

MOMENTS_KEPT = 48
HEIGHTS = np.digitize(np.arange(CHECKERS_A_SIDE + 1), (1, 2, 6))
"""By how many of a point's checkers stay. The first two may lie behind the rim, and a seventh past the tip."""
USUALLY_UNSEEN, LEAST_UNSEEN = np.array([0.06, 0.04, 0.04, 0.3]), 0.03
ROW_LOOKS, OWN_LOOKS = 8, 4
"""The film's own rate of unseen changes has half its weight after so many: in a row, and on one point."""
BY_CHANCE, USUALLY_CHANGED = 0.25, 4
"""How often a point looks changed though no play changed it, at least; and how many points a play changes."""


def staying(before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Of two signed counts, how many checkers they share."""
    return np.asarray(np.minimum(np.abs(before), np.abs(after)) * (np.sign(before) == np.sign(after)))


def _by_chance(changed: np.ndarray) -> float:
    """After a hand or a bump, much looks changed and that says little."""
    return max(BY_CHANCE, (int(changed.sum()) - USUALLY_CHANGED) / (POINTS - USUALLY_CHANGED))


class Changes:
    def __init__(self) -> None:
        self.looks: dict[int, np.ndarray] = {}
        """Each slot's, for the last moments. NaN is unknown."""
        self.tallies = np.zeros((POINTS, len(USUALLY_UNSEEN), 2))
        """point × height × whether a play's change there was seen."""

    def add(self, number: int, moment: Moment) -> None:
        self.looks[number] = np.where(moment.hidden[:POINTS], np.nan, moment.looks)
        self.looks.pop(number - MOMENTS_KEPT, None)

    def _between(self, since: int, number: int) -> tuple[np.ndarray, np.ndarray]:
        """Whether each point is known at both moments, and whether it changed."""
        before, after = (self.looks.get(moment, np.full(POINTS, np.nan)) for moment in (since, number))
        known = ~np.isnan(before + after)
        return known, known & (before != after)

    def odds(self, since: int, number: int) -> np.ndarray:
        """slot × the checkers that stay: the log odds of what is seen, if a play between the moments changed it."""
        known, changed = self._between(since, number)
        rows = self.tallies.reshape(2, -1, *self.tallies.shape[1:]).sum(1).repeat(POINTS // 2, 0)
        in_row = rates_of(rows, ROW_LOOKS, np.c_[USUALLY_UNSEEN, 1 - USUALLY_UNSEEN])
        unseen = rates_of(self.tallies, OWN_LOOKS, in_row)[:, HEIGHTS, 0].clip(LEAST_UNSEEN)
        odds = np.log(unseen + changed[:, None] * (1 - unseen) / _by_chance(changed))
        return np.r_[odds * known[:, None], np.zeros((SLOTS - POINTS, len(HEIGHTS)))]

    def learn(self, since: int, number: int, before: np.ndarray, after: np.ndarray) -> None:
        """A play between the moments took the slots from these counts to those."""
        known, changed = self._between(since, number)
        played, heights = known & (before != after)[:POINTS], HEIGHTS[staying(before, after)[:POINTS]]
        self.tallies[played, heights[played], changed[played].astype(int)] += 1
