"""A ReLU net over sparse inputs, with a softmax over the outcomes that are still possible."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bgvision.engine.boards import rearmost_points
from bgvision.engine.encoding import encode
from bgvision.engine.intrinsics import WIDEST, lowest_bit, positive_bits, stack_array, sum_rows
from bgvision.engine.jit import lean_kernel

MAX_LAYER, NARROW = 1024, 16
Layers = Sequence[tuple[np.ndarray, np.ndarray]]
"""(weights of shape inputs × outputs, biases) for each layer."""


class Net(NamedTuple):
    """Flat, so that nets of every shape share one compiled kernel."""

    weights: np.ndarray
    sizes: np.ndarray


def aligned_zeros(length: int, dtype: type) -> np.ndarray:
    """Starting at a cache line."""
    size = length * np.dtype(dtype).itemsize
    padded = np.zeros(size + 64, np.uint8)
    return padded[-padded.ctypes.data % 64 :][:size].view(dtype)


def build_net(layers: Layers) -> Net:
    flat = np.concatenate([part.ravel() for layer in layers for part in layer])
    weights = aligned_zeros(len(flat) + NARROW, np.float32)
    weights[: len(flat)] = flat
    sizes = np.array([layers[0][0].shape[0], *(len(bias) for _, bias in layers)])
    return Net(weights, sizes)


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
    weights, sizes = net
    indices, values = stack_array(MAX_LAYER, np.int32), stack_array(MAX_LAYER, np.float32)
    sums = stack_array(MAX_LAYER, np.float32)
    active = encode(board, indices, values, outcomes)
    offset = 0
    for layer in range(1, len(sizes)):
        width = sizes[layer]
        bias = offset + sizes[layer - 1] * width
        column = 0
        while column + WIDEST <= width:
            sum_rows(weights, indices, values, sums, active, offset, bias, width, column, WIDEST)
            column += WIDEST
        if column + 64 <= width:
            sum_rows(weights, indices, values, sums, active, offset, bias, width, column, 64)
            column += 64
        if column + 32 <= width:
            sum_rows(weights, indices, values, sums, active, offset, bias, width, column, 32)
            column += 32
        while column < width:
            sum_rows(weights, indices, values, sums, active, offset, bias, width, column, NARROW)
            column += NARROW
        offset = bias + width
        kept = np.uint64(0)  # Unsigned indices spare numba the check for negative ones.
        for column in range(0, width if layer < len(sizes) - 1 else 0, 64):
            positive = positive_bits(sums, column)
            if width - column < 64:
                positive &= (1 << width - column) - 1
            while positive:
                unit = np.uint64(column + lowest_bit(positive))
                indices[kept], values[kept] = unit, sums[unit]
                kept += np.uint64(1)
                positive &= positive - 1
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
