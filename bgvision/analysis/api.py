"""The two public functions."""

import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

from bgvision.analysis.from_id import analyze_id
from bgvision.analysis.notes.notes_file import warn_of_strays
from bgvision.analysis.options import Options
from bgvision.analysis.result import Analysis

if TYPE_CHECKING:
    from bgvision.vision.photo import PhotoSource

_models_in_use = threading.Lock()


def _or_raise(analysis: Analysis) -> Analysis:
    if analysis.error:
        raise analysis.error
    return analysis


def analyze(photo: "PhotoSource", **options: Any) -> Analysis:
    """Read a photo (a path, an RGB array or a Pillow image) and advise. The keywords are the fields of `Options`.

    Raises `BgvisionError` when the photo cannot be answered. Calls from several threads take turns.
    """
    from bgvision.analysis.from_photo import analyze_photo

    given = Options(**options)
    if given.notes and isinstance(photo, str | os.PathLike):
        warn_of_strays(Path(photo).parent)
    with _models_in_use:
        return _or_raise(analyze_photo(photo, given)[0])


def hint(position_id: str, **options: Any) -> Analysis:
    """Advise on an XGID or a gnubg `PositionID:MatchID`, as `analyze` does on a photo."""
    with _models_in_use:
        return _or_raise(analyze_id(position_id, Options(**options)))
