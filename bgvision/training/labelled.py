"""Between label files and training examples."""

from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from bgvision.game.side import Side
from bgvision.labeling.folder import LabelledPhoto
from bgvision.labeling.labelme_file import labelme_json
from bgvision.labeling.labels import BOX_PER_EDGE, FACE_NAMES, Labels, Mark, checker_mark
from bgvision.labeling.scoring import Tally, score_photo
from bgvision.render.examples import Example, encode_picture
from bgvision.system.files import write_whole
from bgvision.vision.graph import geometry
from bgvision.vision.graph.places import OFF_BOARD
from bgvision.vision.models import VisionModels
from bgvision.vision.photo import Photo

TRAINING_PITCH = 48
"""Pixels to a point in a real photo's training copy."""
SAME_PILE = 0.35


def _mean_side(halves: np.ndarray, first: list[int], second: list[int]) -> float:
    return float(np.linalg.norm(halves[:, first] - halves[:, second], axis=2).mean())


def example_from(labelled: LabelledPhoto) -> Example:
    photo, labels = labelled.photo(), labelled.labels
    pitch = _mean_side(labels.halves, [1, 2], [0, 3]) / 6
    shrink = min(1.0, TRAINING_PITCH * photo.scale / pitch)
    scale, image = shrink / photo.scale, cv2.resize(photo.rgb, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    rows: list[list[float]] = []
    for mark, place in zip(labels.checkers, labels.places().tolist(), strict=True):
        x, y = (np.array(mark.centre_xy) + 0.5) * scale - 0.5
        piles = [
            row
            for row in rows
            if row[3] == place and row[4] and np.hypot(row[0] - x, row[1] - y) < SAME_PILE * mark.size * scale
        ]
        rows.append([x, y, mark.name == "dark", place, 1 + (piles[0][4] if piles else 0)])
        if piles:
            piles[0][4] = 0
    dice = [
        (
            *((np.array(mark.centre_xy) + 0.5) * scale - 0.5),
            *(np.eye(2).ravel() * mark.size * scale / BOX_PER_EDGE),
            FACE_NAMES.index(mark.name) + 1,
        )
        for mark in labels.faces
    ]
    length = np.clip(_mean_side(labels.halves, [3, 2], [0, 1]) / pitch, 10, 16)
    diameter = np.clip(np.median([mark.size for mark in labels.checkers] or [pitch]) / pitch * 1.04, 0.6, 1)
    return Example(
        picture=encode_picture(image, 95),
        halves=(labels.halves + 0.5) * scale - 0.5,
        checkers=np.array(rows, np.float32).reshape(-1, 5),
        dice=np.array(dice, np.float32).reshape(-1, 7),
        measures=np.array([length, diameter, 0]),
    )


def labels_from(example: Example) -> Labels:
    """A render's truth. It needs no review."""
    checkers = []
    for x, y, dark, place, _ in example.checkers[example.checkers[:, 3] != OFF_BOARD].tolist():
        diameter = float(np.sqrt(abs(np.linalg.det(example.checker_axes(np.array([x, y]))))))
        checkers.append(checker_mark(example.halves, Side.DARK if dark else Side.LIGHT, int(place), (x, y), diameter))
    faces = [
        Mark(FACE_NAMES[int(face) - 1], (x, y), float(np.sqrt(abs(a * d - b * c))) * BOX_PER_EDGE)
        for x, y, a, b, c, d, face in example.dice.tolist()
        if face > 0
    ]
    return Labels(geometry.upright(example.halves), tuple(checkers), tuple(faces), reviewed=True)


def tally_renders(renders: Iterable[Example], models: VisionModels) -> Tally:
    return sum((score_photo(Photo(render.rgb()), labels_from(render), models).tally for render in renders), Tally())


def save_labelled(example: Example, path: Path) -> None:
    """Write a render as a JPEG with its labelme file."""
    write_whole(path, example.picture.tobytes())
    height, width = example.rgb().shape[:2]
    write_whole(path.with_suffix(".json"), labelme_json(labels_from(example), path.name, (width, height)))
