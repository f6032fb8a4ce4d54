"""The board's body: two halves with their rims, the bar, hinges and trays."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.emphasis import Emphasis
from bgvision.render.raycast import BOX, CYLINDER
from bgvision.render.stage import Finish, Stage, turn
from bgvision.render.things.artwork import paint_artwork
from bgvision.render.things.surface import Surface, plain_surface, random_surface


@dataclass(frozen=True)
class Case:
    length: float
    bar_edge: float
    """The x at which the right half's points begin."""
    rim_height: float
    tray_x: tuple[float, ...]
    """The middle of each tray."""
    reach: tuple[float, float]
    """Half the outer width and length."""
    floor: float
    surface: Surface
    frame_colour: np.ndarray

    def point_x(self, column: int) -> float:
        return column - 5.5 + (self.bar_edge if column >= 6 else -self.bar_edge)

    def corners(self) -> np.ndarray:
        """Left half then right, each from its top-left corner clockwise."""
        unit = np.array([(0, -0.5, 0), (6, -0.5, 0), (6, 0.5, 0), (0, 0.5, 0)]) * (1, self.length, 1)
        return np.vstack([unit - (6 + self.bar_edge, 0, 0), unit + np.array([self.bar_edge, 0, 0])])


def _frame_finish(rng: Generator, stage: Stage, surface: Surface) -> Finish:
    wooden = surface.wooden or rng.random() < 0.3
    colour = tx.wood_colour(rng) if wooden else tx.deep_colour(rng) if rng.random() < 0.55 else tx.any_colour(rng)
    if rng.random() < 0.25:
        colour = surface.ground * rng.uniform(0.8, 1.1)
    top = tx.material(rng, "wood" if wooden else "felt", colour, rng.uniform(0.02, 0.2), 200, 200)
    side = top if rng.random() < 0.7 else tx.material(rng, "wood", surface.ground, 0.08, 64, 64)
    if rng.random() < 0.1:
        top = tx.mosaic(rng, [colour, tx.pale_colour(rng), tx.deep_colour(rng)], rng.uniform(2, 6), 200, 200)
    return Finish((stage.texture(top), stage.texture(side)), rng.uniform(0, 0.5), 25, rng.uniform(0.02, 0.16), tile=7)


def _add_hinges(rng: Generator, stage: Stage, length: float, half_bar: float, height: float) -> None:
    felt = rng.random() < 0.3
    colour = tx.any_colour(rng) if felt else tx.hsv(45, rng.uniform(0, 0.7), rng.uniform(0.15, 0.85))
    plate = tx.material(rng, "clouds", colour, 0.12, 24, 40)
    if not felt:
        screw = colour * rng.uniform(0.1, 0.6)
        plate[:, 11:13] = screw
        for y in np.linspace(7, 33, rng.integers(2, 4)):
            tx.disc(plate, 5, y, 2.2, screw)
            tx.disc(plate, 18, y, 2.2, screw)
    finish = Finish(
        (stage.texture(plate), stage.texture(tx.plain(colour))), 0.02 if felt else 0.7, 12, 0.2 if felt else 0.03
    )
    size = (
        max(0.12, half_bar * rng.uniform(0.5, 1.05)),
        rng.uniform(0.3, 1),
        rng.uniform(0.02, 0.15 if felt else 0.05),
    )
    y = length * rng.uniform(0.2, 0.4)
    for end in (-1, 1):
        stage.add(BOX, (0, end * y, height), size, finish, corner_radius=rng.uniform(1.15, 2) if felt else 2)


def add_case(rng: Generator, stage: Stage, emphasis: Emphasis = Emphasis.NONE) -> Case:
    length = rng.uniform(10.4, 13.5) if rng.random() < 0.6 else rng.uniform(9, 17.5)
    deep_rim = Emphasis.RIM in emphasis
    surface = (plain_surface if Emphasis.PLAIN in emphasis else random_surface)(rng, length)
    flat = rng.random() < 0.19 and not emphasis & (Emphasis.RIM | Emphasis.TOWERS)
    height = 0.004 if flat else rng.uniform(0.2, 0.65) if rng.random() < 0.55 else rng.uniform(0.65, 1.5)
    height = rng.uniform(0.65, 1.35) if deep_rim else height
    half_bar = (
        0.0
        if flat and rng.random() < 0.45
        else rng.uniform(0.12, 0.65)
        if rng.random() < 0.85
        else rng.uniform(0.65, 1)
    )
    if Emphasis.PAINTED in emphasis:
        paint_artwork(rng, surface)
    margin_x, margin_y = np.where(rng.random(2) < 0.25, rng.uniform(0, 0.35, 2), 0.004)
    margin_x *= half_bar > 0
    rim, floor = rng.uniform(0.2, 0.8), -0.04 if flat else -rng.uniform(0.1, 0.6)
    trays = [(), (1,), (-1,), (-1, 1)][0 if flat else rng.choice(4, p=(0.45, 0.08, 0.08, 0.39))]
    tray_width, divider = rng.uniform(1, 1.4), rng.uniform(0.1, 0.55)
    frame = _frame_finish(rng, stage, surface)
    gloss = rng.uniform(0, 0.8) if surface.wooden or rng.random() < 0.25 else rng.uniform(0, 0.12)
    edging = surface.ground if rng.random() < 0.6 else tx.any_colour(rng)
    lining = Finish((stage.texture(tx.plain(edging)),), gloss, 2 ** rng.uniform(3.5, 8), 1e-3)
    tray_lining = replace(lining if rng.random() < 0.5 else frame, gloss=0.03)
    end, seam, well = length / 2 + margin_y, rng.uniform(0, 0.05) * (not flat), rng.uniform(0.5, 2)
    inner = half_bar + 6 + 2 * margin_x

    def block(side: int, x: tuple[float, float], y: tuple[float, float], top: float, finish: Finish) -> None:
        centre = (side * sum(x) / 2, sum(y) / 2, (top + floor) / 2)
        size = ((x[1] - x[0]) / 2, (y[1] - y[0]) / 2, (top - floor) / 2)
        if finish is frame and size[0] > size[1]:  # The grain follows the long side.
            stage.add(BOX, centre, (size[1], size[0], size[2]), finish, rotation=turn(2, np.pi / 2))
        else:
            stage.add(BOX, centre, size, finish)

    for side, painting in zip((-1, 1), surface.halves, strict=True):
        outer = inner + (divider + tray_width if side in trays else 0)
        field = replace(lining, textures=(stage.texture(painting),))
        block(side, (half_bar + margin_x, inner - margin_x), (-length / 2, length / 2), 0, field)
        if max(margin_x, margin_y) > 0.01:
            block(side, (half_bar, inner), (-end, end), -0.002, lining)
        if half_bar:
            block(side, (seam, half_bar), (-end, end), height, frame)
        block(side, (outer, outer + rim), (-end, end), height, frame)
        block(side, (seam, outer + rim), (end, end + rim), height, frame)
        block(side, (seam, outer + rim), (-end - rim, -end), height, frame)
        if side in trays:
            block(side, (inner, inner + divider), (-end, end), height, frame)
            block(side, (inner + divider, outer), (-end, end), -0.02, tray_lining)
            for y in (-well, well) if well < 1.6 else ():
                block(side, (inner + divider, outer), (y - 0.2, y + 0.2), height, frame)
    if half_bar and rng.random() < 0.75:
        _add_hinges(rng, stage, length, half_bar, height)
    if rng.random() < 0.08:  # Screws, studs or score pegs on the rim.
        stud = Finish((stage.texture(tx.plain(tx.any_colour(rng))),), 0.5)
        for x in np.linspace(-inner, inner, rng.integers(2, 14)):
            for y in (-end - rim / 2, end + rim / 2):
                stage.add(CYLINDER, (x, y, height), (rim / 4, rim / 4, 0.02), stud)
    reach = (inner + rim + (divider + tray_width) * bool(trays), end + rim)
    tray_x = tuple(side * (inner + divider + tray_width / 2) for side in trays)
    frame_colour = stage.textures[frame.textures[0]].mean((0, 1))
    return Case(length, half_bar + margin_x, height, tray_x, reach, floor, surface, frame_colour)
