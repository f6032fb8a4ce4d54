"""Plays and cube choices as people and programs write them."""

import re
import unicodedata
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from bgvision.errors import BgvisionError
from bgvision.game.illegal import why_illegal, why_impossible
from bgvision.game.moves import Dice, Move, Step, legal_moves, position_after, steps_between
from bgvision.game.position import BAR, OFF, Position

CubeChoice = Literal["double", "no-double", "take", "pass"]
CUBE_WORDS: dict[CubeChoice, str] = {
    "double": r"(re)?double[sd]?",
    "no-double": r"no(re)?double|roll(s|ed)?",
    "take": r"takes?|took|accept(s|ed)?",
    "pass": r"pass(es|ed)?|drop(s|ped)?|reject(s|ed)?",
}
NO_MOVE = re.compile(r"((can ?not|can.?t|no) (move|play)|dances?|fans?)?")
SEPARATOR = re.compile(r" ?(?:->|[/>\u2010-\u2015\u2192\u2212-]) ?")
POINT = r"(?:bar|b|off|o|2[0-5]|[01]?[0-9])"
ROUTE = re.compile(rf"({POINT}(?:/{POINT}(?: ?\*)?)+)(?: ?\( ?([1-4]) ?\)| ?[x\u00d7]([1-4]))?(\*?)(?:[ ,;]+|$)")
LONGEST_PLAY = 200
"""Characters."""


@dataclass(frozen=True)
class Play:
    move: Move
    """With no steps when nothing was moved."""
    illegal: str | None = None
    """Why the rules forbid it, as a clause."""


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("\"'.!? ")


def parse_cube_choice(text: str) -> CubeChoice | None:
    word = re.sub(r"[\W_]", "", _tidied(text))
    return next((choice for choice, pattern in CUBE_WORDS.items() if re.fullmatch(pattern, word)), None)


def _point(word: str) -> int:
    return BAR if word[0] == "b" else OFF if word[0] == "o" else int(word.rstrip("* "))


def parse_steps(text: str) -> tuple[Step, ...]:
    """The steps as written: one may span several dice, and `hit` says only that it has a star."""
    rest, steps = SEPARATOR.sub("/", _tidied(text)), list[Step]()
    if NO_MOVE.fullmatch(rest):
        return ()
    while rest:
        route = ROUTE.match(rest) if len(rest) <= LONGEST_PLAY else None
        stops = (route[1] + route[4]).split("/") if route else []
        found = [Step(_point(source), _point(target), "*" in target) for source, target in pairwise(stops)]
        if not route or any(step.source == OFF or step.target in (BAR, step.source) for step in found):
            raise BgvisionError(
                "bad_play", f"{text.strip()[:60]!r} is not a play; write one such as 13/7 8/7, bar/22 or 6/off(2)."
            )
        steps += found * int(route[2] or route[3] or 1)
        rest = rest[route.end() :]
    return tuple(steps)


def _hits(move: Move) -> set[int]:
    return {step.target for step in move.steps if step.hit}


def _stars(steps: tuple[Step, ...]) -> int:
    return len({step.target for step in steps if step.hit})


def _own(position: Position) -> list[int]:
    return [max(n, 0) for n in position.counts]


def play_of(position: Position, dice: Dice, steps: tuple[Step, ...]) -> Play:
    """What written steps do, legal or not. A play is legal when some legal move makes the same position.

    A blot is hit wherever a written step lands. On the way, one is hit only if the stars or the rules demand it.
    """
    if reason := why_impossible(position, steps):
        raise _refusal(dice, reason)
    blots = {point for point in range(1, BAR) if position.counts[point] == -1}
    marked = []
    for step in steps:
        marked.append(replace(step, hit=step.target in blots))
        blots.discard(step.target)
    written = Move(tuple(marked), position_after(position, steps))
    legal = legal_moves(position, dice) or [Move((), position)]
    own, hits = _own(written.result), _hits(written)
    fitting = [move for move in legal if _own(move.result) == own and _hits(move) >= hits]
    if not fitting:
        return Play(written, why_illegal(position, dice, written, legal))
    fitting = [move for move in fitting if len(_hits(move)) >= _stars(steps)] or fitting
    fewest = min(len(_hits(move)) for move in fitting)
    first, *others = (move for move in fitting if len(_hits(move)) == fewest)
    if others:
        raise BgvisionError("bad_play", f"{written} could be {first} or {others[0]}; write which blot was hit.")
    return Play(first)


def play_between(before: Position, dice: Dice, after: Position) -> Play:
    """The play that makes the one position of the other, legal or not."""
    legal = legal_moves(before, dice) or [Move((), before)]
    if move := next((move for move in legal if move.result == after), None):
        return Play(move)
    made = Move(steps_between(before, after), after)
    return Play(made, why_illegal(before, dice, made, legal))


def _refusal(dice: Dice, reason: str) -> BgvisionError:
    cure = "check the roll, the position, and that the points are numbered from the mover's side"
    return BgvisionError("illegal_play", f"That is not a legal play of {max(dice)}{min(dice)}: {reason}; {cure}.")


def legal_play(position: Position, dice: Dice, text: str) -> Move:
    """The legal move that `text` names, with no steps for a dance. Anything else is refused with its reason."""
    steps = parse_steps(text)
    play = play_of(position, dice, steps)
    if play.illegal:
        raise _refusal(dice, play.illegal)
    if _stars(steps) > len(_hits(play.move)):
        point = next(step.target for step in steps if step.hit and step.target not in _hits(play.move))
        raise _refusal(dice, f"it has a star, but there is no blot to hit on the {point} point")
    return play.move
