"""Photograph a backgammon board; get the position, the dice and the best move.

Only the names in `__all__` are public. They load on first use, which keeps `bgvision --help` quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bgvision.analysis.api import analyze, hint
    from bgvision.analysis.doubts.note import Note
    from bgvision.analysis.options import Options
    from bgvision.analysis.played import Played
    from bgvision.analysis.result import Analysis
    from bgvision.engine.advice import CubeAction, Probabilities, RankedMove, Rollout
    from bgvision.errors import BgvisionError
    from bgvision.film.api import transcribe
    from bgvision.film.result import Transcript
    from bgvision.game.side import Side
    from bgvision.reviewing.api import review
    from bgvision.reviewing.result import Review
    from bgvision.vision.reading import Layout

__version__ = "0.1.0"
__all__ = [
    "Analysis",
    "BgvisionError",
    "CubeAction",
    "Layout",
    "Note",
    "Options",
    "Played",
    "Probabilities",
    "RankedMove",
    "Review",
    "Rollout",
    "Side",
    "Transcript",
    "analyze",
    "hint",
    "review",
    "transcribe",
]
_MODULES = {
    "analysis.api": ("analyze", "hint"),
    "analysis.options": ("Options",),
    "analysis.doubts.note": ("Note",),
    "analysis.played": ("Played",),
    "analysis.result": ("Analysis",),
    "engine.advice": ("CubeAction", "Probabilities", "RankedMove", "Rollout"),
    "errors": ("BgvisionError",),
    "game.side": ("Side",),
    "reviewing.api": ("review",),
    "reviewing.result": ("Review",),
    "film.api": ("transcribe",),
    "film.result": ("Transcript",),
    "vision.reading": ("Layout",),
}


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"bgvision.{module}"), name)
    raise AttributeError(f"module 'bgvision' has no attribute {name!r}")
