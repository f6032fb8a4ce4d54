"""An integer ReLU net, with a softmax over the outcomes that are still possible.

A net is one array of int16, so that nets of every shape share one compiled kernel. It starts with HEADER numbers: how
many layers it has, then each one's width and the binary places of its sums. Then come the layers:

- The first has a row of sums for each value of each slot of `encoding.describe`.
- Each other has int32 biases and then weights: a row for each input if it is wide, and if it is at most NARROW, a row
  for each two inputs, woven together.
"""

import numpy as np

from bgvision.engine.compiling.intrinsics import WIDTH, copy_board, differences, lowest_bit, stack_array
from bgvision.engine.encoding import SLOT_VALUES, describe
from bgvision.engine.jit import exact_kernel, inlined_kernel
from bgvision.engine.nets.vectors import BLOCK, list_active, soft_max, sum_dense, sum_sparse, swap_rows

Net = np.ndarray
HEADER, MAX_LAYER, NARROW = 32, 1024, 32
UNIT_PLACES = 9
"""The binary places of the units after the first layer's."""
LISTED, MOST_ROWS = MAX_LAYER + 32, 2 * WIDTH
SUMS, MEMORY = 32, 32 + MAX_LAYER
"""A net's memory holds the slots of the last board that it saw, what `describe` keeps, and from here on its sums."""
BIT_PLACES = np.array([np.resize(np.flatnonzero(byte >> np.arange(8) & 1), 8) for byte in range(256)], np.int16)


def aligned_zeros(length: int, dtype: type) -> np.ndarray:
    """Starting at a cache line."""
    size = length * np.dtype(dtype).itemsize
    padded = np.zeros(size + 64, np.uint8)
    return padded[-padded.ctypes.data % 64 :][:size].view(dtype)


def new_memory() -> np.ndarray:
    """For one net on one thread."""
    return aligned_zeros(MEMORY, np.int16)


@inlined_kernel
def _first_layer(net: Net, memory: np.ndarray, slots: np.ndarray, units: np.ndarray) -> None:
    """Updated from the last board's, which is usually a sibling's and differs in a few slots."""
    last, rows, width = memory.view(np.int8), stack_array(MOST_ROWS, np.int64), net[1]
    changed, count = differences(slots, last), np.uint64(0)  # Unsigned indices need no check for negative ones.
    while changed:
        slot = lowest_bit(changed)
        changed &= changed - 1
        rows[count] = HEADER + width * (SLOT_VALUES * slot + (slots[np.uint64(slot)] & SLOT_VALUES - 1))
        rows[count + np.uint64(1)] = HEADER + width * (SLOT_VALUES * slot + (last[np.uint64(slot)] & SLOT_VALUES - 1))
        count += np.uint64(2)
    copy_board(slots, last)
    for column in range(0, width, BLOCK):
        swap_rows(net, rows, memory[SUMS:], units, np.int64(count) >> 1, column)


@exact_kernel
def _wide_layer(net: Net, units: np.ndarray, bias: int, inputs: int, width: int, shift: int) -> None:
    """Three in four inputs are zero, so only the others' rows are read."""
    active, values, count = stack_array(LISTED, np.uint16), stack_array(LISTED, np.int16), 0
    for column in range(0, inputs, 16):
        count = list_active(units, BIT_PLACES, active, column, count)
    for k in range(count):
        values[np.uint64(k)] = units[active[np.uint64(k)]]
    active[count], values[count] = 0, 0
    for column in range(0, width, BLOCK):
        sum_sparse(net, active, values, units, count + 1 >> 1, bias, bias + 2 * width, width, shift, column)


@exact_kernel
def forward(net: Net, memory: np.ndarray, board: np.ndarray, outcomes: np.ndarray) -> None:
    """The six outcomes' chances for the player on roll, in a game that is not over."""
    slots, units = stack_array(WIDTH, np.int8), stack_array(MAX_LAYER, np.int16)
    possible = describe(board, memory[WIDTH // 2 :], slots)
    _first_layer(net, memory, slots, units)
    inputs = np.int64(net[1])
    bias = HEADER + WIDTH * SLOT_VALUES * inputs
    for layer in range(1, net[0] - 1):
        width, shift = np.int64(net[np.uint64(2 * layer + 1)]), net[np.uint64(2 * layer + 2)] - UNIT_PLACES
        if width > NARROW:
            _wide_layer(net, units, bias, inputs, width, shift)
        elif width == NARROW:
            sum_dense(net, units, bias, inputs, shift, NARROW)
        else:
            sum_dense(net, units, bias, inputs, shift, 16)
        bias, inputs = bias + (2 + inputs) * width, width
    soft_max(net, units, outcomes, bias, inputs, np.float32(1) / np.float32(1 << net[np.uint64(2 * net[0])]), possible)


@inlined_kernel
def money_equity(outcomes: np.ndarray) -> float:
    single, gammon = np.float64(outcomes[0]) - outcomes[3], np.float64(outcomes[1]) - outcomes[4]
    return single + 2 * gammon + 3 * (np.float64(outcomes[2]) - outcomes[5])
