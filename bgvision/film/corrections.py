"""What the notes file beside a film says about it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bgvision.analysis.notes.noted import noted_value
from bgvision.analysis.notes.notes_file import Entry, NotesFile
from bgvision.errors import BgvisionError
from bgvision.film.film import Film
from bgvision.film.plays import board_of
from bgvision.game.ids import parse_id
from bgvision.game.moves import Dice, Step
from bgvision.game.notation import CubeChoice, parse_cube_choice, parse_steps
from bgvision.game.side import Side

FACTS = ("match", "score", "light_home", "crawford", "jacoby")
NAMES = ("light", "dark")
KEYS = ("turn", "position", *FACTS, *NAMES)
TURN = re.compile(r"(?:(light|dark)\W*)?(?:([1-6])[-/, ]?([1-6])(?:[:\s]+(.*))?|resign(?:s|ed)?\s*([0-9]{1,4})|(\D+))")
PAST_THE_END = 60
"""Seconds after the last moment."""


@dataclass(frozen=True)
class NotedTurn:
    moment: int
    refusal: BgvisionError
    """For when it fits no position near its time."""
    side: int | None
    dice: Dice
    steps: tuple[Step, ...] | None
    """None leaves the play to the film."""


@dataclass(frozen=True)
class NotedPosition:
    moment: int
    refusal: BgvisionError
    board: bytes
    side: int


@dataclass(frozen=True)
class NotedCube:
    moment: int
    refusal: BgvisionError
    side: int | None
    choice: CubeChoice


@dataclass(frozen=True)
class NotedResignation:
    moment: int
    side: int
    points: int


Correction = NotedTurn | NotedPosition | NotedCube | NotedResignation


@dataclass(frozen=True)
class FilmNotes:
    file: NotesFile
    film: Film
    entries: Sequence[Entry] = field(default=())

    @property
    def facts(self) -> dict[str, Any]:
        """Fields of `Options`, and the players' names."""
        facts: dict[str, Any] = {}
        for entry in self.entries:
            name = entry.key.replace("-", "_")
            if name not in KEYS:
                known = ", ".join(key.replace("_", "-") for key in KEYS)
                raise self.file.mistake(entry.line, f"{entry.key!r} means nothing for a film; use {known}.")
            value = noted_value(self.file, entry) if name in FACTS else entry.value if name in NAMES else None
            if value not in (None, "") and facts.setdefault(name, value) != value:
                raise self.file.mistake(entry.line, f"{entry.key} is given twice, differently; keep one of the lines.")
        return facts

    def _correction(self, entry: Entry, times: Sequence[float]) -> Correction:
        example = f"turn = {self.film.when(0 if self.film.photos else 83)} light 63 24/18 13/10"
        text = re.sub(r"\s#.*", "", entry.value).strip("\"' ")
        if not (timed := self.film.split_time(text)):
            start = "a photo's name" if self.film.photos else "a time"
            raise BgvisionError("bad_notes", f"this does not start with {start}; write it as in {example}.")
        time, rest = timed[0], unicodedata.normalize("NFKC", timed[1]).strip(" \t,:")
        if time > times[-1] + PAST_THE_END:
            raise BgvisionError("bad_notes", "the film is over by then; write the time as minutes:seconds.")
        moment = int(np.abs(np.array(times) - time).argmin())
        refusal = self.file.mistake(
            entry.line, "that cannot have happened then; check it, its time and the turns before."
        )
        if entry.key == "position":
            state = parse_id(rest)
            return NotedPosition(moment, refusal, board_of(state.board, 1), state.turn)
        found = TURN.fullmatch(rest.lower())
        side = Side(found[1]).sign if found and found[1] else None
        if found and found[2]:
            high, low = sorted((int(found[2]), int(found[3])), reverse=True)
            return NotedTurn(moment, refusal, side, (high, low), parse_steps(found[4]) if found[4] else None)
        if found and side and int(found[5] or 0):
            return NotedResignation(moment, side, int(found[5]))
        if found and (choice := parse_cube_choice(found[6] or "")):
            return NotedCube(moment, refusal, side, choice)
        others = "or after the time write double, take, pass, no-double or dark resigns 2"
        raise BgvisionError("bad_notes", f"{rest[:40]!r} is no turn; write it as in {example}, {others}.")

    def corrections(self, times: Sequence[float]) -> list[Correction]:
        """In order of time. `times` are those of the film's moments."""
        found = []
        for entry in {(e.key, e.value): e for e in self.entries if e.key in ("turn", "position") and e.value}.values():
            try:
                found.append(self._correction(entry, times))
            except BgvisionError as error:
                raise self.file.mistake(entry.line, error.message) from None
        return sorted(found, key=lambda correction: correction.moment)


def film_notes(file: NotesFile, film: Film) -> FilmNotes:
    sections = file.sections_for(film.path.resolve().name if film.photos else film.path.name)
    return FilmNotes(file, film, [entry for section in sections for entry in section.entries])
