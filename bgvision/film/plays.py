"""Every legal play of every roll from a position, and how likely each is before anything is seen.

A board here is a `Position`'s counts from light's side, as int8. A side is 1 for light and -1 for dark.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bgvision.engine.boards import ROLL_CHANCES, ROLLS, new_move_buffer, replies, to_board
from bgvision.engine.evaluator import Evaluator, evaluate, new_cache
from bgvision.engine.jit import lean_kernel
from bgvision.engine.net import money_equity
from bgvision.game.position import Position

START = np.array(Position.start().counts, np.int8).tobytes()
USUAL_LOSS, ANY_PLAY = 0.06, 0.07
"""The preference for sensible plays. At most it is odds of 15 to 1, far less than one checker in plain view."""
OPENING_DOUBLE = 0.02


class Plays(NamedTuple):
    boards: np.ndarray
    rolls: np.ndarray
    """Indices into `ROLLS`."""
    priors: np.ndarray
    """The log chance of the roll and its play."""


def position_of(board: bytes, side: int) -> Position:
    position = Position(tuple(np.frombuffer(board, np.int8).tolist()))
    return position if side > 0 else position.flipped()


def board_of(position: Position, side: int) -> bytes:
    return np.array((position if side > 0 else position.flipped()).counts, np.int8).tobytes()


@lean_kernel
def _judge(
    evaluator: Evaluator, cache: np.ndarray, boards: np.ndarray, outcomes: np.ndarray, equities: np.ndarray
) -> None:
    for row in range(len(boards)):
        evaluate(evaluator, cache, boards[row], outcomes, np.bool_(True))
        equities[row] = -money_equity(outcomes)


class PlayFinder:
    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.cache, self.buffer = evaluator, new_cache(), new_move_buffer()
        self.plays = lru_cache(maxsize=256)(self._plays)

    def _plays(self, board: bytes, side: int) -> Plays:
        start = to_board(position_of(board, side))
        by_roll = [self.buffer[slice(*replies(start, *roll, self.buffer))].copy() for roll in ROLLS.tolist()]
        sizes = np.array([len(boards) for boards in by_roll])
        turned, rolls, firsts = np.concatenate(by_roll), np.repeat(np.arange(len(ROLLS)), sizes), sizes.cumsum() - sizes
        equities = np.zeros(len(turned))
        _judge(self.evaluator, self.cache, turned, np.zeros(6, np.float32), equities)
        liking = np.exp((equities - np.maximum.reduceat(equities, firsts)[rolls]) / USUAL_LOSS) + ANY_PLAY
        roll_chances = ROLL_CHANCES * np.where((board == START) & (ROLLS[:, 0] == ROLLS[:, 1]), OPENING_DOUBLE, 1)
        priors = np.log(liking * (roll_chances / np.add.reduceat(liking, firsts))[rolls])
        return Plays(np.ascontiguousarray(-turned[:, 25::-1] if side > 0 else turned[:, :26]), rolls, priors)
