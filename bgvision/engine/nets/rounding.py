"""From the float weights that training saves to the integer net that `net.py` describes."""

from collections.abc import Sequence

import numpy as np

from bgvision.engine.encoding import SLOT_VALUES, slot_inputs
from bgvision.engine.nets.net import HEADER, NARROW, UNIT_PLACES, Net, aligned_zeros
from bgvision.engine.nets.vectors import BLOCK, LARGEST_UNIT
from bgvision.game.position import CHECKERS_A_SIDE

Layers = Sequence[tuple[np.ndarray, np.ndarray]]
"""(weights of shape inputs × outputs, biases) for each layer."""
MOST_LAYERS = (HEADER - 1) // 2
FINEST_SCALE = 2048
"""Of a first-layer unit. A finer one would leave too few digits to the weights that follow it."""
MOST_PLACES = 22
"""Of a later layer's sums, which then overflow at ±512."""


def _padded(array: np.ndarray, *shape: int) -> np.ndarray:
    return np.pad(array.astype(float), [(0, size - now) for size, now in zip(shape, array.shape, strict=True)])


def _blocks(units: int) -> int:
    return -(-units // BLOCK) * BLOCK


def _first_layer(weights: np.ndarray, bias: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Its rows, and each unit's scale: one at which no position of 15 checkers a side can overflow its sum."""
    rows = slot_inputs() @ np.vstack([weights, bias]).astype(float)
    counts = np.arange(1, CHECKERS_A_SIDE + 1)
    reach = np.zeros(len(bias))
    for signed in (rows, -rows):
        sides = [(signed[:26, sign * counts] / counts[:, None]).max((0, 1)).clip(0) for sign in (1, -1)]
        reach = np.maximum(reach, CHECKERS_A_SIDE * sum(sides) + signed[26:].max(1).sum(0))
    scales = np.floor((LARGEST_UNIT - len(rows)) / np.maximum(reach, 1)).clip(1, FINEST_SCALE)
    rows = _padded((rows * scales).reshape(-1, len(bias)), len(rows) * SLOT_VALUES, _blocks(len(bias)))
    return np.rint(rows).astype(np.int16), scales


def build_net(layers: Layers) -> Net:
    rows, scales = _first_layer(*layers[0])
    inputs = rows.shape[1]
    header, parts = [len(layers), inputs, 0], [rows.ravel()]
    for number, (weights, bias) in enumerate(layers[1:], 2):
        last = number == len(layers)
        width = 8 if last else 16 if len(bias) <= 16 else NARROW if len(bias) <= NARROW else _blocks(len(bias))
        weights, bias = _padded(weights / scales[:, None], inputs, width), _padded(bias, width)
        places = int(np.clip(np.log2(LARGEST_UNIT / (np.abs(weights).max() + 1e-9)), UNIT_PLACES, MOST_PLACES))
        weights = np.rint(weights * 2**places).clip(-LARGEST_UNIT, LARGEST_UNIT).astype(np.int16)
        bias = bias + (0 if last else 0.5 / 2**UNIT_PLACES)  # So that shifting rounds to the nearest.
        parts.append(np.rint(bias * 2**places).clip(-(2**31), 2**31 - 1).astype(np.int32).view(np.int16))
        parts.append((weights if width > NARROW else weights.reshape(-1, 2, width).swapaxes(1, 2)).ravel())
        header += [width, places]
        inputs, scales = width, np.full(len(layers[number - 1][1]), 2.0**UNIT_PLACES)
    net = aligned_zeros(HEADER + sum(map(len, parts)), np.int16)
    net[: len(header)], net[HEADER:] = header, np.concatenate(parts)
    return net
