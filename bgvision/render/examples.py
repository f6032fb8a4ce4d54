"""One labelled picture, rendered or real, as the vision trainers use it."""

from dataclasses import dataclass, field, fields
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from bgvision.system.checkpoints import save_arrays
from bgvision.vision.graph import geometry
from bgvision.vision.graph.places import ON_BAR

OBJECT, HAND = 1, 2
COVER_STEP = 4
UNKNOWN, UNNUMBERED = -1, 24


@dataclass(frozen=True)
class Example:
    picture: np.ndarray
    """JPEG bytes."""
    cover: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))
    """PNG bytes, a pixel for each `COVER_STEP`: 0, `OBJECT` or `HAND`. Empty when unknown."""
    halves: np.ndarray = field(default_factory=lambda: np.zeros((0, 4, 2)))
    """The left half's corners and the right half's, or none when there is no board."""
    checkers: np.ndarray = field(default_factory=lambda: np.zeros((0, 5), np.float32))
    """Rows of x, y, is dark, place, and the height of the pile that it tops (0 when buried)."""
    dice: np.ndarray = field(default_factory=lambda: np.zeros((0, 7), np.float32))
    """Rows of x, y, two level edge-length vectors in pixels, and the dice model's class. That is negative when the top
    is partly hidden, and 0 when it is hidden."""
    measures: np.ndarray = field(default_factory=lambda: np.zeros(3))
    """The board's length and a checker's diameter in point widths, and the camera's tilt in degrees."""
    unseen: np.ndarray = field(default_factory=lambda: np.zeros(0, int))
    """The rows of `checkers` of which a render shows no pixel."""
    borne_off: np.ndarray = field(default_factory=lambda: np.full(2, UNKNOWN))
    """How many light and dark checkers lie beside the board, in view. A program may show a numeral for them."""
    numbering: np.ndarray = field(default_factory=lambda: np.full(1, UNKNOWN))
    """The place that is printed as the 1 point (0, 11, 12 or 23), or `UNNUMBERED`."""
    drawn: np.ndarray = field(default_factory=lambda: np.zeros(1, bool))
    """Whether it is a program's picture or a diagram, perhaps photographed."""
    numerals: np.ndarray = field(default_factory=lambda: np.zeros((0, 3), np.float32))
    """Rows of x, y and the number that is printed on a stack or at a point."""

    def rgb(self, halved: bool = False) -> np.ndarray:
        return cv2.cvtColor(
            _decode(self.picture, cv2.IMREAD_REDUCED_COLOR_2 if halved else cv2.IMREAD_COLOR), cv2.COLOR_BGR2RGB
        )

    def towards_camera(self) -> np.ndarray:
        """Renders without a board are all taken with the camera level."""
        return geometry.towards_camera(self.halves) if len(self.halves) else np.array([0.0, 1.0])

    @cached_property
    def _to_photo_and_back(self) -> tuple[np.ndarray, np.ndarray]:
        """The board's units are point widths."""
        board = geometry.rectangle(0, 0, 12.8, self.measures[0])
        to_photo = geometry.homography(board, geometry.outer_corners(self.halves))
        return to_photo, np.linalg.inv(to_photo)

    def checker_axes(self, centre_xy: np.ndarray) -> np.ndarray:
        """The two diameters, across and along the points, of a checker at that place in the picture."""
        to_photo, to_board = self._to_photo_and_back
        return geometry.local_axes(to_photo, geometry.apply(to_board, centre_xy)) * self.measures[1]

    def cover_classes(self) -> np.ndarray:
        return _decode(self.cover, cv2.IMREAD_GRAYSCALE)

    def counts(self) -> np.ndarray:
        """Signed counts for the 24 places, then light's and dark's on the bar."""
        dark, place = self.checkers[:, 2].astype(int), self.checkers[:, 3].astype(int)
        points = np.bincount(place, 1 - 2 * dark, minlength=26)[:24]
        return np.r_[points, np.bincount(dark[place == ON_BAR], minlength=2)].astype(int)


def _decode(data: np.ndarray, mode: int) -> np.ndarray:
    image = cv2.imdecode(data, mode)
    if image is None:
        raise ValueError("An example's picture is damaged.")
    return image


def encode_picture(rgb: np.ndarray, quality: int = 92) -> np.ndarray:
    return cv2.imencode(".jpg", cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])[1].ravel()


def save_examples(path: Path, examples: list[Example]) -> None:
    arrays = {}
    for name in (f.name for f in fields(Example)):
        parts = [getattr(example, name) for example in examples]
        arrays[name], arrays[f"{name}_ends"] = np.concatenate(parts), np.cumsum([len(part) for part in parts])
    save_arrays(path, compressed=False, **arrays)


def load_examples(path: Path) -> list[Example]:
    with np.load(path) as saved:
        columns = [np.split(saved[f.name], saved[f"{f.name}_ends"][:-1]) for f in fields(Example) if f.name in saved]
    return [Example(*row) for row in zip(*columns, strict=True)]
