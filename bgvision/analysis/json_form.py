"""The parts of schema 1 of the JSON answer. Fields may be added, never changed or removed."""

from dataclasses import asdict
from typing import Any

from bgvision.analysis.doubts.note import Note
from bgvision.analysis.played import Played
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.engine.worth.match_equity import AtScore
from bgvision.vision.reading import Layout, Reading

SCHEMA = 1
NOTE_FIELDS = ("kind", "message", "flag", "slot", "alternative", "same_best_move")


def _rounded(value: Any) -> Any:
    return round(value, 5) + 0.0 if isinstance(value, float) else value


def _fields(value: object, *names: str) -> dict[str, Any]:
    return {name: _rounded(getattr(value, name)) for name in names}


def _search(found: RankedMove | CubeAction) -> dict[str, Any]:
    chances, rollout = found.probabilities, found.rollout
    form = {"probabilities": chances and _fields(chances, *asdict(chances)), **_fields(found, "depth", "exact")}
    return form | ({"rollout": _fields(rollout, *asdict(rollout))} if rollout else {})


def layout_form(layout: Layout) -> dict[str, Any]:
    bar = {"light": layout.bar_light, "dark": layout.bar_dark}
    return {"top": list(layout.top), "bottom": list(layout.bottom), "bar": bar}


def colours_form(reading: Reading) -> dict[str, list[int]]:
    return {"light": list(reading.light_colour), "dark": list(reading.dark_colour)}


def note_form(note: Note) -> dict[str, Any]:
    form = {**_fields(note, *NOTE_FIELDS), "slot": list(note.slot) if note.slot else None}
    return {name: value for name, value in form.items() if value is not None}


def move_form(ranked: RankedMove) -> dict[str, Any]:
    form = {"move": ranked.notation, **_fields(ranked, "xgid", "equity", "loss"), **_search(ranked)}
    return form | ({} if ranked.score is None else _fields(ranked, "score"))


def cube_form(action: CubeAction, score: AtScore | None) -> dict[str, Any]:
    form = _fields(action, "double", "take", "beaver", "verdict", "no_double", "double_take", "double_pass")
    return form | {"at_score": score and _fields(score, *asdict(score))} | _search(action)


def played_form(played: Played) -> dict[str, Any]:
    mark, move = played.mark and played.mark.value, played.move and move_form(played.move)
    return {**_fields(played, "choice", "best", "rank", "loss", "too_close", "why"), "mark": mark, "move": move}
