"""What a label file says about one photo, in that photo's pixels."""

from dataclasses import dataclass

import numpy as np

from bgvision.game.side import Side
from bgvision.vision.graph import geometry
from bgvision.vision.graph.dice import CUBE_FACES
from bgvision.vision.graph.places import ON_BAR, half_coordinates, places_of
from bgvision.vision.reading import XY, Layout, Reading

FACE_NAMES = (*(f"die{value}" for value in range(1, 7)), *(f"cube{face}" for face in CUBE_FACES))
"""In the order of the dice model's classes, from 1."""
NAMES = ("half", "light", "dark", *FACE_NAMES)
BOX_PER_EDGE = 1.4
"""A box around a die is about this many of its edges across."""


@dataclass(frozen=True)
class Mark:
    """A checker, a die or the cube. `size` is the circle's diameter or the box's side."""

    name: str
    centre_xy: XY
    size: float


@dataclass(frozen=True)
class Labels:
    halves: np.ndarray
    """In the layout's order; empty while no board is labelled."""
    checkers: tuple[Mark, ...] = ()
    faces: tuple[Mark, ...] = ()
    reviewed: bool = False

    def places(self) -> np.ndarray:
        return places_of(self.halves, np.array([mark.centre_xy for mark in self.checkers]).reshape(-1, 2))

    def layout(self) -> Layout:
        places, signs = self.places(), np.array([Side(mark.name).sign for mark in self.checkers], int)
        counts = np.bincount(places, signs, minlength=24).astype(int).tolist()
        on_bar = signs[places == ON_BAR].tolist()
        return Layout(tuple(counts[:12]), tuple(counts[12:24]), on_bar.count(1), on_bar.count(-1))

    def dice(self) -> list[int]:
        return sorted(int(mark.name[3:]) for mark in self.faces if mark.name.startswith("die"))

    def cube(self) -> int | None:
        return next((int(mark.name[4:]) for mark in self.faces if mark.name.startswith("cube")), None)


def checker_mark(halves: np.ndarray, side: Side, place: int, centre_xy: XY, diameter: float) -> Mark:
    """A tall checker seen at a slant can lean out of its place; its circle is moved just inside."""
    if place < ON_BAR:
        to_photo = geometry.homography(geometry.UNIT_SQUARE, halves[place % 12 // 6])
        unit = geometry.apply(np.linalg.inv(to_photo), np.array(centre_xy))
        x, y = geometry.apply(to_photo, unit.clip(((place % 6 + 0.22) / 6, 0), ((place % 6 + 0.78) / 6, 1))).tolist()
    elif place == ON_BAR and places_of(halves, np.array([centre_xy]))[0] != ON_BAR:
        depth = half_coordinates(halves, np.array([centre_xy]))[1][0, 1].clip(0, 1)
        edges = [
            geometry.apply(geometry.homography(geometry.UNIT_SQUARE, halves[k]), np.array([1 - k, depth]))
            for k in range(2)
        ]
        x, y = np.mean(edges, 0).tolist()
    else:
        x, y = centre_xy
    return Mark(side.value, (x, y), diameter)


def labels_of(reading: Reading) -> Labels:
    halves, checkers = geometry.halves_of(reading.outline), []
    for checker in reading.checkers:
        place = {"top": checker.slot[1], "bottom": 12 + checker.slot[1], "bar": ON_BAR}[checker.slot[0]]
        checkers.append(checker_mark(halves, checker.side, place, checker.centre_xy, 2 * checker.radius_px))
    faces = [Mark(f"die{die.value}", die.centre_xy, die.size_px * BOX_PER_EDGE) for die in reading.dice]
    if cube := reading.cube:
        faces.append(Mark(f"cube{cube.face}", cube.centre_xy, cube.size_px * BOX_PER_EDGE))
    return Labels(halves, tuple(checkers), tuple(faces))
