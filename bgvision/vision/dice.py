"""Stage 4: read the top faces of the dice and the doubling cube, from the photo at its best resolution.

The windows only suggest where to look. The dice model centres each crop on its die, and then reads it.
"""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from bgvision.vision import geometry
from bgvision.vision.channels import WindowChannel as Channel
from bgvision.vision.clusters import Cluster, cluster_windows
from bgvision.vision.models import Model, sigmoid
from bgvision.vision.views import DIE_SIZE, Pyramid, die_view, facing
from bgvision.vision.windows import Scan

CUBE_FACES = (2, 4, 8, 16, 32, 64)
LOOKS = ((1.0, 0.0, 0.0), (0.9, 0.25, 0.1), (1.1, -0.25, 0.1), (1.0, -0.12, 0.25), (0.92, 0.0, 0.18), (1.1, 0.12, 0.2))
"""The zoom and the turn of each crop, and how many edges it is lifted towards the top face."""
CENTRING_ROUNDS, MOST_CANDIDATES, WEAKEST_CANDIDATE = 3, 10, 0.04
APART = 0.75
"""Two dice are at least this many edges from each other."""
PARTNER_REACH, PARTNER_SCORE, PARTNER_SIZE_RATIO = 1.25, 0.5, 1.5
COUNT_ODDS = (1, 0.06, 1, 0.04, 0.3)
"""Dice come in pairs, which tips a close call about whether something is a die."""


@dataclass(frozen=True)
class SeenFace:
    cluster: Cluster
    value: int
    confidence: float


@dataclass(frozen=True)
class _Candidate:
    face: SeenFace
    is_cube: bool
    log_odds: float


def _look(photo: Pyramid, model: Model, centre_xy: np.ndarray, edges: np.ndarray) -> dict[str, np.ndarray]:
    return model(photo.warp(die_view(centre_xy, edges), (DIE_SIZE, DIE_SIZE))[None])


def face_chances(photo: Pyramid, model: Model, centre_xy: np.ndarray, edges: np.ndarray) -> np.ndarray:
    logs = [
        _look(photo, model, centre_xy - lift * edges[1], geometry.rotation(angle) @ edges * zoom)["faces"][0]
        for zoom, angle, lift in LOOKS
    ]
    chances = np.exp(np.mean(logs, 0, dtype=float)) + 0.1 * np.exp(logs).mean(0) + 1e-9
    return chances / chances.sum()


def _centred(photo: Pyramid, model: Model, cluster: Cluster) -> Cluster | None:
    """None as soon as the crop plainly holds no die."""
    centre, edges = cluster.centre_xy, cluster.axes
    for _ in range(CENTRING_ROUNDS):
        said = _look(photo, model, centre, edges)
        if said["faces"][0, 0] > np.log(0.97):
            return None
        pose = said["pose"][0].clip(-0.7, 0.7)
        centre, edges = centre + pose[:2] @ edges, edges * np.exp(pose[2])
    return replace(cluster, centre_xy=centre, axes=edges)


def _logit(chance: float) -> float:
    chance = min(max(chance, 1e-4), 1 - 1e-4)
    return float(np.log(chance / (1 - chance)))


def _examined(photo: Pyramid, model: Model, cluster: Cluster) -> _Candidate:
    chances = face_chances(photo, model, cluster.centre_xy, cluster.axes)
    is_cube = bool(chances[7:].sum() > chances[1:7].sum())
    faces = chances[7:] if is_cube else chances[1:7]
    value = CUBE_FACES[faces.argmax()] if is_cube else int(faces.argmax()) + 1
    # The chance of one definite face counts: hinges and ornament look a little like several.
    log_odds = 0.6 * (_logit(cluster.score) - 2) + 0.6 * _logit(faces.max() / (faces.max() + chances[0]))
    clarity = float(faces.max() / faces.sum())
    return _Candidate(SeenFace(cluster, value, clarity), is_cube, log_odds + float(np.log(clarity)))


def _with_new(photo: Pyramid, model: Model, found: list[_Candidate], centred: list[Cluster]) -> list[_Candidate]:
    for cluster in centred:
        if all(other.face.cluster.distance_to(cluster) >= APART for other in found):
            found = [*found, _examined(photo, model, cluster)]
    return found


def _alike_in_size(first: Cluster, second: Cluster) -> bool:
    return 1 / PARTNER_SIZE_RATIO < first.size_px / second.size_px < PARTNER_SIZE_RATIO


def _with_partner(photo: Pyramid, model: Model, found: list[_Candidate], lone: _Candidate) -> list[_Candidate]:
    """Two small dice that touch can fill one window, which then points at one of them or between them."""
    die = lone.face.cluster
    spots = (die.centre_xy + PARTNER_REACH * geometry.rotation(turn * np.pi / 4)[0] @ die.axes for turn in range(8))
    centred = (_centred(photo, model, replace(die, centre_xy=spot, score=PARTNER_SCORE)) for spot in spots)
    beside = [other for other in centred if other and _alike_in_size(die, other)]
    overlapping = [other for other in beside if APART / 2 < die.distance_to(other) < APART]
    if any(first.distance_to(second) > 1 for first, second in combinations(overlapping, 2)):
        found = [each for each in found if each is not lone]
        beside = [*(replace(other, score=die.score) for other in overlapping), *beside]
    return _with_new(photo, model, found, beside)


def _guesses(scan: Scan, halves: np.ndarray, checkers: list[Cluster]) -> list[Cluster]:
    """Checkers are round, so their shape tells how a die's top is foreshortened far better than its few pixels do."""
    both = [
        c
        for channel in (Channel.DIE, Channel.CUBE)
        for c in cluster_windows(scan.windows(channel), len(scan.grids), 0.6)
    ]
    strongest = sorted((c for c in both if c.score > WEAKEST_CANDIDATE), key=lambda c: -c.score)[:MOST_CANDIDATES]
    if not checkers:
        return strongest
    aspect = np.median([np.divide(*checker.board_shares(halves)) for checker in checkers])
    stretches = [np.sqrt(aspect / np.divide(*cluster.board_shares(halves))) for cluster in strongest]
    return [
        replace(c, axes=c.axes * [[stretch], [1 / stretch]]) for c, stretch in zip(strongest, stretches, strict=True)
    ]


def read_dice(
    photo: Pyramid, model: Model, scan: Scan, halves: np.ndarray, checkers: list[Cluster]
) -> tuple[list[SeenFace], SeenFace | None]:
    """The dice, and the doubling cube if one is in view."""
    nearer = geometry.towards_camera(halves)
    guesses = [replace(guess, axes=facing(guess.axes, nearer)) for guess in _guesses(scan, halves, checkers)]
    found = _with_new(photo, model, [], [each for guess in guesses if (each := _centred(photo, model, guess))])
    likely = [each for each in found if each.log_odds > 0 and not each.is_cube]
    for lone in likely if len(likely) % 2 else ():
        found = _with_partner(photo, model, found, lone)

    found.sort(key=lambda each: -each.log_odds)
    dice = [each for each in found if not each.is_cube]
    prior = [COUNT_ODDS[min(count, len(COUNT_ODDS) - 1)] for count in range(len(dice) + 1)]
    support = np.exp(np.cumsum([0, *(die.log_odds for die in dice)])) * prior
    count, certainty = int(support.argmax()), float(support.max() / support.sum())
    seen = [replace(die.face, confidence=die.face.confidence * certainty) for die in dice[:count]]
    cube = next((each for each in found if each.is_cube and each.log_odds > 0), None)
    if cube is None:
        return seen, None
    return seen, replace(cube.face, confidence=cube.face.confidence * float(sigmoid(np.array(cube.log_odds))))
