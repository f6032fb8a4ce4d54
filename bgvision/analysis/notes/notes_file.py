"""The notes file of a folder: `[name]` headings over `key = value` lines, which are edited in place.

What the keys mean is up to whoever asks for a heading, so that other commands can keep their own entries here.
"""

import difflib
import logging
import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from bgvision.errors import BgvisionError
from bgvision.game.text import decoded
from bgvision.system.files import write_whole

NAME = "bgvision-notes.txt"
MISNAMED = (f"{NAME}.txt", NAME.removesuffix(".txt"), NAME.replace("-", "_"))
FORMAT = 1
EVERY_PHOTO = "all photos"
MOST_BYTES = 5_000_000
NEW_FILE = f"""\
# bgvision's notes on the photos in this folder. Each line under a photo's name is a flag of `bgvision analyze`.
# Lines under [{EVERY_PHOTO}] hold for every photo. `numbered-from` is the corner where the 1 point of `set` lies.
format = {FORMAT}
"""
HEADING = re.compile(r"\[(.*)\](?:\s+#.*)?")
ENTRY = re.compile(r"-{0,2}([a-z][\w -]*?)\s*[=:]\s*(.*)", re.IGNORECASE)


class Entry(NamedTuple):
    line: int
    """From 1."""
    key: str
    """In lower case, with dashes between its words."""
    value: str


class Section(NamedTuple):
    line: int
    heading: str
    entries: list[Entry]


def _loosely(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold().strip("\"' ")


def _heading_for(name: str) -> str:
    return name if name.isprintable() and name == name.strip() else ascii(name)


@dataclass(frozen=True)
class NotesFile:
    path: Path
    text: str
    """Empty if there is no file yet."""

    def mistake(self, line: int, problem: str) -> BgvisionError:
        return BgvisionError("bad_notes", f"{self.path}, line {line}: {problem}")

    @cached_property
    def _lines(self) -> list[str]:
        return re.split(r"\r\n|\r|\n", self.text.rstrip("\r\n\x1a"))

    @cached_property
    def sections(self) -> list[Section]:
        sections: list[Section] = []
        for number, typed in enumerate(self._lines, 1):
            line = re.sub("[\ufeff\u200b]", "", typed).strip()
            if not line or line[0] in "#;":
                continue
            if heading := HEADING.fullmatch(line):
                sections.append(Section(number, heading[1].strip(), []))
            elif not (found := ENTRY.fullmatch(line)):
                raise self.mistake(number, "this is no entry; write [photo.jpg], or a line such as match = 7.")
            elif sections:
                sections[-1].entries.append(Entry(number, re.sub(r"[\s_]+", "-", found[1].lower()), found[2]))
            elif found[1].lower() != "format":
                raise self.mistake(number, f"this belongs to no photo; put [photo.jpg] or [{EVERY_PHOTO}] above it.")
            elif found[2].partition("#")[0].strip() != str(FORMAT):
                raise self.mistake(number, f"this release knows only format {FORMAT}; upgrade bgvision.")
        return sections

    def _names_in_folder(self) -> set[str]:
        return {_heading_for(file.name) for file in self.path.parent.iterdir()}

    def sections_for(self, name: str) -> list[Section]:
        """A heading may leave out the file's suffix, or differ in case, unless it then names another file."""
        exact = _heading_for(name)
        alike = {_loosely(exact), _loosely(Path(exact).stem)}
        return [
            section
            for section in self.sections
            if section.heading == exact
            or (_loosely(section.heading) in alike and section.heading not in self._names_in_folder())
        ]

    def strays(self) -> list[Section]:
        """Those whose heading names neither a file in the folder nor the folder itself, as a film of photos."""
        names = {*self._names_in_folder(), self.path.parent.resolve().name} if self.sections else ()
        known = {EVERY_PHOTO, *(_loosely(form) for name in names for form in (name, Path(name).stem))}
        return [section for section in self.sections if _loosely(section.heading) not in known]

    def check_spelling(self, name: str) -> None:
        """Refuses a stray heading that was surely meant for that file. Another may be that of a file since deleted."""
        for section in self.sections:
            heading = _loosely(section.heading)
            for_all = difflib.get_close_matches(heading, (EVERY_PHOTO, "all", "every photo"), cutoff=0.8)
            for_it = Path(heading).stem == _loosely(Path(name).stem) and heading != _loosely(name)
            if (for_all or for_it) and heading != EVERY_PHOTO and section in self.strays():
                cure = f"write [{EVERY_PHOTO if for_all else _heading_for(name)}], or delete its lines"
                raise self.mistake(section.line, f"no file here is named {section.heading!r}; {cure}.")

    def save(self, name: str, values: Mapping[str, str]) -> None:
        """Set those keys under the name's heading. Every other line stays as it is."""
        if "\ufffd" in self.text:
            raise BgvisionError("bad_notes", f"{self.path} has characters that would be lost; save it as UTF-8.")
        sections = self.sections_for(name)
        lines: list[str | None] = list(self._lines if self.text.strip() else NEW_FILE.splitlines())
        waiting = {key: f"{key} = {value}".rstrip() for key, value in values.items()}
        for entry in (entry for section in sections for entry in section.entries if entry.key in values):
            lines[entry.line - 1] = waiting.pop(entry.key, None)
        if sections:
            end = max([sections[-1].line, *(entry.line for entry in sections[-1].entries)])
            lines[end:end] = waiting.values()
        else:
            lines += ["", f"[{_heading_for(name)}]", *waiting.values()]
        line_end = "\r\n" if "\r\n" in self.text else "\n" if self.text else os.linesep
        text = "".join(line + line_end for line in lines if line is not None)
        write_whole(self.path, text.encode(errors="backslashreplace"))


@lru_cache(maxsize=4)
def _notes_file(path: Path, data: bytes) -> NotesFile:
    """Every photo of a batch asks for the same file, which is parsed once."""
    return NotesFile(path, decoded(data) if data else "")


def notes_in(folder: Path) -> NotesFile:
    path = folder / NAME
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        data = b""
        if other := next((folder / name for name in MISNAMED if os.path.isfile(folder / name)), None):  # noqa: PTH113
            raise BgvisionError("bad_notes", f"{other} is not read under that name; rename it to {NAME}.") from None
    except OSError as error:
        cure = "check its permissions, or add --no-notes"
        raise BgvisionError("bad_notes", f"{path} cannot be opened ({error.strerror}); {cure}.") from None
    if len(data) > MOST_BYTES:
        raise BgvisionError("bad_notes", f"{path} is over {MOST_BYTES // 10**6} MB; split the folder and its notes.")
    return _notes_file(path, data)


def warn_of_strays(folder: Path) -> None:
    """A mistyped heading would otherwise pass unnoticed. Other mistakes are reported with each photo."""
    with suppress(BgvisionError):
        notes = notes_in(folder)
        for section in notes.strays():
            problem = f"no file here is named {section.heading!r}, so its notes are not used."
            logging.getLogger("bgvision").warning(notes.mistake(section.line, problem).message)
