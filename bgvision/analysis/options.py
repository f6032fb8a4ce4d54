"""Everything that a caller can say about a photo or an ID. The command line's flags have the same names."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from bgvision.analysis.corrections import Correction, parse_corrections
from bgvision.analysis.players import SIDE_WORDS
from bgvision.analysis.side_names import COLOUR_WORDS
from bgvision.engine.worth.cube_choices import Choice
from bgvision.errors import BgvisionError
from bgvision.game.notation import parse_cube_choice, parse_steps
from bgvision.vision.reading import QUADRANTS

CHOICES = {
    "on_roll": SIDE_WORDS,
    "light_home": QUADRANTS,
    "cube_owner": (*SIDE_WORDS, "centre"),
    "engine": ("neural", "pubeval"),
    "classifier": ("cnn", "mlp"),
    "depth": (0, 1, 2, 3),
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
    "rollout": "1296",
    "seed": "1",
    "played": '"13/7 8/7", or double, no-double, take, pass or beaver',
    "comment": '"Should I have hit?"',
}
MOST_GAMES = 1_000_000


def wrong_value(name: str, value: object) -> BgvisionError:
    flag = "--" + name.replace("_", "-")
    if name in CHOICES:
        listed = [str(choice) for choice in CHOICES[name] if choice not in COLOUR_WORDS]
        cure = f"choose from {', '.join(listed)}, as in {flag} {listed[-1]}"
    elif name == "rollout":
        cure = f"give from 2 to {MOST_GAMES} games, as in {flag} {EXAMPLES[name]}"
    else:
        cure = f"write it as in {flag} {EXAMPLES[name]}"
    return BgvisionError("bad_option", f"{flag} cannot be {value!r}; {cure}.")


def _cube_choice(text: str) -> Choice | None:
    return "beaver" if re.fullmatch(r"\W*beaver(s|ed)?\W*", text.lower()) else parse_cube_choice(text)


def _is_choice(text: str) -> bool:
    try:
        return _cube_choice(text) is not None or parse_steps(text) is not None
    except BgvisionError:
        return False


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
    beavers: bool | None = None
    rollout: int | None = None
    """How many games to play out after each of the best moves, or for the cube action."""
    seed: int = 0
    played: str | None = None
    comment: str | None = None
    notes: bool = True
    """Whether the notes file beside a photo fills in what is left as None."""

    def __post_init__(self) -> None:
        checks = {
            "dice": lambda dice: len(dice) in (0, 2) and all(_whole(die, 1, 6) for die in dice),
            "cube": lambda cube: _whole(cube, 1, 1024) and cube.bit_count() == 1,
            "match": lambda length: _whole(length, 0, 32767),
            "score": lambda score: all(side in SIDE_WORDS and _whole(n, 0, 32767) for side, n in score.items()),
            "top": lambda top: _whole(top, 0, 10**9),
            "threshold": lambda threshold: 0 < threshold < 1,
            "corners": lambda corners: len(corners) == 4 and all(math.isfinite(x + y) for x, y in corners),
            "set": lambda text: parse_corrections(text) is not None,
            "rollout": lambda games: _whole(games, 2, MOST_GAMES),
            "seed": lambda seed: _whole(seed, 0, 2**32 - 1),
            "played": _is_choice,
            "comment": lambda text: isinstance(text, str),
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
        if self.rollout and self.engine == "pubeval":
            raise BgvisionError("bad_option", "pubEval cannot roll out; leave out --engine or --rollout.")

    @property
    def corrections(self) -> tuple[Correction, ...]:
        return parse_corrections(self.set)

    @property
    def cube_choice(self) -> Choice | None:
        """What was played, if that was no move."""
        return _cube_choice(self.played or "")

    @property
    def models_folder(self) -> Path | None:
        return None if self.models is None else Path(self.models)
