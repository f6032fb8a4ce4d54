"""The guesses that the search kept, as a graph: its best path, and the chance of each play on any path.

A node refers only to earlier ones, so a guess that is dropped takes its history with it, and memory stays small.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np

from bgvision.game.moves import Dice

NEGLIGIBLE = 9.0
"""A way into a node that is so much worse than the best is forgotten."""
_ORDER = count()


class State(NamedTuple):
    board: bytes
    """Empty while the game is out of sight, or the checkers are being set up."""
    side: int
    """On turn. With no board, it says how the search left the last one."""
    thrown: int
    """How many of the film's throws are behind."""
    noted: int
    """How many of the user's corrections are."""


class Played(NamedTuple):
    before: bytes
    side: int
    dice: Dice
    after: bytes


class Move(NamedTuple):
    moment: int
    """The first that shows it made."""
    played: Played
    throw: int | None
    noted: bool = False


class Arrival(NamedTuple):
    """The game is picked up at this board."""

    moment: int
    board: bytes
    side: int
    noted: bool = False


class Departure(NamedTuple):
    moment: int


Event = Move | Arrival | Departure


@dataclass(slots=True, eq=False)
class Node:
    state: State
    score: float
    """The log likelihood of the best way here."""
    paid: np.ndarray
    arrived: int
    """When that way last picked the game up."""
    ways: list[tuple["Node", float, Event | None]] = field(default_factory=list)
    order: int = field(default_factory=_ORDER.__next__)


def join(nodes: dict[State, Node], state: State, way: tuple[Node, float, Event | None], paid: np.ndarray) -> None:
    source, weight, event = way
    score, arrived = source.score + weight, event.moment if isinstance(event, Arrival) else source.arrived
    if (node := nodes.get(state)) is None:
        nodes[state] = Node(state, score, paid, arrived, [way])
    elif score > node.score:
        node.ways = [way, *(other for other in node.ways if other[0].score + other[1] > score - NEGLIGIBLE)]
        node.score, node.paid, node.arrived, node.order = score, paid, arrived, next(_ORDER)
    elif score > node.score - NEGLIGIBLE:
        node.ways.append(way)
        node.order = next(_ORDER)


def best_events(last: Node) -> list[Event]:
    events, node = [], last
    while node.ways:
        node, _, event = node.ways[0]
        if event:
            events.append(event)
    return events[::-1]


def _log_sum(logs: Iterable[float]) -> float:
    values = list(logs)
    top = max(values, default=0.0)
    return top + math.log(sum(math.exp(value - top) for value in values) or 1)


def move_chances(ends: list[Node]) -> dict[Move, float]:
    found, waiting = set(ends), list(ends)
    while waiting:
        sources = {source for source, _, _ in waiting.pop().ways} - found
        found |= sources
        waiting += sources
    nodes, forward = sorted(found, key=lambda node: node.order), dict[Node, float]()
    for node in nodes:
        forward[node] = _log_sum(forward[source] + weight for source, weight, _ in node.ways)
    whole = _log_sum(forward[node] for node in ends)
    through = defaultdict(float, {node: math.exp(forward[node] - whole) for node in ends})
    chances = defaultdict[Move, float](float)
    for node in reversed(nodes):
        for source, weight, event in node.ways:
            share = through[node] * math.exp(forward[source] + weight - forward[node])
            through[source] += share
            if isinstance(event, Move):
                chances[event] += share
    return chances
