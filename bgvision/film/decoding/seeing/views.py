"""How the board lies in the film: its direction of play, the size of its set, and what the angle hides or shifts."""

from collections import Counter, deque
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.moment import HOMES, POINTS, within
from bgvision.game.position import BAR, CHECKERS_A_SIDE

HIDDEN_WEIGHT = 0.15
SHORT_SET, OBSTRUCTED, OBSTRUCTED_A_MOMENT = 6.0, 10.0, 0.15
"""The cost of supposing fewer than 15 checkers a side, and of supposing hidden points. The last grows, since they
would excuse every misreading there."""
ODD_DIRECTION = 0.002
STEADY, FEWEST_HIDDEN, MOMENTS_COUNTED = 0.6, 2, 100
NEAREST = {-1: 0, 1: 5}
NARROWEST_BAR, PROVED_AFTER = 0.15, 8
"""No bar at all suggests a slip, until so many turns have fitted such an outline as it was."""
SLIP, UNSUSPECTED_SLIP = 4.0, 18.0
"""The cost of supposing that a half was fitted one point along, with and without a sign of it in the outline."""


def _slots(home: str) -> np.ndarray:
    near, far = np.arange(POINTS).reshape(2, -1)[:: -1 if "bottom" in home else 1, :: -1 if "right" in home else 1]
    return np.r_[BAR, near, far[::-1], POINTS]


SLOT_OF_POINT = {home: _slots(home) for home in HOMES}
"""Of each of light's points, by where light bears off."""


def _by_half(rows: np.ndarray) -> np.ndarray:
    """A view of the slots' rows: half × top or bottom × column."""
    return rows[:POINTS].reshape(2, 2, 6, -1).swapaxes(0, 1)


class View(NamedTuple):
    light_home: str
    checkers: int = CHECKERS_A_SIDE
    camera_side: int = 0
    """From the left (-1) or the right (1) of a deep board, the rim and the bar hide each half's nearest points."""

    def seat_of(self, side: int) -> int:
        """1 for the bottom and -1 for the top."""
        return side if "bottom" in self.light_home else -side

    def by_point(self, costs: np.ndarray) -> np.ndarray:
        if self.camera_side:
            costs = costs.copy()
            _by_half(costs)[:, :, NEAREST[self.camera_side]] *= HIDDEN_WEIGHT
        return costs[SLOT_OF_POINT[self.light_home]]

    def by_slot(self, counts: np.ndarray) -> np.ndarray:
        return counts[SLOT_OF_POINT[self.light_home].argsort()]


def slid_back(costs: np.ndarray, layouts: list[np.ndarray], suspected: bool) -> np.ndarray:
    """With each half moved by a point, if it then fits one of the expected layouts far better."""
    costs, columns = costs.copy(), np.arange(6)
    halves = _by_half(costs)
    read_at = columns - np.array([[0], [-1], [1]])
    # Slip × half × row × column × count. Nothing is known of a point that a slip left out.
    slid = np.moveaxis(halves[:, :, read_at % 6] * (read_at == read_at % 6)[..., None], 2, 0)
    wanted = [_by_half(layout)[None] + CHECKERS_A_SIDE for layout in layouts]
    misfits = np.array([np.take_along_axis(slid, counts, -1).sum((2, 3, 4)) for counts in wanted])
    slips = misfits + np.array([[0], [1], [1]]) * (SLIP if suspected else UNSUSPECTED_SLIP)
    best = slips.min(1).sum(1).argmin()
    for half, slip in enumerate(slips[best].argmin(0)):
        if misfits[best, slip, half] < misfits[best, 0, half] / 3:
            halves[half] = slid[slip, half]
    return costs


def _camera_side(halves: np.ndarray) -> int:
    """The nearer half looks larger, or with little perspective lies lower."""
    left, right = np.linalg.norm(halves[[0, 1], [0, 1]] - halves[[0, 1], [3, 2]], axis=1)
    across = halves[1].mean(0) - halves[0].mean(0)
    nearer = 5 * np.log(right / left) + 0.5 * across[1] / np.linalg.norm(across)
    return int(np.sign(nearer)) if abs(nearer) > 0.4 else 0


class ViewFinder:
    """Running estimates, over the last moments in which the whole board was seen."""

    def __init__(self) -> None:
        self.totals = deque[tuple[int, int]](maxlen=MOMENTS_COUNTED)
        self.bar_widths, self.proved_widths = (deque[float](maxlen=MOMENTS_COUNTED) for _ in range(2))
        self.camera_side, self.odd_bar = 0, False

    def add(self, halves: np.ndarray, counts: np.ndarray, clear: bool) -> None:
        self.bar_widths.append(width := 6 * (within(halves[0], halves[1, [0, 3]])[:, 0].mean() - 1))
        proved = len(self.proved_widths) >= PROVED_AFTER
        usual = np.median(self.proved_widths if proved else self.bar_widths)
        self.odd_bar = (width < NARROWEST_BAR and not proved) or abs(width - usual) > 0.5
        self.camera_side, sides = _camera_side(halves), np.maximum([counts, -counts], 0)
        if clear and (np.count_nonzero(sides[:, :POINTS].reshape(2, 4, 6).sum(2), axis=1) > 1).all():
            self.totals.append(tuple(sides.sum(1).tolist()))

    def views(self, homes: np.ndarray) -> dict[View, float]:
        """Those that are worth trying, with their costs."""
        kinds, seen = {(CHECKERS_A_SIDE, 0): 0.0}, len(self.totals)
        for (light, dark), times in Counter(self.totals).items():
            if light == dark < CHECKERS_A_SIDE and times >= STEADY * seen:
                kinds[light, 0] = SHORT_SET
        short = sum(sum(totals) <= 2 * CHECKERS_A_SIDE - FEWEST_HIDDEN for totals in self.totals)
        if self.camera_side and 2 * short > seen:
            kinds[CHECKERS_A_SIDE, self.camera_side] = OBSTRUCTED
        by_home = zip(HOMES, (-np.log(homes + ODD_DIRECTION)).tolist(), strict=True)
        return {View(home, *kind): odd + cost for home, odd in by_home for kind, cost in kinds.items()}
