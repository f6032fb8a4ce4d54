"""One board, table, light and camera, held fixed while the checkers, dice and cube move."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator, default_rng

from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, CENTRE, TOP
from bgvision.render.camera import aim_camera, develop
from bgvision.render.films.script import Table, Thrown
from bgvision.render.raycast import CYLINDER
from bgvision.render.scene import SQUARE, free_spot
from bgvision.render.stage import Camera, Stage, turn
from bgvision.render.things import clutter
from bgvision.render.things.borne_off import ways_for
from bgvision.render.things.case import add_case
from bgvision.render.things.checker_looks import checker_finishes
from bgvision.render.things.checkers import column, random_habits
from bgvision.render.things.dice import DieLook, add_die, random_cube_look, random_die_look
from bgvision.vision.graph.places import POINTS
from bgvision.vision.reading import QUADRANTS, SLOTS, slot_of_point

Circle = tuple[float, float, float]


@dataclass(frozen=True)
class Arm:
    """A picture of an arm alone, to slide over the frames."""

    rgb: np.ndarray
    mask: np.ndarray
    palm_xy: np.ndarray
    towards_shoulder: np.ndarray


def _in_frame(camera: Camera, size: tuple[int, int]) -> Camera:
    """The same view, fitted into a frame of that size."""
    scale = min(np.divide(size, camera.size))
    x, y = (size - scale * np.array(camera.size)) / 2
    return Camera(np.array([(scale, 0, x), (0, scale, y), (0, 0, 1)]) @ camera.projection, camera.eye, size)


def _add_showing(rng: Generator, stage: Stage, look: DieLook, base: Circle, size: float, face: int) -> None:
    """`face` counts from 0."""
    while add_die(rng, stage, look, base, size).face_class != look.first_class + face:
        stage.solids.pop()


class FilmSet:
    def __init__(self, seed: int, size: tuple[int, int], tilts: tuple[float, float]) -> None:
        rng = default_rng([9, seed])
        self.seed, self.stage = seed, Stage()
        self.case = case = add_case(rng, self.stage)
        self.habits = random_habits(rng, case, seed % 2 == 0)
        self.finishes = checker_finishes(rng, self.stage, case.surface)
        self.dice_look, self.cube_look = random_die_look(rng, self.stage), random_cube_look(rng, self.stage)
        self.die_size, self.cube_size = rng.uniform(0.36, 0.55), rng.uniform(0.65, 0.95)
        self.light_home = str(rng.choice(QUADRANTS))
        self.light_end = 1 if self.light_home.startswith("bottom") else -1
        clutter.add_surroundings(rng, self.stage, case.reach, case.floor)
        self.tilt = rng.uniform(*tilts)
        subject = SQUARE * (case.reach[0] + 1, case.reach[1], 0)
        self.camera = _in_frame(aim_camera(rng, subject, self.tilt, rng.uniform(0.03, 0.1), size[0] * size[1]), size)
        self.keeping = (ways := ways_for(has_tray=bool(case.tray_x)))[rng.integers(len(ways))]
        self.home_side = 1 if self.light_home.endswith("right") else -1
        self.spots: dict[Thrown, list[tuple[float, float]]] = {}

    def _place(self, point: int) -> int:
        return SLOTS.index(slot_of_point(self.light_home, Side.LIGHT, point))

    def _add_checkers(self, stage: Stage, table: Table) -> list[Circle]:
        case, d, h = self.case, self.habits.diameter, self.habits.thickness
        counts, centres = {self._place(point): n for point, n in enumerate(table.board.counts)}, []
        for place in range(POINTS):
            count, opposite = counts[place], min(abs(counts[(place + 12) % POINTS]) * d + 0.5, case.length / 2)
            long_row = abs(count) * d > case.length / 2
            room = min(case.length - opposite, case.length * 0.72) if long_row else case.length / 2
            rng, end = default_rng([self.seed, place, abs(count)]), 1 if place < 12 else -1
            for x, y, z, _ in column(rng, self.habits, abs(count), room) if count else ():
                centres.append((case.point_x(place % 12) + x, (y - case.length / 2) * end, z, count < 0))
        for dark, end in ((False, -self.light_end), (True, self.light_end)):
            z = case.rim_height + 0.03 + h / 2
            centres += [(0, end * d * (k + 0.8), z, dark) for k in range(abs(counts[POINTS + dark]))]
        for x, y, z, dark in centres:
            stage.add(CYLINDER, (x, y, z), (d / 2, d / 2, h / 2), self.finishes[dark][0])
        return [(x, y, d / 2) for x, y, _, _ in centres]

    def _add_borne_off(self, stage: Stage, table: Table) -> None:
        half_size = self.habits.diameter / 2, self.habits.diameter / 2, self.habits.thickness / 2
        for dark, position in enumerate((table.board, table.board.flipped())):
            end, rng = self.light_end * (1 - 2 * dark), default_rng([self.seed, dark])
            for pose in self.keeping(rng, self.case, self.habits, position.off, self.home_side) if position.off else ():
                rotation = turn(2, pose.bearing) @ turn(0, pose.lean * end)
                stage.add(
                    CYLINDER, (pose.x, pose.y * end, pose.z), half_size, self.finishes[dark][0], rotation=rotation
                )

    def _add_dice(self, stage: Stage, thrown: Thrown, taken: list[Circle]) -> None:
        radius = self.die_size * 0.6
        if thrown not in self.spots:
            rng = default_rng(thrown.seed)
            sides = (-1, 1) if thrown.seat == CENTRE else [thrown.seat * self.light_end] * 2
            self.spots[thrown] = [spot for side in sides if (spot := free_spot(rng, self.case, taken, radius, side))]
        for k, (spot, value) in enumerate(zip(self.spots[thrown], thrown.dice, strict=False)):
            base = (*spot, 0.0)
            if thrown.cocked and not k:
                base = (*min(taken, key=lambda near: math.dist(near[:2], spot))[:2], self.habits.thickness)
            taken.append((*spot, radius))
            _add_showing(default_rng([thrown.seed, k]), stage, self.dice_look, base, self.die_size, value - 1)

    def _add_cup(self, stage: Stage, thrown: Thrown) -> None:
        """Between the rows, where it may hide some checkers but lies on none."""
        dice, side = [(*spot, self.die_size) for spot in self.spots[thrown]], thrown.seat * self.light_end or 1
        spots = ((side * (self.case.bar_edge + x), 0) for x in default_rng(thrown.seed).permutation([1.3, 3, 4.7]))
        if free := next((spot for spot in spots if all(math.dist(spot, die[:2]) > 1.6 for die in dice)), None):
            clutter.add_cup(default_rng([14, self.seed]), stage, *free)

    def _add_cube(self, stage: Stage, table: Table) -> None:
        case = self.case
        beside = (
            -self.home_side * (case.reach[0] + 0.6),
            table.cube_owner * self.light_end * case.length * 0.4,
            case.floor,
        )
        base = (-case.bar_edge - 1, 0, 0) if table.offered else beside
        rng, face = default_rng([self.seed, table.cube, table.offered]), (table.cube.bit_length() - 2) % 6
        _add_showing(rng, stage, self.cube_look, base, self.cube_size, face)

    def picture(self, table: Table) -> np.ndarray:
        stage = self.stage.copy()
        taken = self._add_checkers(stage, table)
        for thrown in table.dice:
            self._add_dice(stage, thrown, taken)
        if table.cup:
            self._add_cup(stage, table.dice[-1])
        self._add_borne_off(stage, table)
        self._add_cube(stage, table)
        return develop(default_rng([10, self.seed]), stage.photograph(self.camera, default_rng([11, self.seed]))[0])

    def pixel_of(self, point: int | None, seat: int) -> np.ndarray:
        """Of one of light's points, or of the half where that seat throws."""
        place = None if point is None else self._place(point)
        if place is None or place >= POINTS:
            spot = (3.5 * seat * self.light_end * (place is None), 0.0, 0.0)
        else:
            spot = (self.case.point_x(place % 12), self.case.length * (-0.3 if place < 12 else 0.3), 0.0)
        return np.asarray(self.stage.project(self.camera, np.array([spot]))[0])

    def arm(self, seat: int) -> Arm:
        """Drawn on a canvas twice the frame's size, so that its end stays out of the frame."""
        rng, end = default_rng([12, self.seed, seat == TOP]), self.light_end * (1 if seat == BOTTOM else -1)
        while True:
            stage = Stage()
            clutter.add_hand(rng, stage, self.case)
            palm, shoulder = (stage.to_world(solid)[:, 3] for solid in (0, -1))
            if (shoulder - palm)[1] * end > 6 and np.abs(palm[:2]).max() < 2.5:
                break
        width, height = self.camera.size
        shift = np.array([(1, 0, width / 2), (0, 1, height / 2), (0, 0, 1)])
        camera = Camera(shift @ self.camera.projection, self.camera.eye, (2 * width, 2 * height))
        rgb, hit, _ = stage.photograph(camera, default_rng([11, self.seed]))
        palm_xy, further = stage.project(camera, np.array([palm, 0.8 * palm + 0.2 * shoulder]))
        return Arm(rgb, (hit >= 0).astype(np.uint8), palm_xy, (further - palm_xy) / np.linalg.norm(further - palm_xy))
