"""Fitting to the search's lessons, with a running mean of the weights."""

import time
from collections import deque
from collections.abc import Callable
from copy import deepcopy
from functools import partial

import torch
from torch import Tensor

from bgvision.training.engine.foresight import Lessons
from bgvision.training.engine.model import EngineModel
from bgvision.training.engine.supervised import divergence, smooth_error
from bgvision.training.optimiser import Optimiser
from bgvision.training.plan import Budget

PAIRS_A_BATCH = 8192
ROUNDS_REMEMBERED = 4
"""A round also fits the positions of those just before it, whose labels are nearly as good."""
WEIGHT_DECAY, WARM_UP_STEPS = 0.015, 100
MEAN_EVERY, MEAN_SHARE = 8, 0.015
"""After so many steps the running mean moves this share of the way to the weights."""
OUTCOMES_WEIGHT, EQUITY_WEIGHT, DIFFERENCE_WEIGHT = 20, 4, 3
NOISY_EQUITY = 0.06
"""Labels are noisy but unbiased, so errors up to this size count by their square."""


class Learner:
    """Fits a model on its device, and never waits for the device: that would cost more than a step does."""

    def __init__(self, model: EngineModel, bfloat16: bool = False) -> None:
        self.precision = partial(torch.autocast, "cpu", torch.bfloat16, bfloat16)
        self.model, self.mean = model, deepcopy(model).requires_grad_(False)
        self.optimiser, self.steps = Optimiser(model, WEIGHT_DECAY), 0

    def fit(self, batch_loss: Callable[[], Tensor], budget: Budget, first_rate: float, last_rate: float) -> None:
        began, first_step = time.monotonic(), self.steps
        while (spent := budget.share_spent(self.steps - first_step, time.monotonic() - began)) < 1:
            self.steps += 1
            with self.precision():
                loss = batch_loss()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(self.model.parameters(), 5.0)
            self.optimiser.step((first_rate + spent * (last_rate - first_rate)) * min(1, self.steps / WARM_UP_STEPS))
            if self.steps % MEAN_EVERY == 0 or self.steps < MEAN_EVERY:
                share = max(MEAN_SHARE, min(1, 4 * MEAN_EVERY / self.steps))
                for mean, weights in zip(self.mean.parameters(), self.model.parameters(), strict=True):
                    mean.lerp_(weights.detach(), share)


class Memory:
    """The last few rounds' lessons, on the device."""

    def __init__(self) -> None:
        self._rounds: deque[list[Tensor]] = deque(maxlen=ROUNDS_REMEMBERED)

    def add(self, lessons: Lessons, device: torch.device) -> None:
        self._rounds.append([torch.from_numpy(part).to(device) for part in lessons])
        self.counts, self.outcomes = (torch.cat(part) for part in zip(*self._rounds, strict=True))

    def batch_loss(self, model: EngineModel) -> Tensor:
        rows = torch.randint(len(self.counts), (min(PAIRS_A_BATCH, len(self.counts)),), device=self.counts.device)
        logs, target = model(self.counts[rows].flatten(0, 1)), self.outcomes[rows].flatten(0, 1)
        errors = model.equity(logs.exp() - target).view(-1, 2)
        return (
            OUTCOMES_WEIGHT * divergence(logs, target)
            + EQUITY_WEIGHT * smooth_error(errors, NOISY_EQUITY)
            + DIFFERENCE_WEIGHT * smooth_error(errors[:, 0] - errors[:, 1])
        )
