"""Doubts and assumptions, each with the change that would override it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bgvision.analysis.corrections import Correction
from bgvision.analysis.option_text import as_flags
from bgvision.vision.reading import Slot


@dataclass(frozen=True, kw_only=True)
class Change:
    """Something that a user could say instead. The fields mean what those of `Options` do."""

    dice: tuple[int, int] | None = None
    on_roll: str | None = None
    light_home: str | None = None
    cube: int | None = None
    cube_owner: str | None = None
    match: int | None = None
    score: Mapping[str, int] | None = None
    crawford: bool | None = None
    corrections: tuple[Correction, ...] = ()

    @property
    def flag(self) -> str:
        values = {**vars(self), "corrections": None, "set": ",".join(map(str, self.corrections)) or None}
        return as_flags({name: value for name, value in values.items() if value is not None})


@dataclass(frozen=True)
class Note:
    """A doubt or an assumption. `flag` is the command-line text that would override it."""

    kind: str
    message: str
    flag: str
    slot: Slot | None = None
    alternative: int | None = None
    same_best_move: bool | None = None
    """Whether the advice would be the same with the alternative; None when that wasn't tried."""
    change: Change | None = field(default=None, repr=False, compare=False, kw_only=True)
    """Internal: what `flag` prints. None when the flag only shows what to fill in."""


def note_of(kind: str, message: str, change: Change, slot: Slot | None = None, alternative: int | None = None) -> Note:
    return Note(kind, message, change.flag, slot, alternative, change=change)


@dataclass
class Notes:
    doubts: list[Note] = field(default_factory=list)
    assumptions: list[Note] = field(default_factory=list)

    def doubt(self, kind: str, message: str, change: Change) -> None:
        self.doubts.append(note_of(kind, message, change))

    def assume(self, kind: str, message: str, change: Change) -> None:
        self.assumptions.append(note_of(kind, message, change))
