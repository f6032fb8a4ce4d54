"""The engine's net with its encoding, as one graph. It mirrors `engine.encoding`, and a test holds them equal."""

import numpy as np
import torch
from torch import Tensor

from bgvision.engine.encoding import cumulative
from bgvision.training.engine.supervised import EngineModel


class EngineGraph(torch.nn.Module):
    def __init__(self, model: EngineModel) -> None:
        super().__init__()
        self.model = model
        self.points = torch.arange(1.0, 26.0)
        self.to_cumulative = torch.from_numpy(cumulative(np.eye(6, dtype=np.float32)))

    def _side(self, n: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        one, two, three = ((n - k).clamp(0, 1) for k in range(3))
        slots = torch.stack([one - two, two - three, three, (n - 3).relu() / 2], 2).flatten(1)
        pips, rearmost = (n * self.points).sum(1, keepdim=True), (one * self.points).amax(1, keepdim=True)
        off = 15 - n.sum(1, keepdim=True)
        return (
            torch.cat([slots, pips / 100, rearmost / 12, off / 7.5, off.clamp(0, 1)], 1),
            pips,
            rearmost,
            1 - off.clamp(0, 1),
        )

    def forward(self, counts: Tensor) -> dict[str, Tensor]:
        ours, our_pips, our_rearmost, none_of_ours_off = self._side(counts[:, 1:].relu())
        theirs, their_pips, their_rearmost, none_of_theirs_off = self._side((-counts[:, :25]).flip(1).relu())
        contact = (our_rearmost + their_rearmost - 25).clamp(0, 1)
        lead = torch.tanh((their_pips - our_pips + 4) / (our_pips + their_pips + 1).sqrt() / 2.5) * 2
        possible = []
        for rearmost, none_off in ((their_rearmost, none_of_theirs_off), (our_rearmost, none_of_ours_off)):
            possible += [none_off * 0 + 1, none_off, none_off * (contact + (rearmost - 18).relu()).clamp(0, 1)]
        logits = self.model(torch.cat([ours, theirs, 1 - contact, lead], 1), torch.cat(possible, 1))
        return {"probabilities": logits.softmax(1) @ self.to_cumulative}
