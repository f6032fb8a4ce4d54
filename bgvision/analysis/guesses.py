"""What a photo suggests about the direction of play, the roll, the turn and the cube."""

import math

import numpy as np

from bgvision.analysis.note import Change, Notes
from bgvision.analysis.options import QUADRANTS, Options
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.game.position import Position
from bgvision.game.side import Side
from bgvision.vision.models import Model
from bgvision.vision.reading import Die, Reading

SURE_DIRECTION = 0.9
SURE_FACE, LEGIBLE_FACE = 0.85, 0.45
MATCHING_COLOUR, OTHER_COLOUR = 60, 120
"""RGB distances: a side's dice are within the first of its checkers, and beyond the second of the other's."""
OWNED_FROM_MIDDLE = 0.15


def guess_direction(reading: Reading, model: Model, notes: Notes) -> str:
    layout = reading.layout
    chances = model(np.array([[*layout.top, *layout.bottom, layout.bar_light, layout.bar_dark]]))["homes"][0]
    best, second = (QUADRANTS[k] for k in np.argsort(-chances, kind="stable")[:2])
    notes.assume("direction", f"Light bears off at the {best}, going by the position.", Change(light_home=second))
    if chances.max() < SURE_DIRECTION:
        notes.doubt(
            "direction", f"The position also fits light bearing off at the {second}.", Change(light_home=second)
        )
    return best


def dice_in_play(reading: Reading) -> list[Die]:
    """Those on the playing surface; failing that, a pair on the bar. Dice in a tray are put away."""
    on_surface = [die for die in reading.dice if die.half in ("left", "right")]
    on_bar = [die for die in reading.dice if die.half == "bar"]
    return on_surface if len(on_surface) > 1 else on_surface + on_bar


def guess_roll(dice: list[Die], notes: Notes) -> tuple[tuple[int, int] | None, bool]:
    """The roll, and whether it is sure. No dice at all is a sure None."""
    if not dice:
        notes.assume("dice", "No dice are on the board, so the roll is still to come.", Change(dice=(3, 1)))
        return None, True
    values = [die.value for die in dice]
    as_seen = Change(dice=(values[0], [*values, 1][1]))
    if len(dice) != 2:
        seen = "Only one die is" if len(dice) == 1 else f"{len(dice)} dice are"
        notes.doubt("dice", f"{seen} in view ({', '.join(map(str, values))}), which makes no clear roll.", as_seen)
        return None, False
    confidence = min(die.confidence for die in dice)
    if confidence < LEGIBLE_FACE:
        notes.doubt("dice", "The dice cannot be read.", as_seen)
        return None, False
    if any(die.half == "bar" for die in dice):
        notes.doubt("dice", "A die lies on the bar, so this may be no roll; --dice none says so.", as_seen)
    elif confidence < SURE_FACE:
        notes.doubt("dice", f"The dice seem to show {max(values)} and {min(values)}, but are hard to read.", as_seen)
    return (max(values), min(values)), confidence >= SURE_FACE and all(die.half != "bar" for die in dice)


def _side_by_colour(reading: Reading, dice: list[Die]) -> Side | None:
    colours = {Side.LIGHT: reading.light_colour, Side.DARK: reading.dark_colour}
    for side in Side:
        own, other = ([math.dist(die.colour, colours[s]) for die in dice] for s in (side, side.opponent))
        if max(own) < MATCHING_COLOUR and min(other) > OTHER_COLOUR:
            return side
    return None


def guess_turn(reading: Reading, dice: list[Die], view: Viewpoint, notes: Notes) -> tuple[Side, bool]:
    """Who is on roll, and whether the photo shows it. Players roll on their right."""
    rollers = {"right": view.bottom, "left": view.bottom.opponent}
    by_half = {rollers[die.half] for die in dice if die.half in rollers}
    by_colour = _side_by_colour(reading, dice) if dice else None
    at_start = view.position(reading.layout, Side.LIGHT) == Position.start()
    side, reason, shown = view.bottom, "the photo doesn't show whose turn it is", True
    if len(by_half) == 1:
        (side,), reason = by_half, "the dice lie in the half on that player's right"
        if by_colour is side.opponent:
            conflict = (
                f"The dice lie on {side}'s right but have {side.opponent}'s colour; a shared pair would explain it."
            )
            notes.doubt("turn", conflict, Change(on_roll=side.opponent))
    elif len(by_half) == len(dice) == 2 and at_start and dice[0].value != dice[1].value:
        side, reason = (
            rollers[max(dice, key=lambda die: die.value).half or ""],
            "that player's opening die is the higher",
        )
    elif by_colour:
        side, reason = by_colour, "the dice have that player's colour"
    else:
        shown = False
        if dice:
            notes.doubt("turn", "The dice don't show who rolled them.", Change(on_roll=side.opponent))
    notes.assume("turn", f"{side.title()} is on roll: {reason}.", Change(on_roll=side.opponent))
    return side, shown


def guess_cube(reading: Reading, view: Viewpoint, options: Options, notes: Notes) -> tuple[int, Side | None]:
    """The cube's value and its owner."""
    cube = reading.cube
    notes = Notes() if options.cube or options.cube_owner else notes
    if cube is None:
        notes.assume("cube", "No doubling cube is in view, so it is centred.", Change(cube=2, cube_owner=view.bottom))
        return 1, None
    nearer = view.bottom if cube.depth > 0.5 else view.bottom.opponent
    in_middle, as_seen = abs(cube.depth - 0.5) < OWNED_FROM_MIDDLE, Change(cube=cube.face, cube_owner=nearer)
    if cube.face == 64:
        notes.assume("cube", "The cube shows 64, so it is centred at 1.", Change(cube=2, cube_owner=nearer))
        if not in_middle and cube.confidence < SURE_FACE:
            notes.doubt("cube", f"The cube is on {nearer}'s side and hard to read.", Change(cube=2, cube_owner=nearer))
        return 1, None
    if in_middle or cube.confidence < (0.6 if cube.face <= 4 else SURE_FACE):
        why = "lies in the middle" if in_middle else "is hard to read"
        notes.doubt("cube", f"The cube seems to show {cube.face} but {why}, so it is taken as centred at 1.", as_seen)
        return 1, None
    notes.assume("cube", f"{nearer.title()} owns the cube at {cube.face}: it lies on that side.", Change(cube=1))
    if cube.confidence < SURE_FACE or cube.face > 8:
        notes.doubt("cube", f"The cube seems to show {cube.face}, but may be misread or not in play.", Change(cube=1))
    return cube.face, nearer
