"""Learn from played games how plausible a position is, and so which way the checkers run."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from bgvision.analysis.viewpoint import Viewpoint
from bgvision.engine.boards import START
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.pubeval_games import pubeval_positions
from bgvision.game.side import Side
from bgvision.training.engine.play import played_positions
from bgvision.training.fitting import Losses, Schedule, fit
from bgvision.training.plan import Budget
from bgvision.vision.reading import QUADRANTS

ROW_STARTS = {"top": 0, "bottom": 12, "bar": 24}
BATCH = 512


def _to_position(light_home: str) -> np.ndarray:
    """The matrix from a layout's 26 numbers to light's position."""
    matrix = np.zeros((26, 26), np.float32)
    for point in range(26):
        row, index = Viewpoint(light_home).slot(Side.LIGHT, point)
        matrix[ROW_STARTS[row] + index, point] = -1 if point == 0 else 1
    return matrix


class DirectionNet(nn.Module):
    """Scores the position that each of the four homes would imply, from both players' sides."""

    to_positions: Tensor

    def __init__(self) -> None:
        super().__init__()
        views = [_to_position(home) for home in QUADRANTS]
        self.register_buffer("to_positions", torch.from_numpy(np.hstack([*views, *(-view[:, ::-1] for view in views)])))
        self.hidden = nn.Sequential(nn.Linear(26 * 6, 64), nn.ReLU(), nn.Linear(64, 32), nn.ReLU())
        self.output = nn.Linear(32, 1)

    def logits(self, layout: Tensor) -> Tensor:
        counts = (layout @ self.to_positions).reshape(-1, 26)
        both = torch.cat([counts, -counts], 1)
        features = torch.cat([both.clamp(0, 1), (both - 1).clamp(0, 1), (both - 2).relu() / 2], 1)
        return self.output(self.hidden(features)).reshape(-1, 2, 4).sum(1)

    def forward(self, layout: Tensor) -> dict[str, Tensor]:
        return {"homes": self.logits(layout).softmax(1)}


def train_direction(checkpoint: Path, budget: Budget, positions: int) -> DirectionNet:
    """Strong, sloppy and weak games are mixed with the start, and some checkers go missing as in a misreading."""
    net, share = load_evaluator().pruning_net, positions // 3 + 1
    games = [played_positions(net, share, 1), played_positions(net, share, 2, varied=True), pubeval_positions(share, 3)]
    counts = np.vstack([*games, np.tile(START[:26], (share // 20 + 1, 1))])
    torch.manual_seed(0)
    model, to_layout = DirectionNet(), _to_position(QUADRANTS[0]).T

    def batch_losses(rng: np.random.Generator) -> Losses:
        batch = counts[rng.integers(len(counts), size=BATCH)].astype(np.float32)
        batch -= np.sign(batch) * (rng.random(batch.shape) < 0.03)
        logits = model.logits(torch.from_numpy(batch @ to_layout))
        return {"home": functional.cross_entropy(logits, torch.zeros(BATCH, dtype=torch.long), label_smoothing=0.005)}

    fit(model, batch_losses, Schedule(budget, 0.005), checkpoint)
    return model
