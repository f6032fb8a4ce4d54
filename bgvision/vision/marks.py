"""A circle in the photo for each checker of the layout, for pictures and pre-labels."""

import numpy as np

from bgvision.game.side import Side
from bgvision.vision.graph.arrays import length
from bgvision.vision.graph.places import POINTS, bar_spots, row_spots
from bgvision.vision.graph.stages import Board
from bgvision.vision.photo import Photo
from bgvision.vision.reading import SLOTS, Checker

FAINTEST_MARK = 0.1
Circle = tuple[np.ndarray, float]


def _free_spot(halves: np.ndarray, board: Board, slot: int, count: int, taken: list[Circle]) -> Circle:
    """The roomiest in a row. On the bar, the top of a pile."""
    row = row_spots(halves, max(2, min(count, int(0.5 / board.diameter))), board.diameter)[min(slot, POINTS - 1)]
    radius = float(length(row[1] - row[0])) / 2
    if slot >= POINTS:
        return taken[0] if taken else (bar_spots(halves, np.array([(0.4, 0.6)[slot - POINTS]]))[0], radius)
    room = [min((length(spot - centre) for centre, _ in taken), default=0) for spot in row]
    return row[np.array(room).argmax()], radius


def _circles(halves: np.ndarray, board: Board, slot: int, count: int) -> list[Circle]:
    """The likeliest tops first, then those that no window found."""
    own = board.evidence.tops[(board.slots_of_tops == slot) & (board.evidence.tops.score > FAINTEST_MARK)]
    seen = own[np.argsort(-own.score, kind="stable")[:count]]
    circles = list(zip(seen.centre_xy, (seen.size_px / 2).tolist(), strict=True))
    while len(circles) < count:
        circles.append(_free_spot(halves, board, slot, count, circles))
    return circles


def checker_marks(photo: Photo, halves: np.ndarray, board: Board) -> tuple[Checker, ...]:
    checkers = []
    for slot, count in enumerate(board.layout.counts.tolist()):
        side = Side.LIGHT if count > 0 else Side.DARK
        for centre, radius in _circles(halves, board, slot, abs(count)) if count else ():
            x, y = photo.to_full_size(centre).tolist()
            checkers.append(Checker((x, y), radius * photo.scale, side, SLOTS[slot]))
    return tuple(checkers)
