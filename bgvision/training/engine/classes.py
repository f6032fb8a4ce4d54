"""Kinds of position, for weighting the training data and for reports."""

import numpy as np

CLASSES = ("contact", "race", "back game", "bear-off with contact")


def position_classes(counts: np.ndarray) -> np.ndarray:
    """An index into `CLASSES` for each position."""
    sides = np.stack([counts, -counts[:, ::-1]])
    rearmost = 25 - (sides[:, :, ::-1] > 0).argmax(-1)
    back_game = ((sides[:, :, 19:25] > 1).sum(-1) > 1) & (sides[:, :, 19:].clip(0).sum(-1) > 4)
    classes = np.where((rearmost <= 6).any(0) | (sides.clip(0).sum(-1) < 15).any(0), 3, 0)
    classes[back_game.any(0)] = 2
    classes[rearmost.sum(0) <= 25] = 1
    return classes


def checkers_back(counts: np.ndarray) -> np.ndarray:
    """The most that either side has on the bar and in the other's home."""
    return np.maximum(counts[:, 19:].clip(0).sum(1, dtype=np.int8), (-counts[:, :7]).clip(0).sum(1, dtype=np.int8))


def both_home(counts: np.ndarray) -> np.ndarray:
    """Such a position is in the bear-off table."""
    return np.logical_and((counts[..., 7:] <= 0).all(-1), (counts[..., :19] >= 0).all(-1))
