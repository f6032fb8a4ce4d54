"""How well a board fits a moment. Here the costs' slots are light's points, in a `Position`'s order.

The reader repeats a mistake for as long as a point stays as it is. So each guess at the game remembers what it has
paid for each point, and pays little for the same disagreement again.
"""

import numpy as np

from bgvision.engine.jit import lean_kernel
from bgvision.game.position import BAR, CHECKERS_A_SIDE

REPEATED, FADING = 0.1, 0.9
MID_MOVE, MOVED_POINT, SEEN_AGAIN = 1.0, 0.6, 0.4
"""The player on turn may have moved or lifted checkers: the cost of that, that of each point that it changes, and the
share of both that is due again while the board stays so."""
AT_THE_END = 3.0
"""The share at a film's last moment, since few films stop in the middle of a move."""
SPOILT, BEYOND_SPOILT = 7.0, 0.3
"""A moment that fits worse than the first is probably spoilt, and the rest counts only so much."""


@lean_kernel
def _misfits(
    before: np.ndarray,
    paid_before: np.ndarray,
    boards: np.ndarray,
    side: int,
    costs: np.ndarray,
    moved: np.ndarray,
    mid_move_cost: float,
    found: np.ndarray,
    now_paid: np.ndarray,
) -> None:
    """Fills `found` for each board, and `now_paid` for the last. What was paid for a point is void once it changes."""
    for row in range(len(boards)):
        at_rest, mid_move = 0.0, mid_move_cost
        for point in range(BAR + 1):
            count = boards[row, point]
            cost, paid = costs[point, count + CHECKERS_A_SIDE], paid_before[point] * (count == before[point])
            due = max(0.0, cost - paid) * (1 - REPEATED) + REPEATED * cost
            excused = (count * side >= -1 or point == (0 if side > 0 else BAR)) and moved[point] < due
            at_rest, mid_move = at_rest + due, mid_move + (moved[point] if excused else due)
            now_paid[0, point] = max(cost, FADING * paid)
            now_paid[1, point] = paid + moved[point] / 2 if excused else now_paid[0, point]
        total = min(at_rest, mid_move)
        found[row] = min(total, SPOILT + BEYOND_SPOILT * (total - SPOILT))
    share = BEYOND_SPOILT if total > SPOILT else 1.0
    for point in range(BAR + 1):
        now_paid[0, point] = share * now_paid[int(mid_move < at_rest), point] + (1 - share) * paid_before[point]


class Fitter:
    """In both methods, `side` is on turn once the board is as given."""

    def __init__(self, costs: np.ndarray, news: bool, last: bool) -> None:
        light, dark = costs[:, CHECKERS_A_SIDE:].min(1), costs[:, : CHECKERS_A_SIDE + 1].min(1)
        light[0], dark[BAR] = 0, 0  # Where a hit checker goes.
        share = AT_THE_END if last else 1 if news else SEEN_AGAIN
        self.costs, self.mid_move = costs, share * MID_MOVE
        self.moved = {1: light + share * MOVED_POINT, -1: dark + share * MOVED_POINT}

    def _fits(self, board: bytes, side: int, paid: np.ndarray, boards: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found, now_paid = np.zeros(len(boards)), np.zeros((2, BAR + 1), np.float32)
        before = np.frombuffer(board, np.int8)
        _misfits(before, paid, boards, side, self.costs, self.moved[side], self.mid_move, found, now_paid)
        return found, now_paid[0]

    def of(self, board: bytes, side: int, paid: np.ndarray) -> tuple[float, np.ndarray]:
        """The cost, and what has then been paid."""
        found, now_paid = self._fits(board, side, paid, np.frombuffer(board, np.int8)[None].copy())
        return float(found[0]), now_paid

    def after(self, board: bytes, side: int, paid: np.ndarray, boards: np.ndarray) -> np.ndarray:
        """The cost of each of the boards that may follow."""
        return self._fits(board, side, paid, boards)[0]
