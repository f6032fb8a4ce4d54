"""Drawing a position: the checkers on the points, on the bar and borne off."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from bgvision.render.emphasis import Emphasis
from bgvision.render.flat.canvas import Canvas, Rect, around
from bgvision.render.flat.chance import one_of, sign, weighted
from bgvision.render.flat.discs import REACH, random_discs
from bgvision.render.flat.layout import Layout, end_of
from bgvision.render.flat.lettering import random_face
from bgvision.render.flat.palette import WHITE, Palette, legible, shade
from bgvision.render.flat.stacks import Spot, random_stacking
from bgvision.render.positions import random_counts
from bgvision.vision.graph.places import OFF_BOARD, ON_BAR, POINTS

SET = 15
LONGEST_RUN = 0.75
"""As a share of the board's length. A longer row could belong to either end."""


def random_position(rng: Generator) -> tuple[np.ndarray, np.ndarray]:
    """Signed counts for the places, and light's and dark's on the bar. Tall stacks and bear-offs are common."""
    points, *hit = random_counts(rng, Emphasis.BAR if rng.random() < 0.15 else Emphasis.NONE)
    points, bar = points.copy(), np.array(hit)
    for colour in (1, -1):
        own = np.flatnonzero(points * colour > 0)
        if not len(own):
            continue
        loose = rng.permutation(np.repeat(own, points[own].astype(int) * colour))
        if rng.random() < 0.4:
            tall = one_of(rng, own.tolist())
            moved = loose[loose != tall][: max(0, rng.integers(6, SET + 1) - abs(points[tall]))]
            np.subtract.at(points, moved, colour)
            points[tall] += colour * len(moved)
        elif rng.random() < 0.25:
            np.subtract.at(points, loose[: rng.integers(len(loose))], colour)
    return points, bar


class CheckerPainter:
    """Draws stacks in one program's manner, and keeps their labels."""

    def __init__(self, rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> None:
        self.rng, self.canvas, self.layout = rng, canvas, layout
        self.board, self.stacking = layout.board, random_stacking(rng, layout.board)
        self.discs = random_discs(rng, palette, self.stacking.overlaps(self.board.length / 2))
        self.rows: list[tuple[float, float, bool, int, int]] = []
        self._numerals: list[tuple[np.ndarray, int, bool]] = []

    def _stack(self, spots: list[Spot], x: float, start: float, heading: int, dark: bool, place: int) -> None:
        diameter = self.board.diameter
        for spot in spots:
            on_board = Rect(x + spot.across, start + heading * spot.depth, diameter, diameter)
            rect = self.layout.rect(on_board)
            centre = np.array(rect[:2])
            self.canvas.stamp(self.discs[dark].sprite, centre, np.diag(rect[2:]) * REACH)
            self.canvas.taken.append(rect.grown(-0.04 * rect.width))
            self.rows += [
                (rect.x, rect.y, dark, place, pile) for pile in [0] * (spot.stands_for - 1) + [spot.stands_for]
            ]
            if spot.numeral:
                self._numerals.append((centre, spot.numeral, dark))

    def on_points(self, points: np.ndarray) -> None:
        rng, board, stacking = self.rng, self.board, self.stacking
        inset, gap = one_of(rng, (0, 0, rng.uniform(0, 0.15))), rng.uniform(0.05, 0.4)
        base_on_top = stacking.overflow in ("squeeze", "run") and rng.random() < 0.2
        for place in np.flatnonzero(points).tolist():
            room, end = (board.length - gap) / 2 - inset, end_of(place)
            if stacking.overflow == "run":
                opposite = abs(points[(place + 12) % POINTS]) * max(stacking.step, board.diameter)
                room = max(room, min(2 * room - opposite - 0.5, LONGEST_RUN * board.length))
            spots = stacking.spots(int(abs(points[place])), room)[:: -1 if base_on_top else 1]
            self._stack(
                spots, board.point_x(place), end * (board.length / 2 - inset), -end, bool(points[place] < 0), place
            )

    def on_bar(self, counts: np.ndarray) -> None:
        rng, board, light_end = self.rng, self.board, sign(self.rng)
        manner = weighted(rng, {"as on points": 50, "overlapping": 18, "numeral": 32})
        stacking = replace(self.stacking, overflow="run")
        if manner == "overlapping":
            stacking = replace(stacking, step=board.diameter * rng.uniform(0.3, 0.8))
        elif manner == "numeral":
            row = one_of(rng, (1, 1, 1, 2, 3))
            stacking = replace(stacking, overflow="numeral", row=row, numbered_from=one_of(rng, (1, row + 1, row + 1)))
        # On a narrow bar the checkers would hide those of the nearest points, unless they keep to the middle.
        roomy = board.bar > 0.7 * board.diameter
        anchor = weighted(rng, {"middle": 45, "centred": 10, "quarter": 22 * roomy, "end": 23 * roomy})
        clearance = one_of(rng, (0.02, rng.uniform(0, 0.5), rng.uniform(0.5, 1.2)))
        room = board.length / 2 - clearance
        for dark, count in enumerate(counts.tolist()):
            if not count:
                continue
            end, spots = light_end * (-1) ** dark, stacking.spots(count, room)
            extent = max(spot.depth for spot in spots) + board.diameter / 2
            starts = {"quarter": clearance + (room - extent) / 2, "centred": clearance if counts.all() else -extent / 2}
            if anchor == "end":
                self._stack(spots, 0, end * (board.length / 2 - clearance / 2), -end, bool(dark), ON_BAR)
            else:
                self._stack(spots, 0, end * starts.get(anchor, clearance), end, bool(dark), ON_BAR)

    def _slabs(self, count: int, x: float, end: int, dark: bool, pitch: float, gap: float, roundness: float) -> None:
        """Checkers seen edge on."""
        colour = self.discs[dark].middle
        line = shade(self.rng, colour, 50, 100)
        for k in range(count):
            y = end * (self.board.length / 2 - 0.05 - (k + 0.5) * pitch)
            slab = self.layout.rect(Rect(x, y, self.board.diameter * 0.95, pitch * (1 - gap)))
            radius = roundness * min(slab[2:])
            self.canvas.box(slab, line, radius)
            self.canvas.box(slab.grown(-1), colour, radius - 1)
            self.canvas.taken.append(slab)

    def borne_off(self, counts: np.ndarray) -> np.ndarray:
        """Returns how many of light's and of dark's are shown."""
        rng, board, layout, light_end = self.rng, self.board, self.layout, sign(self.rng)
        side = one_of(rng, list(board.trays) or [-1, 1])
        x = board.tray_x(side) if board.trays else board.beside(side, board.rim + 0.7)
        countable = all(disc.edged for disc in self.discs) or counts.max() < 7
        manner = weighted(
            rng, {"slabs": 50, "discs": 15 * countable, "disc with numeral": 15, "numeral": 8, "hidden": 14}
        )
        if manner == "hidden" or not self.canvas.holds(layout.rect(Rect(x, 0, board.diameter, board.length - 0.1))):
            return np.zeros(2, int)
        room, face = board.length / 2 - rng.uniform(0.15, 0.9), random_face(rng)
        slab = min(room / SET, rng.uniform(0.22, 0.4)), one_of(rng, (0, rng.uniform(0, 0.25))), rng.uniform(0, 0.5)
        stacking = replace(self.stacking, overflow="run")
        if manner == "disc with numeral":
            stacking = replace(stacking, overflow="numeral", row=1, numbered_from=one_of(rng, (1, 2)))
        inset = rng.uniform(0.05, 1.5) * (manner != "discs")
        for dark, count in enumerate(counts.tolist()):
            end = light_end * (-1) ** dark
            start = end * (board.length / 2 - inset)
            if manner == "slabs":
                self._slabs(count, x, end, bool(dark), *slab)
            elif manner != "numeral":
                self._stack(stacking.spots(count, room), x, start, -end, bool(dark), OFF_BOARD)
            elif count:
                rect = around(layout.at(x, start - end * 0.5), 0.8 * layout.scale, 0.5 * layout.scale)
                self.canvas.ink(face.number(count), rect, legible(rng, self.canvas.colour_at(rect)))
                self.canvas.taken.append(rect)
        return counts

    def print_numerals(self) -> None:
        """Last of all, so that nothing hides them."""
        rng, face = self.rng, random_face(self.rng)
        diameter = self.board.diameter * float(np.hypot(*self.layout.axes.T).min())
        height = max(7, diameter * rng.uniform(0.34, 0.62))
        plate = one_of(rng, (WHITE, shade(rng, WHITE, 0, 250))) if rng.random() < 0.17 else None
        inks = [legible(rng, disc.middle if plate is None else plate, 100) for disc in self.discs]
        roundness = one_of(rng, (0, 0.2, 0.5))
        for (x, y), number, dark in self._numerals:
            rect = Rect(x, y, diameter * 0.74, height)
            if plate is not None:
                rect = Rect(x, y, diameter * 0.58, min(height, diameter * 0.46))
                self.canvas.box(Rect(x, y, diameter * 0.7, diameter * 0.66), plate, roundness * diameter)
            self.canvas.ink(face.number(number), rect, inks[dark])
            self.canvas.numerals.append((x, y, number))
