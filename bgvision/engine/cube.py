"""Cubeful equity after Rick Janowski: a blend of a dead cube and a fully live one.

Equities are kept for several cube states at once, as an array of level × owner.
"""

import numpy as np

from bgvision.engine.boards import rearmost_points
from bgvision.engine.jit import lean_kernel
from bgvision.engine.stakes import CENTRED, LEVELS, OWNED, UNAVAILABLE, Stakes

SEARCHED_LEVELS = 4
"""The present cube and the three doubles that a 2-ply search can meet."""


@lean_kernel
def cube_efficiency(board: np.ndarray) -> float:
    """How live the cube is. The figures are GNU Backgammon's."""
    mover, opponent = rearmost_points(board)
    if mover + opponent > 25:
        return 0.68
    if max(mover, opponent) <= 6:
        return 0.6
    pips = 0
    for point in range(1, mover + 1):
        pips += point * max(0, board[point])
    return min(0.7, max(0.6, 0.55 + 0.00125 * pips))


@lean_kernel
def _along(x0: float, y0: float, x1: float, y1: float, x: float) -> float:
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0) if x1 - x0 > 1e-12 else y1


@lean_kernel
def static_equities(outcomes: np.ndarray, efficiency: float, stakes: Stakes, player: int, equities: np.ndarray) -> None:
    """The equity of each cube state for the player on roll, if they don't double now."""
    p = outcomes[0] + outcomes[1] + outcomes[2]
    q = outcomes[3] + outcomes[4] + outcomes[5]
    gammon, backgammon = outcomes[1] / max(p, 1e-9), outcomes[2] / max(p, 1e-9)
    gammoned, backgammoned = outcomes[4] / max(q, 1e-9), outcomes[5] / max(q, 1e-9)
    # A live cube's equity runs straight from (low, low_value) to (high, high_value): the take and cash points.
    low = low_value = high = high_value = win = loss = 0.0
    for level in range(LEVELS - 1, -1, -1):
        pay = stakes.payoffs[player, level]
        cash_point = _along(low_value, low, win, 1.0, pay[0])
        take_point = _along(loss, 0.0, high_value, high, pay[3])
        win = pay[0] + gammon * (pay[1] - pay[0]) + backgammon * (pay[2] - pay[0])
        loss = pay[3] + gammoned * (pay[4] - pay[3]) + backgammoned * (pay[5] - pay[3])
        high, high_value = (min(1.0, cash_point), pay[0]) if stakes.may_double[player, level] else (1.0, win)
        low, low_value = (max(0.0, take_point), pay[3]) if stakes.may_double[1 - player, level] else (0.0, loss)
        if level < SEARCHED_LEVELS:
            for owner in range(3):
                x0, y0 = (0.0, loss) if owner == OWNED else (low, low_value)
                x1, y1 = (1.0, win) if owner == UNAVAILABLE else (high, high_value)
                if p < x0:
                    x0, y0, x1, y1 = 0.0, loss, x0, y0
                elif p > x1:
                    x0, y0, x1, y1 = x1, y1, 1.0, win
                dead = p * win + (1 - p) * loss
                equities[level, owner] = dead + efficiency * (_along(x0, y0, x1, y1, p) - dead)


@lean_kernel
def decide_and_turn(stakes: Stakes, player: int, equities: np.ndarray) -> None:
    """Let `player` double where that is best, then restate the equities for the other player."""
    for level in range(SEARCHED_LEVELS):
        doubled = -1e9
        if level + 1 < SEARCHED_LEVELS and stakes.may_double[player, level]:
            doubled = min(equities[level + 1, UNAVAILABLE], stakes.payoffs[player, level, 0])
        owned, unavailable = max(equities[level, OWNED], doubled), equities[level, UNAVAILABLE]
        equities[level, CENTRED] = -max(equities[level, CENTRED], doubled)
        equities[level, OWNED], equities[level, UNAVAILABLE] = -unavailable, -owned
