"""The photos of a folder whose checkers the user put right, or confirmed, with `--set` and `--save`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.notes.noted import noted_for
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.system.inputs import find_photos
from bgvision.vision.reader import Stages
from bgvision.vision.reading import Layout, Slot


@dataclass(frozen=True)
class CorrectedPhoto:
    path: Path
    layout: Layout
    """The reading with the user's corrections, as `analyze` shows it."""
    doubted: frozenset[Slot]
    """Still unclear or hidden, and not settled by the user: `layout` is no truth there."""
    sure: bool
    """No doubt about the checkers is left, not even one that names no slot."""
    stages: Stages
    """The photo and its outline, from the noted corners if there are any."""


def corrected_photos(folder: Path, models: Path | None = None) -> Iterator[CorrectedPhoto]:
    """Corrections amend a reading, so `models` must be those that the user read the photos with."""
    for name, error in find_photos([str(folder)]):
        noted = None if error else noted_for(Path(name))
        if not (noted and noted.options.corrections):
            continue
        analysis, stages = analyze_photo(name, Options(hint=False, models=models))
        error = analysis.error
        if error and error.code not in ("bad_play", "illegal_play", "game_over"):  # Those leave the layout standing.
            raise BgvisionError(error.code, f"{name}: {error.message}")
        assert analysis.layout and stages
        yield CorrectedPhoto(Path(name), analysis.layout, analysis.doubted_slots, analysis.layout_sure, stages)
