"""The checker model's losses."""

from dataclasses import fields

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from bgvision.render.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.checker_samples import HalfSample, sample, whole_sample
from bgvision.vision.graph.channels import COLOUR_SIZE, SAME_COLOUR_LOGIT
from bgvision.vision.graph.channels import WindowChannel as Channel

BOARDS_A_BATCH, WHOLE_SHARE = 4, 0.13


def _pair_loss(embeddings: Tensor, colours: Tensor) -> Tensor:
    """Every two checkers of one board should be close if they are of one colour, and far apart if not."""
    embeddings, colours = embeddings[colours != 0], colours[colours != 0]
    logits = SAME_COLOUR_LOGIT - (embeddings[:, None] - embeddings).square().sum(-1)
    same = (colours[:, None] == colours).float()
    return functional.binary_cross_entropy_with_logits(logits, same, reduction="sum") / (same.numel() + 50)


def batch_losses(model: torch.nn.Module, rng: Generator, examples: list[Example]) -> Losses:
    samplers = [whole_sample if rng.random() < WHOLE_SHARE else sample for _ in examples]
    samples = [half for sampler, example in zip(samplers, examples, strict=True) for half in sampler(rng, example)]
    truth = {
        f.name: torch.from_numpy(np.stack([getattr(s, f.name) for s in samples])).float() for f in fields(HalfSample)
    }
    said = model(truth["view"])
    windows, weights = said["windows"][..., : Channel.COLOUR], truth["window_weights"]
    surprise = functional.binary_cross_entropy_with_logits(windows, truth["windows"], reduction="none")
    surprise = (surprise * weights).sum((0, 1, 2)) / len(samples)
    shape = np.s_[..., Channel.OFFSET_X : Channel.OBJECT]
    misplaced = (windows[shape] - truth["windows"][shape]).abs() * weights[shape]

    known, counts = truth["count_weights"], truth["counts"]
    count_surprise = -said["counts"].gather(-1, counts.long()[..., None])[..., 0]
    total_error = functional.smooth_l1_loss(said["density"].sum(2), counts, reduction="none", beta=0.3)
    density_error = (said["density"] - truth["density"]).square().sum(2)

    boards = len(examples)
    parts = (said["colours"], said["windows"][..., Channel.COLOUR :])
    embeddings = torch.cat([part.reshape(boards, -1, COLOUR_SIZE) for part in parts], 1)
    colours = torch.cat([part.reshape(boards, -1) for part in (truth["colours"] * known, truth["window_colours"])], 1)
    return {
        "checkers": surprise[: Channel.DIE].sum() / 50,
        "dice": surprise[Channel.DIE : Channel.OFFSET_X].sum() / 50,
        "shape": misplaced.sum() / len(samples) / 45,
        "cover": surprise[Channel.OBJECT :].sum() / 90,
        "counts": (count_surprise * known).mean(),
        "density": ((0.5 * total_error + density_error) * known).mean(),
        "colour": 1.5 * torch.stack([_pair_loss(*board) for board in zip(embeddings, colours, strict=True)]).mean(),
    }


def losses(model: torch.nn.Module, rng: Generator, boards: list[Example]) -> Losses:
    return batch_losses(model, rng, [boards[index] for index in rng.integers(len(boards), size=BOARDS_A_BATCH)])
