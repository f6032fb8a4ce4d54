"""Everything that a caller can say about a photo or an ID. The command line's flags have the same names."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bgvision.errors import BgvisionError
from bgvision.game.side import Side

QUADRANTS = ("top-left", "top-right", "bottom-left", "bottom-right")
CHOICES = {
    "on_roll": ("light", "dark"),
    "light_home": QUADRANTS,
    "cube_owner": ("light", "dark", "centre"),
    "engine": ("neural", "pubeval"),
    "classifier": ("cnn", "mlp"),
    "depth": (0, 1, 2),
}
EXAMPLES = {
    "dice": "31",
    "cube": "4",
    "match": "7",
    "score": "light=3,dark=5",
    "top": "5",
    "threshold": "0.99",
    "corners": "210,140,1630,150,1750,1100,90,1080",
    "set": "6=light:4,13=0,bar=dark:1",
}


class Correction(NamedTuple):
    point: int | None
    """In the diagram's numbering; None is the bar."""
    side: Side | None
    checkers: int


def wrong_value(name: str, value: object) -> BgvisionError:
    flag = "--" + name.replace("_", "-")
    if name in CHOICES:
        cure = f"choose from {', '.join(map(str, CHOICES[name]))}, as in {flag} {CHOICES[name][-1]}"
    else:
        cure = f"write it as in {flag} {EXAMPLES[name]}"
    return BgvisionError("bad_option", f"{flag} cannot be {value!r}; {cure}.")


def parse_corrections(text: str) -> list[Correction]:
    corrections = []
    typed = re.sub(r"\s*([=:])\s*", r"\1", unicodedata.normalize("NFKC", text).lower())
    for item in re.findall(r"[^,;\s]+", typed):
        found = re.fullmatch(r"(bar|[0-9]{1,2})=(?:(light|dark):?)?([0-9]{1,2})", item)
        if not found or int(found[3]) > 15 or not (found[2] if found[1] == "bar" else 1 <= int(found[1]) <= 24):
            raise wrong_value("set", item)
        corrections.append(
            Correction(
                None if found[1] == "bar" else int(found[1]), Side(found[2]) if found[2] else None, int(found[3])
            )
        )
    return corrections


def _whole(value: object, lowest: int, highest: int) -> bool:
    return isinstance(value, int) and lowest <= value <= highest


@dataclass(frozen=True, kw_only=True)
class Options:
    """None leaves a fact to the photo or the ID."""

    dice: tuple[int, int] | tuple[()] | None = None
    """An empty tuple says that the dice are not yet rolled."""
    on_roll: str | None = None
    light_home: str | None = None
    cube: int | None = None
    cube_owner: str | None = None
    match: int | None = None
    score: Mapping[str, int] | None = None
    crawford: bool | None = None
    jacoby: bool | None = None
    cubeless: bool = False
    engine: str = "neural"
    depth: int = 2
    top: int = 5
    hint: bool = True
    set: str = ""
    corners: Sequence[tuple[float, float]] | None = None
    threshold: float = 0.99
    classifier: str = "cnn"
    models: str | Path | None = None

    def __post_init__(self) -> None:
        checks = {
            "dice": lambda dice: len(dice) in (0, 2) and all(_whole(die, 1, 6) for die in dice),
            "cube": lambda cube: _whole(cube, 1, 1024) and cube.bit_count() == 1,
            "match": lambda length: _whole(length, 0, 32767),
            "score": lambda score: all(side in tuple(Side) and _whole(n, 0, 32767) for side, n in score.items()),
            "top": lambda top: _whole(top, 0, 10**9),
            "threshold": lambda threshold: 0 < threshold < 1,
            "corners": lambda corners: len(corners) == 4 and all(math.isfinite(x + y) for x, y in corners),
            "set": lambda text: parse_corrections(text) is not None,
            **{name: choices.__contains__ for name, choices in CHOICES.items()},
        }
        for name, check in checks.items():
            value = getattr(self, name)
            try:
                valid = (value is None and getattr(Options, name) is None) or check(value)
            except (TypeError, ValueError, AttributeError):
                valid = False
            if not valid:
                raise wrong_value(name, value)

    @property
    def models_folder(self) -> Path | None:
        return None if self.models is None else Path(self.models)
