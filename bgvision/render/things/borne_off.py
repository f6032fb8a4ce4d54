"""The ways in which players keep the checkers that they have borne off.

Each takes one side's count and the side of the board, -1 or 1. It lays them where y is positive.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from bgvision.render.things.case import Case
from bgvision.render.things.checkers import Habits, Pose

Way = Callable[[Generator, Case, Habits, int, int], list[Pose]]


def _tray(case: Case, side: int) -> float:
    return case.tray_x[0 if side < 0 else -1]


def _towers(rng: Generator, habits: Habits, count: int, foot: tuple[float, float, float], step: float) -> list[Pose]:
    """One tower, or several of a round height or of any, `step` diameters apart along y."""
    kind, (x, y, floor), poses = rng.random(), foot, []
    tallest = count if kind < 0.45 else 5 if kind < 0.7 else int(rng.integers(4, 10))
    slop = rng.uniform(0.005, 0.05)
    while count:
        height = min(count, tallest)
        shifts = rng.normal(0, slop, (height, 2))
        for k, (across, along) in enumerate(shifts.cumsum(0) if rng.random() < 0.4 else shifts):
            poses.append(Pose(x + across, y + along, floor + habits.thickness * (k + 0.5), height * (k == height - 1)))
        count, y = count - height, y + step * habits.diameter * rng.uniform(1.03, 1.35)
    return poses


def on_the_bar(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    return _towers(rng, habits, count, (0, rng.uniform(0.55, 2), case.rim_height + 0.03), 1)


def towers_in_tray(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    return _towers(rng, habits, count, (_tray(case, side), case.length / 2 - rng.uniform(0.5, 1), 0), -1)


def towers_on_table(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    x = side * (case.reach[0] + habits.diameter * rng.uniform(0.55, 1.5))
    return _towers(rng, habits, count, (x, case.length * rng.uniform(0.33, 0.52), case.floor), -1)


def on_edge(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    """Upright, or slumped against the tray's end."""
    slump = rng.normal(0, 0.3) * (rng.random() < 0.35)
    step, slop = habits.thickness * rng.uniform(1.01, 1.18) / np.cos(slump), rng.uniform(0, 0.03)
    start, z = case.length / 2 - rng.exponential(0.15), habits.diameter * rng.uniform(0.3, 0.5)
    ys = start - step * (np.arange(count) + 0.5)
    return [Pose(_tray(case, side) + rng.normal(0, slop), y, z, 0, np.pi / 2 + slump) for y in ys]


def flat_in_tray(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    d, h, across = habits.diameter, habits.thickness, int(rng.integers(3, 6))
    return [
        Pose(
            _tray(case, side) + rng.normal(0, 0.04),
            case.length / 2 - d * (k % across + 0.5) + rng.normal(0, 0.03),
            h * (k // across + 0.5),
            (k // across + 1) * (k + across >= count),
        )
        for k in range(count)
    ]


def rows_on_table(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    d, z = habits.diameter, case.floor + habits.thickness / 2
    return [
        Pose(side * (case.reach[0] + d * (0.6 + k // 5 + rng.uniform(0, 0.2))), d * 1.08 * (k % 5 + 0.6), z, 1)
        for k in range(count)
    ]


def heap(rng: Generator, case: Case, habits: Habits, count: int, side: int) -> list[Pose]:
    d, h = habits.diameter, habits.thickness
    middle, spread = (1.3 * d, case.length * rng.uniform(0.2, 0.4)), d * np.array([0.5, rng.uniform(0.6, 1.3)])
    poses: list[Pose] = []
    for beyond, y in rng.normal(middle, spread, (count, 2)):
        x = side * (case.reach[0] + max(beyond, d / 2))
        under = [pose.z for pose in poses if np.hypot(pose.x - x, pose.y - y) < 0.92 * d]
        z, lean = max(under, default=case.floor - h / 2) + h, rng.normal(0, 0.22) * bool(under)
        poses.append(Pose(x, y, z, 1, lean, rng.uniform(0, 7)))
    return poses


def ways_for(has_tray: bool) -> tuple[Way, ...]:
    """The likelier ones stand twice."""
    if has_tray:
        return on_edge, on_edge, on_edge, flat_in_tray, towers_in_tray, towers_in_tray, towers_on_table
    return towers_on_table, towers_on_table, rows_on_table, heap
