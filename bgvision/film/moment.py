"""What the reader saw at one moment of a film. Colours are left open, since the whole film settles them better."""

from dataclasses import dataclass

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.counting.colours import face_colours
from bgvision.vision.graph.counting.evidence import members_of
from bgvision.vision.graph.stages import Board
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.reading import LIES, SLOTS

BOARD_SIZE = np.array([13, 12])
"""Roughly, in point widths."""
NOTHING = np.zeros((0, 4))


@dataclass(frozen=True)
class Moment:
    time: float
    """Seconds into a video, or a photo's place in its folder."""
    halves: np.ndarray
    """Empty when no board was found."""
    counts: np.ndarray
    """group × the chance of each count."""
    embeddings: np.ndarray
    faces: np.ndarray
    """Each group's RGB, or NaN where it has no clear checker."""
    hidden: np.ndarray
    dice: np.ndarray
    """A row for each die on the board: x and y in point widths from its top left, the face, and the confidence."""
    cube: np.ndarray
    """At most one such row."""

    @property
    def has_board(self) -> bool:
        return len(self.halves) > 0


def blind_moment(time: float) -> Moment:
    return Moment(time, NOTHING, NOTHING, NOTHING, NOTHING, np.ones(len(SLOTS), bool), NOTHING, NOTHING)


def moment_of(time: float, photo: Pyramid, halves: np.ndarray, board: Board, moving: np.ndarray) -> Moment:
    evidence, to_unit = board.evidence, geometry.to_unit(geometry.outer_corners(halves))
    members = members_of(evidence.group) & evidence.clear
    faces = members @ face_colours(photo, evidence.tops).astype(float) / members.sum(1, keepdims=True)
    dice, cube = (
        np.c_[geometry.apply(to_unit, seen.things.centre_xy) * BOARD_SIZE, seen.value, seen.confidence]
        for seen in (board.dice, board.cube)
    )
    return Moment(
        time,
        halves,
        evidence.counts.astype(np.float32),
        evidence.embeddings.astype(np.float32),
        faces.astype(np.float32),
        board.hidden | moving,
        dice[(board.dice.value > 0) & (board.seen_dice.lies != LIES.index(None))],
        cube[board.cube.value > 0],
    )
