"""The stages after the outline: windows, clusters, numerals, strips, trays, colours, layout, dice, flaws."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from bgvision.vision.graph.arrays import typical
from bgvision.vision.graph.counting.colours import Colours, face_colours, name_colours, split_tops
from bgvision.vision.graph.counting.confidence import calibrated, signs_of
from bgvision.vision.graph.counting.evidence import Evidence, gather_evidence
from bgvision.vision.graph.counting.layout import ReadLayout, is_confident, read_layout
from bgvision.vision.graph.counting.signs import Signs
from bgvision.vision.graph.counting.strips import count_strips
from bgvision.vision.graph.counting.trays import count_off
from bgvision.vision.graph.counting.witnesses import from_both, from_tops_alone, in_order_of_tops
from bgvision.vision.graph.dice import USUAL_SHARES, Faces, read_dice
from bgvision.vision.graph.geometry import square_on
from bgvision.vision.graph.hints import CLEAR_NUMBERS, Printed, SeenDice
from bgvision.vision.graph.numerals import point_numbering, with_stack_numerals
from bgvision.vision.graph.outline import GOOD_AGREEMENT, LOOSE_AGREEMENT, may_have_slipped, second_board
from bgvision.vision.graph.outline_fit import OutlineFit
from bgvision.vision.graph.places import POINTS, half_coordinates
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.graph.visibility import (
    field_view,
    framing_flaws,
    hidden_slots,
    may_be_numbered,
    picture_flaws,
    shadow_depth,
    surface_colour,
)
from bgvision.vision.graph.windows import Scan, scan_board
from bgvision.vision.mlp import mlp_evidence
from bgvision.vision.models import VisionModels
from bgvision.vision.reading import GRAVE_FLAWS, LIES, QUADRANTS, Flaw

THRESHOLD = 0.99


@dataclass(frozen=True)
class Board:
    """Every stage's result, in the pyramid's pixels."""

    scan: Scan
    printed: Printed
    evidence: Evidence
    colours: Colours
    layout: ReadLayout
    signs: Signs
    dice: Faces
    seen_dice: SeenDice
    cube: Faces
    cube_depth: np.ndarray
    diameter: np.ndarray
    """A checker's, as a share of the board's length."""
    hidden: np.ndarray
    flaws: dict[Flaw, np.ndarray]
    surface_colour: np.ndarray

    @property
    def sure(self) -> np.ndarray:
        """Going by the picture alone."""
        confident = is_confident(self.layout.confidence, self.printed.drawn)
        return confident & ~self.hidden.any() & ~self.has_any(GRAVE_FLAWS)

    @property
    def slots_of_tops(self) -> np.ndarray:
        return np.where(self.evidence.group < POINTS, self.evidence.group, POINTS + ~self.colours.is_light)

    def has_any(self, flaws: tuple[Flaw, ...]) -> Any:
        return np.stack([self.flaws[flaw] for flaw in flaws]).any()


def _lies(halves: np.ndarray, points_xy: np.ndarray) -> np.ndarray:
    half, unit = half_coordinates(halves, points_xy)
    towards_bar = np.where(half == 1, 1 - unit[:, 0], unit[:, 0])
    off = (towards_bar < -0.02) | (np.abs(unit[:, 1] - 0.5) > 0.52)
    return np.select([off, towards_bar > 1], [LIES.index(None), LIES.index("bar")], LIES.index("left") + half)


def read_board(
    photo: Pyramid, models: VisionModels, fit: OutlineFit, threshold: float = THRESHOLD, thorough: bool = True
) -> Board:
    """A film shows each position often, and its rules count what is borne off, so its frames need not be `thorough`.

    They then get fewer looks at the stacks and none at the trays, and only a screen's numerals are read.
    """
    halves = fit.halves
    scan, with_numerals = scan_board(photo, models.checkers, halves), thorough or square_on(halves)
    numbering = point_numbering(photo, models.numerals, halves) if with_numerals else np.zeros(len(QUADRANTS))
    printed = Printed(square_on(halves) | (numbering.max() > CLEAR_NUMBERS), numbering)
    if models.mlp:
        evidence = mlp_evidence(photo, models.mlp, halves, threshold)
    else:
        evidence = gather_evidence(scan, halves, threshold)
        if with_numerals:
            evidence = with_stack_numerals(photo, models.numerals, scan, evidence, printed.drawn)
    field, faces = field_view(photo, halves), face_colours(photo, evidence.tops)
    split = split_tops(evidence, faces)
    if models.mlp:
        counts = from_tops_alone(evidence, split.odds)
    else:
        strips = in_order_of_tops(evidence, split.odds, count_strips(photo, models.strips, halves, thorough))
        off = count_off(photo, models.trays, halves, strips, printed.drawn) if thorough else np.exp(strips.off)
        counts = from_both(evidence, split.odds, strips, off, printed.drawn)
    counts, colours = name_colours(evidence, faces, split, counts, shadow_depth(field))
    layout = read_layout(counts)
    signs = signs_of(fit, evidence, colours, layout)
    layout = replace(layout, confidence=calibrated(signs, models.confidence, layout.overruled))
    dice, cube = read_dice(photo, models, scan, halves, evidence)
    seen = SeenDice(dice.value, dice.confidence, _lies(halves, dice.things.centre_xy), face_colours(photo, dice.things))
    cube_depth = half_coordinates(halves, cube.things.centre_xy)[1][0, 1]
    diameter = typical(evidence.tops.board_shares(halves)[:, 1], evidence.clear, USUAL_SHARES[1])
    hidden = hidden_slots(photo, scan, halves, layout.counts, diameter)
    flaws = framing_flaws(photo, halves) | picture_flaws(field, evidence)
    least_fit = np.where(flaws["blurred"], GOOD_AGREEMENT, LOOSE_AGREEMENT)  # In a blur, a half can slip by a point.
    flaws["loose_outline"] = (fit.agreement < least_fit) | (flaws["cropped"] & may_have_slipped(halves))
    flaws["close_colours"], flaws["second_board"] = colours.close, second_board(photo, models.outline, halves)
    flaws["tall_stack"] = may_be_numbered(printed.drawn, layout.counts)
    return Board(
        scan,
        printed,
        evidence,
        colours,
        layout,
        signs,
        dice,
        seen,
        cube,
        cube_depth,
        diameter,
        hidden,
        flaws,
        surface_colour(field),
    )
