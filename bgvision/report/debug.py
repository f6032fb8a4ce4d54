"""`--debug`: a picture of each stage."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from bgvision.report.canvas import AMBER, BLACK, GREEN, WHITE, mixed
from bgvision.report.overlay import BoardCrop
from bgvision.vision import geometry
from bgvision.vision.channels import WindowChannel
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
    for channel in (WindowChannel.ON_POINT, WindowChannel.ON_BAR):
        windows = stages.scan.windows(channel)
        for k in np.argsort(windows.score):
            colour = GREEN if windows.score[k] >= threshold else mixed(RED, AMBER, windows.score[k])
            crop.canvas.circle(crop.place(windows.centre_xy[k]), 2.5, colour)
    crop.canvas.text((10, 10), f"green: {threshold:g} or more; amber to red: weaker", 20, WHITE, "la", BLACK)
    return crop.canvas.finished()


def _clusters(stages: Stages) -> Image.Image:
    crop, angles = BoardCrop(stages, HEIGHT), np.linspace(0, 2 * np.pi, 24, endpoint=False)
    for clusters in (*stages.evidence.on_points, stages.evidence.on_bar):
        for cluster in clusters:
            rim = cluster.centre_xy + np.c_[np.cos(angles), np.sin(angles)] @ cluster.axes / 2
            crop.canvas.polygon(crop.place(rim), line=GREEN if cluster.score > 0.5 else RED, width=1.5)
            crop.canvas.text(crop.place(cluster.centre_xy), f"{100 * cluster.score:.0f}", 14, WHITE, halo=BLACK)
    return crop.canvas.finished()


def _dice(stages: Stages) -> Image.Image:
    crop = BoardCrop(stages, HEIGHT)
    for seen in (*stages.dice, *([stages.cube] if stages.cube else [])):
        box = np.array(crop.place(seen.cluster.centre_xy + (geometry.UNIT_SQUARE - 0.5) @ seen.cluster.axes * 1.7))
        crop.canvas.polygon(box.tolist(), line=MAGENTA if seen is stages.cube else GREEN)
        crop.canvas.text(
            (box[:, 0].mean(), box[:, 1].min() - 12), f"{seen.value} ({seen.confidence:.0%})", 16, WHITE, halo=BLACK
        )
    return crop.canvas.finished()


def stage_pictures(stages: Stages, threshold: float) -> Iterator[tuple[str, Image.Image]]:
    yield "1-outline", _outline(stages)
    yield "2-windows", _windows(stages, threshold)
    yield "3-checkers", _clusters(stages)
    yield "4-dice", _dice(stages)
