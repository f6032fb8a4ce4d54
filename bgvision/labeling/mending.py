"""Bring pre-labels into line with what the user has already said about a photo."""

from dataclasses import replace

import numpy as np

from bgvision.analysis.options import Options
from bgvision.game.side import Side
from bgvision.labeling.labels import Labels, Mark, checker_mark
from bgvision.vision.graph.dice import CUBE_FACES
from bgvision.vision.graph.places import ON_BAR, bar_spots, row_spots
from bgvision.vision.reading import Layout

USUAL_CHECKER = 0.9
"""Its diameter in point widths, for a board on which none was read."""


def _row_of_spots(halves: np.ndarray, place: int, side: Side, diameter: float) -> np.ndarray:
    """Where a tidy row's checkers would lie, from the rim inwards, or on the bar from its middle outwards."""
    length = float(np.linalg.norm(halves[:, :2] - halves[:, [3, 2]], axis=2).mean())
    if place != ON_BAR:
        return row_spots(halves, 15, diameter / length)[place]
    return bar_spots(halves, (0.5 + side.sign * (np.arange(15) + 0.5) * diameter / length).clip(0.02, 0.98))


def _mended(halves: np.ndarray, place: int, side: Side, count: int, seen: list[Mark], diameter: float) -> list[Mark]:
    """Of the checkers seen, those nearest the start of the row stay. Missing ones go to the first free spots."""
    spots = _row_of_spots(halves, place, side, diameter)
    kept = sorted(seen, key=lambda mark: float(np.hypot(*(spots[0] - mark.centre_xy))))[:count]
    taken = {int(np.linalg.norm(spots - mark.centre_xy, axis=1).argmin()) for mark in kept}
    free = [spot.tolist() for k, spot in enumerate(spots) if k not in taken][: count - len(kept)]
    added = [checker_mark(halves, side, place, (x, y), diameter) for x, y in free]
    return [replace(mark, name=side.value) for mark in kept] + added


def with_layout(labels: Labels, layout: Layout) -> Labels:
    places, checkers = labels.places().tolist(), []
    pitch = np.linalg.norm(labels.halves[:, [1, 2]] - labels.halves[:, [0, 3]], axis=2).mean() / 6
    diameter = float(np.median([mark.size for mark in labels.checkers] or [USUAL_CHECKER * pitch]))
    wanted = [(place, Side.LIGHT if n > 0 else Side.DARK, abs(n)) for place, n in enumerate(layout.top + layout.bottom)]
    for place, side, count in [*wanted, (ON_BAR, Side.LIGHT, layout.bar_light), (ON_BAR, Side.DARK, layout.bar_dark)]:
        seen = [
            mark
            for mark, at in zip(labels.checkers, places, strict=True)
            if at == place and (place != ON_BAR or mark.name == side)
        ]
        checkers += _mended(labels.halves, place, side, count, seen, diameter)
    return replace(labels, checkers=tuple(checkers))


def with_faces(labels: Labels, options: Options) -> Labels:
    """A face is renamed only where it is plain which: the cube, or one die beside a die that was read right."""
    faces = list(labels.faces)
    dice = [k for k, mark in enumerate(faces) if mark.name.startswith("die")]
    names = [f"die{value}" for value in options.dice or ()]
    if len(dice) == len(names) == 2:
        for k, other in (dice, dice[::-1]):
            if faces[k].name in names:
                faces[other] = replace(faces[other], name=names[1 - names.index(faces[k].name)])
                break
    if options.cube in CUBE_FACES:
        faces = [replace(mark, name=f"cube{options.cube}") if mark.name.startswith("cube") else mark for mark in faces]
    return replace(labels, faces=tuple(faces))
