"""Which of a roll's moves go on to each depth, and their order in the end."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bgvision.engine.worth.cube import EQUITIES, weighed
from bgvision.engine.worth.stakes import PRESENT, Stakes

MOVE_FILTERS = {1: (12, 0.2), 2: (6, 0.07), 3: (4, 0.04)}
"""At most so many moves, within this much of the best, go on to each depth. The best two always do."""
EQUITY = EQUITIES + PRESENT
Judge = Callable[[list[int], int], Sequence[np.ndarray]]
"""From moves' numbers and a depth to their values."""


class Row(NamedTuple):
    move: int
    equity: float
    depth: int
    value: np.ndarray


def merit(stakes: Stakes, equity: float, outcomes: np.ndarray) -> tuple[int, float]:
    """Chances break ties, such as among moves that all cash or all lose one point."""
    return math.floor(equity * 1e6 + 0.5), weighed(outcomes, stakes.aims[0, 0])


def filtered(judge: Judge, stakes: Stakes, count: int, plies: Sequence[int], played: int | None) -> list[Row]:
    """Best first. Depths don't compare, so a dropped move is put as far behind the best as it was when dropped."""
    values: list[dict[int, np.ndarray]] = [{} for _ in range(count)]

    def best_first(moves: list[int], ply: int) -> list[int]:
        fresh = [k for k in moves if ply not in values[k]]
        for k, value in zip(fresh, judge(fresh, ply), strict=True):
            values[k][ply] = value
        return sorted(moves, key=lambda k: merit(stakes, values[k][ply][EQUITY], values[k][ply]), reverse=True)

    def row_of(k: int) -> Row:
        best, (ply, value) = values[kept[0]], max(values[k].items())
        behind = max(0.0, best[ply][EQUITY] - value[EQUITY])
        return Row(k, float(value[EQUITY] if k in kept else best[plies[-1]][EQUITY] - behind), ply, value)

    def standing(row: Row) -> tuple[float, ...]:
        equity, chances = merit(stakes, row.equity, row.value)
        return equity, row.depth, chances

    kept = best_first(list(range(count)), plies[0])
    for before, ply in pairwise(plies):
        most, margin = MOVE_FILTERS[ply]
        floor = values[kept[0]][before][EQUITY] - margin
        kept = kept[:2] + [k for k in kept[2:most] if values[k][before][EQUITY] > floor]
        kept = best_first(kept if played is None or played in kept else [*kept, played], ply)
    while True:
        rows = sorted(map(row_of, range(count)), key=standing, reverse=True)
        if count == 1 or rows[1].move in kept:
            return rows
        for ply in plies:
            best_first([rows[1].move], ply)
        kept = best_first([*kept, rows[1].move], plies[-1])
