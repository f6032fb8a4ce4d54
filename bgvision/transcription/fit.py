"""How well a board fits a moment. Here the costs' slots are light's points, in a `Position`'s order.

The reader repeats a mistake for as long as a point stays as it is. So each guess at the game remembers what it has
paid for each point, and pays little for the same disagreement again.
"""

import numpy as np

from bgvision.engine.jit import lean_kernel
from bgvision.game.position import BAR, CHECKERS_A_SIDE

REPEATED, FADING = 0.1, 0.9
MID_MOVE, MOVED_POINT = 1.5, 1.3
"""The player on turn may have moved or lifted checkers: the cost of that, and of each point that it changes."""
SPOILT, BEYOND_SPOILT = 7.0, 0.3
"""A moment that fits worse than the first is probably spoilt, and the rest counts only so much."""


def moved_costs(costs: np.ndarray) -> np.ndarray:
    """For light and dark: each point's cost if that side has changed it."""
    light, dark = costs[:, CHECKERS_A_SIDE:].min(1), costs[:, : CHECKERS_A_SIDE + 1].min(1)
    light[0], dark[BAR] = 0, 0
    return np.stack([light, dark]) + np.float32(MOVED_POINT)


@lean_kernel
def misfit(
    board: np.ndarray, side: int, paid: np.ndarray, costs: np.ndarray, moved: np.ndarray, now_paid: np.ndarray
) -> float:
    """With `side` on turn. Fills `now_paid`."""
    at_rest, mid_move = 0.0, MID_MOVE
    for point in range(BAR + 1):
        cost = costs[point, board[point] + CHECKERS_A_SIDE]
        due = max(0.0, cost - paid[point]) * (1 - REPEATED) + REPEATED * cost
        movable = board[point] * side >= -1 or point == (0 if side > 0 else BAR)
        excuse = moved[0 if side > 0 else 1, point] if movable else due
        at_rest, mid_move = at_rest + due, mid_move + min(due, excuse)
        now_paid[point] = paid[point] + MOVED_POINT / 2 if excuse < due else max(cost, FADING * paid[point])
    total = min(at_rest, mid_move)
    for point in range(BAR + 1):
        if at_rest <= mid_move:
            now_paid[point] = max(costs[point, board[point] + CHECKERS_A_SIDE], FADING * paid[point])
        if total > SPOILT:
            now_paid[point] = paid[point] + BEYOND_SPOILT * (now_paid[point] - paid[point])
    return min(total, SPOILT + BEYOND_SPOILT * (total - SPOILT))


@lean_kernel
def misfits(
    before: np.ndarray,
    boards: np.ndarray,
    side: int,
    paid: np.ndarray,
    costs: np.ndarray,
    moved: np.ndarray,
    scratch: np.ndarray,
    found: np.ndarray,
) -> None:
    """For each of the boards that may follow `before`. What was paid for a point is void once it changes."""
    for row in range(len(boards)):
        for point in range(BAR + 1):
            scratch[0, point] = paid[point] if boards[row, point] == before[point] else 0
        found[row] = misfit(boards[row], side, scratch[0], costs, moved, scratch[1])
