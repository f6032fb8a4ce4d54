"""The one place where a film meets the reader: a frame's reading, in the form that `reader.tflite` gives it."""

from pathlib import Path

import numpy as np

from bgvision.film.decoding.moment import Moment, moment_of
from bgvision.vision.graph.hints import home_chances
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.stages import read_board
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import load_model, load_models


class FrameReader:
    """For one thread at a time."""

    def __init__(self, models: Path | None, thorough: bool) -> None:
        self.thorough = thorough
        self.models, self.direction = load_models(models), load_model("direction", models)

    def read(self, time: float, frame: Pyramid, fit: OutlineFit) -> Moment:
        with np.errstate(all="ignore"):
            board = read_board(frame, self.models, fit, thorough=self.thorough)
        dice, cube = (
            np.c_[seen.value, seen.things.centre_xy, seen.things.size_px, seen.confidence]
            for seen in (board.dice, board.cube)
        )
        outputs = {
            "halves": fit.halves,
            "likelihoods": board.layout.likelihoods,
            "colours": board.colours.sides,
            "hidden": board.hidden,
            "homes": home_chances(self.direction, board.layout.counts, board.printed),
            "dice_seen": np.c_[dice, board.seen_dice.lies, board.seen_dice.colour],
            "cube_seen": cube,
        }
        return moment_of(time, outputs)
