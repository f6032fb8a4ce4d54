"""What a photo hides, and what is wrong with it as a photo."""

import cv2
import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.game.side import Side
from bgvision.vision import geometry
from bgvision.vision.channels import WindowChannel as Channel
from bgvision.vision.clusters import Cluster
from bgvision.vision.models import sigmoid
from bgvision.vision.places import slot_of, spots_on
from bgvision.vision.reading import Flaw, Layout, Slot
from bgvision.vision.views import Pyramid
from bgvision.vision.windows import Scan

COVERED = 0.6
FEWEST_HAND_CELLS = 12
LEAST_IN_FRAME = 0.25
"""A checker is found when the photo's edge leaves this share of its diameter."""
FIELD = (288, 288)


def _outside(photo: Pyramid, points_xy: np.ndarray) -> np.ndarray:
    return ((points_xy < -0.5) | (points_xy > np.array(photo.size) - 0.5)).any(1)


def hidden_slots(photo: Pyramid, scan: Scan, halves: np.ndarray, layout: Layout, diameter: float) -> tuple[Slot, ...]:
    """A cup or the frame hides a point if it covers a checker, or the next free spot while checkers are missing.

    A hand need only be over the point.
    """
    missing = any(layout.total(side) < CHECKERS_A_SIDE for side in Side)
    hand_in_view = (sigmoid(scan.grids[..., Channel.HAND]) > COVERED).sum() > FEWEST_HAND_CELLS * len(scan.grids)
    hidden = []
    for place in range(24):
        count = abs(layout.count(slot_of(place)))
        spots = spots_on(halves, place, max(count + 1, 5), diameter)
        cover = sigmoid(scan.at(place % 12 // 6, spots)).mean(0) > COVERED
        cut_off = _outside(photo, spots + (0.5 - LEAST_IN_FRAME) * (spots[1] - spots[0]))
        blocked = (cover[:, Channel.OBJECT] | cut_off)[: min(count + missing, max(count, 5))].any()
        if blocked or (hand_in_view and cover[:, Channel.HAND].any()):
            hidden.append(slot_of(place))
    top, bottom = (halves[0, 1] + halves[1, 0]) / 2, (halves[0, 2] + halves[1, 3]) / 2
    along_bar = sigmoid(scan.at(0, np.linspace(top, bottom, 12)[2:-2])).mean(0)
    if hand_in_view and (along_bar[:, Channel.HAND] > COVERED).any():
        hidden += [slot_of(24), slot_of(25)]
    return tuple(hidden)


def field_view(photo: Pyramid, halves: np.ndarray) -> np.ndarray:
    return photo.warp(geometry.homography(geometry.rectangle(0, 0, *FIELD), geometry.outer_corners(halves)), FIELD)


def picture_flaws(photo: Pyramid, halves: np.ndarray, checkers: list[Cluster]) -> list[Flaw]:
    grey = cv2.cvtColor(field_view(photo, halves), cv2.COLOR_RGB2GRAY).astype(np.float32)
    soft = cv2.GaussianBlur(grey, (0, 0), 1.0)
    detail = np.std(grey - soft) / (np.std(soft - cv2.GaussianBlur(soft, (0, 0), 3.0)) + 1e-3)
    patches = cv2.resize(grey, (8, 8), interpolation=cv2.INTER_AREA)
    roundness = [np.divide(*np.linalg.svd(checker.axes)[1][::-1]) for checker in checkers]
    tests: dict[Flaw, bool] = {
        "dark": bool(np.percentile(grey, 95) < 95),
        "blurred": bool(detail < 0.28),
        "small": bool(np.linalg.norm(halves[:, [1, 2]] - halves[:, [0, 3]], axis=2).min() < 6 * 18),
        "steep": bool(roundness and np.median(roundness) < 0.6),
        "glare": bool(patches[2:-2].max() > max(190, np.median(patches[2:-2]) + 75)),
        "cropped": bool(_outside(photo, halves.reshape(-1, 2) * 0.97 + halves.mean((0, 1)) * 0.03).any()),
    }
    return [flaw for flaw, found in tests.items() if found]
