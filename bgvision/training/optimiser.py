"""Muon (Jordan and others, 2024) in float32. PyTorch's own works in bfloat16, which most CPUs only emulate."""

import torch
from torch import nn

MOMENTUM = 0.92
NEWTON_SCHULZ = (3.4445, -4.7750, 2.0315)
SMALLEST_MATRIX = 16


def _orthogonalised(matrix: torch.Tensor) -> torch.Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    a, b, c = NEWTON_SCHULZ
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


class Optimiser:
    """Muon for the hidden weight matrices and Adam for the rest, scaled so that one learning rate suits both."""

    def __init__(self, model: nn.Module, weight_decay: float) -> None:
        self.weight_decay = weight_decay
        self.momenta: dict[torch.Tensor, torch.Tensor] = {}
        others = []
        for name, weights in model.named_parameters():
            if weights.ndim > 1 and min(len(weights), weights[0].numel()) >= SMALLEST_MATRIX and "output" not in name:
                self.momenta[weights] = torch.zeros_like(weights)
            else:
                others.append(weights)
        self.adam = torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weights, momentum in self.momenta.items():
            if weights.grad is None:
                continue
            momentum.mul_(MOMENTUM).add_(weights.grad)
            update = _orthogonalised(weights.grad.add(momentum, alpha=MOMENTUM).reshape(len(weights), -1))
            weights.mul_(1 - rate * self.weight_decay)
            weights.add_(update.reshape(weights.shape), alpha=-rate * 0.2 * max(update.shape) ** 0.5)
            weights.grad = None
        self.adam.param_groups[0]["lr"] = rate
        self.adam.step()
        self.adam.zero_grad()
