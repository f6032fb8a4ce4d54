"""Where the pictures, decisions and doubts lie that hold every port to the same answers."""

from pathlib import Path

_IN_WHEEL = Path(__file__).with_name("reference")
CORPUS = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[2] / "corpus"
