"""Everything that is not the game: the table, things around the board, cups and hands."""

import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.examples import HAND, OBJECT
from bgvision.render.raycast import BOX, CYLINDER, SPHERE
from bgvision.render.stage import Finish, Stage, turn
from bgvision.render.things.case import Case


def _any_finish(rng: Generator, stage: Stage) -> Finish:
    busy = rng.random() < 0.3
    picture = tx.backdrop(rng, 64) if busy else tx.material(rng, "clouds", tx.any_colour(rng), 0.08, 32, 32)
    return Finish((stage.texture(picture),), rng.uniform(0, 0.5), 30, rng.uniform(0.03, 0.3))


def add_surroundings(rng: Generator, stage: Stage, reach: tuple[float, float], floor: float) -> None:
    """A table at height `floor`, with things on it that keep outside `reach`."""

    def table(x: float, y: float, z: float, half_size: tuple[float, float, float]) -> None:
        finish = Finish((stage.texture(tx.backdrop(rng)),), 0.3 * rng.random() ** 2, tile=rng.uniform(12, 40))
        spin = turn(2, rng.normal(0, 0.05) + rng.integers(2) * np.pi / 2 if rng.random() < 0.5 else rng.uniform(0, 7))
        stage.add(BOX, (x, y, z - half_size[2]), half_size, finish, rotation=spin, on_board=False)

    small_table = rng.random() < 0.35
    if small_table:
        table(rng.normal(0, 2), rng.normal(0, 2), floor, (rng.uniform(9, 17), rng.uniform(9, 14), 0.3))
    table(0, 0, floor - 3 * small_table, (200, 200, 0.3))
    for _ in range(rng.integers(12) if rng.random() < 0.6 else 0):
        size = (rng.uniform(0.3, 2.5), rng.uniform(0.3, 2.5), rng.uniform(0.05, 1))
        x, y = rng.uniform(-1, 1, 2) * (np.array(reach) + 8)
        if abs(x) > reach[0] + max(size) or abs(y) > reach[1] + max(size):
            shape, spin = int(rng.integers(3)), turn(2, rng.uniform(0, 7))
            stage.add(shape, (x, y, floor + size[2]), size, _any_finish(rng, stage), rotation=spin, on_board=False)


def add_neighbouring_board(rng: Generator, stage: Stage, case: Case) -> None:
    """Half of a second board, beyond the first."""
    axis, side = int(rng.integers(2)), rng.choice([-1, 1])
    centre = rng.normal(0, 2, 2)
    centre[axis] = side * (case.reach[axis] + (3, case.length / 2)[axis] + rng.uniform(1, 4))
    x, y, spin = centre[0], centre[1], turn(2, rng.normal(0, 0.06))
    painting = Finish((stage.texture(case.surface.halves[0]),))
    stage.add(BOX, (x, y, case.floor), (3, case.length / 2, 0.12), painting, rotation=spin, on_board=False)
    stage.add(
        BOX,
        (x, y, case.floor),
        (3.5, case.length / 2 + 0.5, 0.1),
        _any_finish(rng, stage),
        rotation=spin,
        on_board=False,
    )


def add_cup(rng: Generator, stage: Stage, x: float, y: float) -> None:
    """A dice cup, standing or lying, or a small box."""
    colour = tx.deep_colour(rng) if rng.random() < 0.45 else tx.any_colour(rng)
    wall = tx.material(rng, "felt", colour, 0.06, 48, 48)
    mouth, shape = wall.copy(), CYLINDER if rng.random() < 0.7 else BOX
    if shape == CYLINDER:
        tx.disc(
            mouth,
            23.5,
            23.5,
            rng.uniform(17, 22),
            (colour if rng.random() < 0.6 else tx.any_colour(rng)) * rng.uniform(0.15, 0.8),
        )
        if rng.random() < 0.5:
            tx.disc(mouth, 23.5, 23.5, 22, colour * 0.7 + 60, int(rng.integers(1, 4)))
    finish = Finish((stage.texture(mouth), stage.texture(wall)), rng.uniform(0, 0.4), 15, 0.08)
    width = rng.uniform(0.62, 1.25)
    size, rotation = (width, width * rng.uniform(0.6, 1), rng.uniform(0.6, 1.2)), turn(2, rng.uniform(0, 7))
    lying = rng.random() < 0.4
    rotation = rotation @ turn(0, np.pi / 2) if lying else rotation
    stage.add(shape, (x, y, size[1 if lying else 2]), size, finish, rotation=rotation, cover=OBJECT)


def add_hand(rng: Generator, stage: Stage, case: Case) -> None:
    """An arm that reaches in from one side, with a palm and fingers."""
    tone = rng.uniform(0.3, 0.98)
    skin = tx.material(
        rng, "clouds", tx.hsv(rng.normal(16, 8), rng.uniform(0.22, 0.75 - 0.25 * tone), tone), 0.05, 32, 32
    )
    bare = Finish((stage.texture(skin),), 0.06, 8, glow=0.25)
    cloth = tx.deep_colour(rng) if rng.random() < 0.4 else tx.any_colour(rng)
    sleeve = Finish((stage.texture(tx.material(rng, "marble", cloth, rng.uniform(0.03, 0.2), 64, 64)),), 0.01, 8)
    scale, z = rng.uniform(0.75, 1.5), rng.uniform(1, 3)
    palm = rng.uniform(-1, 1, 2) * (6.5, case.length * 0.55)
    heading = np.arctan2(-palm[1], 0) + rng.normal(0, 0.5) if rng.random() < 0.85 else rng.uniform(0, 7)

    def limb(start: np.ndarray, angle: float, length: float, radius: float, finish: Finish) -> np.ndarray:
        reach = length * scale * np.array([np.cos(angle), np.sin(angle)])
        x, y = start + reach / 2
        size = (abs(length) * scale * 0.68, radius * scale, min(radius, 0.6) * scale)
        stage.add(SPHERE, (x, y, z), size, finish, rotation=turn(2, angle), on_board=False, cover=HAND)
        return start + reach

    knuckles = limb(palm, heading, 1.7, 0.95, bare)
    across, curl, fan = np.array([-np.sin(heading), np.cos(heading)]), rng.uniform(0.3, 1), rng.uniform(0, 0.18)
    for finger in np.arange(4) - 1.5:
        angle = heading + finger * fan + rng.normal(0, 0.06)
        root = limb(knuckles + across * finger * 0.38 * scale, angle, -0.8, 0.26, bare) * 0.3 + knuckles * 0.7
        limb(root + across * finger * 0.27 * scale, angle, rng.uniform(1.3, 2) * curl, 0.22, bare)
    thumb = rng.choice([-1, 1])
    limb(palm + across * thumb * 0.5 * scale, heading + thumb * rng.uniform(0.3, 0.9), 1.7, 0.28, bare)
    joint, sleeve_from, angle = palm, rng.integers(0, 6), heading + rng.normal(0, 0.25)
    for part in range(7):
        end = limb(
            joint,
            angle,
            -3.6,
            0.7 + 0.09 * part + 0.15 * (part >= sleeve_from),
            sleeve if part >= sleeve_from else bare,
        )
        joint, angle = (joint + end) / 2, angle + rng.normal(0, 0.06)
