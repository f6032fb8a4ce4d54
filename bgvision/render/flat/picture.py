"""A whole flat picture with its labels. The same seed gives the same picture."""

import cv2
import numpy as np

from bgvision.render.examples import COVER_STEP, Example, encode_picture
from bgvision.render.flat import capture
from bgvision.render.flat.board import draw_board
from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.checkers import SET, CheckerPainter, random_position
from bgvision.render.flat.dice import DicePainter
from bgvision.render.flat.hints import draw_hints
from bgvision.render.flat.interface import Widgets, blank_screen
from bgvision.render.flat.layout import random_layout
from bgvision.render.flat.numbering import draw_numbers
from bgvision.render.flat.palette import random_palette
from bgvision.vision.graph import geometry


def _warped_dice(warp: np.ndarray, dice: np.ndarray) -> np.ndarray:
    centres, edges = dice[:, None, :2], dice[:, 2:6].reshape(-1, 2, 2)
    edges = geometry.apply(warp, centres + edges / 2) - geometry.apply(warp, centres - edges / 2)
    return np.c_[geometry.apply(warp, dice[:, :2]), edges.reshape(-1, 4), dice[:, 6]]


def render_flat(seed: int, rolls: int = 1) -> Example:
    """Each of the `rolls` may draw dice and a cube."""
    rng = np.random.default_rng([4, seed])
    medium = weighted(rng, {"screenshot": 79, "tilted view": 3, "monitor": 11, "page": 7})
    photographed = medium in ("monitor", "page")
    layout, palette = random_layout(rng, medium != "screenshot"), random_palette(rng, medium == "page")
    canvas = blank_screen(rng, layout, palette)
    draw_board(rng, canvas, layout, palette)
    numbering = draw_numbers(rng, canvas, layout)

    points, bar = random_position(rng)
    painter = CheckerPainter(rng, canvas, layout, palette)
    painter.on_points(points)
    painter.on_bar(bar)
    borne_off = painter.borne_off(SET - bar - (points.clip(0).sum(), (-points).clip(0).sum()))
    checkers = np.array(painter.rows, float).reshape(-1, 5)
    if rng.random() < 0.22:
        draw_hints(rng, canvas, layout, checkers, one_of(rng, painter.discs))
    painter.print_numerals()

    dice, widgets = DicePainter(rng, canvas, layout, palette, painter.discs), Widgets(rng, canvas, layout, palette)
    for _ in range(rolls):
        if rng.random() < 0.75:
            dice.roll()
        if rng.random() < 0.75:
            dice.cube()
    widgets.on_board()
    widgets.around_board()

    if photographed:
        image, warp, tilt = capture.photograph(rng, canvas.image, medium == "page", layout.scale)
    elif medium == "tilted view":
        image, warp, tilt = capture.tilt_view(rng, canvas.image)
    else:
        image, warp, tilt = capture.resample(rng, canvas.image, layout.scale), np.eye(3), 0.0
    checkers[:, :2] = geometry.apply(warp, checkers[:, :2])
    numerals = np.array(canvas.numerals, np.float32).reshape(-1, 3)
    numerals[:, :2] = geometry.apply(warp, numerals[:, :2])
    cover = np.zeros([-(-side // COVER_STEP) for side in image.shape[:2]], np.uint8)
    return Example(
        picture=encode_picture(image, int(rng.integers(35, 80) if rng.random() < 0.2 else rng.integers(85, 97))),
        cover=cv2.imencode(".png", cover)[1].ravel(),
        halves=geometry.apply(warp, layout.halves()),
        checkers=checkers.astype(np.float32),
        dice=_warped_dice(warp, np.array(dice.rows, float).reshape(-1, 7)).astype(np.float32),
        measures=np.array([layout.board.length, layout.board.diameter, tilt]),
        borne_off=borne_off,
        numbering=np.array([numbering]),
        drawn=np.ones(1, bool),
        numerals=numerals,
    )
