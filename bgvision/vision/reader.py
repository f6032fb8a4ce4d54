"""Read a photo: run the stages, and turn their arrays into a `Reading`."""

from dataclasses import dataclass

import numpy as np

from bgvision.vision.graph import geometry
from bgvision.vision.graph.counting.decode import SIGNED_COUNTS
from bgvision.vision.graph.outline import find_outline, outline_from_corners
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.stages import THRESHOLD, Board, read_board
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.marks import checker_marks
from bgvision.vision.models import VisionModels
from bgvision.vision.photo import Photo
from bgvision.vision.reading import FLAWS, LIES, RGB, SLOTS, XY, Alternative, Die, DoublingCube, Layout, Reading

LEAST_ALTERNATIVE = 0.01


@dataclass(frozen=True)
class Stages:
    """In the pixels of `photo.rgb`."""

    photo: Photo
    pyramid: Pyramid
    fit: OutlineFit
    board: Board


def run_stages(
    photo: Photo, models: VisionModels, threshold: float = THRESHOLD, corners: np.ndarray | None = None
) -> Stages:
    pyramid = Pyramid(photo.rgb)
    with np.errstate(all="ignore"):  # Both branches of a `where` are computed, and the unused one may be nonsense.
        if corners is None:
            fit = find_outline(pyramid, models.outline)
        else:
            fit = outline_from_corners(pyramid, models.outline, photo.from_full_size(corners))
        return Stages(photo, pyramid, fit, read_board(pyramid, models, fit, threshold))


def _rgb(colour: np.ndarray) -> RGB:
    return int(colour[0]), int(colour[1]), int(colour[2])


def _centre_and_size(photo: Photo, thing: Things) -> tuple[XY, float]:
    x, y = photo.to_full_size(thing.centre_xy).tolist()
    return (x, y), float(thing.size_px) * photo.scale


def _dice(photo: Photo, board: Board) -> tuple[Die, ...]:
    return tuple(
        Die(*_centre_and_size(photo, board.dice.things[k]), int(value), float(confidence), LIES[lies], _rgb(colour))
        for k, (value, confidence, lies, colour) in enumerate(zip(*board.seen_dice, strict=True))
        if value
    )


def _cube(photo: Photo, board: Board) -> DoublingCube | None:
    (face,), (confidence,) = board.cube.value.tolist(), board.cube.confidence.tolist()
    where = _centre_and_size(photo, board.cube.things[0])
    return DoublingCube(*where, face, confidence, float(board.cube_depth)) if face else None


def _alternatives(rivals: np.ndarray) -> tuple[Alternative, ...]:
    found = [
        Alternative(SLOTS[slot], int(SIGNED_COUNTS[count]), float(rivals[slot, count]))
        for slot, count in np.argwhere(rivals > LEAST_ALTERNATIVE)
    ]
    return tuple(sorted(found, key=lambda alternative: -alternative.probability))


def reading_of(stages: Stages) -> Reading:
    photo, board = stages.photo, stages.board
    return Reading(
        outline=geometry.outline_of(photo.to_full_size(stages.fit.halves)),
        layout=Layout.from_counts(board.layout.counts.tolist()),
        confidence=float(board.layout.confidence),
        sure=bool(board.sure),
        alternatives=() if board.sure else _alternatives(board.layout.rivals),
        hidden=tuple(SLOTS[slot] for slot in np.flatnonzero(board.hidden)),
        flaws=tuple(flaw for flaw in FLAWS if board.flaws[flaw]),
        checkers=checker_marks(photo, stages.fit.halves, board),
        dice=_dice(photo, board),
        cube=_cube(photo, board),
        light_colour=_rgb(board.colours.sides[0]),
        dark_colour=_rgb(board.colours.sides[1]),
        surface_colour=_rgb(board.surface_colour),
        likelihoods=tuple(map(tuple, board.layout.likelihoods.tolist())),
        dice_ruled_out=bool(board.seen_dice.ruled_out),
        drawn=bool(board.printed.drawn),
        numbering=tuple(board.printed.numbering.tolist()),
        borne_off=tuple(board.layout.borne_off.tolist()),
    )
