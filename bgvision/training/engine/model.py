"""The engine's nets in PyTorch, from a position's counts. A test holds them to the integer nets."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from bgvision.engine.encoding import INPUTS, OUTCOME_POINTS, cumulative
from bgvision.engine.evaluator import NETS, load_layers
from bgvision.engine.nets.rounding import Layers
from bgvision.model_files import SHIPPED_MODELS
from bgvision.system.checkpoints import save_arrays

MAIN_HIDDEN = (512, 256, 128, 64)
PRUNING_HIDDEN = (64, 32)


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Encoding(nn.Module):
    """A point's four inputs are linear in its checkers beyond 0, 1, 2 and 3, so matrices do nearly all the work."""

    spread: Tensor
    beyond: Tensor
    totals: Tensor
    points: Tensor
    units: Tensor

    def __init__(self) -> None:
        super().__init__()
        spread, totals = np.zeros((26, 200)), np.zeros((200, 4))
        for side, point in np.ndindex(2, 25):
            first = 100 * side + 4 * point
            spread[24 - point if side else point + 1, first : first + 4] = 1 - 2 * side
            totals[first, [side, 2 + side]] = point + 1, 1
        units = np.array([[1, 0, 0, 0], [-2, 1, 0, 0], [1, -2, 1, 0], [0, 1, -1, 0.5]])
        constants = {"spread": spread, "beyond": np.tile(-np.arange(4), 50), "totals": totals, "points": np.arange(26)}
        for name, array in (constants | {"units": units}).items():
            self.register_buffer(name, torch.tensor(array, dtype=torch.float32), persistent=False)

    def forward(self, counts: Tensor) -> tuple[Tensor, Tensor]:
        """The inputs, and 1 for each outcome that is possible."""
        counts = counts.to(self.spread.dtype)
        beyond = torch.addmm(self.beyond, counts, self.spread).relu_()
        pips, checkers = (beyond @ self.totals).split(2, 1)
        ours = (counts.clamp(0, 1) * self.points).amax(1)
        rearmost, off = torch.stack([ours, (counts.clamp(-1, 0) * (self.points - 25)).amax(1)], 1), 15 - checkers
        any_off, contact = off.clamp(0, 1), (rearmost[:, :1] + rearmost[:, 1:] - 25).clamp(0, 1)
        lead = 2 * torch.tanh((pips[:, 1:] - pips[:, :1] + 4) / (pips[:, 1:] + pips[:, :1] + 1).sqrt() / 2.5)
        points, summary = (
            (beyond.view(-1, 4) @ self.units).view(-1, 200),
            [pips / 100, rearmost / 12, off / 7.5, any_off],
        )
        sides = [[points[:, 100 * k : 100 * k + 100], *(part[:, k : k + 1] for part in summary)] for k in range(2)]
        gammoned = 1 - any_off
        backgammoned = gammoned * (contact + (rearmost - 18).relu()).clamp(0, 1)
        always = torch.ones_like(contact)
        possible = [always, gammoned[:, 1:], backgammoned[:, 1:], always, gammoned[:, :1], backgammoned[:, :1]]
        return torch.cat([*sides[0], *sides[1], 1 - contact, lead], 1), torch.cat(possible, 1)

    def inputs(self, counts: np.ndarray) -> np.ndarray:
        return self(torch.from_numpy(counts))[0].numpy()


class EngineModel(nn.Module):
    outcome_points: Tensor

    def __init__(self, hidden: tuple[int, ...]) -> None:
        super().__init__()
        self.encoding = Encoding()
        self.first = nn.Linear(INPUTS, hidden[0])
        self.hidden = nn.ModuleList(nn.Linear(a, b) for a, b in pairwise(hidden))
        self.output = nn.Linear(hidden[-1], 6)
        self.register_buffer("outcome_points", torch.tensor(OUTCOME_POINTS, dtype=torch.float32), persistent=False)

    def forward(self, counts: Tensor) -> Tensor:
        """The logarithms of the six outcomes' chances."""
        with torch.autocast(counts.device.type, enabled=False):  # bfloat16 is too coarse for pips and for an equity.
            units, possible = self.encoding(counts)
        for layer in (self.first, *self.hidden):
            units = layer(units).relu_()
        with torch.autocast(counts.device.type, enabled=False):
            return (self.output(units.to(possible.dtype)) + (possible - 1) * 1e4).log_softmax(1)

    def equity(self, outcomes: Tensor) -> Tensor:
        return (outcomes * self.outcome_points).sum(-1)

    def layers(self) -> Layers:
        linear = [module for module in self.modules() if isinstance(module, nn.Linear)]
        return [(layer.weight.numpy(force=True).T.copy(), layer.bias.numpy(force=True).copy()) for layer in linear]

    @classmethod
    def from_layers(cls, layers: Layers) -> "EngineModel":
        model = cls(tuple(len(bias) for _, bias in layers[:-1]))
        arrays = [array for weights, bias in layers for array in (weights.T, bias)]
        model.load_state_dict(dict(zip(model.state_dict(), map(torch.tensor, arrays), strict=True)))
        return model


class EngineGraph(nn.Module):
    """What `engine.tflite` is made from."""

    def __init__(self, model: EngineModel) -> None:
        super().__init__()
        self.model = model
        self.to_cumulative = torch.from_numpy(cumulative(np.eye(6, dtype=np.float32)))

    def forward(self, counts: Tensor) -> dict[str, Tensor]:
        return {"probabilities": self.model(counts).exp() @ self.to_cumulative}


def saved_models(path: Path = SHIPPED_MODELS / "engine.npz") -> list[EngineModel]:
    """The main net and the small one."""
    return [EngineModel.from_layers(load_layers(path, name)) for name in NETS]


def save_engine(path: Path, main: Layers, pruning: Layers, **extra: Any) -> None:
    """The weights are stored as float16, which is about as fine as the integer nets are."""
    for name, layers in zip(NETS, (main, pruning), strict=True):
        for k, (weights, bias) in enumerate(layers):
            extra[f"{name}_weights_{k}"], extra[f"{name}_bias_{k}"] = weights.astype(np.float16), bias
    save_arrays(path, **extra)
