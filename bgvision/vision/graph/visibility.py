"""What a photo hides, and what is wrong with it as a photo."""

from typing import Any

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import length, sigmoid
from bgvision.vision.graph.channels import WindowChannel as Channel
from bgvision.vision.graph.counting.colours import LUMA, log_brightness
from bgvision.vision.graph.counting.evidence import Evidence
from bgvision.vision.graph.counting.layout import by_side
from bgvision.vision.graph.places import POINTS, bar_spots, row_spots
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.graph.windows import SCALES, Scan
from bgvision.vision.reading import Flaw

COVERED = 0.6
FEWEST_HAND_CELLS = 12
LEAST_IN_FRAME = 0.25
"""A checker is found when the photo's edge leaves this share of its diameter."""
SPOTS, FULL_ROW = np.arange(9), 5
FIELD = 288
"""The side of the board's view in which the picture is judged."""
SHARP = 0.3
IN_RIGHT_HALF = np.arange(POINTS) % 12 >= 6


def _outside(photo: Pyramid, points_xy: np.ndarray) -> np.ndarray:
    return ((points_xy < -0.5) | (points_xy > photo.extent - 0.5)).any(-1)


def hidden_slots(
    photo: Pyramid, scan: Scan, halves: np.ndarray, counts: np.ndarray, diameter: np.ndarray
) -> np.ndarray:
    """A cup or the frame hides a point if it covers a checker, or the next free spot while checkers are missing.

    A hand need only be over the point.
    """
    missing = (by_side(counts).sum(1) < CHECKERS_A_SIDE).any()
    hand_in_view = (sigmoid(scan.cells[:, Channel.HAND]) > COVERED).sum() > FEWEST_HAND_CELLS * len(SCALES)
    spots, held = row_spots(halves, len(SPOTS), diameter), np.abs(counts[:POINTS, None])
    cells = scan.at(np.concatenate([spots.reshape(-1, 2), bar_spots(halves, np.linspace(0.18, 0.82, 8))]))
    covered = sigmoid(cells[..., Channel.OBJECT : Channel.HAND + 1]).mean(0) > COVERED
    left, right = covered[:, : POINTS * len(SPOTS)].reshape(2, POINTS, -1, 2)
    on_points = np.where(IN_RIGHT_HALF[:, None, None], right, left)
    cut_off = _outside(photo, spots + (0.5 - LEAST_IN_FRAME) * (spots[:, 1:2] - spots[:, :1]))
    blocked = (on_points[..., 0] | cut_off) & (np.minimum(held + missing, np.maximum(held, FULL_ROW)) > SPOTS)
    under_hand = on_points[..., 1] & (np.maximum(held + 1, FULL_ROW) > SPOTS) & hand_in_view
    bar = covered[0, POINTS * len(SPOTS) :, 1].any() & hand_in_view
    return np.concatenate([(blocked | under_hand).any(1), np.stack([bar, bar])])


def field_view(photo: Pyramid, halves: np.ndarray) -> np.ndarray:
    frame = geometry.rectangle(0, 0, FIELD, FIELD)
    return photo.warp(geometry.homography(frame, geometry.outer_corners(halves)), (FIELD, FIELD))


def surface_colour(field: np.ndarray) -> np.ndarray:
    """From the strip between the two rows."""
    return np.median(field[FIELD // 2 - 18 : FIELD // 2 + 18 : 4, ::4].reshape(-1, 3), 0)


def framing_flaws(photo: Pyramid, halves: np.ndarray) -> dict[Flaw, Any]:
    return {
        "small": length(halves[:, [1, 2]] - halves[:, [0, 3]]).min() < 6 * 18,
        "cropped": _outside(photo, halves * 0.97 + halves.mean((0, 1)) * 0.03).any(),
    }


def may_be_numbered(drawn: np.ndarray, counts: np.ndarray) -> Any:
    """A drawn side that is short may have a tall stack whose number was not read, and which may hide a checker too."""
    sides = by_side(counts)
    return drawn & ((sides.sum(1) < CHECKERS_A_SIDE) & (sides.max(1) >= 4)).any()


def _sharpness(grey: np.ndarray) -> np.ndarray:
    """How much of a strong edge's rise over five pixels comes in one. A shake blurs one way, so the worst counts."""

    def shifted(dx: int, dy: int) -> np.ndarray:
        return grey[3 + dy : FIELD - 3 + dy, 3 + dx : FIELD - 3 + dx]

    shares = []
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        near, far = (shifted(dx, dy) - shifted(0, 0)) ** 2, (shifted(3 * dx, 3 * dy) - shifted(-2 * dx, -2 * dy)) ** 2
        shares.append(np.sqrt(np.sqrt((near * near).mean() / ((far * far).mean() + 1) / (dx * dx + dy * dy))))
    return np.stack(shares).min()


def shadow_depth(field: np.ndarray) -> np.ndarray:
    """The log of how much brighter the surface is in its brightest quarter than in its darkest."""
    quarters = [field[top : top + 72 : 6, left : left + 120 : 6] for top in (56, 160) for left in (8, 160)]
    logs = log_brightness(np.median(np.stack(quarters).reshape(4, -1, 3), 1))
    return logs.max() - logs.min()


def picture_flaws(field: np.ndarray, evidence: Evidence) -> dict[Flaw, Any]:
    grey = (field.astype(float) @ LUMA).astype(np.float32)
    middle = grey.reshape(8, FIELD // 8, 8, -1).mean((1, 3))[2:-2].reshape(-1)
    return {
        "dark": (grey < 95).astype(float).mean() > 0.95,
        "blurred": _sharpness(grey) < SHARP,
        "steep": evidence.roundness < 0.88,
        "glare": middle.max() > np.maximum(190, np.median(middle, 0) + 75),
    }
