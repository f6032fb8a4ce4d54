"""Static evaluation: a finished game, the bear-off table or the net, behind a cache."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from bgvision.engine.bearoff import bearoff_outcomes, load_table
from bgvision.engine.boards import board_key, rearmost_points
from bgvision.engine.jit import lean_kernel
from bgvision.engine.net import Layers, Net, build_net, finished, forward
from bgvision.model_files import find_model

CACHE_ENTRIES = 2**18
NETS = ("main", "pruning")


class Evaluator(NamedTuple):
    net: Net
    pruning_net: Net
    bearoff: np.ndarray
    keys: np.ndarray
    cached: np.ndarray


def load_layers(path: Path, name: str) -> Layers:
    with np.load(path) as saved:
        depth = sum(key.startswith(f"{name}_bias") for key in saved)
        return [(saved[f"{name}_weights_{k}"], saved[f"{name}_bias_{k}"]) for k in range(depth)]


def load_evaluator(models: Path | None = None) -> Evaluator:
    main, pruning = (build_net(load_layers(find_model("engine.npz", models), name)) for name in NETS)
    cache = (np.zeros(CACHE_ENTRIES, np.uint64), np.zeros((CACHE_ENTRIES, 6), np.float32))
    return Evaluator(main, pruning, load_table(find_model("bearoff.npz", models)), *cache)


@lean_kernel
def _without_net(table: np.ndarray, board: np.ndarray, outcomes: np.ndarray) -> bool:
    mover, opponent = rearmost_points(board)
    if opponent == 0:
        return finished(board, outcomes)
    if max(mover, opponent) <= 6:
        bearoff_outcomes(table, board, outcomes)
        return True
    return False


@lean_kernel
def evaluate(evaluator: Evaluator, board: np.ndarray, outcomes: np.ndarray) -> None:
    """The six outcomes' chances for the player on roll."""
    if not _without_net(evaluator.bearoff, board, outcomes):
        key = board_key(board)
        entry = key & np.uint64(CACHE_ENTRIES - 1)
        if evaluator.keys[entry] != key:
            forward(evaluator.net, board, evaluator.cached[entry])
            evaluator.keys[entry] = key
        for outcome in range(6):
            outcomes[outcome] = evaluator.cached[entry, outcome]


@lean_kernel
def evaluate_roughly(evaluator: Evaluator, board: np.ndarray, outcomes: np.ndarray) -> None:
    """The same from the small net, which only prunes."""
    if not _without_net(evaluator.bearoff, board, outcomes):
        forward(evaluator.pruning_net, board, outcomes)
