"""How well a count that is read fits each true one: in any film, and as this film's own turns have shown.

A deep rim hides the same checkers all through a film, an ornament passes for one on the same point, and piles are
read short by the same amount. The game's rules reveal such habits, since no checker comes or goes without a play.
"""

import numpy as np

from bgvision.film.decoding.moment import POINTS, SIGNED_COUNTS, SLOTS
from bgvision.game.position import CHECKERS_A_SIDE

ANY_MISTAKE, OTHER_COLOUR, ONE_TOO_MANY, ONE_MISSED = 0.001, 0.005, 0.01, 0.02
BURIED = np.array([0, 0, 0.03, 0.06, 0.1, *[0.3] * 11])
"""By how many are read: how well that fits one more, lying on or under another."""
MORE_BURIED, MORE_INVENTED = 0.6, 0.4
MOST_MISSED, MOST_ADDED = 6, 1
RIGHT, FLIPPED, ODD = MOST_ADDED, MOST_ADDED + MOST_MISSED + 1, MOST_ADDED + MOST_MISSED + 2
"""Kinds of reading. The others are so many checkers missed, counted from `RIGHT`."""
ROW_LOOKS, SLOT_LOOKS, OWN_LOOKS = 30, 12, 6
"""A habit has half its weight after so many looks: at one count in a row, at one slot, and at one count on one slot."""
MOST_WRONG_SLOTS, LEAST_RIGHT = 9, 0.3
"""A look with more wrong slots is spoilt, and teaches nothing."""
ROW_OF_SLOT = np.eye(3)[np.arange(SLOTS) // (POINTS // 2)]

_READ, _TRUE = SIGNED_COUNTS[:, None], SIGNED_COUNTS
_MISSED, _ALIKE = np.abs(_TRUE) - np.abs(_READ), _READ * _TRUE >= 0
KINDS = np.select(
    [_ALIKE & (_MISSED >= -MOST_ADDED) & (_MISSED <= MOST_MISSED), _READ == -_TRUE], [RIGHT + _MISSED, FLIPPED], ODD
)
"""The count that is read × the true one."""


def _usual_fits() -> np.ndarray:
    one_more, beyond = BURIED[np.abs(_READ)], _MISSED - 1.0
    missing = np.maximum(one_more * np.maximum(MORE_BURIED, one_more) ** beyond, ONE_MISSED * 0.2**beyond)
    cases = [KINDS == RIGHT, _ALIKE & (_MISSED > 0), KINDS == RIGHT - 1, KINDS == FLIPPED]
    invented = np.clip(-_MISSED - 1, 0, 3)
    return np.select(cases, [1, missing, ONE_TOO_MANY, OTHER_COLOUR], 0) + ANY_MISTAKE * MORE_INVENTED**invented


USUAL_FITS = _usual_fits()


def rates_of(looks: np.ndarray, half_weight: float, otherwise: np.ndarray | float = 0) -> np.ndarray:
    return np.asarray((looks + half_weight * otherwise) / (looks.sum(-1, keepdims=True) + half_weight))


class Mistakes:
    def __init__(self) -> None:
        self.looks = np.zeros((SLOTS, CHECKERS_A_SIDE + 1, ODD + 1))
        """slot × true number of checkers × kind of reading."""
        self.fits = np.broadcast_to(USUAL_FITS, (SLOTS, *USUAL_FITS.shape))
        """slot × the count that is read × the true one."""

    @property
    def rare(self) -> bool:
        """Whether a look has had less than one wrong slot, on average."""
        return bool(SLOTS * np.delete(self.looks, RIGHT, -1).sum() <= self.looks.sum())

    def learn(self, read: np.ndarray, true: np.ndarray, seen: np.ndarray) -> None:
        """From each slot's signed counts, where it was `seen`."""
        kinds = KINDS[read + CHECKERS_A_SIDE, true + CHECKERS_A_SIDE]
        if np.count_nonzero(seen & (kinds != RIGHT)) > MOST_WRONG_SLOTS:
            return
        self.looks[seen, np.abs(true)[seen], kinds[seen]] += 1
        in_row = rates_of(np.tensordot(ROW_OF_SLOT @ ROW_OF_SLOT.T, self.looks, 1), ROW_LOOKS)
        at_slot = rates_of(self.looks.sum(1, keepdims=True), SLOT_LOOKS)
        rates = rates_of(self.looks, OWN_LOOKS, np.maximum(in_row, at_slot))
        rates[..., [RIGHT, ODD]] = 0
        right = np.maximum(1 - rates.sum(-1), LEAST_RIGHT)[:, None, np.abs(_TRUE)]
        self.fits = np.where(KINDS == RIGHT, right, np.maximum(USUAL_FITS, rates[:, np.abs(_TRUE), KINDS]))
