"""A ReLU net over sparse inputs, with a softmax over the outcomes that are still possible."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bgvision.engine.boards import rearmost_points
from bgvision.engine.encoding import encode
from bgvision.engine.jit import lean_kernel
from bgvision.engine.simd import NARROW, WIDE, sum_narrow, sum_wide

MAX_LAYER = 1024
Layers = Sequence[tuple[np.ndarray, np.ndarray]]
"""(weights of shape inputs × outputs, biases) for each layer."""


class Net(NamedTuple):
    """Flat, so that nets of every shape share one compiled kernel. The scratch arrays make it single-threaded."""

    weights: np.ndarray
    sizes: np.ndarray
    indices: np.ndarray
    values: np.ndarray
    sums: np.ndarray


def build_net(layers: Layers) -> Net:
    flat = np.concatenate([part.ravel() for layer in layers for part in layer])
    padded = np.zeros(len(flat) + 2 * NARROW, np.float32)
    weights = padded[-padded.ctypes.data % 64 // 4 :][: len(flat) + NARROW]  # Aligned to a cache line.
    weights[: len(flat)] = flat
    sizes = np.array([layers[0][0].shape[0], *(len(bias) for _, bias in layers)])
    floats = np.zeros((2, MAX_LAYER), np.float32)
    return Net(weights, sizes, np.zeros(MAX_LAYER, np.int32), floats[0], floats[1])


@lean_kernel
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


@lean_kernel
def forward(net: Net, board: np.ndarray, outcomes: np.ndarray) -> None:
    """The six outcomes' chances for the player on roll, in a game that is not over."""
    weights, sizes, indices, values, sums = net
    active = encode(board, indices, values, outcomes)
    offset = 0
    for layer in range(1, len(sizes)):
        width = sizes[layer]
        bias = offset + sizes[layer - 1] * width
        column = 0
        while column + WIDE <= width:
            sum_wide(weights, indices, values, sums, active, offset, bias, width, column)
            column += WIDE
        while column < width:
            sum_narrow(weights, indices, values, sums, active, offset, bias, width, column)
            column += NARROW
        offset = bias + width
        # Unsigned indices spare numba the check for negative ones.
        kept = np.uint64(0)
        for unit in range(np.uint64(width)):
            indices[kept], values[kept] = unit, sums[unit]
            kept += np.uint64(sums[unit] > 0)
        active = np.int64(kept)
    largest = sums[0]
    for outcome in range(6):
        if outcomes[outcome] > 0:
            largest = max(largest, sums[outcome])
    total = np.float32(0)
    for outcome in range(6):
        if outcomes[outcome] > 0:
            outcomes[outcome] = np.exp(sums[outcome] - largest)
            total += outcomes[outcome]
    for outcome in range(6):
        outcomes[outcome] /= total


@lean_kernel
def money_equity(outcomes: np.ndarray) -> float:
    return outcomes[0] - outcomes[3] + 2 * (outcomes[1] - outcomes[4]) + 3 * (outcomes[2] - outcomes[5])
