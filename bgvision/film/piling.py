"""Why a film shows fewer than 15 checkers a side: its set is short, or its players stack them in piles."""

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.counting.layout import by_side
from bgvision.vision.graph.places import POINTS

BURIED = np.array([0, 0, 0.03, 0.06, 0.1, *[0.3] * 11])
"""By how many are in view: how well that fits one more, lying on or under another."""
MOST_BURIED = 0.85
STEADY = 0.6
"""A short set shows one total at least this often. What piles hide changes with every move."""
USUALLY_TALLER = 0.4
"""Of the points with some count or more, a smaller share than this has more only where piles begin."""


def sizes_and_piles(layouts: list[np.ndarray]) -> tuple[list[int], np.ndarray]:
    """The sizes of set that are worth trying, and `BURIED` for these players."""
    sides = [side for counts in layouts for side in by_side(counts)]
    whole = np.array([side for side in sides if np.count_nonzero(side[:POINTS].reshape(4, 6).sum(1)) > 1])
    if not len(whole):
        return [CHECKERS_A_SIDE], BURIED
    totals = whole.sum(1)
    usual = int(np.bincount(totals).argmax())
    if usual < CHECKERS_A_SIDE and np.mean(totals == usual) >= STEADY:
        return [CHECKERS_A_SIDE, usual], BURIED
    counts = np.arange(len(BURIED))
    at_least = (whole[:, :POINTS, None] >= counts).sum(1).mean(0)
    row = next((n for n in range(2, 5) if at_least[n + 1] < USUALLY_TALLER * at_least[n]), 5)
    a_pile = (CHECKERS_A_SIDE - totals.mean()) / max(at_least[row], 0.5)
    return [CHECKERS_A_SIDE], np.maximum(BURIED, min(MOST_BURIED, a_pile) * (counts >= row))
