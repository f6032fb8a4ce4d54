"""What a photo suggests about the game: the roll, the turn, the cube, and whether checkers are missing.

Sides are signs here, 1 for light and -1 for dark. Where the direction of play matters, there is a row for each home.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE, Position
from bgvision.game.side import Side
from bgvision.vision.graph.arrays import length
from bgvision.vision.graph.counting.layout import SIGNS, by_side
from bgvision.vision.models import Model
from bgvision.vision.reading import LIES, QUADRANTS, SLOTS, Lies, Reading, slot_of_point

SURE_DIRECTION = 0.9
MISNUMBERED, CLEAR_NUMBERS = 0.002, 0.8
SAME_SIDE = np.array([[a[-4:] == b[-4:] for a in QUADRANTS] for b in QUADRANTS], float)
SURE_FACE, LEGIBLE_FACE = 0.85, 0.45
MATCHING_COLOUR, OTHER_COLOUR = 60, 120
"""RGB distances: a side's dice are within the first of its checkers, and beyond the second of the other's."""
OWNED_FROM_MIDDLE, UNCLEAR_FROM_MIDDLE = 0.15, 0.22
"""Nearer the middle, a cube is nobody's, whatever it shows. Hinges and emblems lie there too, and are seldom clear."""
SLOT_OF_POINT = np.array(
    [[[SLOTS.index(slot_of_point(home, side, point)) for point in range(26)] for side in Side] for home in QUADRANTS]
)
POINT_OF_SLOT = SLOT_OF_POINT.argsort()
"""home × side × slot."""
START = np.array(Position.start().counts)[POINT_OF_SLOT[:, 0]]
BOTTOM_SIDE = np.array([1 if home.startswith("bottom") else -1 for home in QUADRANTS])


class SeenDice(NamedTuple):
    value: np.ndarray
    """0 in an empty row."""
    confidence: np.ndarray
    lies: np.ndarray
    """An index into `LIES`."""
    colour: np.ndarray

    def at(self, where: Lies) -> np.ndarray:
        return (self.value > 0) & (self.lies == LIES.index(where))

    @property
    def ruled_out(self) -> np.ndarray:
        """Whether nothing else in the picture could be a die. An empty row's confidence says so."""
        return self.confidence[-1] >= SURE_FACE

    @property
    def in_play(self) -> np.ndarray:
        """Those on the playing surface; failing a pair there, those on the bar too; failing any, the others.

        One alone on the bar may be a cube that shows 1, so a pair beside the board outranks it.
        """
        on_surface = self.at("left") | self.at("right")
        outranked = (self.at("bar").sum() == 1) & (self.at(None).sum() == 2) & ~on_surface.any()
        on_board = on_surface | (self.at("bar") & (on_surface.sum() < 2) & ~outranked)
        return on_board | (self.at(None) & ~on_board.any())


class Printed(NamedTuple):
    drawn: np.ndarray
    """Whether the board is a program's or a diagram."""
    numbering: np.ndarray
    """The chance that the printed 1 point lies in each of `QUADRANTS`."""


class Roll(IntEnum):
    NO_DICE = 0
    CLEAR = 1
    UNCLEAR = 2
    ON_BAR = 3
    BESIDE = 4
    ILLEGIBLE = 5
    NOT_TWO = 6
    NONE_SEEN = 7
    MAY_BE_WRITTEN = 8


class Turn(IntEnum):
    BY_HALF = 0
    BY_OPENING_DIE = 1
    BY_COLOUR = 2
    BY_NUMBERS = 3
    BY_HALF_AGAINST_COLOUR = 4
    NOT_SHOWN = 5


class Cube(IntEnum):
    ABSENT = 0
    UNTURNED = 1
    IN_MIDDLE = 2
    TURNED = 3
    TURNED_UNCLEAR = 4
    UNTURNED_UNCLEAR = 5
    ILLEGIBLE = 6


def _first(*cases: tuple[np.ndarray, int], otherwise: int) -> np.ndarray:
    return np.select([holds for holds, _ in cases], [int(verdict) for _, verdict in cases], int(otherwise))


def home_chances(model: Model, counts: np.ndarray, printed: Printed) -> np.ndarray:
    """That light bears off in each of `QUADRANTS`. Printed numbers may be either side's, so they give left or right."""
    by_position = model(np.concatenate([counts[:24], np.abs(counts[24:])])[None])["homes"][0]
    chances = (by_position + 1e-6) * (SAME_SIDE @ printed.numbering + (1 - printed.numbering.sum()) / 2 + MISNUMBERED)
    return chances / chances.sum()


def still_coming_home(counts: np.ndarray) -> np.ndarray:
    """home × side."""
    return (by_side(counts) * (POINT_OF_SLOT > 6)).sum(-1) > 0


def short_sides(counts: np.ndarray, borne_off: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    """home × side. A missed checker looks just like one borne off, unless those were counted.

    Nothing lies hidden in a drawing, so there a side that is bearing off is never short.
    """
    totals = by_side(counts).sum(1)
    uncounted = ~drawn & (totals + borne_off < CHECKERS_A_SIDE)
    return (totals > 0) & (totals < CHECKERS_A_SIDE) & (still_coming_home(counts) | uncounted)


def judge_roll(dice: SeenDice, easily_missed: np.ndarray, drawn: np.ndarray) -> tuple[np.ndarray, ...]:
    """The roll, high die first or zeros for none; whether that is sure; and the `Roll` that says why.

    A player's dice may be put away on the bar or beside the board. A program's lie anywhere, and a double may be four.
    """
    in_play, values = dice.in_play, dice.value * dice.in_play
    confidence, high = np.where(in_play, dice.confidence, 1).min(), values.max()
    double = drawn & (in_play.sum() == 4) & (values.sum() == 4 * high)
    verdict = _first(
        (~in_play.any() & easily_missed, Roll.NONE_SEEN),
        (~in_play.any() & drawn, Roll.MAY_BE_WRITTEN),
        (in_play.sum() == 0, Roll.NO_DICE),
        ((in_play.sum() != 2) & ~double, Roll.NOT_TWO),
        (confidence < LEGIBLE_FACE, Roll.ILLEGIBLE),
        ((in_play & dice.at(None)).any() & ~drawn, Roll.BESIDE),
        ((in_play & dice.at("bar")).any() & ~drawn, Roll.ON_BAR),
        (confidence < SURE_FACE, Roll.UNCLEAR),
        otherwise=Roll.CLEAR,
    )
    roll = np.stack([high, np.where(double, high, values.sum() - high)]) * (verdict < Roll.ILLEGIBLE)
    return roll, verdict <= Roll.CLEAR, verdict


def judge_turn(dice: SeenDice, colours: np.ndarray, counts: np.ndarray, printed: Printed) -> tuple[np.ndarray, ...]:
    """For each home: who is on roll, whether that is sure, and the `Turn` that says why. One rolls on the right.

    Most programs number the points for the player on roll. Some always do so for the bottom player, so numbers that
    start at the bottom count only when the dice say nothing.
    """
    in_play, distances = dice.in_play, length(dice.colour - colours[:, None])
    matching = ((distances < MATCHING_COLOUR) & (distances[::-1] > OTHER_COLOUR) | ~in_play).all(1) & in_play.any()
    by_colour = (SIGNS * matching).sum()
    left, right = (dice.value * dice.at("left")).max(), (dice.value * dice.at("right")).max()
    by_half = BOTTOM_SIDE * np.where(right > left, 1, -1)
    one_half = (left > 0) != (right > 0)
    opening = (counts == START).all(1) & (in_play.sum() == 2) & (left * right > 0) & (left != right)
    from_top, from_bottom = (printed.numbering.reshape(2, 2).sum(1) > CLEAR_NUMBERS) & printed.drawn
    verdict = _first(
        (from_top & (by_colour != BOTTOM_SIDE), Turn.BY_NUMBERS),
        (one_half & (by_colour == -by_half), Turn.BY_HALF_AGAINST_COLOUR),
        (one_half, Turn.BY_HALF),
        (opening, Turn.BY_OPENING_DIE),
        (by_colour != 0, Turn.BY_COLOUR),
        (from_bottom, Turn.BY_NUMBERS),
        otherwise=Turn.NOT_SHOWN,
    )
    by_numbers = BOTTOM_SIDE * np.where(from_top, -1, 1)
    choices = [by_numbers, by_half, by_colour]
    side = np.select([verdict == Turn.BY_NUMBERS, one_half | opening, by_colour != 0], choices, BOTTOM_SIDE)
    return side, verdict <= Turn.BY_NUMBERS, verdict


def printed_in(reading: Reading) -> Printed:
    return Printed(np.array(reading.drawn), np.array(reading.numbering))


def judge_cube(face: np.ndarray, confidence: np.ndarray, depth: np.ndarray) -> tuple[np.ndarray, ...]:
    """The cube's value; for each home, the side nearer to it; whether it is sure; and the `Cube` that says why."""
    clear = confidence >= SURE_FACE
    in_middle = np.abs(depth - 0.5) < np.where(clear, OWNED_FROM_MIDDLE, UNCLEAR_FROM_MIDDLE)
    verdict = _first(
        (face == 0, Cube.ABSENT),
        ((face == 64) & (in_middle | clear), Cube.UNTURNED),
        (face == 64, Cube.UNTURNED_UNCLEAR),
        (in_middle, Cube.IN_MIDDLE),
        (confidence < np.where(face <= 4, 0.6, SURE_FACE), Cube.ILLEGIBLE),
        (clear & (face <= 8), Cube.TURNED),
        otherwise=Cube.TURNED_UNCLEAR,
    )
    value = np.where((verdict == Cube.TURNED) | (verdict == Cube.TURNED_UNCLEAR), face, 1)
    return value, BOTTOM_SIDE * np.where(depth > 0.5, 1, -1), verdict <= Cube.TURNED, verdict
