"""Stage 4: read the top faces of the dice and the doubling cube, from the photo at its best resolution.

The windows only suggest where to look. The dice model centres each crop on its die, and then reads it.
"""

from dataclasses import dataclass, replace

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import State, each, logit, rows_at, sigmoid, strongest, typical, unrivalled, when
from bgvision.vision.graph.channels import DIE_CLASSES
from bgvision.vision.graph.channels import WindowChannel as Channel
from bgvision.vision.graph.clusters import cluster_windows
from bgvision.vision.graph.counting.evidence import Evidence
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import DIE_SIZE, Pyramid, die_view, facing
from bgvision.vision.graph.windows import Scan, scan_beside
from bgvision.vision.models import Model, VisionModels

CUBE_FACES = (2, 4, 8, 16, 32, 64)
FACE_VALUES = np.array([1, 2, 3, 4, 5, 6, *CUBE_FACES])
LOOKS = np.array([(1, 0, 0), (0.9, 0.25, 0.1), (1.1, -0.25, 0.1), (1, -0.12, 0.25), (0.92, 0, 0.18), (1.1, 0.12, 0.2)])
"""The zoom and the turn of each crop, and how many edges it is lifted towards the top face."""
FLAT_LOOKS = LOOKS * (1, 1, 0) + np.outer(np.arange(len(LOOKS)), (0, 2 * np.pi / len(LOOKS), 0))
"""For a cube in a program's tray. It has no top to lift towards, and from one side the tray would pass for one."""
CENTRING_ROUNDS, MOST_CANDIDATES, WINDOWS_A_DIE, WEAKEST_CANDIDATE = 3, 10, 24, 0.04
APART = 0.75
"""Two dice are at least this many edges from each other."""
PARTNER_REACH, PARTNER_SCORE, PARTNER_SIZE_RATIO = 1.25, 0.5, 1.5
COUNT_ODDS = np.array([1, 0.06, 1, 0.04, *[0.3] * 5])
"""Dice come in pairs, which tips a close call about whether something is a die."""
MOST_DICE = len(COUNT_ODDS) - 1
RULED_OUT = -30
WIDEST_CUBE = 0.108
"""As a share of the board's width, about 1.4 points. A scoreboard's cards are wider."""
FLAT_TRAY_ODDS = 2
"""A program's picture has no clutter beside the board to pass for a cube."""
CLEAR_CUBE, SUREST_BESIDE = 0.75, 0.8
"""A scoreboard's digit beside the board can look just like a cube, so one that is found there is never sure."""


@dataclass(frozen=True)
class Faces:
    things: Things
    value: np.ndarray
    """0 in an empty row."""
    confidence: np.ndarray


def _looks(photo: Pyramid, model: Model, things: Things) -> tuple[np.ndarray, ...]:
    """The log chance of each face, and the pose, for the rows that are not empty."""
    views = photo.warp(die_view(things.centre_xy, things.axes), (DIE_SIZE, DIE_SIZE))

    def look(row: int) -> tuple[np.ndarray, np.ndarray]:
        outputs = model(views[row][None])
        return outputs["faces"][0], outputs["pose"][0]

    return each(things.score > 0, look, (np.zeros(DIE_CLASSES), np.zeros(3)))


def _off_board(halves: np.ndarray, things: Things) -> np.ndarray:
    return geometry.reach(halves, things.centre_xy) > 0.5


def _in_flat_tray(halves: np.ndarray, things: Things) -> np.ndarray:
    return geometry.square_on(halves) & _off_board(halves, things)


def face_chances(photo: Pyramid, model: Model, things: Things, halves: np.ndarray | None = None) -> np.ndarray:
    flat = np.zeros(1, bool) if halves is None else _in_flat_tray(halves, things)
    zoom, angle, lift = np.where(flat, FLAT_LOOKS.T[..., None], LOOKS.T[..., None])[..., None]
    centres = things.centre_xy - lift * things.axes[:, 1]
    axes = geometry.rotation(angle[..., 0]) * zoom[..., None] @ things.axes
    crops = Things(centres.reshape(-1, 2), axes.reshape(-1, 2, 2), np.concatenate([things.score] * len(LOOKS)))
    logs = _looks(photo, model, crops)[0].reshape(len(LOOKS), -1, DIE_CLASSES)
    chances = np.exp(logs.mean(0)) + 0.1 * np.exp(logs).mean(0) + 1e-9
    return chances / chances.sum(1, keepdims=True)


def centred_on_dice(photo: Pyramid, model: Model, things: Things) -> Things:
    """A row is emptied as soon as its crop plainly holds no die."""
    for _ in range(CENTRING_ROUNDS):
        faces, pose = _looks(photo, model, things)
        pose = np.clip(pose, -0.7, 0.7)
        centres = things.centre_xy + (pose[:, None, :2] @ things.axes)[:, 0]
        things = Things(centres, things.axes * np.exp(pose[:, 2:, None]), things.score * (faces[:, 0] < np.log(0.97)))
    return things


def _kept_apart(things: Things) -> Things:
    return replace(things, score=things.score * unrivalled(things.score > 0, things.distances(things) < APART))


def _judged(things: Things, chances: np.ndarray) -> tuple[Faces, np.ndarray, np.ndarray]:
    """Each one's face, and its log odds of being a die and of being the cube."""
    is_cube = chances[:, 7:].sum(1) > chances[:, 1:7].sum(1)
    faces = np.where(is_cube[:, None], chances[:, 7:], chances[:, 1:7])
    best, clarity = faces.max(1), faces.max(1) / faces.sum(1)
    # The chance of one definite face counts: hinges and ornament look a little like several.
    odds = 0.6 * (logit(things.score) - 2 + logit(best / (best + chances[:, 0]))) + np.log(clarity)
    odds = np.where(things.score > 0, odds, RULED_OUT)
    seen = Faces(things, rows_at(faces.argmax(1) + 6 * is_cube, FACE_VALUES), clarity)
    return seen, np.where(is_cube, RULED_OUT, odds), np.where(is_cube, odds, RULED_OUT)


def _with_partners(photo: Pyramid, model: Model, found: Things, odds: np.ndarray) -> Things:
    """Two small dice that touch can fill one window, which then points at one of them or between them."""
    lone = strongest(odds, 1)
    die = found[lone]
    spots = die.centre_xy + PARTNER_REACH * geometry.rotation(np.arange(8) * np.pi / 4)[:, 0] @ die.axes[0]
    wanted = np.full(len(spots), PARTNER_SCORE) * ((odds > 0).sum() % 2)
    beside = centred_on_dice(photo, model, Things(spots, np.concatenate([die.axes] * len(spots)), wanted))
    alike = (beside.score > 0) & (np.abs(np.log(beside.size_px / die.size_px)) < np.log(PARTNER_SIZE_RATIO))
    distances = die.distances(beside)[0]
    overlapping = alike & (distances > APART / 2) & (distances < APART)
    between = (overlapping[:, None] & overlapping & (beside.distances(beside) > 1)).any()
    found = replace(found, score=found.score * ~(between & (np.arange(len(odds)) == lone)))
    beside = replace(beside, score=np.where(between & overlapping, die.score, beside.score * alike))
    both = _kept_apart(found + beside[strongest(beside.score, len(spots))])
    partners = both[len(odds) :]
    return both[: len(odds)] + partners[strongest(partners.score, 3)]


def _guesses(scan: Scan, halves: np.ndarray, evidence: Evidence, *channels: Channel) -> Things:
    """Checkers are round, so their shape tells how a die's top is foreshortened far better than its few pixels do."""
    windows = scan.windows(MOST_CANDIDATES * WINDOWS_A_DIE, *channels)
    things = cluster_windows(windows, MOST_CANDIDATES, 0.6)[0]
    own, checkers = (
        shares[:, 0] / shares[:, 1] for shares in (t.board_shares(halves) for t in (things, evidence.tops))
    )
    stretch = np.sqrt(typical(checkers, evidence.clear, own) / own)
    axes = facing(things.axes * np.stack([stretch, 1 / stretch], 1)[..., None], geometry.towards_camera(halves))
    return Things(things.centre_xy, axes, things.score * (things.score > WEAKEST_CANDIDATE))


def _likeliest_cube(seen: Faces, odds: np.ndarray, halves: np.ndarray, evidence: Evidence) -> Faces:
    number_on_stack = ((seen.things.distances(evidence.tops) < 0.5) & evidence.clear).any(1)
    odds = odds + FLAT_TRAY_ODDS * _in_flat_tray(halves, seen.things)
    odds = np.where((seen.things.board_shares(halves)[:, 0] < WIDEST_CUBE) & ~number_on_stack, odds, RULED_OUT)
    confidence = seen.confidence * sigmoid(odds)
    cube = strongest(confidence + (odds > 0), 1)  # A likely cube beats any unlikely one, however legible.
    return Faces(seen.things[cube], seen.value[cube] * (odds[cube] > 0), confidence[cube])


def read_dice(photo: Pyramid, model: Model, scan: Scan, halves: np.ndarray, evidence: Evidence) -> tuple[Faces, Faces]:
    """`MOST_DICE` rows for dice, and one for the doubling cube."""
    found = _kept_apart(centred_on_dice(photo, model, _guesses(scan, halves, evidence, Channel.DIE, Channel.CUBE)))
    chances = face_chances(photo, model, found, halves)
    found = _with_partners(photo, model, found, _judged(found, chances)[1])
    chances = np.concatenate([chances, face_chances(photo, model, found[len(chances) :], halves)])
    seen, die_odds, cube_odds = _judged(found, chances)

    best = strongest(die_odds, MOST_DICE)
    support = np.exp(np.tri(MOST_DICE + 1, MOST_DICE, -1) @ die_odds[best]) * COUNT_ODDS
    values = seen.value[best] * (np.arange(MOST_DICE) < support.argmax())
    dice = Faces(found[best], values, seen.confidence[best] * support.max() / support.sum())
    return dice, _likeliest_cube(seen, cube_odds, halves, evidence)


def with_cube_beside(
    photo: Pyramid, models: VisionModels, halves: np.ndarray, evidence: Evidence, cube: Faces
) -> Faces:
    """A cube beyond a tray or the rim is outside the usual views. So is much clutter, so only a clear one counts."""

    def fields(faces: Faces) -> State:
        return *vars(faces.things).values(), faces.value, faces.confidence

    def look() -> State:
        guesses = _guesses(scan_beside(photo, models.checkers, halves), halves, evidence, Channel.CUBE)
        guesses = replace(guesses, score=guesses.score * _off_board(halves, guesses))
        found = _kept_apart(centred_on_dice(photo, models.dice, guesses))
        seen, _, odds = _judged(found, face_chances(photo, models.dice, found, halves))
        beside = _likeliest_cube(seen, odds, halves, evidence)
        beside = replace(beside, confidence=np.minimum(beside.confidence, SUREST_BESIDE))
        clear = beside.confidence[0] >= CLEAR_CUBE
        return tuple(np.where(clear, *pair) for pair in zip(fields(beside), fields(cube), strict=True))

    *things, value, confidence = when(cube.confidence[0] < CLEAR_CUBE, look, fields(cube))
    return Faces(Things(*things), value, confidence)
