"""Put what a photo suggests about the direction of play, the roll, the turn and the cube into notes."""

from typing import NamedTuple

import numpy as np

from bgvision.analysis.doubts.note import Change, Notes
from bgvision.analysis.options import Options
from bgvision.analysis.players import players_in
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.game.side import Side
from bgvision.vision.graph import hints
from bgvision.vision.graph.hints import Cube, Roll, SeenDice, Turn
from bgvision.vision.models import Model
from bgvision.vision.reading import FLAWS_THAT_HIDE_DICE, LIES, QUADRANTS, Reading

TURN_REASONS = {
    Turn.BY_HALF: "the dice lie in the half on that player's right",
    Turn.BY_HALF_AGAINST_COLOUR: "the dice lie in the half on that player's right",
    Turn.BY_OPENING_DIE: "that player's opening die is the higher",
    Turn.BY_COLOUR: "the dice have that player's colour",
    Turn.BY_NUMBERS: "the points are numbered for that player",
    Turn.NOT_SHOWN: "the photo doesn't show whose turn it is",
}


class GuessedRoll(NamedTuple):
    dice: tuple[int, int] | None = None
    sure: bool = True
    none_seen: bool = True
    """Nothing in view looks like a roll, so the cube action is worth giving even when that is unsure."""


def _side(signs: np.ndarray, view: Viewpoint) -> Side:
    return Side.LIGHT if signs[QUADRANTS.index(view.light_home)] > 0 else Side.DARK


def _seen_dice(reading: Reading) -> SeenDice:
    rows = [(die.value, die.confidence, LIES.index(die.half), die.colour) for die in reading.dice]
    return SeenDice(*map(np.array, zip(*rows or [(0, 0, 0, (0, 0, 0))], strict=True)))


def guess_direction(reading: Reading, model: Model, notes: Notes) -> str:
    chances = hints.home_chances(model, np.array(reading.layout.counts), hints.printed_in(reading))
    best, second = (QUADRANTS[k] for k in np.argsort(-chances, kind="stable")[:2])
    other, light = Change(light_home=second), players_in(reading, Side.LIGHT).name(Side.LIGHT)
    sign = "the printed numbers and the position" if max(reading.numbering) > hints.CLEAR_NUMBERS else "the position"
    notes.assume("direction", f"{light.title()} bears off at the {best}, going by {sign}.", other)
    if chances.max() < hints.SURE_DIRECTION:
        notes.doubt("direction", f"The position also fits {light} bearing off at the {second}.", other)
    return best


def _none_rolled(reading: Reading) -> bool:
    """Beside a real board, dice that make no roll are spares."""
    return not reading.dice or not (reading.drawn or any(die.half for die in reading.dice) or len(reading.dice) == 2)


def guess_roll(reading: Reading, notes: Notes) -> GuessedRoll:
    dice = _seen_dice(reading)
    easily_missed = bool(reading.hidden or set(reading.flaws) & {*FLAWS_THAT_HIDE_DICE} or not reading.dice_ruled_out)
    roll, sure, verdict = hints.judge_roll(dice, np.array(easily_missed), np.array(reading.drawn))
    (high, low), values = roll.tolist(), dice.value[dice.in_play].tolist()
    seen = "Only one die is" if len(values) == 1 else f"{len(values)} dice are"
    doubts = {
        Roll.NONE_SEEN: "No dice were found, but they could have been missed.",
        Roll.MAY_BE_WRITTEN: "No dice were found, but a diagram may give its roll in words.",
        Roll.NOT_TWO: f"{seen} in view ({', '.join(map(str, values))}), which makes no clear roll.",
        Roll.ILLEGIBLE: "The dice cannot be read.",
        Roll.ON_BAR: "A die lies on the bar, so this may be no roll; --dice none says so.",
        Roll.BESIDE: "The dice lie beside the board, so they may have been put away; --dice none says so.",
        Roll.UNCLEAR: f"The dice seem to show {high} and {low}, but are hard to read.",
    }
    first, second = [*values, 1][:2] if values else (3, 1)
    if not sure:
        notes.doubt("dice", doubts[Roll(int(verdict))], Change(dice=(first, second)))
    elif not values:
        notes.assume("dice", "No dice are in view, so the roll is still to come.", Change(dice=(first, second)))
    return GuessedRoll((high, low) if high else None, bool(sure), _none_rolled(reading))


def guess_turn(reading: Reading, view: Viewpoint, notes: Notes) -> tuple[Side, bool]:
    """Who is on roll, and whether the photo shows it."""
    dice, colours = _seen_dice(reading), np.array([reading.light_colour, reading.dark_colour])
    sides, _, verdicts = hints.judge_turn(dice, colours, np.array(reading.layout.counts), hints.printed_in(reading))
    side, verdict = _side(sides, view), Turn(verdicts[QUADRANTS.index(view.light_home)])
    mover, waiting = map(players_in(reading, view.bottom).name, (side, side.opponent))
    other = Change(on_roll=waiting)
    if verdict is Turn.BY_HALF_AGAINST_COLOUR:
        conflict = f"The dice lie on {mover}'s right but have {waiting}'s colour; a shared pair would explain it."
        notes.doubt("turn", conflict, other)
    elif verdict is Turn.NOT_SHOWN and not _none_rolled(reading):
        notes.doubt("turn", "The dice don't show who rolled them.", other)
    notes.assume("turn", f"{mover.title()} is on roll: {TURN_REASONS[verdict]}.", other)
    return side, verdict is not Turn.NOT_SHOWN


def guess_cube(reading: Reading, view: Viewpoint, options: Options, notes: Notes) -> tuple[int, Side | None]:
    """The cube's value and its owner."""
    cube, name = reading.cube, players_in(reading, view.bottom).name
    notes = Notes() if options.cube or options.cube_owner else notes
    if cube is None:
        turned = Change(cube=2, cube_owner=name(view.bottom))
        notes.assume("cube", "No doubling cube was seen, so it is assumed to be centred at 1.", turned)
        return 1, None
    value, nearer_sides, sure, verdict = hints.judge_cube(*np.array([cube.face, cube.confidence, cube.depth]))
    owner = _side(nearer_sides, view)
    nearer, seems = name(owner), f"The cube seems to show {cube.face}"
    as_seen, at_two = Change(cube=cube.face, cube_owner=nearer), Change(cube=2, cube_owner=nearer)
    doubts = {
        Cube.UNTURNED_UNCLEAR: (f"The cube is on {nearer}'s side and hard to read.", at_two),
        Cube.ILLEGIBLE: (f"{seems} but is hard to read, so it is taken as centred at 1.", as_seen),
        Cube.TURNED_UNCLEAR: (f"{seems}, but may be misread or not in play.", Change(cube=1)),
    }
    if value > 1:
        notes.assume("cube", f"{nearer.title()} owns the cube at {cube.face}: it lies on that side.", Change(cube=1))
    elif cube.face == 64:
        notes.assume("cube", "The cube shows 64, so it is centred at 1.", at_two)
    elif verdict == Cube.IN_MIDDLE:
        notes.assume("cube", "No doubling cube lies at either player's end, so it is centred.", as_seen)
    if not sure:
        notes.doubt("cube", *doubts[Cube(int(verdict))])
    return int(value), owner if value > 1 else None
