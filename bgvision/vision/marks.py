"""A circle in the photo for each checker of the layout, for pictures and pre-labels."""

import numpy as np

from bgvision.game.side import Side
from bgvision.vision.graph.arrays import length
from bgvision.vision.graph.places import POINTS, row_spots
from bgvision.vision.graph.stages import Board
from bgvision.vision.photo import Photo
from bgvision.vision.reading import SLOTS, Checker

FAINTEST_MARK = 0.1
Circle = tuple[np.ndarray, float]


def _seen(board: Board, group: int) -> list[Circle]:
    """The likeliest first. A pile's top stands for each checker in it."""
    evidence = board.evidence
    own = np.flatnonzero(evidence.group == group)
    chances = evidence.tops.score[own, None] * evidence.heights[own, ::-1].cumsum(1)
    layers = [(chance, top) for top, row in zip(own.tolist(), chances.tolist(), strict=True) for chance in row]
    likely = evidence.tops[[top for chance, top in sorted(layers, reverse=True) if chance > FAINTEST_MARK]]
    return list(zip(likely.centre_xy, (likely.size_px / 2).tolist(), strict=True))


def _circles(halves: np.ndarray, board: Board, group: int, count: int) -> list[Circle]:
    """Those that no window found go on the bar's pile, or in the row's free spots."""
    if group >= POINTS:
        top = board.evidence.tops[board.evidence.group == group][0]
        return [(top.centre_xy, float(top.size_px) / 2)] * count
    circles = _seen(board, group)[:count]
    while len(circles) < count:
        spots = row_spots(halves, max(2, min(count, int(0.5 / board.diameter))), board.diameter)[group]
        room = [min((length(spot - centre) for centre, _ in circles), default=0) for spot in spots]
        circles.append((spots[np.array(room).argmax()], float(length(spots[1] - spots[0])) / 2))
    return circles


def checker_marks(photo: Photo, halves: np.ndarray, board: Board) -> tuple[Checker, ...]:
    checkers = []
    for group, count in enumerate(board.layout.group_counts.tolist()):
        side, slot = Side.LIGHT if count > 0 else Side.DARK, SLOTS[group if group < POINTS else POINTS + (count < 0)]
        for centre, radius in _circles(halves, board, group, abs(count)) if count else ():
            x, y = photo.to_full_size(centre).tolist()
            checkers.append(Checker((x, y), radius * photo.scale, side, slot))
    return tuple(checkers)
