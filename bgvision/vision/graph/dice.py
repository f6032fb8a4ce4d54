"""Stage 4: find and read the top faces of the dice and the doubling cube, from the photo at its best resolution.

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
from bgvision.vision.graph.views import DIE_SIZE, Pyramid, die_view, facing, upright_enough
from bgvision.vision.graph.windows import Scan, scan_whole
from bgvision.vision.models import Model, VisionModels

CUBE_FACES = (2, 4, 8, 16, 32, 64)
FACE_VALUES = np.array([1, 2, 3, 4, 5, 6, *CUBE_FACES])
LOOKS = np.array([(1, 0, 0), (0.9, 0.25, 0.1), (1.1, -0.25, 0.1), (1, -0.12, 0.25), (0.92, 0, 0.18), (1.1, 0.12, 0.2)])
"""The zoom and the turn of each crop, and how many edges it is lifted towards the top face."""
CENTRING_ROUNDS, MOST_CANDIDATES, WINDOWS_A_DIE, WEAKEST_CANDIDATE = 3, 10, 24, 0.04
LIFT_BY_SQUASH, MOST_LIFT = 2.5, 0.5
"""In edges."""
USUAL_SHARES = np.array([0.074, 0.08])
"""A checker's diameter as a share of the board's width and of its length."""
APART = 0.6
"""Two dice are at least this many edges from each other."""
PARTNER_REACH, PARTNER_SCORE, PARTNER_SIZE_RATIO, MOST_PARTNERS = 1.25, 0.5, 1.5, 3
COUNT_ODDS = np.array([1, 0.06, 1, 0.04, *[0.3] * 5])
"""Dice come in pairs, which tips a close call about whether something is a die."""
MOST_DICE = len(COUNT_ODDS) - 1
RULED_OUT = -30
WIDEST_CUBE = 0.135
"""As a share of the board's width, about 1.7 points. A scoreboard's cards are mostly wider."""
FAR_CANDIDATES, PLAIN_ODDS, FAR_ODDS = 5, 2, -1
"""The rest of the picture is searched unless two dice and a cube have the first log odds. That is where the clutter
is, so a die there has the second added, and a cube must be clear."""
CLEAR_CUBE = 0.75
FAR_REACH, SUREST_FAR = 0.7, 0.8
"""A scoreboard's digit on the table can look just like a cube, so one so far from the board's middle is never sure."""


@dataclass(frozen=True)
class Faces:
    things: Things
    value: np.ndarray
    """0 in an empty row."""
    confidence: np.ndarray
    """In an empty row of dice, that none was missed."""


def _looks(photo: Pyramid, model: Model, things: Things) -> tuple[np.ndarray, ...]:
    """The log chance of each face, and the pose, for the rows that are not empty."""
    views = die_view(things.centre_xy, things.axes)

    def look(row: int) -> tuple[np.ndarray, np.ndarray]:
        outputs = model(photo.warp(views[row][None], (DIE_SIZE, DIE_SIZE)))
        return outputs["faces"][0], outputs["pose"][0]

    return each(things.score > 0, look, (np.zeros(DIE_CLASSES), np.zeros(3)))


def _off_board(halves: np.ndarray, things: Things) -> np.ndarray:
    return geometry.reach(halves, things.centre_xy) > 0.5


def face_chances(photo: Pyramid, model: Model, things: Things) -> np.ndarray:
    zoom, angle, lift = LOOKS.T[..., None, None]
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
    best = faces.max(1)
    clarity = best / np.where(is_cube, faces.sum(1), chances[:, 1:].sum(1))  # A die that could be the cube is unclear.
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
    return both[: len(odds)] + partners[strongest(partners.score, MOST_PARTNERS)]


def _paired(photo: Pyramid, model: Model, found: Things) -> tuple[Things, np.ndarray]:
    """With the partners of a lone die, and all their faces' chances."""
    chances = face_chances(photo, model, found)
    found = _with_partners(photo, model, found, _judged(found, chances)[1])
    return found, np.concatenate([chances, face_chances(photo, model, found[len(chances) :])])


def guesses_in(scan: Scan, halves: np.ndarray, evidence: Evidence, most: int = MOST_CANDIDATES) -> Things:
    """Checkers are round, so their shape tells how a die's top is foreshortened far better than its few pixels do."""
    windows = scan.windows(most * WINDOWS_A_DIE, Channel.DIE, Channel.CUBE)
    things = cluster_windows(windows, most, 0.6)[0]
    to_photo = geometry.from_unit(geometry.outer_corners(halves))
    nearest = np.clip(geometry.apply(geometry.inverse(to_photo), things.centre_xy), -0.2, 1.2)
    checker = typical(evidence.tops.board_shares(halves), evidence.clear, USUAL_SHARES)
    checkers = replace(things, axes=geometry.local_axes(to_photo, nearest) * checker[:, None])
    axes = facing(checkers.axes * (things.size_px / checkers.size_px)[:, None, None], geometry.towards_camera(halves))
    # Seen square on, nothing is foreshortened, though checkers that overlap may look so.
    axes = np.where(geometry.square_on(halves), things.size_px[:, None, None] * np.eye(2), axes)
    # From low down, a window lies on the front face, which looks just like a top. Its top is further up.
    squash = 1 - replace(things, axes=axes).roundness
    centres = things.centre_xy - np.minimum(LIFT_BY_SQUASH * squash, MOST_LIFT)[:, None] * axes[:, 1]
    return Things(centres, upright_enough(axes), things.score * (things.score > WEAKEST_CANDIDATE))


def _likeliest_cube(seen: Faces, odds: np.ndarray, halves: np.ndarray, evidence: Evidence) -> Faces:
    number_on_stack = ((seen.things.distances(evidence.tops) < 0.5) & evidence.clear).any(1)
    odds = np.where((seen.things.board_shares(halves)[:, 0] < WIDEST_CUBE) & ~number_on_stack, odds, RULED_OUT)
    far = geometry.reach(halves, seen.things.centre_xy) > FAR_REACH
    confidence = np.minimum(seen.confidence * sigmoid(odds), np.where(far, SUREST_FAR, 1))
    cube = strongest(confidence + (odds > 0), 1)  # A likely cube beats any unlikely one, however legible.
    return Faces(seen.things[cube], seen.value[cube] * (odds[cube] > 0), confidence[cube])


def _far_off(photo: Pyramid, models: VisionModels, halves: np.ndarray, evidence: Evidence, near: Things) -> State:
    """The fields of the `Things` beside the board that are not among those `near` it, and their faces' chances."""
    guesses = guesses_in(scan_whole(photo, models.checkers), halves, evidence)
    known = ((guesses.distances(near) < APART) & (near.score > 0)).any(1)
    score = guesses.score * (_off_board(halves, guesses) & ~known)
    found = centred_on_dice(photo, models.dice, replace(guesses, score=score)[strongest(score, FAR_CANDIDATES)])
    found, chances = _paired(photo, models.dice, _kept_apart(found))
    return *vars(found).values(), chances


def read_dice(
    photo: Pyramid, models: VisionModels, scan: Scan, halves: np.ndarray, evidence: Evidence
) -> tuple[Faces, Faces]:
    """`MOST_DICE` rows for dice, and one for the doubling cube."""
    near = _kept_apart(centred_on_dice(photo, models.dice, guesses_in(scan, halves, evidence)))
    near, chances = _paired(photo, models.dice, near)
    _, die_odds, cube_odds = _judged(near, chances)
    unsettled = ((die_odds > PLAIN_ODDS).sum() < 2) | (cube_odds.max() < PLAIN_ODDS)
    none = replace(near, score=near.score * 0)[: FAR_CANDIDATES + MOST_PARTNERS]
    *far, far_chances = when(
        unsettled,
        lambda: _far_off(photo, models, halves, evidence, near),
        (*vars(none).values(), chances[: FAR_CANDIDATES + MOST_PARTNERS]),
    )
    found = _kept_apart(near + Things(*far))
    seen, die_odds, cube_odds = _judged(found, np.concatenate([chances, far_chances]))
    is_far = np.arange(len(found.score)) >= len(near.score)
    die_odds = die_odds + FAR_ODDS * is_far
    cube_odds = np.where(is_far & (seen.confidence * sigmoid(cube_odds) < CLEAR_CUBE), RULED_OUT, cube_odds)

    best = strongest(die_odds, MOST_DICE)
    support = np.exp(np.tri(MOST_DICE + 1, MOST_DICE, -1) @ die_odds[best]) * COUNT_ODDS
    counted = np.arange(MOST_DICE) < support.argmax()
    confidence = np.where(counted, seen.confidence[best], 1) * support.max() / support.sum()
    dice = Faces(found[best], seen.value[best] * counted, confidence)
    return dice, _likeliest_cube(seen, cube_odds, halves, evidence)
