"""Views of both halves of an example, with what the checker model should say about them."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render.examples import COVER_STEP, HAND, OBJECT, Example
from bgvision.training.vision.augment import augmented, cut_close, jittered_field, veiled
from bgvision.training.vision.nets import COLUMN_ROWS
from bgvision.vision.graph import geometry
from bgvision.vision.graph.channels import WindowChannel as Channel
from bgvision.vision.graph.places import ON_BAR
from bgvision.vision.graph.views import (
    CELL,
    HALF_FIELD,
    HALF_SIZE,
    PITCH,
    Pyramid,
    cell_centres,
    half_views,
    whole_views,
)

CELLS = cell_centres(HALF_SIZE)
GRID = CELLS.shape[:2]
HIT_WEIGHTS: dict[int, float] = {Channel.ON_POINT: 4, Channel.DIE: 16}
"""Misses cost more than false alarms, most of all for dice, which the dice model checks again."""
CENTRED, OFF_CENTRE = 0.2, 0.42
"""In diameters from a checker: windows nearer than the first hit it, and those between the two teach nothing."""


@dataclass
class HalfSample:
    """Each `*_weights` is 0 where its target is unknown. A colour is 1 for light, -1 for dark and 0 for none."""

    view: np.ndarray
    windows: np.ndarray
    window_weights: np.ndarray
    window_colours: np.ndarray
    counts: np.ndarray
    count_weights: np.ndarray
    colours: np.ndarray
    density: np.ndarray


def _mark(sample: HalfSample, channel: int, centre: np.ndarray, size: np.ndarray, seen: bool) -> tuple | None:
    """Teach the windows around one thing, and return the cell nearest to it."""
    column, row = np.floor((centre + 0.5) / CELL).astype(int).tolist()
    if not (-1 <= column <= GRID[1] and -1 <= row <= GRID[0]):
        return None
    around = np.s_[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2]
    offsets = centre - CELLS[around]
    distance = np.hypot(*(offsets / np.maximum(size, 17)).transpose(2, 0, 1))
    windows, weights = sample.windows[around], sample.window_weights[around]
    near, hit = distance < OFF_CENTRE, distance <= max(CENTRED, distance.min())
    weights[near & (windows[..., channel] == 0), channel] = 0
    if not (seen and 0 <= column < GRID[1] and 0 <= row < GRID[0]):
        return None
    windows[hit, channel], weights[hit, channel] = 1, HIT_WEIGHTS.get(channel, 8)
    windows[near, Channel.OFFSET_X : Channel.LOG_WIDTH] = offsets[near] / CELL
    windows[near, Channel.LOG_WIDTH : Channel.OBJECT] = np.log(size / PITCH)
    weights[near, Channel.OFFSET_X : Channel.OBJECT] = 2 if channel == Channel.DIE else 1
    return row, column


def _half_sample(
    example: Example, view: np.ndarray, matrix: np.ndarray, side: int, upside_down: bool, cover: np.ndarray | None
) -> HalfSample:
    windows = np.zeros((*GRID, Channel.COLOUR), np.float32)
    columns = np.zeros((2, 6), np.float32)
    density = np.zeros((2, COLUMN_ROWS, 6), np.float32)
    sample = HalfSample(
        view, windows, windows.copy(), np.zeros(GRID, np.float32), columns.copy(), columns + 1, columns.copy(), density
    )
    sample.window_weights[..., : Channel.OFFSET_X] = 1
    to_view, covered = np.linalg.inv(matrix), np.zeros(GRID, bool)
    if cover is not None:
        to_cover = np.diag([1 / COVER_STEP, 1 / COVER_STEP, 1]) @ matrix @ [[CELL, 0, 3.5], [0, CELL, 3.5], [0, 0, 1]]
        classes = cv2.warpPerspective(cover, to_cover, GRID[::-1], flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP)
        windows[..., Channel.OBJECT], windows[..., Channel.HAND] = classes == OBJECT, classes == HAND
        sample.window_weights[..., Channel.OBJECT : Channel.HAND + 1] = 1
        covered = classes > 0

    length, diameter = example.measures[:2]
    size = diameter * np.array([PITCH, np.ptp(HALF_FIELD[:, 1]) / length])
    for centre, (dark, place, pile) in zip(
        geometry.apply(to_view, example.checkers[:, :2]), example.checkers[:, 2:].astype(int).tolist(), strict=True
    ):
        if not pile or not -CELL < centre[0] < HALF_SIZE[0] + CELL:
            continue
        cell_y = (centre[1] - 3.5) / CELL
        hidden = covered[min(max(round(cell_y), 0), GRID[0] - 1), min(max(int(centre[0] / CELL), 0), GRID[1] - 1)]
        if cell := _mark(sample, max(0, place - ON_BAR + 1), centre, size, not hidden):
            sample.window_colours[cell] = (1 - 2 * dark) * (place <= ON_BAR)
        if place < ON_BAR and place % 12 // 6 == side:
            end, point = int((place >= 12) != upside_down), 5 - place % 6 if side else place % 6
            sample.counts[end, point] += 1
            sample.colours[end, point] = 1 - 2 * dark
            sample.count_weights[end, point] *= not hidden
            along = min(max(GRID[0] - 1 - cell_y if end else cell_y, 0), COLUMN_ROWS - 1.001)
            density[end, int(along) : int(along) + 2, point] += (1 - along % 1, along % 1)
    for die in example.dice:
        centre = geometry.apply(to_view, die[:2])
        extent = np.linalg.norm(die[2:6].reshape(2, 2) @ geometry.local_axes(to_view, die[:2].astype(float)), axis=0)
        for channel in (Channel.DIE, Channel.CUBE) if die[6] <= 0 else (Channel.CUBE if die[6] > 6 else Channel.DIE,):
            _mark(sample, channel, centre, extent, die[6] > 0)
    return sample


def whole_sample(rng: Generator, example: Example) -> list[HalfSample]:
    """Views of the whole picture, which teach only where the dice and the cube are."""
    photo = Pyramid(example.rgb())
    zoom = np.exp(rng.normal(0.03, 0.08))
    shift = photo.extent * ((1 - zoom) / 2 + rng.normal(0, 0.02, 2))
    matrices = np.array([(zoom, 0, shift[0]), (0, zoom, shift[1]), (0, 0, 1)]) @ whole_views(photo.extent)
    views = np.split(augmented(rng, np.vstack(list(photo.warp(matrices, HALF_SIZE)))), 2)
    only_dice = replace(example, checkers=example.checkers[:0])
    samples = [_half_sample(only_dice, views[side], matrices[side], side, False, None) for side in range(2)]
    for half in samples:
        half.window_weights[..., : Channel.DIE] = half.count_weights[:] = 0
    return samples


def sample(rng: Generator, example: Example) -> list[HalfSample]:
    image, (left, top) = cut_close(rng, example.rgb(), example.halves)
    to_cut = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]])
    photo, cover = Pyramid(image), example.cover_classes() if len(example.cover) else None
    upside_down = rng.random() < 0.5
    halves = example.halves[:, geometry.UPSIDE_DOWN] if upside_down else example.halves
    fields = [jittered_field(rng, example, HALF_FIELD, bool(geometry.near_end_is_down(halves))) for _ in range(2)]
    matrices = [half_views(halves, field)[side] for side, field in enumerate(fields)]
    both = np.vstack([photo.warp(to_cut @ matrix, HALF_SIZE) for matrix in matrices])
    views = np.split(augmented(rng, veiled(rng, both)), 2)
    return [_half_sample(example, views[side], matrices[side], side, upside_down, cover) for side in range(2)]
