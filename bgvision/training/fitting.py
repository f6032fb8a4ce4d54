"""The training loop that every torch model shares: a budget, a progress bar, and checkpoints."""

import ctypes
import platform
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from bgvision.system.checkpoints import save_arrays
from bgvision.training.optimiser import Optimiser
from bgvision.training.plan import Budget

CHECKPOINT_SECONDS = 45
WARM_UP_STEPS = 60
Losses = dict[str, torch.Tensor]


@dataclass(frozen=True)
class Schedule:
    """The rate holds, then falls to zero over the last `decay_share` of the budget."""

    budget: Budget
    rate: float
    weight_decay: float = 0.05
    decay_share: float = 0.6
    keep_statistics: bool = False
    """Leave batch normalisation as it is, so that a narrow data set doesn't shift it for everything else."""
    loss_weights: dict[str, float] = field(default_factory=dict)
    """By name; the other losses count once."""
    bfloat16: bool = False


def keep_freed_memory() -> None:
    """glibc hands big blocks back to the kernel, so that each step would fault its activations in again."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(trim_threshold, 2**30)
        ctypes.CDLL(None).mallopt(mmap_threshold, 2**25)


def load_weights(model: nn.Module, path: Path) -> None:
    with np.load(path) as saved:
        model.load_state_dict({name: torch.from_numpy(saved[name]) for name in model.state_dict()})


def save_weights(model: nn.Module, path: Path, dtype: type = np.float32, **extra: Any) -> None:
    arrays = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    save_arrays(path, **{name: a.astype(dtype) if a.ndim > 1 else a for name, a in arrays.items()}, **extra)


def fit(
    model: nn.Module, batch_losses: Callable[[np.random.Generator], Losses], schedule: Schedule, checkpoint: Path
) -> None:
    """Train until the checkpoint has had the whole budget. The losses of a batch are summed."""
    seconds, step = 0.0, 0
    if checkpoint.exists():
        load_weights(model, checkpoint)
        with np.load(checkpoint) as saved:
            seconds, step = float(saved["seconds"]), int(saved["step"])
    keep_freed_memory()
    torch.set_flush_denormal(True)
    optimiser, first_step = Optimiser(model, schedule.weight_decay), step
    spent, precision = schedule.budget.share_spent(step, seconds), partial(torch.autocast, "cpu", torch.bfloat16)
    began, saved_at = time.monotonic() - seconds, seconds
    means: dict[str, float] = {}
    model.train(not schedule.keep_statistics)
    layout = "{desc} {percentage:3.0f}%|{bar}| {remaining} left{postfix}"
    with tqdm(desc=checkpoint.stem, total=100, bar_format=layout, mininterval=2) as progress:
        while spent < 1:
            step += 1
            with precision(schedule.bfloat16):
                losses = batch_losses(np.random.default_rng(step))
            torch.stack([loss * schedule.loss_weights.get(name, 1.0) for name, loss in losses.items()]).sum().backward()
            nn.utils.clip_grad_norm_(model.parameters(), 5.0)
            warm_up = min(1.0, (step - first_step) / WARM_UP_STEPS)
            with precision(schedule.bfloat16):
                optimiser.step(schedule.rate * warm_up * min(1.0, (1 - spent) / schedule.decay_share))
            for name, loss in losses.items():
                mean = means.get(name, 0.0)
                means[name] = mean + (loss.item() - mean) / min(step - first_step, 100)
            seconds = time.monotonic() - began
            spent = schedule.budget.share_spent(step, seconds)
            if spent >= 1 or seconds > saved_at + CHECKPOINT_SECONDS:
                save_weights(model, checkpoint, seconds=seconds, step=step)
                saved_at = seconds
            progress.set_postfix({"step": step, **means}, refresh=False)
            progress.update(min(100, 100 * spent) - progress.n)
    model.eval()
