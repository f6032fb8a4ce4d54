"""What a user says of a film's turns, as in `turn = 1:23.5 light 63 24/18 13/10`."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from bgvision.errors import BgvisionError
from bgvision.film.decoding.plays import board_of
from bgvision.film.decoding.timeline import Timeline
from bgvision.game.ids import parse_id
from bgvision.game.moves import Dice, Step
from bgvision.game.notation import CubeChoice, parse_cube_choice, parse_steps
from bgvision.game.side import Side

KEYS = ("turn", "position")
TURN = re.compile(r"(?:(light|dark)\W*)?(?:([1-6])[-/, ]?([1-6])(?:[:\s]+(.*))?|resign(?:s|ed)?\s*([0-9]{1,4})|(\D+))")
PAST_THE_END = 60
"""Seconds after the last moment."""


class Note(NamedTuple):
    key: str
    value: str
    source: str = "The correction"
    """How a refusal names it."""

    def refusal(self, problem: str) -> BgvisionError:
        return BgvisionError("bad_notes", f"{self.source}: {problem}")


@dataclass(frozen=True)
class Correction:
    note: Note
    moment: int
    side: int | None

    def refusal(self, cause: str = "that cannot have happened then") -> BgvisionError:
        return self.note.refusal(f"{cause}; check it, its time and the turns before.")


@dataclass(frozen=True)
class NotedTurn(Correction):
    dice: Dice
    steps: tuple[Step, ...] | None
    """None leaves the play to the film."""


@dataclass(frozen=True)
class NotedPosition(Correction):
    side: int
    board: bytes


@dataclass(frozen=True)
class NotedCube(Correction):
    choice: CubeChoice


@dataclass(frozen=True)
class NotedResignation(Correction):
    side: int
    points: int


def _correction(note: Note, timeline: Timeline) -> Correction:
    names = timeline.names
    example = f"turn = {names.when(0 if names.photos else 83)} light 63 24/18 13/10"
    if not (timed := names.split(re.sub(r"\s#.*", "", note.value).strip("\"' "))):
        start = "a photo's name" if names.photos else "a time"
        raise BgvisionError("bad_notes", f"this does not start with {start}; write it as in {example}.")
    time, rest = timed[0], unicodedata.normalize("NFKC", timed[1]).strip(" \t,:")
    if time > timeline.times[-1] + PAST_THE_END:
        raise BgvisionError("bad_notes", "the film is over by then; write the time as minutes:seconds.")
    moment = timeline.nearest(time)
    if note.key == "position":
        state = parse_id(rest)
        if state.board.is_finished:
            raise BgvisionError("bad_notes", "that game is over; give a position that play goes on from.")
        return NotedPosition(note, moment, state.turn, board_of(state.board, 1))
    found = TURN.fullmatch(rest.lower())
    side = Side(found[1]).sign if found and found[1] else None
    if found and found[2]:
        high, low = sorted((int(found[2]), int(found[3])), reverse=True)
        return NotedTurn(note, moment, side, (high, low), parse_steps(found[4]) if found[4] else None)
    if found and side and int(found[5] or 0):
        return NotedResignation(note, moment, side, int(found[5]))
    if found and (choice := parse_cube_choice(found[6] or "")):
        return NotedCube(note, moment, side, choice)
    others = "or after the time write double, take, pass, no-double or dark resigns 2"
    raise BgvisionError("bad_notes", f"{rest[:40]!r} is no turn; write it as in {example}, {others}.")


def corrections_in(notes: Iterable[Note], timeline: Timeline) -> list[Correction]:
    """In order of time."""
    found = []
    for note in {note[:2]: note for note in notes if note.value}.values():
        try:
            found.append(_correction(note, timeline))
        except BgvisionError as error:
            raise note.refusal(error.message) from None
    return sorted(found, key=lambda correction: correction.moment)
