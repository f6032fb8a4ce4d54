"""Alexander Strehl's net (MIT) as a teacher, and as the start of a far cheaper one."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from bgvision.engine.encoding import exclusive
from bgvision.engine.nets.rounding import Layers
from bgvision.errors import BgvisionError
from bgvision.training.engine.model import Encoding

SIZES = (196, 512, 512, 256, 128, 5)
CHUNK = 2048


def load_strehl(path: Path) -> Layers:
    try:
        arrays = [tensor.numpy() for tensor in torch.load(path, weights_only=True)["state_dict"].values()]
        layers = [(weights.T, bias) for weights, bias in zip(arrays[::2], arrays[1::2], strict=True)]
        fits = (len(layers[0][0]), *(len(bias) for _, bias in layers)) == SIZES
    except Exception:  # Unpickling raises many types.
        fits = False
    if not fits:
        cure = "give the five-output .pt file from alexstrehl/backgammon-ai-engine"
        raise BgvisionError("bad_option", f"--teacher-net {path} is missing or is not Strehl's net; {cure}.")
    return layers


def _inputs(counts: np.ndarray) -> np.ndarray:
    """Both sides' blocks run in the mover's numbering."""
    blocks = []
    for sign, bar in ((1, 25), (-1, 0)):
        own = np.maximum(sign * counts, 0).astype(np.float32)
        n = own[:, 1:25, None]
        points = np.concatenate([n >= 1, n >= 2, n >= 3, np.maximum(n - 3, 0) / 2], 2).reshape(len(own), -1)
        blocks += [points, own[:, [bar]] / 2, 1 - own.sum(1, keepdims=True) / 15]
    return np.hstack(blocks)


def strehl_outcomes(layers: Layers, counts: np.ndarray) -> np.ndarray:
    chances = []
    for start in range(0, len(counts), CHUNK):
        values = _inputs(counts[start : start + CHUNK])
        for weights, bias in layers[:-1]:
            values = np.maximum(values @ weights + bias, 0)
        chances.append(0.5 + 0.5 * np.tanh((values @ layers[-1][0] + layers[-1][1]) / 2))
    return exclusive(np.concatenate(chances))


def _regression(inputs: np.ndarray, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    inputs = np.c_[inputs, np.ones(len(inputs), np.float32)]
    solution = np.linalg.solve(inputs.T @ inputs + 0.01 * np.eye(inputs.shape[1]), inputs.T @ wanted).astype(np.float32)
    return solution[:-1], solution[-1]


def _units_kept(activity: np.ndarray, outgoing: np.ndarray, count: int) -> np.ndarray:
    """Drop, one at a time, the unit whose effect on the next layer the others can best make up for."""
    precision = np.linalg.inv(np.cov(activity.T) + 1e-6 * np.eye(activity.shape[1]))
    kept = np.ones(len(precision), bool)
    while kept.sum() > count:
        unit = np.where(kept, (outgoing**2).sum(1) / np.maximum(np.diag(precision), 1e-30), np.inf).argmin()
        shares = precision[unit] / precision[unit, unit]
        outgoing, precision = outgoing - np.outer(shares, outgoing[unit]), precision - np.outer(shares, precision[unit])
        kept[unit] = False
    return kept


def thinned(layers: Layers, hidden: Sequence[int], counts: np.ndarray) -> Layers:
    """A net on our inputs with the teacher's most useful units. It learns far sooner than one from random weights."""
    theirs, ours, student = _inputs(counts), Encoding().inputs(counts), []
    for (weights, bias), (outgoing, _), width in zip(layers, layers[1:], hidden, strict=False):
        sums = theirs @ weights + bias
        theirs = np.maximum(sums, 0)
        student.append(_regression(ours, sums[:, _units_kept(theirs, outgoing, width)]))
        ours = np.maximum(ours @ student[-1][0] + student[-1][1], 0)
    logs = np.log(strehl_outcomes(layers, counts) + 2e-3)
    return [*student, _regression(ours, logs - logs.mean(1, keepdims=True))]
