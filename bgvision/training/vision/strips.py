"""The strips model's losses."""

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from bgvision.render.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.strip_net import BAR, OFF, StripNet
from bgvision.training.vision.strip_samples import StripSample, sample
from bgvision.vision.graph.channels import COUNTS, SAME_COLOUR_LOGIT

BOARDS_A_BATCH, STACKS_A_BATCH = 4, 2
LIGHT_FIRST = 0.8
"""Either colour may be called the first. This preference only gets the net started on telling them apart."""
OFF_WEIGHT = 0.5


def log_chance(logs: Tensor, truth: Tensor) -> Tensor:
    """0 where the truth is unknown."""
    return logs.gather(-1, truth.long().clamp(0, COUNTS - 1)[..., None])[..., 0] * (truth >= 0)


def _colour_surprise(said: dict[str, Tensor], points: Tensor, density: Tensor, beside: Tensor) -> Tensor:
    """Of all that depends on which colour is the first."""
    ways, cells = [], density[:, :, :, BAR] + 0.3 * OFF_WEIGHT * density[:, :, :, OFF]
    for sign, prior in ((1, LIGHT_FIRST), (-1, 1 - LIGHT_FIRST)):
        sides, (bar, off) = sign * points.sign(), (beside if sign > 0 else beside.flip(2)).unbind(1)
        odds = sign * said["cell_colours"]
        parts = (
            functional.logsigmoid(sides * said["colours"]) * sides.abs(),
            functional.logsigmoid(torch.stack([odds, -odds], 1)) * cells,
            log_chance(said["bar"], bar) + OFF_WEIGHT * log_chance(said["off"], off),
        )
        ways.append(torch.cat([part.reshape(len(beside), -1) for part in parts], 1).sum(1) + np.log(prior))
    return -torch.logaddexp(*ways).mean()


def _pair_surprise(shades: Tensor, sides: Tensor) -> Tensor:
    """Two points of one board should be close if they are of one colour, and far apart if not."""
    logits = SAME_COLOUR_LOGIT - (shades[:, :, None] - shades[:, None]).square().sum(-1)
    pairs = sides[:, :, None] * sides[:, None]
    return -(functional.logsigmoid(pairs * logits) * pairs.abs()).sum() / (pairs.abs().sum() + 1)


def sample_losses(model: StripNet, samples: list[StripSample]) -> Losses:
    boards = len(samples)
    views, camera, points, density, spots, beside = (
        torch.from_numpy(np.concatenate(part)).float() for part in zip(*samples, strict=True)
    )
    said = {name: output.float() for name, output in model.for_training(views, camera).items()}
    beside, truth = beside.view(boards, 2, 2), density.sum(1)
    # Poisson's loss drives empty cells to nothing, so that hundreds of them don't add up to a checker.
    misplaced = (said["density"] - truth + torch.xlogy(truth, truth / (said["density"] + 1e-7) + 1e-7)).sum((1, 3))
    misplaced = misplaced.view(boards, 2, -1).sum(1)
    by_corner = (said["density"] - truth)[:, :, BAR:].sum(1).view(boards, 2, 2, 2, -1).sum(-1)
    miscounted = functional.smooth_l1_loss(by_corner, 0 * by_corner.detach(), reduction="none", beta=0.3).sum((1, 3))
    off_weight = OFF_WEIGHT * (beside[:, 1, 0] >= 0)
    on_points = functional.smooth_l1_loss(said["amounts"], points.abs(), reduction="sum", beta=0.3) / boards
    return {
        "spots": functional.binary_cross_entropy_with_logits(said["spots"], spots, reduction="sum") / boards / 60,
        "density": (misplaced[:, :OFF].sum(1) + off_weight * misplaced[:, OFF]).mean() / 8,
        "totals": (on_points + (miscounted[:, 0] + off_weight * miscounted[:, 1]).mean()) / 20,
        "counts": -0.2 * log_chance(said["counts"], points.abs()).sum() / boards,
        "colour": 0.2 * _colour_surprise(said, points, density, beside),
        "pairs": _pair_surprise(said["shades"].reshape(boards, 24, -1), points.sign().view(boards, -1)),
    }


def batch_losses(model: StripNet, rng: Generator, examples: list[Example]) -> Losses:
    return sample_losses(model, [sample(rng, example) for example in examples])


def losses(model: StripNet, rng: Generator, boards: list[Example], stacks: list[Example]) -> Losses:
    pools = (boards,) * BOARDS_A_BATCH + (stacks,) * STACKS_A_BATCH
    return batch_losses(model, rng, [pool[rng.integers(len(pool))] for pool in pools])
