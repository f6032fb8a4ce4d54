"""`--debug`: a picture of each stage."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from bgvision.report.canvas import AMBER, BLACK, GREEN, WHITE, mixed
from bgvision.report.overlay import BoardCrop
from bgvision.vision.graph import geometry
from bgvision.vision.graph.channels import WindowChannel
from bgvision.vision.graph.counting.evidence import POINT_TOPS, WINDOWS_A_TOP
from bgvision.vision.reader import Stages

HEIGHT = 800
RED, MAGENTA = (255, 40, 40), (255, 60, 255)


def _outline(stages: Stages) -> Image.Image:
    crop = BoardCrop(stages, HEIGHT, margin=10)
    for half in stages.fit.halves:
        to_photo = geometry.homography(geometry.UNIT_SQUARE, half)
        for column in range(6):
            crop.canvas.polygon(
                crop.place(geometry.apply(to_photo, geometry.rectangle(column / 6, 0, 1 / 6, 1))), line=GREEN, width=1
            )
    crop.canvas.text((10, 10), f"agreement {stages.fit.agreement:.2f}", 20, WHITE, "la", BLACK)
    return crop.canvas.finished()


def _windows(stages: Stages, threshold: float) -> Image.Image:
    crop = BoardCrop(stages, HEIGHT)
    found = stages.board.scan.windows(POINT_TOPS * WINDOWS_A_TOP, WindowChannel.ON_POINT, WindowChannel.ON_BAR).things
    for k in np.flatnonzero(found.score)[::-1]:
        colour = GREEN if found.score[k] >= threshold else mixed(RED, AMBER, found.score[k])
        crop.canvas.circle(crop.place(found.centre_xy[k]), 2.5, colour)
    crop.canvas.text((10, 10), f"green: {threshold:g} or more; amber to red: weaker", 20, WHITE, "la", BLACK)
    return crop.canvas.finished()


def _clusters(stages: Stages) -> Image.Image:
    crop, angles = BoardCrop(stages, HEIGHT), np.linspace(0, 2 * np.pi, 24, endpoint=False)
    evidence = stages.board.evidence
    for k in np.flatnonzero(evidence.tops.score):
        top = evidence.tops[k]
        rim = top.centre_xy + np.c_[np.cos(angles), np.sin(angles)] @ top.axes / 2
        crop.canvas.polygon(crop.place(rim), line=GREEN if evidence.clear[k] else RED, width=1.5)
        crop.canvas.text(crop.place(top.centre_xy), f"{100 * top.score:.0f}", 14, WHITE, halo=BLACK)
    return crop.canvas.finished()


def _dice(stages: Stages) -> Image.Image:
    crop = BoardCrop(stages, HEIGHT)
    for faces, colour in ((stages.board.dice, GREEN), (stages.board.cube, MAGENTA)):
        for k in np.flatnonzero(faces.value):
            thing, label = faces.things[k], f"{faces.value[k]} ({faces.confidence[k]:.0%})"
            box = np.array(crop.place(thing.centre_xy + (geometry.UNIT_SQUARE - 0.5) @ thing.axes * 1.7))
            crop.canvas.polygon(box.tolist(), line=colour)
            crop.canvas.text((box[:, 0].mean(), box[:, 1].min() - 12), label, 16, WHITE, halo=BLACK)
    return crop.canvas.finished()


def stage_pictures(stages: Stages, threshold: float) -> Iterator[tuple[str, Image.Image]]:
    yield "1-outline", _outline(stages)
    yield "2-windows", _windows(stages, threshold)
    yield "3-checkers", _clusters(stages)
    yield "4-dice", _dice(stages)
