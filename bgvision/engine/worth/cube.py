"""Cubeful equity after Rick Janowski: a blend of a dead cube and a fully live one.

A value is one row of numbers for one player: the six outcomes' cubeless chances, then an equity for each cube state.
"""

import numpy as np

from bgvision.engine.boards import rearmost_points
from bgvision.engine.jit import exact_kernel, inlined_kernel
from bgvision.engine.worth.stakes import NO_DOUBLE, PRESENT, Stakes, after_take, doubled_state, level_of

EQUITIES = 6
"""The column at which a value's equities start."""
CONTACT_EFFICIENCY, BEAROFF_EFFICIENCY = 0.68, 0.6
RACE_EFFICIENCY = (0.6, 0.7, 0.55, 0.00125)
"""The least and the most, and between them a base and so much a pip."""


def new_values(stakes: Stakes, *shape: int) -> np.ndarray:
    return np.zeros((*shape, EQUITIES + stakes.cube_states))


@exact_kernel
def cube_efficiency(board: np.ndarray) -> float:
    """How live the cube is. The figures are GNU Backgammon's."""
    mover, opponent = rearmost_points(board)
    if mover + opponent > 25:
        return CONTACT_EFFICIENCY
    if max(mover, opponent) <= 6:
        return BEAROFF_EFFICIENCY
    pips = 0
    for point in range(1, mover + 1):
        pips += point * max(0, board[point])
    least, most, base, per_pip = RACE_EFFICIENCY
    return min(most, max(least, base + per_pip * pips))


@inlined_kernel
def _along(x0: float, y0: float, x1: float, y1: float, x: float) -> float:
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0) if x1 - x0 > 1e-12 else y1


@exact_kernel
def static_value(outcomes: np.ndarray, efficiency: float, stakes: Stakes, player: int, value: np.ndarray) -> None:
    """The value for the player on roll, if they don't double now."""
    for outcome in range(6):
        value[outcome] = outcomes[outcome]
    p = value[0] + value[1] + value[2]
    q = value[3] + value[4] + value[5]
    gammon, backgammon = value[1] / max(p, 1e-9), value[2] / max(p, 1e-9)
    gammoned, backgammoned = value[4] / max(q, 1e-9), value[5] / max(q, 1e-9)
    # A live cube's equity runs straight from (low, low_value) to (high, high_value): the take and cash points.
    low = low_value = high = high_value = win = loss = 0.0
    for level in range(stakes.payoffs.shape[1] - 1, -1, -1):
        pay = stakes.payoffs[player, level]
        cash_point = _along(low_value, low, win, 1.0, pay[0])
        take_point = _along(loss, 0.0, high_value, high, pay[3])
        win = pay[0] + gammon * (pay[1] - pay[0]) + backgammon * (pay[2] - pay[0])
        loss = pay[3] + gammoned * (pay[4] - pay[3]) + backgammoned * (pay[5] - pay[3])
        high, high_value = (min(1.0, cash_point), pay[0]) if stakes.may_double[player, level] else (1.0, win)
        low, low_value = (max(0.0, take_point), pay[3]) if stakes.may_double[1 - player, level] else (0.0, loss)
        dead = p * win + (1 - p) * loss
        for cube in range(max(PRESENT, 2 * level - 1), 2 * level + 1):
            x0, y0 = (0.0, loss) if doubled_state(stakes, 1 - player, cube) == NO_DOUBLE else (low, low_value)
            x1, y1 = (1.0, win) if doubled_state(stakes, player, cube) == NO_DOUBLE else (high, high_value)
            if p < x0:
                x0, y0, x1, y1 = 0.0, loss, x0, y0
            elif p > x1:
                x0, y0, x1, y1 = x1, y1, 1.0, win
            value[EQUITIES + cube] = dead + efficiency * (_along(x0, y0, x1, y1, p) - dead)


@exact_kernel
def decide_and_turn(stakes: Stakes, player: int, value: np.ndarray) -> None:
    """Let `player` double where that is best, then restate the value for the other player."""
    for outcome in range(3):
        value[outcome], value[outcome + 3] = value[outcome + 3], value[outcome]
    for cube in range(len(value) - EQUITIES):
        equity, doubled = value[EQUITIES + cube], doubled_state(stakes, player, cube)
        if doubled != NO_DOUBLE:
            taken = after_take(stakes, cube, value[EQUITIES + doubled])
            equity = max(equity, min(taken, stakes.payoffs[player, level_of(cube), 0]))
        value[EQUITIES + cube] = -equity


@inlined_kernel
def weighed(outcomes: np.ndarray, aims: np.ndarray) -> float:
    """The cubeless equity of six chances."""
    wins = outcomes[0] * aims[0] + outcomes[1] * aims[1] + outcomes[2] * aims[2]
    return wins + (outcomes[3] * aims[3] + outcomes[4] * aims[4] + outcomes[5] * aims[5])
