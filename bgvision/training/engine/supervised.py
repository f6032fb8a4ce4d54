"""Fit a net to files of positions with probabilities."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from bgvision.training.engine.classes import checkers_back
from bgvision.training.engine.model import EngineModel
from bgvision.training.fitting import Losses, Schedule, fit

BATCH = 4096
TICKETS_BY_CHECKERS_BACK = np.array([2, 2, 2, 2, 3, 5], np.int8)
EQUITY_WEIGHT = 2
IMPOSSIBLE = -1000
"""The model's logarithm for an outcome that cannot happen is lower than this."""


def smooth_error(errors: Tensor, knee: float = 0.02) -> Tensor:
    """Teachers sometimes blunder, so errors of equity beyond the knee count linearly."""
    return (errors.square() + knee**2).sqrt().mean() - knee


def divergence(logs: Tensor, target: Tensor) -> Tensor:
    """Kullback and Leibler's, over the outcomes that are possible."""
    target = target.clamp(min=0) * (logs.detach() > IMPOSSIBLE)
    target = target / target.sum(1, keepdim=True).clamp(min=1e-9)
    return (target * ((target + 1e-9).log() - logs)).sum(1).mean()


def _tickets(counts: np.ndarray) -> np.ndarray:
    """Each row's number, more often the more checkers a side has back: those games are rare, and hard to fit."""
    tickets = TICKETS_BY_CHECKERS_BACK.take(checkers_back(counts), mode="clip")
    return np.repeat(np.arange(len(counts), dtype=np.int32), tickets)


def train_supervised(
    model: EngineModel, counts: np.ndarray, outcomes: np.ndarray, schedule: Schedule, checkpoint: Path
) -> None:
    tickets = _tickets(counts)

    def batch_losses(rng: np.random.Generator) -> Losses:
        rows = rng.choice(tickets, BATCH)
        logs, target = model(torch.from_numpy(counts[rows])), torch.from_numpy(outcomes[rows])
        errors = model.equity(logs.exp() - target)
        return {"outcomes": 10 * divergence(logs, target), "equity": EQUITY_WEIGHT * smooth_error(errors)}

    fit(model, batch_losses, schedule, checkpoint)
