"""Samples and losses for the dice model."""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from bgvision.render.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.augment import OVERHEAD_TILT, augmented_crops, coarsened, shaken, unfocused
from bgvision.training.vision.lettering import lettered
from bgvision.vision.graph import geometry
from bgvision.vision.graph.views import DIE_SIZE, Pyramid, die_view, facing

CLOSE_SCENES, DICE_A_SCENE, BOARD_SCENES = 3, 24, 6
BLURS = (coarsened, shaken, shaken, shaken, unfocused, unfocused)
"""Every crop is shown twice: as it is, and with one of these. The likelier ones stand several times."""
ROUGH_SHARE = 0.25
"""These crops are as far off as a window's first guess can be; they mainly teach where the die is."""
MISLED_SHARE = 0.15
"""These crops come at any turn, as they do when a photo's perspective has been corrected."""
SPOTS_TRIED, LETTERED_SHARE = 12, 0.7


class Sample(NamedTuple):
    view: np.ndarray
    face: int
    pose: np.ndarray
    """The die's offset from the view's centre in the view's edges, and the log of its edge in them."""
    face_weight: float = 1.0


def _sample(
    rng: Generator, photo: Pyramid, example: Example, aim: np.ndarray, nearer: np.ndarray, plain: bool = False
) -> Sample:
    """A crop near `aim`, a row like those of its dice. If a neighbour ends up nearer the centre, it is the subject.

    A `plain` crop is cut from the picture as it is, with the top face foreshortened.
    """
    edges, rough = aim[2:6].reshape(2, 2), not plain and rng.random() < ROUGH_SHARE
    if plain:
        edges = geometry.rotation(rng.normal(0, 0.15)) * np.linalg.norm(edges, 2) * rng.uniform(0.62, 1.1)
    else:
        zoom = rng.uniform(-0.3, 0.7) if rough else rng.normal(0, 0.11)
        edges = geometry.rotation(rng.normal(0, 0.25)) @ facing(edges, nearer) * np.exp(zoom)
    edges = edges * np.exp(rng.normal(0, 0.07, (2, 1)))
    shift = rng.normal(0, 0.27 if rough else 0.17 if plain else 0.09, 2).clip(-0.55, 0.55)
    centre = aim[:2] + (shift - (0, 0 if rough or plain else rng.uniform(-0.03, 0.27))) @ edges
    view = photo.warp(die_view(centre, edges), (DIE_SIZE, DIE_SIZE))
    if aim[6] == 0:
        return Sample(view, 0, np.zeros(3))
    dice = example.dice[example.dice[:, 6] > 0].astype(float)
    offsets = (dice[:, :2] - centre) @ np.linalg.inv(edges)
    nearest = np.hypot(*offsets.T).argmin()
    log_edge = np.log(abs(np.linalg.det(dice[nearest, 2:6].reshape(2, 2)) / np.linalg.det(edges))) / 2
    face, pose = int(dice[nearest, 6]), np.r_[offsets[nearest], log_edge]
    if face <= 6 and not example.drawn[0] and rng.random() < 0.5:  # A program's die may show a numeral.
        view, pose = view[:, ::-1], pose * (-1, 1, 1)
    return Sample(view, face, pose, 0.4 if rough else 1.0)


def _dice_samples(rng: Generator, example: Example, photo: Pyramid, close: bool) -> list[Sample]:
    samples, dice, towards_camera = [], example.dice[example.dice[:, 6] > 0].astype(float), example.towards_camera()
    for die in rng.permutation(dice)[: DICE_A_SCENE if close else 3]:
        nearer = (
            rng.normal(size=2) if example.measures[2] < OVERHEAD_TILT or rng.random() < MISLED_SHARE else towards_camera
        )
        samples.append(_sample(rng, photo, example, die, nearer, plain=close and rng.random() < 0.2))
    return samples


def _spottiness(photo: Pyramid, centre: np.ndarray, edges: np.ndarray) -> float:
    """How much of a crop's middle is dots of a pip's size, as opposed to lines and edges."""
    grey = cv2.cvtColor(photo.warp(die_view(centre, edges * 2), (DIE_SIZE, DIE_SIZE)), cv2.COLOR_RGB2GRAY)
    return float(cv2.cornerMinEigenVal(grey[17:31, 17:31], 3).mean())


def _other_samples(rng: Generator, example: Example, photo: Pyramid) -> list[Sample]:
    """What is no die: a hinge, the ornament, a checker or a numbered stack, spotted things, and lettering."""
    to_photo = geometry.homography(geometry.UNIT_SQUARE, geometry.outer_corners(example.halves))
    hinge = (rng.normal(0.5, 0.01), 0.5 + rng.choice([-1, 1]) * rng.uniform(0.15, 0.45))
    spots = np.array([hinge, rng.normal((rng.choice([0.24, 0.76]), 0.5), 0.08)])
    edges = geometry.local_axes(to_photo, spots[0]) / [[13], [example.measures[0]]] * rng.uniform(0.28, 1.2)
    edges = edges * (1.6 if example.drawn[0] else 1)
    near = geometry.apply(to_photo, rng.uniform(-0.12, 1.12, (SPOTS_TRIED // 2, 2)))
    anywhere = np.vstack([near, rng.random((SPOTS_TRIED // 2, 2)) * photo.extent])
    spotted = sorted(anywhere, key=lambda centre: _spottiness(photo, centre, edges))[-2:]
    checker = example.checkers[np.argsort(-example.checkers[:, 4] - 3 * rng.random(len(example.checkers)))[:1], :2]
    centres = np.vstack([geometry.apply(to_photo, spots), spotted, checker])
    clear = (np.linalg.norm(centres[:, None] - example.dice[:, :2], axis=2) > 2 * np.linalg.norm(edges, 2)).all(1)
    chosen = centres[clear & (rng.random(len(clear)) < 0.8)]
    nearer = example.towards_camera()
    samples = [_sample(rng, photo, example, np.r_[centre, edges.ravel(), 0], nearer) for centre in chosen]
    if samples and rng.random() < LETTERED_SHARE:
        ground = samples[rng.integers(len(samples))]
        samples.append(ground._replace(view=lettered(rng, ground.view)))
    return samples


def losses(model: torch.nn.Module, rng: Generator, boards: list[Example], close_ups: list[Example]) -> Losses:
    samples = []
    for pool, scenes in ((close_ups, CLOSE_SCENES), (boards, BOARD_SCENES)):
        for example in (pool[index] for index in rng.integers(len(pool), size=scenes)):
            photo = Pyramid(example.rgb())
            samples += _dice_samples(rng, example, photo, pool is close_ups)
            samples += _other_samples(rng, example, photo) if pool is boards else []
    samples += [sample._replace(view=BLURS[rng.integers(len(BLURS))](rng, sample.view)) for sample in samples]
    order = rng.permutation(len(samples))
    crops, faces, poses, weights = (np.array(part)[order] for part in zip(*samples, strict=True))
    said = model(torch.from_numpy(augmented_crops(rng, crops)).float())
    surprise = functional.nll_loss(said["faces"], torch.from_numpy(faces), reduction="none")
    misplaced = (said["pose"] - torch.from_numpy(poses).float()).abs().sum(1)
    return {
        "faces": (surprise * torch.from_numpy(weights).float()).mean(),
        "pose": 1.5 * (misplaced * torch.from_numpy(faces > 0)).mean(),
    }
