"""Expectimax over the 21 rolls. Inside the tree each roll is played as the raw net would play it."""

from typing import NamedTuple

import numpy as np

from bgvision.engine.boards import (
    MAX_BOARDS,
    ROLL_CHANCES,
    ROLLS,
    WIDTH,
    copy_board,
    new_move_buffer,
    rearmost_points,
    replies,
)
from bgvision.engine.cube import SEARCHED_LEVELS, cube_efficiency, decide_and_turn, static_equities
from bgvision.engine.evaluator import Evaluator, evaluate, evaluate_roughly
from bgvision.engine.jit import lean_kernel
from bgvision.engine.stakes import Stakes

PRUNED_WIDTH, PRUNED_MARGIN = 5, 0.07
"""The main net sees at most so many replies to a roll: those that the small net puts this near its best."""


class Value(NamedTuple):
    outcomes: np.ndarray
    equities: np.ndarray
    """level × owner."""


class _Scratch(NamedTuple):
    boards: np.ndarray
    scores: np.ndarray
    outcomes: np.ndarray
    equities: np.ndarray


def _new_value() -> Value:
    return Value(np.zeros(6, np.float32), np.zeros((SEARCHED_LEVELS, 3)))


@lean_kernel
def _static(
    evaluator: Evaluator, stakes: Stakes, player: int, board: np.ndarray, outcomes: np.ndarray, equities: np.ndarray
) -> None:
    evaluate(evaluator, board, outcomes)
    static_equities(outcomes, cube_efficiency(board), stakes, player, equities)


@lean_kernel
def _expand(
    evaluator: Evaluator,
    stakes: Stakes,
    player: int,
    board: np.ndarray,
    scratch: _Scratch,
    children: np.ndarray,
    value: Value,
) -> None:
    """Write each roll's best reply to `children`, and their mean static value, for `player`, to `value`."""
    boards, scores, outcomes, equities = scratch
    owner = (3 - stakes.owner) % 3 if player else stakes.owner
    # Under the Jacoby rule gammons are worthless until the cube is turned, which it nearly always is.
    jacoby = stakes.payoffs[0, 0, 2] == stakes.payoffs[0, 0, 0] and stakes.may_double[0, 0]
    pay = stakes.payoffs[1 - player, 1 if jacoby else 0]
    for roll in range(len(ROLLS)):
        start, stop = replies(board, ROLLS[roll, 0], ROLLS[roll, 1], boards)
        pruning = stop - start > 2
        for row in range(start, stop):
            scores[row] = 0.0
            if pruning:
                evaluate_roughly(evaluator, boards[row], outcomes)
                for outcome in range(6):
                    scores[row] += outcomes[outcome] * pay[outcome]
        best, highest, limit = start, -1e9, 1e8
        for _ in range(PRUNED_WIDTH if stop - start > 1 else 0):
            row = start
            for other in range(start, stop):
                row = other if scores[other] < scores[row] else row
            if scores[row] > limit:
                break
            limit, scores[row] = min(limit, scores[row] + PRUNED_MARGIN * (pay[0] - pay[3]) / 2), 1e9
            _static(evaluator, stakes, 1 - player, boards[row], outcomes, equities)
            decide_and_turn(stakes, 1 - player, equities)
            if equities[0, owner] > highest:
                best, highest = row, equities[0, owner]
        copy_board(boards[best], children[roll])
        _static(evaluator, stakes, 1 - player, boards[best], outcomes, equities)
        _add_child(stakes, player, outcomes, equities, ROLL_CHANCES[roll], value)


@lean_kernel
def _add_child(
    stakes: Stakes, player: int, outcomes: np.ndarray, equities: np.ndarray, chance: float, value: Value
) -> None:
    """Add to `player`'s value their share of a child's, in which the opponent is on roll and may double."""
    decide_and_turn(stakes, 1 - player, equities)
    for outcome in range(6):
        value.outcomes[outcome] += chance * outcomes[(outcome + 3) % 6]
    for level in range(SEARCHED_LEVELS):
        for owner in range(3):
            value.equities[level, owner] += chance * equities[level, owner]


class Search:
    """Not thread-safe: it owns scratch space."""

    def __init__(self, evaluator: Evaluator) -> None:
        self._evaluator = evaluator
        self._scratch = _Scratch(new_move_buffer(), np.zeros(MAX_BOARDS), *_new_value())

    def before_roll(self, board: np.ndarray, depth: int, stakes: Stakes, player: int = 0) -> Value:
        """The value for `player`, who is on roll and does not double now."""
        value = _new_value()
        if depth == 0 or rearmost_points(board)[1] == 0:
            _static(self._evaluator, stakes, player, board, *value)
            return value
        children = np.zeros((len(ROLLS), WIDTH), np.int8)
        _expand(self._evaluator, stakes, player, board, self._scratch, children, value)
        if depth > 1:
            value = _new_value()
            for child, chance in zip(children, ROLL_CHANCES, strict=True):
                _add_child(stakes, player, *self.before_roll(child, depth - 1, stakes, 1 - player), chance, value)
        return value

    def after_move(self, board: np.ndarray, depth: int, stakes: Stakes) -> Value:
        """Player 0's value of a board on which the opponent is now on roll."""
        value = _new_value()
        _add_child(stakes, 0, *self.before_roll(board, depth, stakes, 1), 1.0, value)
        return value
