"""Stage 4: read the top faces of the dice and the doubling cube, from the photo at its best resolution."""

from dataclasses import dataclass

import numpy as np

from bgvision.vision.channels import WindowChannel as Channel
from bgvision.vision.clusters import Cluster, cluster_windows
from bgvision.vision.models import Model, sigmoid
from bgvision.vision.views import DIE_SIZE, Pyramid, die_view
from bgvision.vision.windows import Scan

CUBE_FACES = (2, 4, 8, 16, 32, 64)
LOOKS = ((1.0, 0.0), (0.87, 2.1), (1.15, 4.2), (1.0, 5.5))
"""The zoom and the turn of each crop."""
MOST_CANDIDATES = 10
COUNT_ODDS = (1, 0.06, 1, 0.04, 0.3)
"""Dice come in pairs, which tips a close call about whether something is a die."""


@dataclass(frozen=True)
class SeenFace:
    cluster: Cluster
    value: int
    confidence: float


def face_chances(photo: Pyramid, model: Model, centre_xy: np.ndarray, edges: np.ndarray) -> np.ndarray:
    logs = []
    for zoom, angle in LOOKS:
        turned = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) @ edges * zoom
        logs.append(model(photo.warp(die_view(centre_xy, turned), (DIE_SIZE, DIE_SIZE))[None])["faces"][0])
    chances = np.exp(np.mean(logs, 0, dtype=float)) + 0.1 * np.exp(logs).mean(0) + 1e-9
    return chances / chances.sum()


def _candidates(scan: Scan) -> list[Cluster]:
    found: list[Cluster] = []
    both = [
        cluster
        for channel in (Channel.DIE, Channel.CUBE)
        for cluster in cluster_windows(scan.windows(channel), len(scan.grids), 0.7)
    ]
    for cluster in sorted(both, key=lambda cluster: -cluster.score):
        apart = all(
            np.linalg.norm((cluster.centre_xy - other.centre_xy) @ np.linalg.inv(other.axes)) > 0.7 for other in found
        )
        if apart and cluster.score > 0.08:
            found.append(cluster)
    return found[:MOST_CANDIDATES]


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return float(np.log(chance / (1 - chance)))


def read_dice(photo: Pyramid, model: Model, scan: Scan) -> tuple[list[SeenFace], SeenFace | None]:
    """The dice, and the doubling cube if one is in view."""
    dice, cubes = [], []
    for cluster in _candidates(scan):
        chances = face_chances(photo, model, cluster.centre_xy, cluster.axes)
        is_cube = chances[7:].sum() > chances[1:7].sum()
        faces = chances[7:] if is_cube else chances[1:7]
        odds = 0.6 * (_logit(cluster.score) - 1) + 0.6 * _logit(faces.sum())
        value = CUBE_FACES[faces.argmax()] if is_cube else int(faces.argmax()) + 1
        (cubes if is_cube else dice).append((odds, cluster, value, float(faces.max() / faces.sum())))
    dice.sort(key=lambda die: -die[0])
    prior = [COUNT_ODDS[min(count, len(COUNT_ODDS) - 1)] for count in range(len(dice) + 1)]
    support = np.exp(np.cumsum([0, *(die[0] for die in dice)])) * prior
    count = int(support.argmax())
    certainty = float(support[count] / support.sum())
    seen = [SeenFace(cluster, value, clarity * certainty) for _, cluster, value, clarity in dice[:count]]
    if not cubes or max(cube[0] for cube in cubes) < 0:
        return seen, None
    odds, cluster, value, clarity = max(cubes, key=lambda cube: cube[0])
    return seen, SeenFace(cluster, value, clarity * float(sigmoid(np.array(odds))))
