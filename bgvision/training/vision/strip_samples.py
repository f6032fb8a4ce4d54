"""Close views of both halves of an example, with what the strips model should say about them."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from bgvision.render.examples import UNKNOWN, Example
from bgvision.training.vision.augment import augmented, cut_close, jittered_field, shown_upside_down, veiled
from bgvision.training.vision.strip_net import BAR, COLUMNS, OFF, POINT_COLUMNS, ROWS
from bgvision.vision.graph import geometry
from bgvision.vision.graph.places import OFF_BOARD, ON_BAR, POINTS
from bgvision.vision.graph.views import CELL, CLOSE_FIELD, CLOSE_PITCH, CLOSE_SIZE, Pyramid, camera_cues, half_views

CUES_LOST = 0.12
"""As when a photo's perspective has been corrected."""
OVERHEAD_CUES = np.array([0, 0, 0, 1, 0])
FIRST_COLUMN_X = CLOSE_FIELD[0, 0] - (POINT_COLUMNS.start - 0.5) * CLOSE_PITCH


class StripSample(NamedTuple):
    """Each array starts with the half. Where there are two colours, light comes first."""

    views: np.ndarray
    camera: np.ndarray
    points: np.ndarray
    """half × end × point, signed."""
    density: np.ndarray
    """half × colour × column × kind × row."""
    spots: np.ndarray
    """half × (in view, buried) × cell row × cell column."""
    beside: np.ndarray
    """(bar, off) × colour. Only what the views take in counts as off, and a numeral for it is `UNKNOWN`."""


def _spread(grid: np.ndarray, index: tuple[np.ndarray, ...], at: np.ndarray, masses: np.ndarray) -> None:
    """Share each mass among the four cells around it, in the grid's last two axes."""
    at = at.clip(0, np.array(grid.shape[-2:]) - 1.001)
    (rows, columns), (down, right) = at.astype(int).T, (at % 1).T
    for row, row_share in ((rows, 1 - down), (rows + 1, down)):
        for column, column_share in ((columns, 1 - right), (columns + 1, right)):
            np.add.at(grid, (*index, row, column), masses * row_share * column_share)


def _targets(example: Example, matrices: np.ndarray, upside_down: bool, framed: np.ndarray) -> tuple[np.ndarray, ...]:
    """`framed` says which checkers the picture takes in."""
    dark, place, pile = example.checkers[:, 2:].astype(int).T
    xy = geometry.apply(geometry.inverse(matrices), example.checkers[:, :2].astype(float))
    in_view = ((xy > -CELL / 2) & (xy < np.array(CLOSE_SIZE) + CELL / 2)).all(-1)
    # A borne-off checker that cannot be seen would teach the model to subtract from 15.
    in_view &= (place != OFF_BOARD) | (framed & (example.borne_off[dark] != 0))
    on_point, in_right_half = place < POINTS, place % 12 >= 6
    masses = np.where(on_point, in_right_half == np.arange(2)[:, None], in_view / np.maximum(in_view.sum(0), 1))
    point = np.where(in_right_half, 5 - place % 6, place % 6)
    kind = np.select([on_point, place == ON_BAR], [(place >= 12) != upside_down, BAR], OFF)
    density = np.zeros((2, 2, OFF + 1, ROWS, COLUMNS), np.float32)
    spots = np.zeros((2, 2, CLOSE_SIZE[1] // CELL, CLOSE_SIZE[0] // CELL), np.float32)
    for half, (x, y) in enumerate(xy.transpose(0, 2, 1)):
        column = np.where(on_point, POINT_COLUMNS.start + point, (x - FIRST_COLUMN_X) / CLOSE_PITCH)
        _spread(density[half], (dark, kind), np.c_[(y + 0.5) / (2 * CELL) - 0.5, column], masses[half])
        _spread(spots[half], ((pile == 0) * 1,), (np.c_[y, x] + 0.5) / CELL - 0.5, in_view[half] * 1.5)
    amounts = density.sum(3).round(1)
    points = (amounts[:, 0] - amounts[:, 1])[:, :BAR, POINT_COLUMNS].round()
    beside = density.sum((0, 3, 4))[:, BAR:].T.round()
    if example.borne_off.min() == UNKNOWN or example.borne_off.sum() > (place == OFF_BOARD).sum():
        beside[1] = UNKNOWN
    return points, density.transpose(0, 1, 4, 2, 3), spots.clip(0, 1), beside


def sample(rng: Generator, example: Example) -> StripSample:
    image, (left, top) = cut_close(rng, example.rgb(), example.halves)
    upside_down, near_is_down = shown_upside_down(rng, example)
    halves = example.halves[:, geometry.UPSIDE_DOWN] if upside_down else example.halves
    matrices = np.stack(
        [half_views(halves, jittered_field(rng, example, CLOSE_FIELD, near_is_down))[side] for side in range(2)]
    )
    both = Pyramid(image).warp(np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ matrices, CLOSE_SIZE)
    views = augmented(rng, veiled(rng, np.vstack(list(both))), 1.5).reshape(both.shape)
    camera = np.tile(OVERHEAD_CUES, (2, 1)) if rng.random() < CUES_LOST else camera_cues(matrices)
    xy = example.checkers[:, :2] - (left, top)
    framed = ((xy >= 0) & (xy < image.shape[1::-1])).all(1)
    return StripSample(views, camera, *_targets(example, matrices, upside_down, framed))
