"""Samples and the loss for the dice model."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from bgvision.training.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.augment import augmented
from bgvision.vision import geometry
from bgvision.vision.views import DIE_SIZE, Pyramid, die_view

CLOSE_SCENES, DICE_A_SCENE, BOARD_SCENES = 6, 8, 4
MOST_UNRECTIFIED_TILT = 46
"""A plain crop is taught too, up to the tilt at which the front face starts to look like the top."""


def _rotation(angle: float) -> np.ndarray:
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _crop(rng: Generator, photo: Pyramid, centre: np.ndarray, edges: np.ndarray, upright: bool) -> np.ndarray:
    if upright:
        edges = _rotation(rng.normal(0, 0.15)) * np.linalg.norm(edges, 2) * rng.uniform(0.62, 1.1)
    else:
        edges = _rotation(rng.uniform(0, 2 * np.pi)) @ edges * np.exp(rng.normal(0, 0.13))
    edges = edges * np.exp(rng.normal(0, 0.05, (2, 1)))
    centre = centre + rng.normal(0, 0.17 if upright else 0.11, 2).clip(-0.4, 0.4) @ edges
    return photo.warp(die_view(centre, edges), (DIE_SIZE, DIE_SIZE))


def _dice_samples(rng: Generator, example: Example, photo: Pyramid, close: bool) -> list[tuple[np.ndarray, int]]:
    samples = []
    for die in rng.permutation(example.dice[example.dice[:, 6] > 0])[:DICE_A_SCENE].astype(float):
        upright = close and example.measures[2] < MOST_UNRECTIFIED_TILT and rng.random() < 0.35
        crop = _crop(rng, photo, die[:2], die[2:6].reshape(2, 2), upright)
        if close and rng.random() < 0.35:  # As a distant die looks.
            side = int(rng.integers(20, 40))
            crop = cv2.resize(cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA), (DIE_SIZE, DIE_SIZE))
        samples.append((crop[:, ::-1] if die[6] <= 6 and rng.random() < 0.5 else crop, int(die[6])))
    return samples


def _other_samples(rng: Generator, example: Example, photo: Pyramid) -> list[tuple[np.ndarray, int]]:
    """Things that are no dice: a checker, the bar with its hinges, the ornament, and anywhere."""
    to_photo = geometry.homography(geometry.UNIT_SQUARE, geometry.outer_corners(example.halves))
    spots = np.array(
        [(0.5, rng.random()), rng.normal((rng.choice([0.24, 0.76]), 0.5), 0.05), rng.uniform(-0.1, 1.1, 2)]
    )
    centres = np.vstack([geometry.apply(to_photo, spots), rng.permutation(example.checkers[:, :2])[:1]])
    edges = geometry.local_axes(to_photo, spots[0]) / [[13], [example.measures[0]]] * rng.uniform(0.35, 0.9)
    clear = (np.linalg.norm(centres[:, None] - example.dice[:, :2], axis=2) > 1.5 * np.linalg.norm(edges, 2)).all(1)
    return [(_crop(rng, photo, centre, edges, False), 0) for centre in centres[clear][rng.random(clear.sum()) < 0.6]]


def losses(model: torch.nn.Module, rng: Generator, boards: list[Example], close_ups: list[Example]) -> Losses:
    samples = []
    for pool, scenes in ((close_ups, CLOSE_SCENES), (boards, BOARD_SCENES)):
        for example in (pool[index] for index in rng.integers(len(pool), size=scenes)):
            photo = Pyramid(example.rgb())
            samples += _dice_samples(rng, example, photo, pool is close_ups)
            samples += _other_samples(rng, example, photo) if pool is boards else []
    samples = [samples[index] for index in rng.permutation(len(samples))]
    # Four at a time, since augmenting costs by the call.
    crops = np.stack([crop for crop, _ in samples])
    groups = [augmented(rng, np.vstack(crops[start : start + 4]), 1.3) for start in range(0, len(crops), 4)]
    views = torch.from_numpy(np.vstack(groups).reshape(crops.shape)).float()
    return {"faces": functional.nll_loss(model(views)["faces"], torch.tensor([face for _, face in samples]))}
