"""What each signature of `reader.tflite` computes. The arithmetic is `vision`'s; this names and packs the results."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from bgvision.vision.graph import geometry, hints
from bgvision.vision.graph.arrays import rows_at
from bgvision.vision.graph.counting.decode import SIGNED_COUNTS
from bgvision.vision.graph.counting.layout import LEAST_RIVAL, is_confident
from bgvision.vision.graph.outline import attempt_outline, distance_moved
from bgvision.vision.graph.outline_fit import LEAST_AGREEMENT, OutlineFit, fit_from
from bgvision.vision.graph.places import bar_spots, row_spots
from bgvision.vision.graph.stages import Board, read_board
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.graph.visibility import framing_flaws
from bgvision.vision.models import Model, VisionModels
from bgvision.vision.photo import Photo
from bgvision.vision.reading import FLAWS, FLAWS_THAT_HIDE_DICE

Outputs = dict[str, Any]
ROW_SPOTS = 6


@dataclass(frozen=True)
class Context:
    photo: Photo
    """Only its scale is used: hosts speak in the photo's own pixels."""
    pyramid: Pyramid
    models: VisionModels
    direction: Model


def find(context: Context, attempt: Any, halves: Any, fit: Any) -> Outputs:
    best = OutlineFit(context.photo.from_full_size(halves), fit[0])
    best, done = attempt_outline(context.pyramid, context.models.outline, attempt[0], best)
    halves = context.photo.to_full_size(best.halves)
    return {"halves": halves, "fit": best.agreement, "found": best.agreement > 0, "done": done}


def track(context: Context, halves: Any) -> Outputs:
    corners = geometry.outer_corners(context.photo.from_full_size(halves))
    fit = fit_from(context.pyramid, context.models.outline, corners)
    flaws = framing_flaws(context.pyramid, fit.halves)
    return {
        "halves": context.photo.to_full_size(fit.halves),
        "fit": fit.agreement,
        "found": fit.agreement >= LEAST_AGREEMENT,
        "moved": distance_moved(corners, fit.halves),
        "flaws": np.stack([flaws.get(flaw, np.zeros(())) for flaw in FLAWS]),
    }


def _table(*columns: Any) -> Any:
    return np.concatenate([column.reshape(len(column), -1) for column in columns], 1)


def _placed(photo: Photo, things: Things) -> Any:
    return _table(photo.to_full_size(things.centre_xy), things.size_px * photo.scale)


def _layout(board: Board, short: Any) -> Outputs:
    layout = board.layout
    return {
        "layout": layout.counts,
        "layout_sure": board.sure & ~short.any(),
        "confidence": layout.confidence,
        "chances": layout.chances,
        "likelihoods": layout.likelihoods,
        "doubted": (layout.rivals.max(1) > LEAST_RIVAL) & ~is_confident(layout.confidence, board.printed.drawn),
        "alternatives": rows_at(layout.rivals.argmax(1), SIGNED_COUNTS),
        "hidden": board.hidden,
        "borne_off": layout.borne_off,
        "short": short,
        "drawn": board.printed.drawn,
        "flaws": np.stack([board.flaws[flaw] for flaw in FLAWS]),
    }


def _game(photo: Photo, board: Board, homes: Any) -> Outputs:
    seen, cube = board.seen_dice, board.cube
    roll, roll_sure, _ = hints.judge_roll(
        seen, ~seen.ruled_out | board.hidden.any() | board.has_any(FLAWS_THAT_HIDE_DICE), board.printed.drawn
    )
    value, nearer, cube_sure, _ = hints.judge_cube(cube.value[0], cube.confidence[0], board.cube_depth)
    return {
        "dice": roll,
        "dice_sure": roll_sure,
        "dice_seen": _table(seen.value, _placed(photo, board.dice.things), seen.confidence, seen.lies, seen.colour),
        "cube": np.stack([value, nearer[homes.argmax()] * (value > 1)]),
        "cube_sure": cube_sure,
        "cube_seen": _table(cube.value, _placed(photo, cube.things), cube.confidence, board.cube_depth[None])[0],
        "homes": homes,
        "home_sure": homes.max() >= hints.SURE_DIRECTION,
        "turns": _table(*hints.judge_turn(seen, board.colours.sides, board.layout.counts, board.printed)[:2]),
    }


def _for_drawing(photo: Photo, halves: Any, board: Board) -> Outputs:
    evidence, slot = board.evidence, board.slots_of_tops
    tops = _placed(photo, evidence.tops) * np.array([1, 1, 0.5])
    from_middle = (np.arange(ROW_SPOTS) + 0.5) * 0.5 / (ROW_SPOTS + 1)
    on_bar = np.stack([bar_spots(halves, 0.5 + sign * from_middle) for sign in (-1, 1)])
    return {
        "checkers": _table(tops, np.where(evidence.clear & (board.layout.counts[slot] != 0), slot, -1)),
        "colours": np.concatenate([board.colours.sides, board.surface_colour[None]]),
        "areas": photo.to_full_size(geometry.slot_quads(halves)),
        "spots": photo.to_full_size(np.concatenate([row_spots(halves, ROW_SPOTS, board.diameter), on_bar])),
    }


def read(context: Context, halves: Any, fit: Any) -> Outputs:
    photo, halves = context.photo, context.photo.from_full_size(halves)
    board = read_board(context.pyramid, context.models, OutlineFit(halves, fit[0]))
    homes = hints.home_chances(context.direction, board.layout.counts, board.printed)
    short = hints.short_sides(board.layout.counts, board.layout.borne_off, board.printed.drawn)[homes.argmax()]
    return _layout(board, short) | _game(photo, board, homes) | _for_drawing(photo, halves, board)


FUNCTIONS: dict[str, tuple[Callable[..., Outputs], int]] = {
    "find": (find, 1024),
    "track": (track, 1024),
    "read": (read, 2048),
}
"""Each signature, and the side of the square that holds its photo."""
INPUT_SHAPES = {"attempt": (1,), "halves": (2, 4, 2), "fit": (1,)}
