"""Fit a net to files of positions with probabilities."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn

from bgvision.engine.encoding import INPUTS, MAX_ACTIVE, OUTCOME_POINTS, encode
from bgvision.engine.evaluator import NETS
from bgvision.engine.jit import kernel
from bgvision.engine.net import Layers
from bgvision.system.checkpoints import save_arrays
from bgvision.training.engine.classes import checkers_back
from bgvision.training.fitting import Losses, Schedule, fit

MAIN_HIDDEN = (512, 256, 128, 64)
PRUNING_HIDDEN = (64, 32)
BATCH = 4096
TICKETS_BY_CHECKERS_BACK = np.array([2, 2, 2, 2, 3, 5], np.int8)
EQUITY_WEIGHT = 2


class EngineModel(nn.Module):
    def __init__(self, hidden: tuple[int, ...]) -> None:
        super().__init__()
        self.hidden = nn.ModuleList(nn.Linear(a, b) for a, b in pairwise((INPUTS, *hidden)))
        self.output = nn.Linear(hidden[-1], 6)

    def forward(self, inputs: torch.Tensor, possible: torch.Tensor) -> torch.Tensor:
        """Logits of the six outcomes."""
        for layer in self.hidden:
            inputs = layer(inputs).relu_()
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for an equity.
            return self.output(inputs.float()) + (possible - 1) * 1e4

    def layers(self) -> Layers:
        linear = [module for module in self.modules() if isinstance(module, nn.Linear)]
        return [(layer.weight.detach().numpy().T.copy(), layer.bias.detach().numpy().copy()) for layer in linear]

    @classmethod
    def from_layers(cls, layers: Layers) -> "EngineModel":
        model = cls(tuple(len(bias) for _, bias in layers[:-1]))
        arrays = [array for weights, bias in layers for array in (weights.T, bias)]
        model.load_state_dict(dict(zip(model.state_dict(), map(torch.tensor, arrays), strict=True)))
        return model


@kernel
def dense_inputs(counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    inputs, possible = np.zeros((len(counts), INPUTS), np.float32), np.zeros((len(counts), 6), np.float32)
    indices, values = np.empty(MAX_ACTIVE, np.int32), np.empty(MAX_ACTIVE, np.float32)
    for row in range(len(counts)):
        for k in range(encode(counts[row], indices, values, possible[row])):
            inputs[row, indices[k]] = values[k]
    return inputs, possible


def smooth_error(errors: torch.Tensor) -> torch.Tensor:
    """Teachers sometimes blunder, so large errors of equity count linearly."""
    return ((errors.square() + 0.02**2).sqrt() - 0.02).mean()


def _tickets(counts: np.ndarray) -> np.ndarray:
    """Each row's number, more often the more checkers a side has back: those games are rare, and hard to fit."""
    tickets = TICKETS_BY_CHECKERS_BACK.take(checkers_back(counts), mode="clip")
    return np.repeat(np.arange(len(counts), dtype=np.int32), tickets)


def train_supervised(
    model: EngineModel, counts: np.ndarray, outcomes: np.ndarray, schedule: Schedule, checkpoint: Path
) -> None:
    points, tickets = torch.from_numpy(OUTCOME_POINTS).float(), _tickets(counts)

    def batch_losses(rng: np.random.Generator) -> Losses:
        rows = rng.choice(tickets, BATCH)
        inputs, possible = map(torch.from_numpy, dense_inputs(counts[rows]))
        target = torch.from_numpy(outcomes[rows]) * possible
        target /= target.sum(1, keepdim=True)
        log_chances = model(inputs, possible).log_softmax(1)
        divergence = (target * ((target + 1e-9).log() - log_chances)).sum(1).mean()
        errors = ((log_chances.exp() - target) * points).sum(1)
        return {"outcomes": 10 * divergence, "equity": EQUITY_WEIGHT * smooth_error(errors)}

    fit(model, batch_losses, schedule, checkpoint)


def save_engine(path: Path, main: Layers, pruning: Layers) -> None:
    arrays: dict[str, Any] = {}
    for name, layers in zip(NETS, (main, pruning), strict=True):
        for k, (weights, bias) in enumerate(layers):
            arrays[f"{name}_weights_{k}"], arrays[f"{name}_bias_{k}"] = weights, bias
    save_arrays(path, **arrays)
