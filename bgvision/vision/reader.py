"""The stages in order: outline, windows, clusters, piles, layout, dice."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from bgvision.game.side import Side
from bgvision.vision import geometry
from bgvision.vision.clusters import Cluster
from bgvision.vision.colours import face_colour
from bgvision.vision.dice import SeenFace, read_dice
from bgvision.vision.evidence import Evidence, gather_evidence
from bgvision.vision.layout import ReadLayout, read_layout
from bgvision.vision.mlp import mlp_evidence
from bgvision.vision.models import VisionModels
from bgvision.vision.outline import LOOSE_AGREEMENT, OutlineFit, find_outline, outline_from_corners
from bgvision.vision.photo import Photo
from bgvision.vision.piles import add_piles
from bgvision.vision.places import half_coordinates, slot_of, spots_on
from bgvision.vision.reading import RGB, XY, Checker, Die, DoublingCube, Reading
from bgvision.vision.views import Pyramid
from bgvision.vision.visibility import field_view, hidden_slots, picture_flaws
from bgvision.vision.windows import Scan, scan_board

SURE_CONFIDENCE = 0.9


@dataclass(frozen=True)
class Stages:
    """Every stage's result, in the pixels of `photo.rgb`."""

    photo: Photo
    pyramid: Pyramid
    fit: OutlineFit
    scan: Scan
    evidence: Evidence
    layout: ReadLayout
    dice: list[SeenFace]
    cube: SeenFace | None


def run_stages(
    photo: Photo, models: VisionModels, threshold: float = 0.99, corners: np.ndarray | None = None
) -> Stages:
    pyramid = Pyramid(photo.rgb)
    if corners is None:
        fit = find_outline(pyramid, models.outline)
    else:
        fit = outline_from_corners(pyramid, models.outline, photo.from_full_size(corners))
    scan = scan_board(pyramid, models.checkers, fit.halves)
    if models.mlp:
        evidence = mlp_evidence(pyramid, models.mlp, fit.halves, threshold)
    else:
        evidence = add_piles(pyramid, models.piles, fit.halves, gather_evidence(scan, fit.halves, threshold))
    dice, cube = read_dice(pyramid, models.dice, scan, fit.halves, evidence.clear_checkers())
    return Stages(photo, pyramid, fit, scan, evidence, read_layout(pyramid, evidence), dice, cube)


def _rgb(colour: np.ndarray | None, otherwise: RGB = (128, 128, 128)) -> RGB:
    return otherwise if colour is None else (int(colour[0]), int(colour[1]), int(colour[2]))


def _full_size(photo: Photo, xy: np.ndarray) -> XY:
    x, y = photo.to_full_size(xy).tolist()
    return x, y


def _checkers(stages: Stages, diameter: float) -> tuple[Checker, ...]:
    """One for each checker of the layout. Those that no window found go on a pile, or in the row's free spots."""
    layout, halves, photo = stages.layout.layout, stages.fit.halves, stages.photo
    groups = [
        (place, layout.count(slot_of(place)), clusters) for place, clusters in enumerate(stages.evidence.on_points)
    ]
    groups += [
        (24 + (n < 0), n, [cluster])
        for n, cluster in zip(stages.layout.bar_counts, stages.evidence.on_bar, strict=True)
    ]
    checkers = []
    for place, count, clusters in groups:
        layers = [
            (cluster.score * sum(cluster.heights[layer:]), k)
            for k, cluster in enumerate(clusters)
            for layer in range(len(cluster.heights))
        ]
        likely = [clusters[k] for score, k in sorted(layers, reverse=True) if score > 0.1 or place >= 24]
        circles = [(cluster.centre_xy, cluster.size_px / 2) for cluster in likely[: abs(count)]]
        while len(circles) < abs(count):
            if place >= 24:
                circles.append(circles[0])
                continue
            spots = spots_on(halves, place, max(2, min(abs(count), int(0.5 / diameter))), diameter)
            room = [min((np.linalg.norm(spot - centre) for centre, _ in circles), default=0) for spot in spots]
            circles.append((spots[np.array(room).argmax()], float(np.linalg.norm(spots[1] - spots[0])) / 2))
        side = Side.LIGHT if count > 0 else Side.DARK
        checkers += [
            Checker(_full_size(photo, xy), radius * photo.scale, side, slot_of(place)) for xy, radius in circles
        ]
    return tuple(checkers)


def _where(stages: Stages, thing: Cluster) -> tuple[Literal["left", "right", "bar"] | None, float]:
    (half,), ((across, depth),) = half_coordinates(stages.fit.halves, thing.centre_xy[None])
    towards_bar = 1 - across if half else across
    if towards_bar < -0.02 or not -0.02 < depth < 1.02:
        return None, float(depth)
    return "bar" if towards_bar > 1 else "right" if half else "left", float(depth)


def reading_of(stages: Stages) -> Reading:
    photo, pyramid, halves, read = stages.photo, stages.pyramid, stages.fit.halves, stages.layout
    clear = stages.evidence.clear_checkers()
    diameter = float(np.median([checker.board_shares(halves)[1] for checker in clear] or [0.08]))
    hidden = hidden_slots(pyramid, stages.scan, halves, read.layout, diameter)
    flaws = picture_flaws(pyramid, halves, clear)
    loose = stages.fit.agreement < LOOSE_AGREEMENT
    if loose:
        flaws.append("loose_outline")
    if read.close_colours:
        flaws.append("close_colours")
    sure = read.confidence >= SURE_CONFIDENCE and not (hidden or loose or read.close_colours)
    dice = []
    for die in stages.dice:
        centre, size = _full_size(photo, die.cluster.centre_xy), die.cluster.size_px * photo.scale
        colour = _rgb(face_colour(pyramid, [die.cluster]))
        dice.append(Die(centre, size, die.value, die.confidence, _where(stages, die.cluster)[0], colour))
    cube = None
    if seen := stages.cube:
        centre, size = _full_size(photo, seen.cluster.centre_xy), seen.cluster.size_px * photo.scale
        cube = DoublingCube(centre, size, seen.value, seen.confidence, _where(stages, seen.cluster)[1])
    return Reading(
        outline=geometry.outline_of(photo.to_full_size(halves)),
        layout=read.layout,
        confidence=read.confidence,
        sure=sure,
        alternatives=() if sure else read.alternatives,
        hidden=hidden,
        flaws=tuple(flaws),
        checkers=_checkers(stages, diameter),
        dice=tuple(dice),
        cube=cube,
        light_colour=_rgb(read.colours[0], (240, 236, 226)),
        dark_colour=_rgb(read.colours[1], (40, 36, 34)),
        surface_colour=_rgb(np.median(field_view(pyramid, halves)[125:163].reshape(-1, 3), 0)),
    )
