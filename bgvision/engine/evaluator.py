"""Static evaluation: a finished game, the bear-off table or the net, behind a cache."""

from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bgvision.engine.bearoff import bearoff_outcomes, load_table
from bgvision.engine.boards import board_key, rearmost_points
from bgvision.engine.encoding import INPUTS
from bgvision.engine.jit import exact_kernel, inlined_kernel
from bgvision.engine.nets.net import MAX_LAYER, Net, aligned_zeros, forward, new_memory
from bgvision.engine.nets.rounding import MOST_LAYERS, Layers, build_net
from bgvision.engine.nets.saved_arrays import saved_arrays
from bgvision.model_files import find_model

CACHE_ENTRIES = 2**16
NETS = ("main", "pruning")


class Evaluator(NamedTuple):
    """Never written to, so threads may share one."""

    net: Net
    pruning_net: Net
    bearoff: np.ndarray


def load_layers(path: Path, name: str) -> Layers:
    with saved_arrays(path) as saved:
        depth = sum(key.startswith(f"{name}_bias") for key in saved)
        layers = [(saved[f"{name}_weights_{k}"].astype(np.float32), saved[f"{name}_bias_{k}"]) for k in range(depth)]
        sizes = [INPUTS, *(len(bias) for _, bias in layers)]
        # The kernels check no index, so a wrong shape would be read as a wrong net.
        fits = [weights.shape for weights, _ in layers] == list(pairwise(sizes))
        finite = all(np.isfinite(part).all() for layer in layers for part in layer)
        if not (fits and finite and 2 <= depth <= MOST_LAYERS and sizes[-1] == 6 and max(sizes) <= MAX_LAYER):
            raise ValueError
        return layers


def load_evaluator(models: Path | None = None) -> Evaluator:
    main, pruning = (build_net(load_layers(find_model("engine.npz", models), name)) for name in NETS)
    return Evaluator(main, pruning, load_table(find_model("bearoff.npz", models)))


class Cache(NamedTuple):
    """What one evaluator's nets told one thread."""

    entries: np.ndarray
    """The main net's answers: a key and then six float32s. The small net is quicker than a look-up."""
    memory: np.ndarray
    pruning_memory: np.ndarray


def new_cache() -> Cache:
    return Cache(aligned_zeros(CACHE_ENTRIES * 4, np.uint64).reshape(-1, 4), new_memory(), new_memory())


@exact_kernel
def finished(board: np.ndarray, outcomes: np.ndarray) -> bool:
    """Whether the player who just moved has borne off; if so, `outcomes` gets the loss for the player on roll."""
    rearmost, opponent_rearmost = rearmost_points(board)
    if opponent_rearmost:
        return False
    left = 0
    for point in range(1, 26):
        left += board[point]
    for outcome in range(6):
        outcomes[outcome] = 0.0
    outcomes[3 if left < 15 else 5 if rearmost > 18 else 4] = 1.0
    return True


@inlined_kernel
def known_outcomes(bearoff: np.ndarray, board: np.ndarray, outcomes: np.ndarray) -> bool:
    """Whether the game is over or in the bear-off table; if so, `outcomes` gets its chances."""
    mover, opponent = rearmost_points(board)
    if opponent == 0:
        finished(board, outcomes)
    elif max(mover, opponent) <= 6:
        bearoff_outcomes(bearoff, board, outcomes)
    else:
        return False
    return True


@inlined_kernel
def evaluate(evaluator: Evaluator, cache: Cache, board: np.ndarray, outcomes: np.ndarray, rough: bool = False) -> None:
    """The six outcomes' chances for the player on roll. `rough` asks the small net, which only prunes."""
    if known_outcomes(evaluator.bearoff, board, outcomes):
        return
    if rough:
        forward(evaluator.pruning_net, cache.pruning_memory, board, outcomes)
        return
    key = board_key(board)
    entry = cache.entries[key & np.uint64(CACHE_ENTRIES - 1)]
    remembered = entry[1:].view(np.float32)
    if entry[0] != key:
        forward(evaluator.net, cache.memory, board, remembered)
        entry[0] = key
    for outcome in range(6):
        outcomes[outcome] = remembered[outcome]
