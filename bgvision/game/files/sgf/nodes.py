"""SGF's syntax, and the names that it gives to backgammon's things. White is player 0, as when gnubg imports `.mat`."""

import re
from dataclasses import dataclass, field

from bgvision.game.files.limits import too_many

COLOURS = ("W", "B")
INFO = {
    "EV": "Event",
    "RO": "Round",
    "PC": "Site",
    "DT": "EventDate",
    "AN": "Transcriber",
    "WR": "Player 1 Elo",
    "BR": "Player 2 Elo",
}
"""The tags that have a property of their own. The others are lines of the first game's comment, as gnubg keeps them."""
POINTS = "abcdefghijklmnopqrstuvwx"
LETTERS = (f"z{POINTS}y", f"z{POINTS[::-1]}y")
"""For each player, by the number of the point: 0 is off, and 25 the bar."""

TEXT = r"(?:[^\]\\]++|\\.)*+"
VALUE = re.compile(rf"\[({TEXT})\]", re.S)
TOKEN = re.compile(rf"\s*+(?:(?P<mark>[();])|(?P<name>[A-Za-z]++)(?P<values>(?:\s*+\[{TEXT}\])++))", re.S)
UNENDED = re.compile(r"\s*+[A-Za-z]*+\s*+(?:\[|\Z)")
GAME_START = re.compile(r"\(\s*+;\s*+[A-Z]{2}\s*+\[")
ROOT = re.compile(r"\s*+;\s*+(?:FF|GM)\[")
MOST_TOKENS = 200_000
LONGEST_PROPERTY = 2**16


@dataclass
class Node:
    line: int
    properties: dict[str, str] = field(default_factory=dict)
    """As written. Most of a file is analysis, which is never looked at."""

    def values(self, name: str) -> list[str]:
        written = VALUE.findall(self.properties.get(name, "")[:LONGEST_PROPERTY])
        return [re.sub(r"\\\n|\\(.)", lambda escape: escape[1] or "", value) for value in written]

    def value(self, name: str) -> str:
        return next(iter(self.values(name)), "").strip()


@dataclass
class Tree:
    """A game's main line."""

    nodes: list[Node] = field(default_factory=list)
    garbled: int | None = None
    """The line at which its nodes stop."""
    cut: bool = False


def property_text(name: str, *values: str) -> str:
    return name + "".join("[{}]".format(re.sub(r"[\]\\]", r"\\\g<0>", value)) for value in values)


class _Parser:
    def __init__(self, source: str) -> None:
        self.text = re.sub(r"\r\n?", "\n", source)
        self.at, self.line, self.tokens = 0, 1, 0

    def go_to(self, at: int) -> None:
        self.at, self.line = at, self.line + self.text.count("\n", self.at, at)
        self.tokens += 1
        if self.tokens > MOST_TOKENS:
            raise too_many(MOST_TOKENS, "nodes and properties")

    def tree(self) -> Tree:
        """From just inside its bracket."""
        tree, depth, on_main_line = Tree(), 1, True
        while depth:
            token = TOKEN.match(self.text, self.at)
            if not token or (token["mark"] == "(" and ROOT.match(self.text, token.end())):
                tree.garbled, tree.cut = self.line, bool(UNENDED.match(self.text, self.at))
                if tree.cut:
                    self.at = len(self.text)
                break
            self.go_to(token.end())
            depth += {"(": 1, ")": -1}.get(token["mark"], 0)
            on_main_line &= token["mark"] != ")"
            if on_main_line and token["mark"] == ";":
                tree.nodes.append(Node(self.line))
            elif on_main_line and token["name"]:
                tree.nodes[-1].properties[token["name"]] = token["values"]
        return tree


def trees_in(source: str) -> list[Tree]:
    """A game that is garbled is kept up to there. Text between the games is passed over."""
    parser, trees = _Parser(source), []
    while start := GAME_START.search(parser.text, parser.at):
        parser.go_to(start.start() + 1)
        trees.append(parser.tree())
    return trees
