"""The photo, cropped to the board and turned as the layout is, with marks on it."""

import cv2
import numpy as np
from PIL import Image

from bgvision.analysis.result import Analysis
from bgvision.analysis.side_names import named_by_colour
from bgvision.game.side import Side
from bgvision.report.canvas import AMBER, BLACK, GREEN, WHITE, Canvas, Colour
from bgvision.report.diagram import paints
from bgvision.vision.graph import geometry
from bgvision.vision.reader import Stages
from bgvision.vision.reading import Reading

PLAIN_MARKS: list[tuple[Colour, Colour]] = [(WHITE, BLACK), (BLACK, WHITE)]
"""The fill and the rim of the dot on a light checker, and on a dark one."""
LABEL_ROOM = 11
"""Half the height of a die's label, in pixels."""


class BoardCrop:
    """`place` takes pixels of the working photo to the canvas."""

    def __init__(self, stages: Stages, height: int, margin: float = 0.13) -> None:
        halves, down = stages.fit.halves, geometry.bar_direction(stages.fit.halves)
        turn = np.eye(2) if abs(down[1]) >= abs(down[0]) else np.sign(down[0]) * np.array([[0, -1], [1, 0]])
        corners, frame = halves.reshape(-1, 2) @ turn.T, (geometry.UNIT_SQUARE * stages.pyramid.size) @ turn.T
        room = margin * np.ptp(corners, axis=0).max()
        low, high = np.maximum(corners.min(0) - room, frame.min(0)), np.minimum(corners.max(0) + room, frame.max(0) - 1)
        extent = np.maximum(high - low, 1)
        self.scale = min(height / extent[1], 2 * height / extent[0])
        self.matrix = np.vstack([np.c_[turn, -low] * self.scale, (0, 0, 1)])
        pixels = stages.pyramid.warp(np.linalg.inv(self.matrix), (max(1, int(extent[0] * self.scale)), height))
        self.canvas = Canvas(Image.fromarray(pixels))

    def place(self, xy: object) -> list:
        return geometry.apply(self.matrix, np.array(xy, float)).tolist()


def draw_reading(analysis: Analysis, reading: Reading, stages: Stages, height: int) -> Image.Image:
    crop, photo = BoardCrop(stages, height), stages.photo
    canvas, scale = crop.canvas, crop.scale / photo.scale

    def place(xy: object) -> list:
        return crop.place(photo.from_full_size(np.array(xy, float)))

    for half in stages.fit.halves:
        canvas.polygon(crop.place(half), line=GREEN, width=1.5)
    for slot in analysis.doubted_slots:
        canvas.polygon(place(geometry.slot_quad(reading.outline, slot)), (*AMBER, 50), AMBER, 2.5)
    colours = reading.light_colour, reading.dark_colour
    marks = [(paint, WHITE) for paint in paints(*colours)] if named_by_colour(*colours) else PLAIN_MARKS
    for checker in reading.checkers:
        fill, rim = marks[checker.side is Side.DARK]
        canvas.circle(place(checker.centre_xy), max(3, checker.radius_px * scale * 0.33), fill, rim)
    faces = [(die, str(die.value)) for die in reading.dice] + (
        [(reading.cube, f"cube {reading.cube.face}")] if reading.cube else []
    )
    for thing, label in faces:
        (x, y), radius = place(thing.centre_xy), thing.size_px * scale * 0.95
        canvas.circle((x, y), radius, None, GREEN, 2)
        above = y - radius - LABEL_ROOM
        canvas.text((x, above if above > LABEL_ROOM else y + radius + LABEL_ROOM), label, 18, WHITE, halo=BLACK)
    return canvas.finished()


def thumbnail(rgb: np.ndarray, height: int) -> Image.Image:
    scale = min(height / rgb.shape[0], 2 * height / rgb.shape[1])
    size = (max(1, round(rgb.shape[1] * scale)), max(1, round(rgb.shape[0] * scale)))
    return Image.fromarray(cv2.resize(rgb, size, interpolation=cv2.INTER_AREA))
