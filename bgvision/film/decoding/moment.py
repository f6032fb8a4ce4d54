"""What the reader saw at one moment of a film: the outputs of `reader.tflite`'s `read` that the decoder uses."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE

SLOTS, POINTS, MOST_DICE = 26, 24, 8
SIGNED_COUNTS = np.arange(-CHECKERS_A_SIDE, CHECKERS_A_SIDE + 1)
HOMES = ("top-left", "top-right", "bottom-left", "bottom-right")
BOARD_SIZE = np.array([13, 12])
"""Roughly, in point widths."""
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
COST_STEP = 1 / 16
"""Log chances are kept in a byte, in steps of this."""
FIXED = np.dtype(
    [
        ("time", "<f8"),
        ("halves", "<f4", (2, 4, 2)),
        ("costs", "u1", (SLOTS, len(SIGNED_COUNTS))),
        ("colours", "<f4", (2, 3)),
        ("hidden", "?", SLOTS),
        ("homes", "<f4", len(HOMES)),
        ("cube", "<f4", 4),
        ("looks", "<f4", POINTS),
        ("lain", "u1", MOST_DICE),
    ]
)
"""A stored moment is its format's byte, these fields, and four 32-bit floats for each die."""
FORMAT = 2
FIELDS = {1: np.dtype(FIXED.descr[:-2]), FORMAT: FIXED}


class Moment(NamedTuple):
    """With only its time, it is one in which no board is seen."""

    time: float
    """Seconds into the film, or a photo's place in its folder."""
    halves: np.ndarray = np.zeros((2, 4, 2))
    costs: np.ndarray = np.zeros((SLOTS, len(SIGNED_COUNTS)))
    """slot × signed count: the negative log chance, in `COST_STEP`s. The first colour group is positive."""
    colours: np.ndarray = np.zeros((2, 3))
    """Each group's RGB."""
    hidden: np.ndarray = np.ones(SLOTS, bool)
    homes: np.ndarray = np.zeros(len(HOMES))
    """The chance that the first group bears off in each of `HOMES`."""
    cube: np.ndarray = np.zeros(4)
    """x and y in point widths from the board's top left, the face (0 for none), and the confidence."""
    dice: np.ndarray = np.zeros((0, 4))
    """Such a row for each die on the board."""
    looks: np.ndarray = np.full(POINTS, np.nan)
    """A point that looks the same at two moments has the same number at both. NaN is unknown."""
    lain: np.ndarray = np.zeros(MOST_DICE, np.uint8)
    """For each die, in how many of the last few moments its spot looked just so."""

    @property
    def has_board(self) -> bool:
        return bool(self.halves.any())

    @property
    def likelihoods(self) -> np.ndarray:
        return np.exp(-COST_STEP * self.costs)

    def to_bytes(self) -> bytes:
        fixed = np.array(tuple(getattr(self, name) for name in FIXED.names or ()), FIXED)
        return bytes([FORMAT]) + fixed.tobytes() + self.dice.astype("<f4").tobytes()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Moment":
        if (fields := FIELDS.get(data[0])) is None:
            raise ValueError(f"A moment of format {data[0]} needs a later release.")
        fixed = dict(zip(fields.names or (), np.frombuffer(data, fields, 1, 1)[0].item(), strict=True))
        return cls(**fixed, dice=np.frombuffer(data, "<f4", offset=1 + fields.itemsize).reshape(-1, 4))


def outer_corners(halves: np.ndarray) -> np.ndarray:
    return halves[[0, 1, 1, 0], [0, 1, 2, 3]]


def between(quad: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The homography that takes one quad to the other."""

    def from_basis(corners: np.ndarray) -> np.ndarray:
        columns = np.c_[corners, np.ones(4)].T
        return np.asarray(columns[:, :3] * np.linalg.solve(columns[:, :3], columns[:, 3]))

    return np.asarray(from_basis(other) @ np.linalg.inv(from_basis(quad)))


def within(quad: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Where points lie, if the quad is taken for the unit square."""
    mapped = between(quad, UNIT_SQUARE) @ np.c_[points, np.ones(len(points))].T
    return np.asarray(mapped[:2] / mapped[2]).T


def moment_of(time: float, read: Mapping[str, Any]) -> Moment:
    """From `halves` and the outputs of `read`, in any shape. A port's moments come from here too."""

    def table(name: str, *shape: int) -> np.ndarray:
        return np.asarray(read[name], float).reshape(shape)

    halves, dice, cube = table("halves", 2, 4, 2), table("dice_seen", -1, 9), table("cube_seen", 1, -1)
    things = np.r_[cube[:, :5], dice[(dice[:, 0] > 0) & (dice[:, 5] > 0), :5]]
    # An empty row has the doubt about how many dice there are. The decoder settles that, and wants the faces' alone.
    things[1:, 4] /= min(dice[dice[:, 0] == 0, 4], default=1)
    rows = np.c_[within(outer_corners(halves), things[:, 1:3]) * BOARD_SIZE, things[:, [0, 4]]]
    costs = np.rint(-np.log(table("likelihoods", SLOTS, -1).clip(1e-30, 1)) / COST_STEP).clip(0, 255)
    colours, hidden, homes = table("colours", -1, 3)[:2], table("hidden", SLOTS) > 0.5, table("homes", -1)
    whole = Moment(time, halves, costs, colours, hidden, homes, rows[0] if cube[0, 0] else np.zeros(4), rows[1:])
    return Moment.from_bytes(whole.to_bytes())  # So a moment that was stored decodes just as a fresh one.
