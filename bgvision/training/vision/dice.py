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
from bgvision.training.vision.decoys import Decoys
from bgvision.training.vision.lettering import lettered
from bgvision.vision.graph import geometry
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import DIE_SIZE, Pyramid, die_view, facing, upright_enough

BATCH = 288
"""Always so many crops, since each new shape costs a set-up."""
CLOSE_SCENES, ROLL_SCENES, BOARD_SCENES, DECOY_SCENES = 3, 4, 4, 5
DICE_A_SCENE, DICE_A_BOARD, DECOYS_A_SCENE = 22, 3, 5
TURNED_CUBES, CUBES_AGAIN = range(7, 12), 2
"""These classes are rare, so each such cube is cropped so many more times."""
BLURS, BLURRED_SHARE = (coarsened, shaken, shaken, shaken, unfocused, unfocused), 0.55
"""So many crops are shown a second time, with one of these. The likelier ones stand several times."""
ROUGH_SHARE, ROUGH_WEIGHT = 0.3, 0.4
"""These crops are as far off as a window's first guess can be; they mainly teach where the die is."""
BESIDE_SHARE = 0.08
"""These lie where a die's shadow or its partner would."""
MISLED_SHARE, PLAIN_SHARE = 0.12, 0.2
"""These come at any turn, as when a photo's perspective is corrected; and these close ones are cut as they lie."""
ITS_OWN, NO_DIE = 0.8, 1.05
"""In edges: a crop shows a die whose centre is within the first, and none past the second. Between, only its place."""
SPOTS_TRIED, LETTERED_SHARE = 12, 0.7


class Sample(NamedTuple):
    view: np.ndarray
    face: int
    pose: np.ndarray
    """The die's offset from the view's centre in the view's edges, and the log of its edge in them."""
    face_weight: float = 1.0


def _dice_of(example: Example, nearer: np.ndarray) -> Things:
    """With the edges that the reader would give each, and its label for a score."""
    dice = example.dice.astype(float)
    return Things(dice[:, :2], upright_enough(facing(dice[:, 2:6].reshape(-1, 2, 2), nearer)), dice[:, 6])


def _near(rng: Generator, aims: Things, rough: np.ndarray, plain: np.ndarray) -> Things:
    """Where each is cropped, with its weight for a score."""
    count = len(rough)
    zoom = np.where(rough, rng.uniform(-0.35, 0.7, count), rng.normal(0, 0.11, count))[:, None, None]
    edges = geometry.rotation(rng.normal(0, 0.25, count)) @ aims.axes * np.exp(zoom)
    sides = np.linalg.norm(aims.axes, axis=2).max(1) * rng.uniform(0.62, 1.1, count)
    edges = np.where(plain[:, None, None], geometry.rotation(rng.normal(0, 0.15, count)) * sides[:, None, None], edges)
    edges = edges * np.exp(rng.normal(0, 0.08, (count, 2, 1)))
    spread = np.select([rough[:, None], plain[:, None]], [(0.27, 0.36), 0.17], 0.09)
    shift = (rng.normal(size=(count, 2)) * spread).clip(-0.8, 0.8)
    shift[:, 1] -= rng.uniform(-0.03, 0.27, count) * ~(rough | plain)
    beside = geometry.rotation(rng.uniform(0, 2 * np.pi, count))[:, 0] * rng.uniform(0.7, 1.5, (count, 1))
    shift = np.where((rng.random((count, 1)) < BESIDE_SHARE) & (aims.score[:, None] != 0), beside, shift)
    return Things(aims.centre_xy + (shift[:, None] @ edges)[:, 0], edges, np.where(rough, ROUGH_WEIGHT, 1))


def _samples(
    rng: Generator, photo: Pyramid, example: Example, aims: Things, dice: Things, plain_share: float = 0
) -> list[Sample]:
    """A crop near each aim. Its subject is whichever of the dice ends up nearest to its centre."""
    if not len(aims.score):
        return []
    kind, samples = rng.random(len(aims.score)), []
    crops = _near(rng, aims, kind > 1 - ROUGH_SHARE, kind < plain_share)
    views = photo.warp(die_view(crops.centre_xy, crops.axes), (DIE_SIZE, DIE_SIZE))
    offsets = (dice.centre_xy - crops.centre_xy[:, None]) @ np.linalg.inv(crops.axes)
    poses = np.dstack([offsets, np.log(dice.size_px / crops.size_px[:, None])])
    distances = np.linalg.norm(offsets, axis=2) / np.exp(poses[..., 2]).clip(1)
    for view, pose, distance, weight in zip(views, poses, distances, crops.score, strict=True):
        if distance.min(initial=np.inf) > NO_DIE:
            samples.append(Sample(view, 0, np.zeros(3)))
        elif face := abs(int(dice.score[nearest := distance.argmin()])):
            mirrored = face <= 6 and not example.drawn[0] and rng.random() < 0.5  # A program's die may show a numeral.
            seen, place = (view[:, ::-1], pose[nearest] * (-1, 1, 1)) if mirrored else (view, pose[nearest])
            samples.append(Sample(seen, face, place, weight * (distance[nearest] < ITS_OWN)))
    return samples


def _dice_samples(rng: Generator, example: Example, photo: Pyramid, most: int, plain_share: float) -> list[Sample]:
    misled = example.measures[2] < OVERHEAD_TILT or rng.random() < MISLED_SHARE
    dice = _dice_of(example, rng.normal(size=2) if misled else example.towards_camera())
    shown = np.r_[np.flatnonzero(dice.score), np.flatnonzero(np.isin(dice.score, TURNED_CUBES)).repeat(CUBES_AGAIN)]
    return _samples(rng, photo, example, dice[rng.permutation(shown)[:most]], dice, plain_share)


def _no_dice(rng: Generator, example: Example, photo: Pyramid, aims: Things) -> list[Sample]:
    aims = Things(aims.centre_xy, aims.axes, np.zeros(len(aims.score)))
    return _samples(rng, photo, example, aims, _dice_of(example, example.towards_camera()))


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
    edges = upright_enough(facing(edges * (1.6 if example.drawn[0] else 1), example.towards_camera()))
    near = geometry.apply(to_photo, rng.uniform(-0.12, 1.12, (SPOTS_TRIED // 2, 2)))
    anywhere = np.vstack([near, rng.random((SPOTS_TRIED // 2, 2)) * photo.extent])
    spotted = sorted(anywhere, key=lambda centre: _spottiness(photo, centre, edges))[-2:]
    checker = example.checkers[np.argsort(-example.checkers[:, 4] - 3 * rng.random(len(example.checkers)))[:1], :2]
    centres = np.vstack([geometry.apply(to_photo, spots), spotted, checker])
    samples = _no_dice(rng, example, photo, Things(centres, np.stack([edges] * len(centres)), np.zeros(len(centres))))
    if (grounds := [sample for sample in samples if not sample.face]) and rng.random() < LETTERED_SHARE:
        ground = grounds[rng.integers(len(grounds))]
        samples.append(ground._replace(view=lettered(rng, ground.view)))
    return samples


def _decoy_samples(rng: Generator, decoys: Decoys) -> list[Sample]:
    """The more a board's decoys look like dice, the more often they are shown."""
    samples, strengths = [], np.array([things.score.sum() for _, things in decoys]) ** 0.7
    for index in rng.choice(len(decoys), DECOY_SCENES, p=strengths / strengths.sum()) if decoys else ():
        example, things = decoys[index]
        chosen = rng.choice(len(things.score), DECOYS_A_SCENE, p=things.score / things.score.sum())
        samples += _no_dice(rng, example, Pyramid(example.rgb()), things[chosen])
    return samples


def losses(
    model: torch.nn.Module,
    rng: Generator,
    boards: list[Example],
    rolls: list[Example],
    close_ups: list[Example],
    decoys: Decoys,
) -> Losses:
    samples = _decoy_samples(rng, decoys)
    for pool, scenes in ((close_ups, CLOSE_SCENES), (rolls, ROLL_SCENES), (boards, BOARD_SCENES)):
        for example in (pool[index] for index in rng.integers(len(pool), size=scenes)):
            photo, most = Pyramid(example.rgb()), DICE_A_BOARD if pool is boards else DICE_A_SCENE
            samples += _dice_samples(rng, example, photo, most, PLAIN_SHARE * (pool is close_ups))
            samples += _other_samples(rng, example, photo) if pool is boards else []
    again = [sample for sample in samples if rng.random() < BLURRED_SHARE]
    samples += [sample._replace(view=BLURS[rng.integers(len(BLURS))](rng, sample.view)) for sample in again]
    order = np.resize(rng.permutation(len(samples)), BATCH)
    crops, faces, poses, weights = (np.array(part)[order] for part in zip(*samples, strict=True))
    said = model(torch.from_numpy(augmented_crops(rng, crops)).float())
    surprise = functional.nll_loss(said["faces"].float(), torch.from_numpy(faces), reduction="none")
    misplaced = (said["pose"] - torch.from_numpy(poses).float()).abs().sum(1)
    return {
        "faces": (surprise * torch.from_numpy(weights).float()).mean(),
        "pose": 1.5 * (misplaced * torch.from_numpy(faces > 0)).mean(),
    }
