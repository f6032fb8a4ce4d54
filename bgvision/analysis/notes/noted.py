"""What a folder's notes file says about one photo, and saving flags to it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bgvision.analysis.notes.notes_file import EVERY_PHOTO, NAME, Entry, NotesFile, notes_in
from bgvision.analysis.option_text import from_text, to_text, word
from bgvision.analysis.options import Options
from bgvision.analysis.result import Analysis
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.errors import BgvisionError
from bgvision.vision.reading import QUADRANTS

FACTS = (
    *("light_home", "on_roll", "dice", "corners", "cube", "cube_owner"),
    *("match", "score", "crawford", "jacoby", "beavers", "played", "comment"),
)
"""The fields of `Options` that are kept as they are given. `set` is kept with its numbering."""
NUMBERING = "numbered_from"
NAMES = ("set", NUMBERING, *FACTS)
FILM_NAMES = ("turn", "position", "light", "dark")
"""What `transcribe` reads in the same file."""
CENTRED = (("cube", 1), ("cube_owner", "centre"))


def _key(name: str) -> str:
    return name.replace("_", "-")


def _facts(options: Options) -> dict[str, Any]:
    return {name: value for name in FACTS if (value := getattr(options, name)) is not None}


def _merged(earlier: dict[str, Any], later: dict[str, Any]) -> dict[str, Any]:
    """`later` wins. Centring the cube undoes both its value and its owner, and one side's score leaves the other's."""
    if any(item in CENTRED for item in later.items()):
        earlier = {name: value for name, value in earlier.items() if name not in ("cube", "cube_owner")}
    elif later.keys() & {"cube", "cube_owner"}:
        earlier = {name: value for name, value in earlier.items() if (name, value) not in CENTRED}
    merged = earlier | later
    if "score" in earlier and len(both := earlier["score"] | later.get("score", {})) <= 2:
        merged["score"] = both
    return merged


@dataclass(frozen=True)
class Noted:
    options: Options
    numbered_from: str | None = None
    """The quadrant that holds the 1 point of `options.set`. None means that of the diagram that the notes give."""

    def under(self, flags: Options) -> Options:
        """The flags, with the notes wherever they are silent. The noted corrections are not among them."""
        return replace(flags, **_merged(_facts(self.options), _facts(flags)))

    @property
    def summary(self) -> str:
        names = ["set"] * bool(self.options.set) + list(_facts(self.options))
        return f"{NAME} holds for this photo: {', '.join(map(_key, names))}."


def _value(name: str, entry: Entry) -> Any:
    """None for a line left empty."""
    text = entry.value if name == "comment" else re.sub(r"(^|\s)#.*", "", entry.value).strip()
    text = re.sub('^["\'\u201c\u2018]([^"\u201d]*)["\'\u201d\u2019]$', r"\1", text)
    if not text:
        return None
    if name != NUMBERING:
        return from_text(name, text)
    if word(text) not in QUADRANTS:
        raise BgvisionError("bad_option", f"{entry.key} cannot be {text!r}; choose from {', '.join(QUADRANTS)}.")
    return word(text)


def noted_value(notes: NotesFile, entry: Entry) -> Any:
    try:
        return _value(entry.key.replace("-", "_"), entry)
    except BgvisionError as error:
        as_a_line = error.message.removeprefix("--").replace(f"as in --{entry.key} ", f"as in {entry.key} = ")
        raise notes.mistake(entry.line, as_a_line) from None


def _values(notes: NotesFile, heading: str, names: tuple[str, ...]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for entry in (entry for section in notes.sections_for(heading) for entry in section.entries):
        name = entry.key.replace("-", "_")
        if name in FILM_NAMES:
            continue
        if name not in names:
            raise notes.mistake(entry.line, f"{entry.key!r} means nothing here; use {', '.join(map(_key, names))}.")
        if (value := noted_value(notes, entry)) is None:
            continue
        if name in values and name in ("set", "comment"):
            value = f"{values[name]} {value}"
        elif values.get(name, value) != value:
            raise notes.mistake(entry.line, f"{entry.key} is given a second time, differently; keep one of the lines.")
        values[name] = value
    return values


def noted_for(photo: Path) -> Noted | None:
    notes = notes_in(photo.parent)
    notes.check_spelling(photo.name)
    values = _merged(_values(notes, EVERY_PHOTO, FACTS), _values(notes, photo.name, NAMES))
    numbered_from = values.pop(NUMBERING, None)
    return Noted(Options(**values), numbered_from) if values else None


def save_noted(analysis: Analysis, flags: Options) -> Path | None:
    """Keep what the flags said about the analysed photo. Returns the file, if there was anything to keep."""
    photo = Path(analysis.source)
    notes, given = notes_in(photo.parent), _facts(flags)
    earlier = _values(notes, photo.name, NAMES)
    merged = _merged(earlier, given)
    texts = {name: to_text(name, merged[name]) for name in given} | dict.fromkeys(earlier.keys() - merged.keys(), "")
    if texts.get("played") == "":
        texts["played"] = "cannot move"
    if analysis.corrections and analysis.light_home and analysis.on_roll:
        texts["set"] = ",".join(map(str, analysis.corrections))
        texts[NUMBERING] = Viewpoint(analysis.light_home).home(analysis.on_roll)
    if not texts:
        return None
    notes.save(photo.name, {_key(name): text for name, text in texts.items()})
    return notes.path
