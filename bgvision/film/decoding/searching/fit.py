"""How well a board fits a moment. Here the costs' slots are light's points, in a `Position`'s order.

The reader repeats a mistake for as long as a point stays as it is. So each guess at the game remembers what it has
paid for each point, and pays little for the same disagreement again.
"""

import numpy as np

from bgvision.film.decoding.moment import SIGNED_COUNTS
from bgvision.game.position import BAR, CHECKERS_A_SIDE

REPEATED, FADING = 0.1, 0.9
MID_MOVE, MOVED_POINT, SEEN_AGAIN = 1.0, 0.6, 0.4
"""The player on turn may have moved or lifted checkers: the cost of that, that of each point that it changes, and the
share of both that is due again while the board stays so."""
AT_THE_END = 3.0
"""The share at a film's last moment, since few films stop in the middle of a move."""
SPOILT, BEYOND_SPOILT = 7.0, 0.3
"""A moment that fits worse than the first is probably spoilt, and the rest counts only so much."""
POINTS = np.arange(BAR + 1)
CELLS = POINTS * len(SIGNED_COUNTS) + CHECKERS_A_SIDE
"""Added to a board, they index the flattened costs."""
MAY_CHANGE = np.array([(SIGNED_COUNTS * side >= -1) | (POINTS[:, None] == bar) for side, bar in ((-1, BAR), (1, 0))])
"""For dark on turn and for light: the counts that a half-made move can alter."""


def _due(cost: np.ndarray, paid: np.ndarray) -> np.ndarray:
    return np.asarray(cost - (1 - REPEATED) * np.minimum(cost, paid))


def _tempered(total: np.ndarray) -> np.ndarray:
    return np.asarray(np.minimum(total, SPOILT + BEYOND_SPOILT * (total - SPOILT)))


class Fitter:
    """In both methods, the side is the one on turn once the board is as given."""

    def __init__(self, costs: np.ndarray, news: bool, last: bool) -> None:
        light, dark = costs[:, CHECKERS_A_SIDE:].min(1), costs[:, : CHECKERS_A_SIDE + 1].min(1)
        light[0], dark[BAR] = 0, 0  # Where a hit checker goes.
        share = AT_THE_END if last else 1 if news else SEEN_AGAIN
        self.costs, self.mid_move = costs, share * MID_MOVE
        moved = np.array([dark, light])[..., None] + share * MOVED_POINT
        self.moved = np.where(MAY_CHANGE, moved, np.float32(np.inf)).reshape(2, -1)

    def of(self, boards: np.ndarray, sides: np.ndarray, paid: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each guess: the cost, and what it has then paid."""
        cells = boards + CELLS
        cost, moved = self.costs.take(cells), self.moved[(sides[:, None] + 1) // 2, cells]
        due = _due(cost, paid)
        at_rest, mid_move = due.sum(1), self.mid_move + np.minimum(due, moved).sum(1)
        total, excused = np.minimum(at_rest, mid_move), (moved < due) & (mid_move < at_rest)[:, None]
        now_paid = np.where(excused, paid + moved / 2, np.maximum(cost, FADING * paid))
        return _tempered(total), np.where(total[:, None] > SPOILT, paid + BEYOND_SPOILT * (now_paid - paid), now_paid)

    def after(self, board: np.ndarray, side: int, paid: np.ndarray, boards: np.ndarray) -> np.ndarray:
        """The cost of each of the boards that may follow. What was paid for a point is void once it changes."""
        due, held, cells = self.costs.flatten(), board + CELLS, boards + CELLS
        due[held] = _due(due[held], paid)
        mid_move = np.minimum(due, self.moved[(side + 1) // 2])
        return _tempered(np.minimum(due.take(cells).sum(1), self.mid_move + mid_move.take(cells).sum(1)))
