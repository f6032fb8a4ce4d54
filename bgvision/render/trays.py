"""Close views of what lies beside one half of a board: borne-off checkers, large enough to count."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.random import Generator

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.render.camera import MAX_TILT_DEGREES, aim_camera, develop
from bgvision.render.emphasis import Emphasis
from bgvision.render.examples import Example, encode_picture
from bgvision.render.stage import Camera, Finish, Stage
from bgvision.render.things import borne_off, clutter
from bgvision.render.things.case import Case, add_case
from bgvision.render.things.checker_looks import checker_finishes, odd_finishes
from bgvision.render.things.checkers import random_habits
from bgvision.render.things.dice import add_die, random_cube_look, random_die_look
from bgvision.render.things.setting import PlacedChecker, Setter
from bgvision.vision.graph.places import OFF_BOARD

VIEWS_A_BOARD = 8
"""Making a board costs more than a view of it, so seeds in a row share one."""
TRIES_FOR_A_TRAY = 2
"""A tray holds checkers in more ways than a table does, so it needs more examples."""
PIXELS_A_POINT = (34, 80)
LEAST_AREA = 25
"""A checker that shows fewer pixels counts as unseen."""


@lru_cache(1)
def _bare_board(number: int) -> tuple[Stage, Case]:
    rng = np.random.default_rng([8, number])
    for _ in range(TRIES_FOR_A_TRAY):
        if (case := add_case(rng, stage := Stage(), Emphasis.PLAIN)).tray_x:
            break
    clutter.add_surroundings(rng, stage, case.reach, case.floor)
    return stage, case


def _rounded(rng: Generator, finishes: list[list[Finish]]) -> list[list[Finish]]:
    """The same set with rounded edges, of the faces' own material: only light and shade part one from the next."""
    barrel, bevel, gloss = rng.uniform((0.03, 0.02, 0.05), (0.3, 0.12, 1))
    kept = 1 if rng.random() < 0.6 else 2
    return [
        [replace(each, textures=each.textures[:kept], barrel=barrel, bevel=bevel, gloss=gloss) for each in side]
        for side in finishes
    ]


def _set_out(rng: Generator, stage: Stage, case: Case, side: int) -> list[PlacedChecker]:
    finishes = checker_finishes(rng, stage, case.surface)
    finishes = odd_finishes(rng, stage, finishes) if rng.random() < 0.1 else finishes
    finishes = _rounded(rng, finishes) if rng.random() < 0.6 else finishes
    habits = random_habits(rng, case, piling=True)
    if rng.random() < 0.7:  # Most real sets are neither wafers nor blocks.
        habits = replace(habits, thickness=habits.diameter * rng.uniform(0.16, 0.33))
    setter, counts = Setter(rng, stage, case, habits, finishes), np.zeros((2, 12), int)
    counts[:, slice(2) if side < 0 else slice(10, None)] = rng.integers(-7, 8, (2, 2)) * (rng.random((2, 2)) < 0.75)
    setter.on_points(counts.ravel())
    ways = borne_off.ways_for(has_tray=bool(case.tray_x)) + (borne_off.on_edge,) * 2 * bool(case.tray_x)
    for dark, end in enumerate(rng.permutation([-1, 1])):
        count = min(rng.integers(1, CHECKERS_A_SIDE + 1), rng.integers(1, 2 * CHECKERS_A_SIDE)) * (rng.random() < 0.92)
        for pose in ways[rng.integers(len(ways))](rng, case, habits, int(count), side):
            setter.put(pose._replace(y=pose.y * end), bool(dark), OFF_BOARD)
    return [checker for checker in setter.placed if checker.place == OFF_BOARD]


def _add_lookalikes(rng: Generator, stage: Stage, case: Case, side: int, off: list[PlacedChecker]) -> None:
    for look, chance, size in ((random_cube_look, 0.8, 0.85), (random_die_look, 0.3, 0.5), (None, 0.15, 1.4)):
        x, y = side * rng.uniform(case.bar_edge + 6.6, case.reach[0] + 0.8), rng.uniform(-0.5, 0.5) * case.length
        if rng.random() < chance and all(np.hypot(x - other.top[0], y - other.top[1]) > size + 0.4 for other in off):
            z = case.floor if abs(x) > case.reach[0] else case.rim_height * rng.random() ** 0.5
            if look:
                add_die(rng, stage, look(rng, stage, False), (x, y, z), size * rng.uniform(0.7, 1.25))
            else:
                clutter.add_cup(rng, stage, x + side, y)


def _camera(rng: Generator, stage: Stage, case: Case, side: int, off: list[PlacedChecker]) -> Camera:
    """One that could take the whole board, with its picture cut down to this side."""
    tilt = rng.uniform(0, 20) if rng.random() < 0.1 else rng.uniform(20, MAX_TILT_DEGREES)
    camera = aim_camera(rng, case.corners(), tilt, 0, 100_000)
    steps = stage.project(camera, np.array([(0, 0, 0), (1, 0, 0), (0, 1, 0)], float))
    zoom = rng.uniform(*PIXELS_A_POINT) / np.linalg.norm(steps[1:] - steps[0], axis=1).max()
    ends = (-case.reach[1] - 0.5, case.reach[1] + 0.5)
    zone = np.array([(side * x, y, 0) for x in (case.bar_edge + 5.4, case.reach[0] + 1.2) for y in ends])
    tops = np.array([checker.top for checker in off]).reshape(-1, 1, 3) + np.array([(-1, -1, 0), (1, 1, 0)]) * 0.8
    seen = stage.project(camera, np.vstack([zone, *tops])) * zoom
    low, (width, height) = seen.min(0), np.ptp(seen, axis=0).clip(0, 1150).astype(int).tolist()
    lens = np.array([[zoom, 0, -low[0]], [0, zoom, -low[1]], [0, 0, 1]])
    return Camera(lens @ camera.projection, camera.eye, (width, height))


def render_trays(seed: int) -> Example:
    """It lists only the borne-off checkers, each at the middle of what shows of it: in a tower, its edge."""
    rng, (bare, case) = np.random.default_rng([9, seed]), _bare_board(seed // VIEWS_A_BOARD)
    sides = np.sign(case.tray_x) if case.tray_x else (-1, 1)
    stage, side = bare.copy(), int(rng.choice(sides))
    off = _set_out(rng, stage, case, side)
    _add_lookalikes(rng, stage, case, side, off)
    camera = _camera(rng, stage, case, side, off)
    image, hit, _ = stage.photograph(camera, rng)
    solids = np.array([checker.solid for checker in off], int)
    rows, columns = np.nonzero(np.isin(hit, solids))
    area, *sums = (np.bincount(hit[rows, columns], of, len(stage.solids))[solids] for of in (None, columns, rows))
    centres = stage.project(camera, np.array([stage.to_world(solid)[:, 3] for solid in solids]).reshape(-1, 3))
    centres = np.where(area[:, None] > 0, np.stack(sums, 1) / np.maximum(area, 1)[:, None], centres)
    facts = np.array([(checker.dark, checker.place, checker.pile) for checker in off]).reshape(-1, 3)
    return Example(
        picture=encode_picture(develop(rng, image), int(rng.integers(75, 95))),
        halves=stage.project(camera, case.corners()).reshape(2, 4, 2),
        checkers=np.c_[centres, facts].astype(np.float32),
        measures=np.array([case.length, 0, np.degrees(np.arccos(camera.eye[2] / np.linalg.norm(camera.eye)))]),
        unseen=np.flatnonzero(area < LEAST_AREA),
    )
