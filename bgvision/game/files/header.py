"""What a file says of its whole match, as the tags of a `.mat` header. Every format is read into them."""

import re
from dataclasses import dataclass

from bgvision.errors import BgvisionError
from bgvision.game.match import Match, Rule, Rules
from bgvision.game.position import CHECKERS_A_SIDE, Position
from bgvision.game.state import LARGEST_CUBE_LOG

Tags = list[tuple[str, str]]
TAG = re.compile(r'\[([^"\]]{1,100}?) "(.*)"\]')
SWITCHES: dict[Rule, str] = {"jacoby": "Jacoby", "beavers": "Beaver", "crawford_game": "CrawfordGame"}
UNKNOWN = "Unknown"
RULE_TAGS = ("variation", "crawford", "crawfordgame", "jacoby", "beaver", "cubelimit", "checkers")
NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
STARTS = {"backgammon": Position.start(), "nackgammon": Position.from_points(NACKGAMMON, NACKGAMMON)}
GALAXY_MONEY_LENGTH = 16


@dataclass(frozen=True)
class Header:
    rules: Rules
    """With the usual choice for a rule that is not stated."""
    stated: dict[str, bool]
    """By the tag's name in lower case."""
    board: Position
    checkers: int
    notes: tuple[str, ...]


def switch(name: str, on: object) -> tuple[str, str]:
    return name, "On" if on else "Off"


def one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def tag_text(name: str, value: str) -> str:
    return f'[{one_line(name)} "{one_line(value)}"]'


def _refusal(variant: str) -> BgvisionError:
    return BgvisionError("not_a_match", f"This is {variant}; only backgammon and Nackgammon with a cube are graded.")


def read_header(length: int, tags: Tags) -> Header:
    values, notes = {name.lower(): value.lower() for name, value in tags}, []
    variation = values.get("variation") or "backgammon"
    limit, checkers = (
        int(values[name]) if re.fullmatch(r"[0-9]{1,9}", values.get(name, "")) else 0
        for name in ("cubelimit", "checkers")
    )
    if variation not in STARTS:
        raise _refusal(one_line(variation)[:40])
    if limit == 1 and length != 1:
        raise _refusal("cubeless play")
    if length == GALAXY_MONEY_LENGTH and "galaxy" in values.get("site", ""):
        notes.append(f"Backgammon Galaxy writes money play as a match to {length}, so this is graded as money.")
        length = 0
    stated = {name: value == "on" for name, value in values.items() if value in ("on", "off")}
    rules = Rules(
        length,
        stated.get("crawford", True),
        stated.get("jacoby", not length),
        stated.get("beaver", False),
        min(limit.bit_length() - 1, LARGEST_CUBE_LOG) if limit > 1 else Rules().largest_cube_log,
    )
    return Header(rules, stated, STARTS[variation], min(checkers, CHECKERS_A_SIDE) or CHECKERS_A_SIDE, tuple(notes))


def rule_tags(match: Match) -> Tags:
    """From which `read_header` gives the same rules. One that was assumed is `UNKNOWN`."""
    rules, first = match.rules, match.games[0] if match.games else None
    tags = [switch("Crawford", rules.crawford), switch("Jacoby", rules.jacoby), switch("Beaver", rules.beavers)]
    tags.append(("CubeLimit", str(2 ** (rules.largest_cube_log or LARGEST_CUBE_LOG))))
    if first and first.score_before.count(rules.length - 1) == 1:
        tags.append(switch("CrawfordGame", first.start.crawford))
    if first and first.checkers != CHECKERS_A_SIDE:
        tags.append(("Checkers", str(first.checkers)))
    assumed = [SWITCHES[rule] for rule in match.assumed]
    return [(name, UNKNOWN if name in assumed else value) for name, value in tags]
