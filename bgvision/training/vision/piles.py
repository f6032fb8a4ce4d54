"""Samples and losses for the pile model."""

import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from bgvision.render.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.augment import OVERHEAD_TILT, augmented_crops, coarsened
from bgvision.vision.graph import geometry
from bgvision.vision.graph.channels import PILE_HEIGHTS
from bgvision.vision.graph.places import OFF_BOARD
from bgvision.vision.graph.views import PILE_SIZE, Pyramid, facing, pile_view

CLOSE_SCENES, BOARD_SCENES = 4, 3
PILES_A_SCENE, SINGLES_A_SCENE = 7, 6


def _samples(rng: Generator, example: Example, close: bool) -> list[tuple[np.ndarray, int]]:
    """Crops of a scene's checkers, each with how many more lie beneath it."""
    photo, tilt, towards_camera = Pyramid(example.rgb()), example.measures[2], example.towards_camera()
    checkers = rng.permutation(example.checkers.astype(float))
    checkers = checkers[(checkers[:, 3] != OFF_BOARD) & ((checkers[:, :2] > 0) & (checkers[:, :2] < photo.size)).all(1)]
    heights, samples = checkers[:, 4], []
    for checker in (*checkers[heights > 1][:PILES_A_SCENE], *checkers[heights == 1][:SINGLES_A_SCENE]):
        nearer = rng.normal(size=2) if close and tilt < OVERHEAD_TILT * rng.random() else towards_camera
        axes = facing(example.checker_axes(checker[:2]), nearer)
        axes = geometry.rotation(rng.normal(0, 0.15)) @ axes * np.exp(rng.normal(0, 0.05) + rng.normal(0, 0.04, (2, 1)))
        view = photo.warp(pile_view(checker[:2] + rng.normal(0, 0.045, 2) @ axes, axes), (PILE_SIZE, PILE_SIZE))
        view = coarsened(rng, view) if rng.random() < 0.15 else view
        samples.append((view[:, :: rng.choice([-1, 1])], min(int(checker[4]), PILE_HEIGHTS) - 1))
    return samples


def losses(model: torch.nn.Module, rng: Generator, boards: list[Example], close_ups: list[Example]) -> Losses:
    samples = [
        sample
        for pool, scenes in ((close_ups, CLOSE_SCENES), (boards, BOARD_SCENES))
        for index in rng.integers(len(pool), size=scenes)
        for sample in _samples(rng, pool[index], pool is close_ups)
    ]
    order = rng.permutation(len(samples))
    crops, beneath = (np.array(part)[order] for part in zip(*samples, strict=True))
    said = model(torch.from_numpy(augmented_crops(rng, crops)).float())
    return {"heights": functional.nll_loss(said["heights"], torch.from_numpy(beneath))}
