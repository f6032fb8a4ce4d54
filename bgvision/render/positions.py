"""Which checkers a scene shows."""

from functools import cache

import numpy as np
from numpy.random import Generator

from bgvision.engine.pubeval_games import pubeval_positions
from bgvision.game.position import CHECKERS_A_SIDE, Position
from bgvision.render.emphasis import Emphasis

PLAYED_POSITIONS = 40_000


@cache
def _played() -> np.ndarray:
    return pubeval_positions(PLAYED_POSITIONS, seed=0)


def _scattered(rng: Generator) -> np.ndarray:
    counts = np.zeros(26, int)
    points, lumpiness = rng.permutation(np.arange(1, 25)), 2 ** rng.uniform(-1, 3)
    for sign, bar, own in ((1, 25, points[:12]), (-1, 0, points[12:])):
        fewest, most = (1, 12) if rng.random() < 0.2 else (5, 10)
        used = own[: rng.integers(fewest, most + 1)]
        total = 15 if rng.random() < 0.7 else int(rng.integers(0, 15))
        on_bar = min(total, int(rng.choice([0, 0, 0, 1, 1, 2, 3])))
        counts[used] = sign * rng.multinomial(total - on_bar, rng.dirichlet(np.full(len(used), lumpiness)))
        counts[bar] = sign * on_bar
    return counts


def _blots(rng: Generator) -> np.ndarray:
    """Side by side and half behind the rim, lone checkers look like points with round bases."""
    counts, points = np.zeros(26, int), rng.permutation(np.arange(1, 25))
    for sign, own in ((1, points[:12]), (-1, points[12:])):
        used = own[: rng.integers(7, 12)]
        counts[used] = sign * (1 + rng.multinomial(15 - len(used), rng.dirichlet(np.full(len(used), 0.4))))
    return counts


def _heaped(rng: Generator) -> np.ndarray:
    counts = rng.choice([0, 0, 0, 1, 2, 3, 6, 7, 8, 9, 11], 26) * rng.choice([-1, 1], 26)
    counts[[25, 0]] = rng.integers(0, 4, 2) * (1, -1)
    return counts


def _bearing_off(rng: Generator) -> np.ndarray:
    counts = np.zeros(26, int)
    counts[1:7], counts[19:25] = (
        sign * rng.multinomial(rng.integers(2, 12), rng.dirichlet(np.full(6, 2))) for sign in (1, -1)
    )
    return counts


def _tall(rng: Generator) -> np.ndarray:
    """A position from play in which each side has moved checkers on to its fullest points."""
    counts = _played()[rng.integers(PLAYED_POSITIONS)].astype(int)
    for sign in (1, -1):
        own = np.flatnonzero(sign * counts[1:25] > 0) + 1
        tall = own[np.argsort(-sign * counts[own] - rng.normal(0, 1.5, len(own)))[: rng.integers(1, 3)]]
        for _ in range(int(rng.exponential(4))):
            if len(others := np.setdiff1d(own[sign * counts[own] > 0], tall)):
                counts[[rng.choice(others), rng.choice(tall)]] += (-sign, sign)
    return counts


def _late(rng: Generator) -> np.ndarray:
    """A position from play in which a side has borne a checker off."""
    late = np.flatnonzero(np.abs(_played()).sum(1) < 2 * CHECKERS_A_SIDE)
    return _played()[rng.choice(late)].astype(int)


def _with_hits(rng: Generator, counts: np.ndarray) -> np.ndarray:
    for _ in range(rng.integers(1, 5) * counts[1:25].any()):
        point = rng.choice(np.arange(1, 25), p=(weights := abs(counts[1:25]) + 1e-9) / weights.sum())
        sign = np.sign(counts[point])
        counts[[point, 25 if sign > 0 else 0]] += (-sign, sign)
    return counts


def random_counts(rng: Generator, emphasis: Emphasis) -> tuple[np.ndarray, int, int]:
    """Signed counts for the top row then the bottom row, left to right; then light's and dark's on the bar."""
    kind = rng.random()
    if Emphasis.TOWERS in emphasis:
        counts = _bearing_off(rng)
    elif Emphasis.PILES in emphasis:
        counts = _heaped(rng)
    elif Emphasis.BEAR_OFF in emphasis:
        counts = _late(rng) if kind < 0.75 else _bearing_off(rng)
    elif Emphasis.TALL in emphasis:
        counts = _tall(rng) if kind < 0.75 else _scattered(rng)
    elif Emphasis.RIM in emphasis and kind > 0.6:
        counts = _blots(rng)
    elif kind < 0.02:
        counts = np.zeros(26, int)
    elif kind < 0.08:
        counts = np.array(Position.start().counts)
    else:
        counts = _played()[rng.integers(PLAYED_POSITIONS)].astype(int) if kind < 0.58 else _scattered(rng)
    counts = _with_hits(rng, counts) if Emphasis.BAR in emphasis else counts
    rows = np.stack([counts[13:25], counts[12:0:-1]])[:: rng.choice([-1, 1]), :: rng.choice([-1, 1])]
    return rows.ravel(), int(counts[25]), -int(counts[0])
