"""What the notes files say about a film: the one beside it, and the one among its photos.

Every line that may be meant for the film is used, refused, or named in a remark.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bgvision.analysis.notes.noted import NAMES as OF_A_PHOTO
from bgvision.analysis.notes.noted import noted_value
from bgvision.analysis.notes.notes_file import EVERY_PHOTO, Entry, NotesFile, Section, notes_in
from bgvision.film.decoding.corrections import KEYS, Note
from bgvision.film.decoding.times import Times

FACTS = ("match", "score", "light_home", "crawford", "jacoby")
OF_THE_START = ("score", "crawford")
NAMES = ("light", "dark")


@dataclass
class FilmNotes:
    facts: dict[str, Any] = field(default_factory=dict)
    """Fields of `Options`, and the players' names."""
    notes: list[Note] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def remark(self, file: NotesFile, line: int, text: str) -> None:
        self.remarks.append(file.mistake(line, text).message)

    def take(self, file: NotesFile, entries: Sequence[Entry], own: bool) -> None:
        """Facts that were taken earlier win. Unless the heading is the film's `own`, a line may be for `analyze`."""
        facts: dict[str, Any] = {}
        for entry in entries:
            if (name := entry.key.replace("-", "_")) in KEYS:
                self.notes.append(Note(name, entry.value, f"{file.path}, line {entry.line}"))
            elif name in (*FACTS, *NAMES):
                value = noted_value(file, entry) if name in FACTS else entry.value
                if value not in (None, "") and facts.setdefault(name, value) != value:
                    raise file.mistake(entry.line, f"{entry.key} is given twice, differently; keep one of the lines.")
                if value not in (None, "") and self.facts.get(name, value) != value:
                    self.remark(file, entry.line, f"this {entry.key} is not used, since another line gives the film's.")
            elif own or name not in OF_A_PHOTO:
                known = ", ".join(key.replace("_", "-") for key in (*KEYS, *FACTS, *NAMES))
                raise file.mistake(entry.line, f"{entry.key!r} means nothing for a film; use {known}.")
            elif entry.value and name not in ("comment", "numbered_from"):
                self.remark(file, entry.line, f"{entry.key} is not used for a film; write a turn or a position line.")
        self.facts = facts | self.facts


def _entries(sections: Sequence[Section]) -> list[Entry]:
    return [entry for section in sections for entry in section.entries]


def _under_photos(found: FilmNotes, file: NotesFile, names: Times) -> Iterator[list[Entry]]:
    """A turn under a photo's name need not repeat it."""
    for place, name in enumerate(names.photos):
        entries = []
        for entry in _entries(file.sections_for(name)):
            if place and entry.key in OF_THE_START:
                found.remark(file, entry.line, f"this {entry.key} is not used; give it as it is in the first photo.")
            elif entry.key in KEYS and entry.value and not any(entry.value.startswith(p) for p in names.photos):
                entries.append(entry._replace(value=f"{name} {entry.value}"))
            else:
                entries.append(entry)
        yield entries


def film_notes(paths: Sequence[Path], names: Times) -> FilmNotes:
    """`paths` are a folder, or the files of one film."""
    first, found = paths[0].resolve() if paths[0].is_dir() else paths[0], FilmNotes()
    files = [notes_in(folder) for folder in (first, first.parent) if folder.is_dir()]
    for file in files:
        found.take(file, _entries(file.sections_for(first.name)), own=True)
    for entries in _under_photos(found, files[0], names) if first.is_dir() else ():
        found.take(files[0], entries, own=False)
    for file in files:
        found.take(file, _entries(file.sections_for(EVERY_PHOTO)), own=False)
        later_parts = [section for path in paths[1:] for section in file.sections_for(path.name)]
        for section in later_parts:
            found.remark(file, section.line, f"these notes are not used; put a joined film's under [{first.name}].")
        for section in file.strays():
            if section not in file.sections_for(first.name):
                cure = f"if they are for this film, write [{first.name}]"
                found.remark(
                    file, section.line, f"no file is named {section.heading!r}, so its notes are not used; {cure}."
                )
    return found
