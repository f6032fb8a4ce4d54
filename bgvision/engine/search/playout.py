"""One game of a rollout, played by the raw net with the cube live, and with the luck of every roll taken out."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bgvision.engine.boards import ROLLS, WIDTH, board_key, copy_board, rearmost_points
from bgvision.engine.evaluator import Evaluator
from bgvision.engine.jit import exact_kernel
from bgvision.engine.search.lookahead import PRUNED_WIDTH, Choices, Workspace, choose, evaluate_value, look_ahead
from bgvision.engine.worth.cube import EQUITIES
from bgvision.engine.worth.stakes import NO_DOUBLE, Stakes, after_take, doubled_state, level_of

MOST_PLIES = 1000
"""A game that lasts longer is left to the net."""
PASSED, ENDED = -1, -2
"""In place of a cube state. After a pass the first branch plays on with no cube, for the probabilities."""
ROLL_OF_THROW = np.array([ROLLS.tolist().index([max(a, b), min(a, b)]) for a in range(1, 7) for b in range(1, 7)])


class Branches(NamedTuple):
    """Games from one board with the same dice, each with a cube of its own. They share work while their plays agree."""

    boards: np.ndarray
    cubes: np.ndarray
    results: np.ndarray
    """For player 0: the six outcomes' chances, which are whole only in the first branch, and the equity."""


def new_branches(board: np.ndarray, cubes: list[int]) -> Branches:
    return Branches(np.full((len(cubes), WIDTH), board), np.array(cubes), np.zeros((len(cubes), EQUITIES + 1)))


def _scrambled(*numbers: int | np.ndarray) -> np.ndarray:
    """A chain of MurmurHash3's 32-bit mixer, which any language can repeat."""
    word = np.zeros(1, np.uint32)
    for number in numbers:
        word = word + np.uint32(number % 2**32) + np.uint32(0x9E3779B9)
        word = (word ^ word >> 16) * np.uint32(0x85EBCA6B)
        word = (word ^ word >> 13) * np.uint32(0xC2B2AE35)
        word ^= word >> 16
    return word


@lru_cache(maxsize=4)
def _opening_throws(seed: int) -> list[np.ndarray]:
    return [_scrambled(seed, 0, ply, np.arange(36)).argsort(kind="stable") for ply in range(2)]


def dice_of(seed: int, game: int, plies: int = MOST_PLIES) -> np.ndarray:
    """An index into ROLLS for each ply. Every 36 games hold each first and second throw once, and 1,296 each pair."""
    throws, (first, second) = _scrambled(seed, 1 + game, np.arange(plies)) % 36, _opening_throws(seed)
    throws[:2] = first[game % 36], second[(game + game // 36) % 36]
    return ROLL_OF_THROW[throws]


@exact_kernel
def _add(result: np.ndarray, player: int, cube: int, value: np.ndarray) -> None:
    """Add a value of `player`'s to a result of player 0's."""
    for outcome in range(6):
        result[(outcome + 3 * player) % 6] += value[outcome]
    if cube != PASSED:
        result[EQUITIES] += (1 - 2 * player) * value[EQUITIES + cube]


@exact_kernel
def _is_settled(stakes: Stakes, board: np.ndarray, cube: int) -> bool:
    """Whether the game is over, or in the bear-off table, which knows nothing of a cube that can still be turned."""
    mover, opponent = rearmost_points(board)
    live = cube != PASSED and max(doubled_state(stakes, 0, cube), doubled_state(stakes, 1, cube)) != NO_DOUBLE
    return opponent == 0 or (max(mover, opponent) <= 6 and not live)


@exact_kernel
def _turn_cube(stakes: Stakes, player: int, cube: int, value: np.ndarray, result: np.ndarray) -> int:
    """The cube state after both players' decisions. A pass is paid into `result`."""
    doubled = doubled_state(stakes, player, cube)
    cash = stakes.payoffs[player, level_of(cube), 0]
    if doubled == NO_DOUBLE:
        return cube
    taken = after_take(stakes, cube, value[EQUITIES + doubled])
    if min(taken, cash) <= value[EQUITIES + cube] - 1e-6:
        return cube
    if taken < cash:
        # A beaver leaves the cube with the same owner, one level higher.
        return doubled + 2 if taken < value[EQUITIES + doubled] else doubled
    result[EQUITIES] += (1 - 2 * player) * cash
    return PASSED


@exact_kernel
def play_out(
    evaluator: Evaluator,
    work: Workspace,
    stakes: Stakes,
    player: int,
    dice: np.ndarray,
    choices: Choices,
    bad_luck: np.ndarray,
    branches: Branches,
) -> None:
    """`player` is on roll. Player 0 has made their cube decision, so only player 1 may double before the first roll."""
    boards, cubes, results = branches
    for ply in range(len(dice)):
        roll, looked_at = dice[ply], np.uint64(0)
        for branch in range(len(cubes)):
            board, result = boards[branch], results[branch]
            if cubes[branch] == ENDED:
                continue
            if _is_settled(stakes, board, cubes[branch]) or ply == len(dice) - 1:
                evaluate_value(evaluator, work.cache, stakes, player, board, choices.mean)
                _add(result, player, cubes[branch], choices.mean)
                cubes[branch], looked_at = ENDED, np.uint64(0)
                continue
            if board_key(board) != looked_at:
                looked_at = board_key(board)
                # Luck averages to nothing however roughly it is judged, if every roll is judged in the same way.
                look_ahead(evaluator, work, stakes, player, board, np.int64(1), choices)
                for column in range(len(bad_luck)):
                    bad_luck[column] = choices.mean[column] - choices.values[roll, 0, column]
                choose(evaluator, work, stakes, player, board, roll, np.int64(PRUNED_WIDTH), choices)
            if cubes[branch] != PASSED and (ply > 0 or player == 1):
                cubes[branch] = _turn_cube(stakes, player, cubes[branch], choices.mean, result)
            cube = cubes[branch]
            _add(result, player, cube, bad_luck)
            copy_board(choices.boards[roll, choices.best[roll, 0 if cube == PASSED else EQUITIES + cube]], board)
            if cube == PASSED and branch > 0:
                cubes[branch] = ENDED
        player = 1 - player
