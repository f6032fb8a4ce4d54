"""Options as people type them, after a flag or in a notes file, and as we write them back."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from typing import Any

from bgvision.analysis.corrections import parse_corrections
from bgvision.analysis.options import Options, wrong_value
from bgvision.errors import BgvisionError

SWITCHES = ("crawford", "jacoby", "beavers")
"""Their flags take no value, and their opposites begin with `--no-`."""
FREE_TEXT = ("played", "comment")


def _dice(text: str) -> tuple[int, ...]:
    if text in ("none", "00", "0"):
        return ()
    found = re.fullmatch(r"([0-9])\s*[-\u2013,/x]?\s*([0-9])", text)
    return (int(found[1]), int(found[2])) if found else (0,)


def _score(text: str) -> dict[str, int]:
    pairs = re.findall(r"([a-z]+)\s*[=:]?\s*([0-9]+)", text)
    if not re.fullmatch(r"([a-z]+\s*[=:]?\s*[0-9]+[\s,;]*)+", text) or len(dict(pairs)) < len(pairs):
        raise ValueError(text)
    return {side: int(points) for side, points in pairs}


def _corners(text: str) -> list[tuple[float, float]]:
    numbers = [float(number) for number in re.findall(r"[^,;\s()\[\]]+", text)]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def word(text: str) -> str:
    return re.sub(r"cent(ered|red|er)", "centre", re.sub(r"[\s_]+", "-", text.lower()))


def _yes_or_no(text: str) -> bool:
    return ("no", "yes", "false", "true", "off", "on", "0", "1").index(text) % 2 == 1


READERS: dict[str, Callable[[str], Any]] = {
    "dice": _dice,
    "score": _score,
    "corners": _corners,
    "threshold": float,
    "set": lambda text: ",".join(map(str, parse_corrections(text))),
    **dict.fromkeys(("cube", "match", "depth", "top", "rollout", "seed"), int),
    **dict.fromkeys(("on_roll", "light_home", "cube_owner", "engine", "classifier"), word),
    **dict.fromkeys(SWITCHES, _yes_or_no),
}


def from_text(name: str, text: str) -> Any:
    """The value for that field of `Options`. A wrong one is answered with a right one."""
    try:
        typed = unicodedata.normalize("NFKC", text).strip().lower().replace("gray", "grey")
        value: Any = " ".join(text.split()) if name in FREE_TEXT else READERS[name](typed)
        Options(**{name: value})
    except (ValueError, BgvisionError):
        if name in SWITCHES:
            raise BgvisionError("bad_option", f"{name} cannot be {text.strip()!r}; write yes or no.") from None
        raise wrong_value(name, text.strip()) from None
    return value


def to_text(name: str, value: Any) -> str:
    """What `from_text` reads back."""
    if name in SWITCHES:
        return "yes" if value else "no"
    if name == "dice":
        return "".join(map(str, value)) or "none"
    if name == "score":
        return ",".join(f"{side}={points}" for side, points in value.items())
    if name == "corners":
        return ",".join(f"{number:g}" for corner in value for number in corner)
    return str(value)


def as_flags(values: Mapping[str, Any]) -> str:
    flags = []
    for name, value in values.items():
        flag = name.replace("_", "-")
        flags.append(f"--{'' if value else 'no-'}{flag}" if name in SWITCHES else f"--{flag} {to_text(name, value)}")
    return " ".join(flags)
