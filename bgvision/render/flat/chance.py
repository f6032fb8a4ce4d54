"""Random choices among things of any type."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from numpy.random import Generator

T = TypeVar("T")


def one_of(rng: Generator, things: Sequence[T]) -> T:
    return things[int(rng.integers(len(things)))]


def weighted(rng: Generator, weights: Mapping[T, float]) -> T:
    left = rng.random() * sum(weights.values())
    return next(thing for thing, weight in weights.items() if (left := left - weight) < 1e-9)


def sign(rng: Generator) -> int:
    return one_of(rng, (-1, 1))
