"""Whole scenes with their labels. The same seed gives the same scene."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.camera import MAX_TILT_DEGREES, aim_camera, develop, random_tilt
from bgvision.render.emphasis import Emphasis
from bgvision.render.examples import UNNUMBERED, Example, encode_picture
from bgvision.render.raycast import BOX
from bgvision.render.stage import Camera, Finish, Stage
from bgvision.render.things import clutter
from bgvision.render.things.case import Case, add_case
from bgvision.render.things.dice import PlacedDie, add_die, random_cube_look, random_die_look
from bgvision.render.things.setting import PlacedChecker, add_checkers
from bgvision.vision.graph.places import OFF_BOARD

PIXELS = 300_000
SQUARE = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)])
PIP_PLACES = np.array(list(product((-0.45, 0, 0.45), repeat=2)))
MANY_ROLLS, PARTLY_IN_VIEW = 12, 2


def free_spot(
    rng: Generator, case: Case, taken: list[tuple[float, float, float]], radius: float, side: int
) -> tuple[float, float] | None:
    """A place on one half that touches none of the `taken` circles; it joins them."""
    for _ in range(20):
        x = side * (case.bar_edge + rng.uniform(radius, 6 - radius))
        y = float(
            np.clip(
                rng.normal(0, case.length * rng.choice([0.14, 0.26])),
                radius - case.length / 2,
                case.length / 2 - radius,
            )
        )
        if taken and radius < 0.7 and rng.random() < 0.3:  # Dice often come to rest against something.
            near, angle = taken[-1], rng.uniform(0, 7)
            x, y = (
                near[0] + (near[2] + radius * 1.05) * np.cos(angle),
                near[1] + (near[2] + radius * 1.05) * np.sin(angle),
            )
        inside = radius <= side * x - case.bar_edge <= 6 - radius and abs(y) <= case.length / 2 - radius
        if inside and all(np.hypot(x - a, y - b) > radius + r for a, b, r in taken):
            taken.append((x, y, radius))
            return x, y
    return None


def _beside(rng: Generator, case: Case) -> tuple[float, float, float]:
    """A spot in a tray, or anywhere on the table near the board."""
    if case.tray_x and rng.random() < 0.3:
        return rng.choice(case.tray_x), rng.normal(0, 1), case.rim_height * rng.random()
    spot, axis = rng.uniform(-1, 1, 2) * case.reach, rng.integers(2)
    spot[axis] = rng.choice([-1, 1]) * (case.reach[axis] + 0.7 + rng.exponential(1.5))
    return spot[0], spot[1], case.floor


def _add_dice(
    rng: Generator, stage: Stage, case: Case, taken: list[tuple[float, float, float]], emphasis: Emphasis
) -> list[PlacedDie]:
    """Up to four pairs, which is more than a game has, since a few pixels each need many examples."""
    dice, size = [], rng.uniform(0.26, 0.5) if rng.random() < 0.6 else rng.uniform(0.3, 0.9)
    bar_is_free = case.bar_edge > 0.25 and all(abs(x) > case.bar_edge for x, _, _ in taken)
    for _ in range(MANY_ROLLS if Emphasis.ROLLS in emphasis else rng.choice([0, 1, 2, 4], p=[0.1, 0.3, 0.25, 0.35])):
        look, side = random_die_look(rng, stage, rng.random() < 0.25), rng.choice([-1, 1])
        if bar_is_free and rng.random() < 0.1:
            y, bar_is_free = rng.normal(0, 1), False
            dice += [add_die(rng, stage, look, (0, y + k * size * 1.4, case.rim_height), size) for k in range(2)]
            continue
        if rng.random() < 0.15:
            x, y, z = _beside(rng, case)
            dice += [add_die(rng, stage, look, (x, y + k * size * rng.uniform(1.3, 2.2), z), size) for k in range(2)]
            continue
        for _ in range(2):
            spot = free_spot(rng, case, taken, size * 0.56, side if rng.random() < 0.85 else -side)
            if spot:
                dice.append(add_die(rng, stage, look, (*spot, 0), size))
    if rng.random() < 0.6 or Emphasis.CUBE in emphasis:
        size, kind = rng.uniform(0.55, 1.1), rng.random()
        y = rng.choice([-1, 0, 0, 1]) * case.length * rng.uniform(0.3, 0.47) + rng.normal(0, 0.15)
        base = (rng.choice([-1, 1]) * (case.reach[0] + rng.uniform(0.6, 1.2)), y, case.floor)
        if kind < 0.45 and bar_is_free:
            base = (rng.normal(0, 0.05), y, case.rim_height)
        elif kind < 0.8 and case.tray_x:
            base = (rng.choice(case.tray_x), y, case.rim_height * rng.random())
        elif kind > 0.8 and (spot := free_spot(rng, case, taken, size * 0.65, rng.choice([-1, 1]))):
            base = (*spot, 0)
        if Emphasis.CUBE in emphasis and rng.random() < 0.5:
            on_end = (rng.uniform(-1, 1) * case.reach[0], rng.choice([-1, 1]) * (case.reach[1] + case.length / 2) / 2)
            on_side = (rng.choice([-1, 1]) * (case.reach[0] - 0.25), y)
            x, y = on_end if rng.random() < 0.4 else on_side
            base = (x, y, case.rim_height)
        base = _beside(rng, case) if rng.random() < 0.12 else base
        dice.append(add_die(rng, stage, random_cube_look(rng, stage, Emphasis.CUBE in emphasis), base, size))
    return dice


def _label(stage: Stage, camera: Camera, hit: np.ndarray, die: PlacedDie) -> int:
    """It goes by how many of the places where a pip could be are in the frame, with nothing in front of them."""
    spots = np.c_[PIP_PLACES, np.ones((len(PIP_PLACES), 2))] @ stage.to_world(die.solid).T
    pixels = np.rint(stage.project(camera, spots, np.full(len(spots), 1 if die.centre[0] > 0 else -1))).astype(int)
    x, y = pixels[((pixels >= 0) & (pixels < camera.size)).all(1)].T
    in_view = np.count_nonzero(hit[y, x] == die.solid)
    return die.face_class if in_view == len(spots) else -die.face_class if in_view >= PARTLY_IN_VIEW else 0


def _photograph(
    rng: Generator, stage: Stage, camera: Camera, dice: list[PlacedDie], checkers: Sequence[PlacedChecker] = ()
) -> Example:
    """An example with the picture, the cover and the dice, but no board."""
    image, hit, cover = stage.photograph(camera, rng)
    rows = []
    for die in dice:
        ends = np.array(die.centre) + np.array([(0, 0, 0), (die.size, 0, 0), (0, die.size, 0)])
        centre, *others = stage.project(camera, ends, np.full(3, 1 if die.centre[0] > 0 else -1))
        axes = np.array(others) - centre
        rows.append((*centre, *axes.ravel(), _label(stage, camera, hit, die)))
    return Example(
        picture=encode_picture(develop(rng, image), int(rng.integers(72, 95))),
        cover=cv2.imencode(".png", cover)[1].ravel(),
        dice=np.array(rows, np.float32).reshape(-1, 7),
        unseen=np.flatnonzero(~np.isin([checker.solid for checker in checkers], hit)),
    )


def _photographer(rng: Generator, case: Case, pixels: int, emphasis: Emphasis) -> tuple[Camera, float]:
    """The camera, and its tilt."""
    tilt = rng.uniform(33, MAX_TILT_DEGREES) if emphasis & (Emphasis.RIM | Emphasis.ROLLS) else random_tilt(rng)
    framing = rng.random()
    subject = case.corners() if framing < 0.2 else SQUARE * (*case.reach, 0)
    margin = rng.uniform(*((0, 0.04) if framing < 0.35 else (0.02, 0.15) if framing < 0.8 else (0.15, 0.45)))
    if emphasis & (Emphasis.BEAR_OFF | Emphasis.PILES) and framing > 0.2:  # Leave room for borne-off checkers.
        subject = SQUARE * (case.reach[0] + 1.2, case.reach[1], 0)
    if Emphasis.FAR in emphasis:
        tilt, margin, pixels = rng.uniform(48, 66), rng.uniform(0.2, 0.7), pixels // 2
    return aim_camera(rng, subject, tilt, margin, int(pixels * (1 + margin))), tilt


def render_board(
    seed: int,
    pixels: int = PIXELS,
    obstacles: bool = True,
    style_seed: int | None = None,
    emphasis: Emphasis = Emphasis.NONE,
) -> Example:
    """Scenes with one `style_seed` show the same board and checkers. Without `obstacles` there are no hands or cups."""
    rng = np.random.default_rng([0, seed])
    style = rng if style_seed is None else np.random.default_rng([3, style_seed])
    stage = Stage(fold=rng.normal(0.01, 0.035) if rng.random() < 0.3 else 0.0)
    case = add_case(style, stage, emphasis)
    checkers, diameter = add_checkers(rng, style, stage, case, emphasis)
    taken = [(checker.top[0], checker.top[1], diameter / 2) for checker in checkers]
    for _ in range(rng.integers(1, 3) if rng.random() < 0.2 and obstacles else 0):
        if spot := free_spot(rng, case, taken, rng.choice([0.3, 1.1, 1.1]), rng.choice([-1, 1])):
            clutter.add_cup(rng, stage, *spot)
    dice = _add_dice(rng, stage, case, taken, emphasis)
    if rng.random() < 0.16 and obstacles:
        clutter.add_hand(rng, stage, case)
    if rng.random() < 0.08:
        clutter.add_neighbouring_board(rng, stage, case)
    clutter.add_surroundings(rng, stage, case.reach, case.floor - abs(stage.folds[1, 2, 0]) * 9)
    camera, tilt = _photographer(rng, case, pixels, emphasis)
    tops = stage.project(camera, np.array([checker.top for checker in checkers]).reshape(-1, 3))
    facts = np.array([(checker.dark, checker.place, checker.pile) for checker in checkers]).reshape(-1, 3)
    example, off = (
        _photograph(rng, stage, camera, dice, checkers),
        (facts[:, 1:2] == OFF_BOARD) & (facts[:, :1] == (0, 1)),
    )
    return replace(
        example,
        halves=stage.project(camera, case.corners(), np.repeat([-1, 1], 4)).reshape(2, 4, 2),
        checkers=np.c_[tops, facts].astype(np.float32),
        measures=np.array([case.length, diameter, tilt]),
        borne_off=off.sum(0) * np.delete(off, example.unseen, 0).any(0),
        numbering=np.array([UNNUMBERED]),
    )


def render_dice(seed: int) -> Example:
    """A close view of many dice and cubes, on a board's surface or a table."""
    rng, stage = np.random.default_rng([1, seed]), Stage()
    if rng.random() < 0.6:
        add_case(rng, stage)
    clutter.add_surroundings(rng, stage, (9, 9), -0.05)
    size, dice = rng.uniform(0.4, 0.65), []
    step = size * rng.uniform(1.7, 2.3)
    for column in range(6):
        for row in range(6):
            if row % 2 == 0:
                look = (random_cube_look if rng.random() < 0.33 else random_die_look)(rng, stage, rng.random() < 0.55)
            x, y = (np.array([column, row]) - 2.5) * step + rng.uniform(-1, 1, 2) * (step - size * 1.4) / 2
            dice.append(add_die(rng, stage, look, (x * min(1, 2.2 / step / 2.5) + 3.8, y, 0), size))
    subject = SQUARE * (min(3.2 * step, 3), 3.2 * step, 0) + (3.8, 0, size / 2)
    tilt = rng.uniform(0, 55)
    example = _photograph(rng, stage, aim_camera(rng, subject, tilt, 0.03, 170_000), dice)
    return replace(example, measures=np.array([0, 0, tilt]))


def render_no_board(seed: int) -> Example:
    """A table with things on it, and sometimes a board for another game."""
    rng, stage = np.random.default_rng([2, seed]), Stage()
    clutter.add_surroundings(rng, stage, (0, 0), -0.3)
    if rng.random() < 0.6:
        squares = np.indices([int(rng.integers(1, 11))] * 2).sum(0) % 2
        chequered = np.array([tx.any_colour(rng), tx.any_colour(rng)], np.uint8)[squares.repeat(24, 0).repeat(24, 1)]
        picture = chequered if rng.random() < 0.5 else tx.backdrop(rng)
        stage.add(BOX, (0, 0, -0.1), (rng.uniform(5, 8), 6, 0.2), Finish((stage.texture(picture),)))
    return _photograph(rng, stage, aim_camera(rng, SQUARE * 7.0, random_tilt(rng), rng.uniform(0, 0.4), 90_000), [])
