"""Stage 1: find the two halves. A rough box from the whole photo is refined on ever better rectified views."""

from typing import Any

import cv2
import numpy as np

from bgvision.errors import BgvisionError
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import State, each, length, loop, rows_at, sigmoid, weighted_mean, when
from bgvision.vision.graph.channels import OutlineChannel as Channel
from bgvision.vision.graph.outline_fit import CELLS, LEAST_AGREEMENT, OutlineFit, fit_from, look
from bgvision.vision.graph.views import CELL, OUTLINE_FRAME, OUTLINE_SIZE, Pyramid
from bgvision.vision.models import Model

MOST_ROUNDS = 5
SETTLED, SAME_FIT = 0.16, 0.5
"""In point widths: a fit that moves less than the first is final, and two fits within the second are one."""
GOOD_AGREEMENT, LOOSE_AGREEMENT = 0.8, 0.55
"""Above the first, no other start is tried; below the second, the reading is doubted."""
MIRROR_DISAGREES = 0.93
"""Agreement is multiplied by this for each mirror image of the photo that gives another fit."""
MIRRORS = np.array([[2, 3, 0, 1], geometry.MIRRORED, geometry.UPSIDE_DOWN])
PLAIN_AGREEMENT = 0.9
"""Such a fit is checked in the first mirror only."""
ATTEMPTS = 9
SECOND_BOARD = 0.3
"""As a share of the first's area."""
NARROWEST_BAR = 0.15
"""In point widths."""
NO_FIT = OutlineFit(np.zeros((2, 4, 2)), np.zeros(()))
_ROW = np.arange(OUTLINE_SIZE // CELL)
NEIGHBOURS = (abs(_ROW[:, None] - _ROW) <= 3).astype(float)
"""Cells so near are one patch, which bridges the bar."""


def _rough_corners(photo: Pyramid, model: Model, frame: np.ndarray) -> State:
    """Whether a frame shows playing surface, and the box along the bar with the moments of its densest patch."""
    view_to_photo = geometry.homography(OUTLINE_FRAME, frame)
    grid = look(photo, model, view_to_photo)
    surface = sigmoid(grid[:, Channel.SURFACE]).reshape(NEIGHBOURS.shape)
    density = NEIGHBOURS @ surface @ NEIGHBOURS
    patch = density >= density.max()
    for _ in range(len(NEIGHBOURS) // 3):
        patch = (surface > 0.35) & (NEIGHBOURS @ patch.astype(float) @ NEIGHBOURS > 0.5)
    weights = (surface * patch).reshape(-1)
    axis = weights @ grid[:, Channel.AXIS_COS : Channel.AXIS_SIN + 1]
    axes = geometry.rotation(-np.arctan2(axis[1], axis[0]) / 2)
    along = CELLS @ np.swapaxes(axes, 0, 1)
    middle = weighted_mean(weights, along)
    extent = np.sqrt(12 * weighted_mean(weights, (along - middle) ** 2))
    return weights.sum() > 4, geometry.apply(view_to_photo, (middle + (geometry.UNIT_SQUARE - 0.5) * extent) @ axes)


def _start(photo: Pyramid, model: Model, attempt: Any) -> State:
    """The photo in a square and stretched to one; two guesses that the board fills it; then five parts of it."""
    size, box, turned = photo.extent, geometry.UNIT_SQUARE - 0.5, [3, 0, 1, 2]
    side = 0.55 * size.max()
    frames = [box * size.max(), box[turned] * size, box * size * 0.9, box[turned] * size * 0.9]
    frames += [box * side + (size - side) * place for place in (np.zeros(2), *box)]
    frame = rows_at(attempt, np.stack(frames)) + (size - 1) / 2
    return when((attempt < 2) | (attempt > 3), lambda: _rough_corners(photo, model, frame), (True, frame))


def distance_moved(corners: np.ndarray, halves: np.ndarray) -> np.ndarray:
    """The farthest that an outer corner is from the nearest of `corners`, in point widths."""
    unit = geometry.apply(geometry.to_unit(corners), geometry.outer_corners(halves))
    return 12.8 * length(unit[:, None] - geometry.UNIT_SQUARE).min(1).max()


def refined(photo: Pyramid, model: Model, corners: np.ndarray, wanted: Any = True) -> OutlineFit:
    def step(_: Any, state: State) -> tuple[Any, State]:
        corners, halves, agreement = state
        better = fit_from(photo, model, corners)
        fits = better.agreement > 0
        kept = np.where(fits, better.halves, halves), np.where(fits, better.agreement, agreement)
        return fits & (distance_moved(corners, better.halves) > SETTLED), (geometry.outer_corners(kept[0]), *kept)

    return OutlineFit(*loop(wanted, MOST_ROUNDS, step, (corners, *NO_FIT))[1:])


def _same(halves: np.ndarray, others: np.ndarray) -> np.ndarray:
    point_width = length(halves[1, 2] - halves[0, 0]) / 17
    return np.abs(others - halves).max((-1, -2, -3)) < SAME_FIT * point_width


def _checked_in_mirrors(photo: Pyramid, model: Model, fit: OutlineFit, wanted: Any = True) -> OutlineFit:
    """The mean of the fit and those of its mirror images. A fit can slip by a point, but rarely in every one."""
    corners = geometry.outer_corners(fit.halves)[MIRRORS]
    asked = wanted & ((fit.agreement < PLAIN_AGREEMENT) | (np.arange(len(MIRRORS)) == 0))
    mirrored = each(asked, lambda k: fit_from(photo, model, corners[k]), NO_FIT)
    halves, agreements = (np.concatenate([own[None], others]) for own, others in zip(fit, mirrored, strict=True))
    agreeing = (agreements > 0) & _same(fit.halves, halves)
    mean = weighted_mean(agreeing * agreements**4, halves.reshape(len(halves), -1)).reshape(2, 4, 2)
    agreement = weighted_mean(agreeing.astype(float), agreements) * MIRROR_DISAGREES ** (asked & ~agreeing[1:]).sum()
    return OutlineFit(geometry.upright(mean), np.where(wanted, agreement, 0))


def attempt_outline(photo: Pyramid, model: Model, attempt: Any, best: OutlineFit) -> tuple[OutlineFit, np.ndarray]:
    """The better of `best` and this attempt's fit, and whether to stop trying."""
    seen, corners = _start(photo, model, attempt)
    fit = refined(photo, model, corners, seen)
    fit = _checked_in_mirrors(photo, model, fit, (fit.agreement >= LEAST_AGREEMENT) & ~_same(fit.halves, best.halves))
    best = OutlineFit(*(np.where(fit.agreement > best.agreement, *pair) for pair in zip(fit, best, strict=True)))
    return best, (best.agreement > GOOD_AGREEMENT) | (attempt >= ATTEMPTS - 1)


def second_board(photo: Pyramid, model: Model, halves: np.ndarray) -> np.ndarray:
    """Whether the photo shows much playing surface away from these halves."""
    frame = (geometry.UNIT_SQUARE - 0.5) * photo.extent.max() + (photo.extent - 1) / 2
    view_to_photo = geometry.homography(OUTLINE_FRAME, frame)
    surface = sigmoid(look(photo, model, view_to_photo)[:, Channel.SURFACE]) > 0.6
    reach = geometry.reach(halves, geometry.apply(view_to_photo, CELLS))
    return (surface & (reach > 0.62)).sum() > SECOND_BOARD * (reach < 0.5).sum()


def may_have_slipped(halves: np.ndarray) -> np.ndarray:
    """With its side out of the frame, a half can be fitted one point too far in, which leaves no bar."""
    return geometry.bar_width(halves) < NARROWEST_BAR


def find_outline(photo: Pyramid, model: Model) -> OutlineFit:
    best = NO_FIT
    for attempt in range(ATTEMPTS):
        best, done = attempt_outline(photo, model, attempt, best)
        if done:
            break
    if not best.agreement:
        cure = "retake it with the whole board in the frame, or give its corners with --corners"
        raise BgvisionError("no_board", f"No backgammon board was found in the photo; {cure}.")
    return best


def outline_from_corners(photo: Pyramid, model: Model, corners: np.ndarray) -> OutlineFit:
    """From the surface's four outer corners, in any order. The model may move them a little, and finds the bar."""
    corners = geometry.around_centre(corners)
    in_reach = (np.abs(corners - photo.extent / 2) < photo.extent).all()
    if not in_reach or not geometry.is_convex(corners) or cv2.contourArea(corners.astype(np.float32)) < 60**2:
        cure = "give the four corners of the playing surface, in pixels from the photo's top left"
        raise BgvisionError("bad_corners", f"The corners do not enclose a board in this photo; {cure}.")
    turns = [np.roll(corners, turn, 0) for turn in range(2)]
    for fit in sorted((refined(photo, model, turned) for turned in turns), key=lambda fit: -fit.agreement):
        if fit.agreement > LEAST_AGREEMENT and distance_moved(corners, fit.halves) < 1:
            return _checked_in_mirrors(photo, model, fit)
    options = [geometry.upright(geometry.split_board(turned)) for turned in turns]
    return OutlineFit(max(options, key=lambda halves: geometry.bar_direction(halves)[1]), np.array(LEAST_AGREEMENT))
