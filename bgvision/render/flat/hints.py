"""What programs lay over a board in play: arrows, highlights and targets."""

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.flat.canvas import Canvas, Rect
from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.discs import REACH, Disc
from bgvision.render.flat.layout import Layout, end_of
from bgvision.vision.graph.places import POINTS


def _arrow(rng: Generator, canvas: Canvas, ends: list[np.ndarray], scale: float, colour: np.ndarray) -> None:
    layer, width, bend = canvas.image.copy(), scale * rng.uniform(0.04, 0.24), one_of(rng, (0, 0, rng.normal(0, 0.2)))
    along = np.linspace(0, 1, 16)[:, None]
    for start, end in ends:
        path = start + (end - start) * along + (end - start)[::-1] * (1, -1) * bend * 4 * along * (1 - along)
        head = (path[-1] - path[-2]) / np.hypot(*(path[-1] - path[-2])) * (0.25 * scale + 1.3 * width)
        wing = head[::-1] * (0.55, -0.55)
        tx.stroke(layer, np.r_[path[np.hypot(*(path - end).T) > np.hypot(*head)], [end - head]], colour, int(width) + 1)
        tx.fill(layer, np.array([end, end - head + wing, end - head - wing]), colour)
    opacity = rng.uniform(0.4, 0.75) if width > 0.12 * scale else 1
    canvas.image[:] = cv2.addWeighted(layer, opacity, canvas.image, 1 - opacity, 0)


def draw_hints(rng: Generator, canvas: Canvas, layout: Layout, checkers: np.ndarray, disc: Disc) -> None:
    """`checkers` are the rows of their labels."""
    board, on_points = layout.board, checkers[checkers[:, 3] < POINTS]
    if not len(on_points):
        return
    places, diameter = on_points[:, 3].astype(int), board.diameter * layout.scale
    colour = tx.hsv(one_of(rng, (0, 55, 120, 200, rng.uniform(0, 360))), rng.uniform(0.6, 1), rng.uniform(0.7, 1))
    count = int(rng.integers(1, 5))
    sources = [on_points[places == place][-1, :2].astype(float) for place in rng.choice(places, count)]
    targets = rng.choice(POINTS, count, replace=False).tolist()
    depths = [(min((places == place).sum(), 4) + 0.5) * board.diameter for place in targets]
    landings = [
        layout.at(board.point_x(place), end_of(place) * (board.length / 2 - depth))
        for place, depth in zip(targets, depths, strict=True)
    ]
    for kind in {weighted(rng, {"arrows": 4, "rings": 3, "points": 2, "dots": 2, "ghosts": 1}): 0 for _ in range(2)}:
        size = rng.uniform(0.1, 0.25) * diameter
        if kind == "arrows":
            pairs = [np.array(pair) for pair in zip(sources, landings, strict=True)]
            _arrow(rng, canvas, [p for p in pairs if np.hypot(*(p[0] - p[1])) > diameter], layout.scale, colour)
        for source, place, (x, y) in zip(sources, targets, landings, strict=True):
            spot = layout.rect(Rect(0, 0, board.diameter, board.diameter))._replace(x=x, y=y)
            if kind == "rings":
                tx.disc(canvas.image, source[0], source[1], diameter / 2, colour, int(size / 2.5) + 1)
            elif kind == "points":
                column = Rect(board.point_x(place), end_of(place) * board.length * 0.29, 1, board.length * 0.42)
                canvas.box(layout.rect(column), colour, opacity=0.25)
            elif kind == "dots" and canvas.is_free(spot.grown(-size)):
                tx.disc(canvas.image, x, y, size, colour)
            elif kind == "ghosts" and disc.opaque and canvas.is_free(spot):
                canvas.stamp(disc.sprite, np.array([x, y]), np.diag(spot[2:]) * REACH, 0.22)
