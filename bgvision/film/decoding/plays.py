"""Every legal play of every roll from a position, and how likely each is before anything is seen.

A board here is a `Position`'s counts from light's side, as int8. A side is 1 for light and -1 for dark.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from bgvision.engine.advice import CubeAction
from bgvision.game.position import Position
from bgvision.game.state import GameState

START = np.array(Position.start().counts, np.int8).tobytes()
ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
DOUBLES = np.array([high == low for high, low in ROLLS])
ROLL_CHANCES = np.where(DOUBLES, 1 / 36, 2 / 36)
USUAL_LOSS, ANY_PLAY = 0.06, 0.07
"""The preference for sensible plays. At most it is odds of 15 to 1, far less than one checker in plain view."""
OPENING_DOUBLE = 0.02
POSITIONS_KEPT = 256


class Engine(Protocol):
    """All that the decoder asks of an engine."""

    def every_play(self, boards: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For int8 rows of counts, each from its mover's side: how many plays each has of each of `ROLLS`, then all
        their results, still from the mover's side, and their equities. A roll that cannot be played has one."""

    def cube_action(self, state: GameState, depth: int) -> CubeAction | None: ...

    def __hash__(self) -> int: ...


class Plays(NamedTuple):
    boards: np.ndarray
    rolls: np.ndarray
    """Indices into `ROLLS`."""
    priors: np.ndarray
    """The log chance of the roll and its play."""


def counts_of(board: bytes) -> np.ndarray:
    return np.frombuffer(board, np.int8)


def position_of(board: bytes, side: int) -> Position:
    position = Position(tuple(counts_of(board).tolist()))
    return position if side > 0 else position.flipped()


def board_of(position: Position, side: int) -> bytes:
    return np.array((position if side > 0 else position.flipped()).counts, np.int8).tobytes()


@lru_cache(maxsize=1024)
def is_over(board: bytes) -> bool:
    return position_of(board, 1).is_finished


def _for_side(counts: np.ndarray, side: int) -> np.ndarray:
    return counts.copy() if side > 0 else -counts[..., ::-1]


def _weighed(board: bytes, boards: np.ndarray, sizes: np.ndarray, equities: np.ndarray) -> Plays:
    rolls, firsts = np.repeat(np.arange(len(ROLLS)), sizes), sizes.cumsum() - sizes
    liking = np.exp((equities - np.maximum.reduceat(equities, firsts)[rolls]) / USUAL_LOSS) + ANY_PLAY
    roll_chances = ROLL_CHANCES * np.where(DOUBLES & (board == START), OPENING_DOUBLE, 1)
    return Plays(boards, rolls, np.log(liking * (roll_chances / np.add.reduceat(liking, firsts))[rolls]))


class PlayFinder:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.known = engine, dict[tuple[bytes, int], Plays]()

    def plays(self, turns: Iterable[tuple[bytes, int]]) -> dict[tuple[bytes, int], Plays]:
        """For each board and side on turn."""
        found = {turn: self.known.pop(turn, None) for turn in dict.fromkeys(turns)}
        answers = {turn: plays for turn, plays in found.items() if plays}
        if asked := [turn for turn in found if turn not in answers]:
            sizes, results, equities = self.engine.every_play(np.array([_for_side(counts_of(b), s) for b, s in asked]))
            ends = sizes.sum(1).cumsum()[:-1]
            parts = zip(asked, np.split(results, ends), sizes, np.split(equities, ends), strict=True)
            answers |= {(b, s): _weighed(b, _for_side(boards, s), *rest) for (b, s), boards, *rest in parts}
        self.known |= answers
        for oldest in list(self.known)[:-POSITIONS_KEPT]:
            del self.known[oldest]
        return answers
