"""The few array tools that the reader needs beyond numpy.

The reader is also traced into `reader.tflite`, so its arithmetic keeps to fixed shapes: a list is a row of slots with
a mask, a branch is a `where`, and work that may be skipped goes through `loop`. The tracer supplies its own version of
each `singledispatch` function here.
"""

from collections.abc import Callable
from functools import singledispatch
from typing import Any

import numpy as np

State = tuple[Any, ...]


@singledispatch
def loop(wanted: Any, most: int, step: Callable[[Any, State], tuple[Any, State]], state: State) -> State:
    """While wanted, and at most so often: `wanted, state = step(turn, state)`. The state's shapes never change."""
    for turn in range(most):
        if not wanted:
            break
        wanted, state = step(turn, state)
    return state


@singledispatch
def strongest(scores: Any, count: int) -> Any:
    """The indices of the highest scores in a row, highest first."""
    return np.argsort(-scores.astype(float), kind="stable")[:count]


@singledispatch
def rows_at(indices: Any, table: Any) -> Any:
    """`table[indices]`, which also works when only the indices are traced."""
    return np.take(table, indices, 0, mode="clip")


def when(wanted: Any, work: Callable[[], State], otherwise: State) -> State:
    return loop(wanted, 1, lambda *_: (False, work()), otherwise)


def each(wanted: np.ndarray, work: Callable[[Any], State], otherwise: State) -> State:
    """Stack `work(row)` for the wanted rows, and `otherwise` for the rest."""
    rows = np.arange(len(wanted))
    order, count = strongest(wanted, len(rows)), wanted.sum()

    def step(turn: Any, stacks: State) -> tuple[Any, State]:
        row = order[turn]
        masks = ((rows == row).reshape(-1, *[1] * (stack.ndim - 1)) for stack in stacks)
        return turn + 1 < count, tuple(map(np.where, masks, work(row), stacks))

    return loop(count > 0, len(rows), step, tuple(np.array([blank] * len(rows), float) for blank in otherwise))


def sigmoid(logits: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def logit(chance: np.ndarray) -> np.ndarray:
    chance = np.clip(chance, 1e-4, 1 - 1e-4)
    return np.log(chance / (1 - chance))


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt((vectors * vectors).sum(-1))


def weighted_mean(weights: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Zero where there is no weight."""
    return weights / (weights.sum(-1, keepdims=True) + 1e-12) @ rows


def typical(rows: np.ndarray, chosen: np.ndarray, otherwise: Any) -> np.ndarray:
    """The chosen row that is nearest to all the chosen ones, which for single numbers is their median."""
    distances = np.abs(rows[:, None] - rows).reshape(len(rows), len(rows), -1).sum(-1)
    best = np.where(chosen, -(chosen.astype(float) @ distances), -1e30).argmax(-1)
    return np.where(chosen.any(-1).reshape(chosen.shape[:-1] + (1,) * (rows.ndim - 1)), rows[best], otherwise)


def unrivalled(wanted: np.ndarray, close: np.ndarray) -> np.ndarray:
    """Of things in order of strength, those that no stronger one that is kept is `close[stronger, weaker]` to."""
    ranks = np.arange(len(wanted)) * wanted
    rivals, kept = (close & (ranks[:, None] < ranks)).astype(np.float32), wanted
    for _ in range(4):  # Each round settles one more link in a chain of rivals.
        kept = wanted & (kept.astype(np.float32) @ rivals < 0.5)
    return kept


def convolved(chances: np.ndarray, addends: np.ndarray) -> np.ndarray:
    """For each row, the chances of a count plus independent others: `addends[row, k]` has those of the kth."""
    size, taps = chances.shape[-1], addends.shape[-1]
    shifts = np.hstack([np.eye(size, k=tap) for tap in range(taps)])
    for k in range(addends.shape[1]):
        chances = ((chances @ shifts).reshape(-1, taps, size) * addends[:, k, :, None]).sum(1)
    return chances
