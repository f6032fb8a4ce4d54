"""Stage 1: find the two halves. A rough box from the whole photo is refined on ever better rectified views."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from bgvision.errors import BgvisionError
from bgvision.vision import geometry
from bgvision.vision.channels import OutlineChannel as Channel
from bgvision.vision.models import Model, sigmoid
from bgvision.vision.views import OUTLINE_BOARD, OUTLINE_FRAME, OUTLINE_SIZE, Pyramid, cell_centres

SIZE = (OUTLINE_SIZE, OUTLINE_SIZE)
CELLS = cell_centres(SIZE)
MOST_ROUNDS, SETTLED_PX = 5, 2.0
FEWEST_CELLS = 14
RIDGE = 1e-6 * np.eye(8)
"""Keeps the fit solvable when its cells lie on a line."""
GOOD_AGREEMENT, LOOSE_AGREEMENT, LEAST_AGREEMENT = 0.8, 0.55, 0.36
"""Above the first, no other start is tried; below the second, the reading is doubted; below the last, refused."""
CLEAR_HALF_AGREEMENT, ONE_HALF_AGREEMENT, DISSENT = 0.72, 0.45, 0.93
SAME_FIT = 0.03
"""Fits agree when no corner differs by this share of the board's diagonal, which is half a point."""


@dataclass(frozen=True)
class OutlineFit:
    halves: np.ndarray
    agreement: float
    """From 0 to 1: how well the points that the model sees line up with those of the fitted halves."""


def _look(photo: Pyramid, model: Model, view_to_photo: np.ndarray) -> np.ndarray:
    return model(photo.warp(view_to_photo, SIZE)[None])["grid"][0]


def _rough_corners(photo: Pyramid, model: Model, frame: np.ndarray) -> np.ndarray | None:
    """The box, along the bar, with the moments of the largest patch of playing surface in a frame."""
    view_to_photo = geometry.homography(OUTLINE_FRAME, frame)
    grid = _look(photo, model, view_to_photo)
    surface = sigmoid(grid[..., Channel.SURFACE])
    patches = cv2.connectedComponents(cv2.dilate((surface > 0.35).astype(np.uint8), np.ones((3, 3), np.uint8)))[1]
    masses = np.bincount(patches.ravel(), surface.ravel())
    masses[0] = 0
    if masses.max() < 5:
        return None
    weights = (surface * (patches == masses.argmax())).ravel()
    cos, sin = weights @ grid[..., Channel.AXIS_COS : Channel.AXIS_SIN + 1].reshape(-1, 2)
    angle = np.arctan2(sin, cos) / 2
    axes = geometry.rotation(-angle)
    along = CELLS.reshape(-1, 2) @ axes.T
    middle = np.average(along, 0, weights)
    extent = np.sqrt(12 * np.average((along - middle) ** 2, 0, weights))
    return geometry.apply(view_to_photo, (middle + (geometry.UNIT_SQUARE - 0.5) * extent) @ axes)


def _fit_half(points: np.ndarray, said: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The corners of the homography that best explains the cells' coordinates, by reweighted least squares."""
    plane = points / OUTLINE_SIZE - 0.5
    wanted = said[:, [Channel.ACROSS, Channel.DOWN]] * (3, 6)  # In point widths, from the middle.
    phase = np.arctan2(said[:, Channel.PHASE_SIN], said[:, Channel.PHASE_COS]) / (2 * np.pi)
    clarity = np.hypot(said[:, Channel.PHASE_SIN], said[:, Channel.PHASE_COS]).clip(0.05, 1)
    errors = np.full(wanted.shape, 0.3)
    errors[:, 1] = 6 * (np.exp(said[:, Channel.DOWN_LOG_ERROR] - 2.5) + 0.004)
    system, trust = np.zeros((len(points), 2, 8)), weights[:, None]
    system[:, 0, 0:2], system[:, 1, 3:5], system[:, 0, 2], system[:, 1, 5] = plane, plane, 1, 1
    for iteration in range(6):
        system[:, :, 6:] = -wanted[:, :, None] * plane[:, None]
        weighted = (system * (trust / errors**2)[..., None]).reshape(-1, 8).T
        solution = np.linalg.solve(weighted @ system.reshape(-1, 8) + RIDGE, weighted @ wanted.ravel())
        matrix = np.append(solution, 1).reshape(3, 3)
        fitted = geometry.apply(matrix, plane)
        if iteration >= 1:  # Once the fit says which point a cell is on, the phase says just where.
            wanted[:, 0], errors[:, 0] = np.round(fitted[:, 0] - phase) + phase, 0.06 / clarity**2
        trust = weights[:, None] / (1 + ((fitted - wanted) / errors / 2) ** 2)
    return (geometry.apply(np.linalg.pinv(matrix), geometry.rectangle(-3, -6, 6, 12)) + 0.5) * OUTLINE_SIZE


def _completed(halves: np.ndarray, clear: int) -> np.ndarray:
    """Where glare or an arm spoils one half, it is taken to be the clear half's twin, across the bar."""
    to_view = geometry.homography(geometry.UNIT_SQUARE, halves[clear])
    across = geometry.apply(np.linalg.inv(to_view), halves[1 - clear])[:, 0]
    left = min(0, across[1:3].mean()) - 1 if clear else max(1, across[[0, 3]].mean())
    halves[1 - clear] = geometry.apply(to_view, geometry.rectangle(left, 0, 1, 1))
    return halves


def _fit_view(grid: np.ndarray) -> OutlineFit | None:
    surface, right = sigmoid(grid[..., Channel.SURFACE]), sigmoid(grid[..., Channel.RIGHT_HALF])
    halves, agreements = [], []
    for weights in (surface * (1 - right), surface * right):
        cells = weights > 0.4
        if cells.sum() < FEWEST_CELLS:
            return None
        half = _fit_half(CELLS[cells], grid[cells], weights[cells] ** 2)
        if not (np.abs(half - OUTLINE_SIZE / 2) < 1.5 * OUTLINE_SIZE).all() or not geometry.is_convex(half):
            return None
        unit = geometry.apply(geometry.homography(half, geometry.UNIT_SQUARE), CELLS)
        inside, phase = (abs(unit - 0.5) < 0.5).all(-1), 12 * np.pi * unit[..., 0]
        aligned = grid[..., Channel.PHASE_COS] * np.cos(phase) + grid[..., Channel.PHASE_SIN] * np.sin(phase)
        halves.append(half)
        agreements.append((aligned.clip(-1, 1) * weights)[inside].sum() / max(FEWEST_CELLS, (inside | cells).sum()))
    clear = int(np.argmax(agreements))
    if agreements[clear] > CLEAR_HALF_AGREEMENT and min(agreements) < LEAST_AGREEMENT:
        return OutlineFit(_completed(np.array(halves), clear), ONE_HALF_AGREEMENT)
    return OutlineFit(np.array(halves), float(min(agreements)))


def _fit_from(photo: Pyramid, model: Model, corners: np.ndarray) -> OutlineFit | None:
    view_to_photo = geometry.homography(OUTLINE_BOARD, corners)
    fit = _fit_view(_look(photo, model, view_to_photo))
    if fit is None:
        return None
    halves = geometry.apply(view_to_photo, fit.halves)
    sane = np.isfinite(halves).all() and geometry.is_convex(geometry.outer_corners(halves))
    return OutlineFit(geometry.upright(halves), fit.agreement) if sane else None


def refine(photo: Pyramid, model: Model, corners: np.ndarray) -> OutlineFit | None:
    fit = None
    for _ in range(MOST_ROUNDS):
        better = _fit_from(photo, model, corners)
        if better is None:
            return fit
        to_view = geometry.homography(corners, OUTLINE_BOARD)
        fit, corners = better, geometry.outer_corners(better.halves)
        if np.linalg.norm(geometry.apply(to_view, corners)[:, None] - OUTLINE_BOARD, axis=2).min(1).max() < SETTLED_PX:
            break
    return fit


def _agree(first: OutlineFit, second: OutlineFit) -> bool:
    diagonal = np.linalg.norm(first.halves[1, 2] - first.halves[0, 0])
    return bool(np.abs(first.halves - second.halves).max() < SAME_FIT * diagonal)


def _polished(photo: Pyramid, model: Model, fit: OutlineFit) -> OutlineFit:
    """The mean of the fit and those from its three mirror images. Each that disagrees lowers the agreement."""
    corners = geometry.outer_corners(fit.halves)
    mirrored = [
        _fit_from(photo, model, corners[order]) for order in (geometry.MIRRORED, geometry.UPSIDE_DOWN, [2, 3, 0, 1])
    ]
    fits = [fit, *(other for other in mirrored if other and _agree(fit, other))]
    weights = np.array([max(other.agreement, 0.01) for other in fits]) ** 4
    halves = np.average([other.halves for other in fits], 0, weights)
    return OutlineFit(
        geometry.upright(halves), float(np.mean([other.agreement for other in fits])) * DISSENT ** (4 - len(fits))
    )


def _starts(photo: Pyramid, model: Model) -> Iterator[np.ndarray | None]:
    size = np.array(photo.size, float)
    whole = geometry.UNIT_SQUARE * size - 0.5
    for frame in ((geometry.UNIT_SQUARE - 0.5) * size.max() + size / 2, np.roll(whole, 1, 0)):
        yield _rough_corners(photo, model, frame)
    yield (whole - size / 2) * 0.9 + size / 2
    yield np.roll((whole - size / 2) * 0.9 + size / 2, 1, 0)
    side = 0.55 * size.max()
    for place in ((0.5, 0.5), (0, 0), (1, 0), (0, 1), (1, 1)):  # A board that is small in the photo.
        yield _rough_corners(photo, model, geometry.UNIT_SQUARE * side + (size - side) * place)


def find_outline(photo: Pyramid, model: Model) -> OutlineFit:
    rivals: list[OutlineFit] = []
    for corners in _starts(photo, model):
        fit = None if corners is None else refine(photo, model, corners)
        if fit and fit.agreement >= LEAST_AGREEMENT and not any(_agree(fit, rival) for rival in rivals):
            # A fit can slip by one point and still line up, but it rarely does so in every mirror image.
            rivals.append(_polished(photo, model, fit))
            if rivals[-1].agreement > GOOD_AGREEMENT:
                break
    if not rivals:
        cure = "retake it with the whole board in the frame, or give its corners with --corners"
        raise BgvisionError("no_board", f"No backgammon board was found in the photo; {cure}.")
    return max(rivals, key=lambda fit: fit.agreement)


def outline_from_corners(photo: Pyramid, model: Model, corners: np.ndarray) -> OutlineFit:
    """From the surface's four outer corners, in any order. The model may move them a little, and finds the bar."""
    corners = geometry.around_centre(corners)
    size = np.array(photo.size)
    in_reach = (np.abs(corners - size / 2) < size).all()
    if not in_reach or not geometry.is_convex(corners) or cv2.contourArea(corners.astype(np.float32)) < 60**2:
        cure = "give the four corners of the playing surface, in pixels from the photo's top left"
        raise BgvisionError("bad_corners", f"The corners do not enclose a board in this photo; {cure}.")
    to_unit = geometry.homography(corners, geometry.UNIT_SQUARE)
    fits = [fit for turn in range(2) if (fit := refine(photo, model, np.roll(corners, turn, 0)))]
    for fit in sorted(fits, key=lambda fit: -fit.agreement):
        moved = np.abs(np.abs(geometry.apply(to_unit, geometry.outer_corners(fit.halves)) - 0.5) - 0.5).max()
        if moved < 0.07 and fit.agreement > LEAST_AGREEMENT:
            return _polished(photo, model, fit)
    options = [geometry.upright(geometry.split_board(np.roll(corners, turn, 0))) for turn in range(2)]
    return OutlineFit(max(options, key=lambda halves: geometry.bar_direction(halves)[1]), LEAST_AGREEMENT)
