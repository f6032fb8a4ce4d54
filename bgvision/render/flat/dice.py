"""Dice and the cube, anywhere in the picture."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.flat.canvas import Canvas, Rect, Sprite, turned
from bgvision.render.flat.chance import one_of, sign, weighted
from bgvision.render.flat.discs import Disc
from bgvision.render.flat.layout import Layout
from bgvision.render.flat.lettering import Typeface, random_face
from bgvision.render.flat.palette import BLACK, WHITE, Palette, gradient, grey, legible, mix, shade
from bgvision.render.things.dice import PIPS
from bgvision.vision.graph.dice import CUBE_FACES

SIDE = 64
FIRST_CUBE_CLASS = 7
LEAST_SPREADS = (0, 0.8, 1.55, 1.15, 1.55, 2.15)
"""For each face, in a pip's radii: any closer, and its pips would touch."""
_Y, _X = (np.indices((SIDE, SIDE), np.float32) + 0.5) / SIDE - 0.5

Row = tuple[float, ...]


def _inside(distance: np.ndarray) -> np.ndarray:
    return (0.5 - distance * SIDE).clip(0, 1)


def _square(half: float, radius: float) -> np.ndarray:
    return _inside(np.hypot((abs(_X) - half + radius).clip(0), (abs(_Y) - half + radius).clip(0)) - radius)


@dataclass(frozen=True)
class Look:
    blank: np.ndarray
    """The face without its marks, premultiplied."""
    ink: np.ndarray
    spread: float
    pip: float
    square_pips: bool
    typeface: Typeface
    numeral_height: float
    depth: np.ndarray
    """Where the far face lies, in edges. Zero for a flat die."""
    shadow: float

    def _sprite(self) -> Sprite:
        sprite = Sprite(SIDE, SIDE)
        sprite.premultiplied = self.blank
        return sprite

    def with_pips(self, value: int) -> np.ndarray:
        sprite, measure = self._sprite(), np.maximum if self.square_pips else np.hypot
        spread = max(self.spread, self.pip * LEAST_SPREADS[value - 1] * (1.35 if self.square_pips else 1))
        distances = [measure(abs(_X - x * spread), abs(_Y - y * spread)) for x, y in PIPS[value - 1]]
        sprite.add(_inside(np.min(distances, axis=0) - self.pip), self.ink)
        return sprite.pixels()

    def with_mark(self, mask: np.ndarray) -> np.ndarray:
        sprite, sheet = self._sprite(), Canvas(tx.plain(BLACK, SIDE, SIDE))
        sheet.ink(mask, Rect((SIDE - 1) / 2, (SIDE - 1) / 2, 0.76 * SIDE, self.numeral_height * SIDE), WHITE)
        sprite.add(sheet.image[..., 0] / 255, self.ink)
        return sprite.pixels()


def _random_look(rng: Generator, palette: Palette, body: np.ndarray) -> Look:
    radius = rng.uniform(*weighted(rng, {(0.02, 0.03): 25, (0.06, 0.2): 62, (0.2, 0.33): 13}))
    sprite, face, ink = Sprite(SIDE, SIDE), _square(0.5, radius), legible(rng, body, one_of(rng, (55, 100, 100, 120)))
    shaded = not palette.diagram and rng.random() < 0.4
    sprite.add(face, mix(gradient(rng, body, SIDE, SIDE).astype(float), body, 0.35) if shaded else body)
    edge = face - _square(0.5 - rng.uniform(0.02, 0.07), max(0.02, radius - 0.04))
    if shaded and rng.random() < 0.5:
        sprite.add(edge.clip(0) * 0.5, np.where((_X + _Y < 0)[..., None], WHITE, BLACK))
    elif palette.diagram or rng.random() < 0.45 or tx.colour_gap(body, palette.field) < 18:
        sprite.add(
            edge.clip(0), palette.line if palette.diagram else one_of(rng, (ink, BLACK, shade(rng, body, 30, 90)))
        )
    spread = rng.uniform(*weighted(rng, {(0.2, 0.3): 55, (0.06, 0.2): 25, (0.3, 0.38): 20}))
    solid = not palette.diagram and rng.random() < 0.17
    return Look(
        blank=sprite.premultiplied,
        ink=ink,
        spread=spread,
        pip=min(rng.uniform(0.05, 0.125), 0.47 - spread),
        square_pips=rng.random() < 0.04,
        typeface=random_face(rng),
        numeral_height=rng.uniform(0.27, 0.66),
        depth=np.array([rng.uniform(-0.25, 0.25), sign(rng) * rng.uniform(0.08, 0.28)]) * solid,
        shadow=rng.uniform(0.2, 0.5) * (not palette.diagram and rng.random() < 0.3),
    )


class DicePainter:
    """Draws in places that are free, and keeps the labels."""

    def __init__(self, rng: Generator, canvas: Canvas, layout: Layout, palette: Palette, discs: list[Disc]) -> None:
        self.rng, self.canvas, self.layout, self.palette, self.discs = rng, canvas, layout, palette, discs
        self.rows: list[Row] = []

    def _body(self) -> np.ndarray:
        rng, field = self.rng, self.palette.field
        own = one_of(rng, self.discs).middle
        if self.palette.diagram:
            return one_of(rng, (field, own))
        return one_of(
            rng, (own, own, own, WHITE, WHITE, tx.pale_colour(rng), tx.any_colour(rng), shade(rng, field, 15, 60))
        )

    def _spot(self, where: str, extent: np.ndarray) -> np.ndarray | None:
        """A centre for something of that size in pixels, which may not be free."""
        rng, layout, board = self.rng, self.layout, self.layout.board
        side, reach = sign(rng), (board.length - extent.max() / layout.scale) / 2
        y = reach * one_of(rng, (0, 0, -1, 1, rng.uniform(-1, 1))) * min(1, rng.uniform(0.85, 1.1))
        if where == "half":
            return layout.at(
                board.half(side).x + one_of(rng, (0, rng.normal(0, 1))), one_of(rng, (0, rng.normal(0, 0.6)))
            )
        if where == "bar":
            return layout.at(0, y)
        if where == "tray":
            return layout.at(board.tray_x(side), y) if side in board.trays else None
        if where == "rim":
            return layout.at(board.beside(side, board.rim * rng.random() + extent.min() / layout.scale * 0.55), y)
        margins = [margin for margin in layout.margins() if (extent < margin[2:]).all()]
        if not margins:
            return None
        margin = one_of(rng, margins)
        return margin[:2] + (margin[2:] - extent) * rng.uniform(-0.5, 0.5, 2) * (rng.random(2) < 0.75)

    def _claim(self, odds: dict[str, float], count: int, size: float, pitch: float) -> tuple[np.ndarray, float]:
        """The centres of a row of things, and their size, which shrinks until they fit. None, if they never do."""
        rng = self.rng
        for _ in range(12):
            where = weighted(rng, odds)
            lengthwise = rng.random() < {"half": 0.04, "margin": 0.3}.get(where, 0.85)
            heading = np.abs(np.sign(self.layout.axes[int(lengthwise)]))
            extent = size * (min(pitch, 1.3) + heading * pitch * (count - 1))
            for _ in range(3):
                centre = self._spot(where, extent)
                if centre is not None and self.canvas.claim(Rect(*centre, *extent)):
                    return centre + np.outer(np.arange(count) - (count - 1) / 2, heading * pitch * size), size
            size = max(0.5 * self.layout.scale, 0.96 * size)
        return np.zeros((0, 2)), size

    def _draw(
        self, look: Look, face: np.ndarray, place: Rect, angle: float, face_class: int, used: bool = False
    ) -> None:
        """The label's edges are those nearest to the picture's axes, however the face is turned."""
        rng, canvas, centre = self.rng, self.canvas, np.array(place[:2])
        axes, depth = turned(angle) * place.width, look.depth * place.width
        outline = face * np.array([0, 0, 0, 1], np.uint8)
        if look.shadow and not used:
            canvas.stamp(outline, centre + depth + 0.07 * place.width, axes * 1.04, look.shadow)
        if depth.any() and not used:
            blank = (look.blank * (0.65, 0.65, 0.65, 1)).astype(np.uint8)
            for share in (1, 0.66, 0.33):
                canvas.stamp(blank, centre + depth * share, axes)
            for edge, normal in (axes, axes[::-1]):
                side = look.with_pips(int(rng.integers(1, 7))) if face_class < FIRST_CUBE_CLASS else blank
                middle = centre + (normal * np.sign(normal @ depth) + depth) / 2
                if abs(normal @ depth) > 0.1 * place.width**2:
                    canvas.stamp(side, middle, np.array([edge, depth]), 0.5)
        faded = used and rng.random() < 0.5
        canvas.stamp(face, centre, axes, rng.uniform(0.45, 0.7) if faded else 1)
        if used and not faded:
            veil = face[..., 3:] * np.append(grey(rng.uniform(0.1, 0.6)), 1)
            canvas.stamp(veil.astype(np.uint8), centre, axes, rng.uniform(0.3, 0.55))
        edges = turned((angle + np.pi / 4) % (np.pi / 2) - np.pi / 4) * place.width
        self.rows.append((*centre, *edges.ravel(), face_class))

    def roll(self) -> None:
        rng, layout = self.rng, self.layout
        look, values = _random_look(rng, self.palette, self._body()), rng.integers(1, 7, 2).tolist()
        values = values[:1] * 4 if rng.random() < (0.4 if values[0] == values[1] else 0.04) else values
        looks = [look, _random_look(rng, self.palette, self._body()) if rng.random() < 0.1 else look]
        size = layout.scale * rng.uniform(*weighted(rng, {(0.7, 1.2): 62, (0.5, 0.7): 14, (1.2, 2.2): 24}))
        tumbled, numerals = rng.random() < 0.18, rng.random() < 0.08
        pitch = max(1.0, rng.uniform(0.85, 1.7)) + 0.4 * tumbled + float(abs(look.depth).max())
        odds = {"half": 42.0, "bar": 6, "tray": 9, "rim": 6, "margin": 42}
        centres = np.array([layout.at(layout.board.half(side).x, 0) for side in (-1, 1)])
        apart = len(values) == 2 and rng.random() < 0.09
        if not (apart and all(self.canvas.claim(Rect(x, y, 1.3 * size, 1.3 * size)) for x, y in centres)):
            centres, size = self._claim(odds, len(values), size, pitch)
        used = int(rng.integers(1, len(values) + 1)) * (rng.random() < 0.2)
        for index, (centre, value) in enumerate(zip(centres, values, strict=False)):
            look = looks[index % 2]
            face = look.with_mark(look.typeface.number(value)) if numerals else look.with_pips(value)
            angle = rng.uniform(-0.78, 0.78) * tumbled + (0 if numerals else np.pi / 2 * rng.integers(2))
            x, y = centre + rng.uniform(-0.07, 0.07, 2) * size * tumbled
            self._draw(look, face, Rect(x, y, size, size), angle, value, index < used)

    def cube(self) -> None:
        rng = self.rng
        look = _random_look(rng, self.palette, WHITE if rng.random() < 0.3 else self._body())
        shown = weighted(rng, {64: 24, 1: 9, 0: 4, 2: 21, 4: 14, 8: 10, 16: 9, 32: 9})
        size = self.layout.scale * rng.uniform(*weighted(rng, {(0.7, 1.15): 75, (0.55, 0.7): 10, (1.15, 1.8): 15}))
        odds = {"bar": 30.0, "tray": 30, "rim": 16, "margin": 24, "half": 4}
        if (trays := self.layout.board.trays) and rng.random() < 0.3:  # It fills a tray from wall to wall.
            size, odds = self.layout.scale * max(trays.values()) * rng.uniform(0.9, 1), odds | {"tray": 300}
        centres, size = self._claim(odds, 1, size, 1.05 + float(abs(look.depth).max()))
        mark = look.typeface.number(shown) if shown else look.typeface.words(one_of(rng, ("BG", "@", "*", "&")))
        face = look.with_mark(mark * np.uint8(bool(shown) or rng.random() < 0.6))
        angle = np.pi / 2 * weighted(rng, {0: 64, 1: 11, 2: 14, 3: 11}) + rng.normal(0, 0.12) * (rng.random() < 0.05)
        for x, y in centres:
            face_class = FIRST_CUBE_CLASS + CUBE_FACES.index(shown if shown > 1 else 64)
            self._draw(look, face, Rect(x, y, size, size), angle, face_class)
