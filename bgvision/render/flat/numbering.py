"""The numbers printed at the points."""

from numpy.random import Generator

from bgvision.render.examples import UNNUMBERED
from bgvision.render.flat.canvas import Canvas, Rect, around
from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.layout import Layout, end_of
from bgvision.render.flat.lettering import random_face
from bgvision.render.flat.palette import legible
from bgvision.vision.graph.counting.colours import LUMA
from bgvision.vision.graph.places import POINTS, point_number

LEAST_HEIGHT = 6
"""In pixels."""


def draw_numbers(rng: Generator, canvas: Canvas, layout: Layout) -> int:
    """Returns the place that is printed as the 1 point, or `UNNUMBERED`."""
    board, kind = layout.board, weighted(rng, {"ordered": 72, "twice": 3, "letters": 1, "none": 24})
    if kind == "none":
        return UNNUMBERED
    first, face = weighted(rng, {23: 32, 12: 24, 11: 24, 0: 20}), random_face(rng)
    height = max(rng.uniform(0.2, 0.56), LEAST_HEIGHT / layout.scale)

    def places(depth: float) -> list[Rect]:
        spots = [layout.at(board.point_x(p), end_of(p) * (board.length / 2 + depth)) for p in range(POINTS)]
        width = 0.86 if layout.axes[0, 0] else 1.25 * height  # On a turned board, it must fit across the rim.
        return [around(spot, width * layout.scale, height * layout.scale) for spot in spots]

    if board.end_rim > 0.3 and rng.random() < 0.88:
        height = max(min(height, board.end_rim * 0.8), LEAST_HEIGHT / layout.scale)
        rects = places(board.end_rim / 2)
    else:
        rects = places(board.end_rim + height * rng.uniform(0.65, 1))
        if not all(canvas.holds(rect) for rect in rects):
            if rng.random() < 0.5:
                return UNNUMBERED
            height = max(min(height, 0.36), LEAST_HEIGHT / layout.scale)
            rects = places(-one_of(rng, (height * 0.8, height * 0.8, board.length * rng.uniform(0.42, 0.47))))
    ink = legible(rng, canvas.colour_at(rects[0]), 60)
    for place, rect in enumerate(rects):
        number, ground = point_number(place, first), canvas.colour_at(rect.grown(-2))
        number = min(number, POINTS + 1 - number) if kind == "twice" else number
        mask = face.words(chr(ord("A") + number - 1)) if kind == "letters" else face.number(number)
        canvas.ink(mask, rect, ink if abs((ink - ground) @ LUMA) > 40 else legible(rng, ground))
        canvas.numerals.append((rect.x, rect.y, number * (kind != "letters")))
    canvas.taken += rects
    return first if kind == "ordered" else UNNUMBERED
