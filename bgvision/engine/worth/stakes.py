"""What each result is worth as the cube is turned, so that money and match play share one cube model.

Player 0 is on roll at the root. A cube state is a number: 0 is the cube as it stands, and after `level` more doubles
it is `2 * level - 1 + owner`.
"""

from typing import NamedTuple

import numpy as np

from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.jit import inlined_kernel
from bgvision.engine.worth.match_equity import chance_after
from bgvision.game.state import LARGEST_CUBE_LOG, GameState

PRESENT = 0
NO_DOUBLE = -1


class Stakes(NamedTuple):
    """Payoffs are normalised: a single game at the present cube is ±1."""

    payoffs: np.ndarray
    """player × level × outcome, for every level that the cube can reach."""
    may_double: np.ndarray
    """player × level: at level 0 with the cube as it stands, and above that when the player owns it."""
    aims: np.ndarray
    """player × level × outcome: the payoffs normalised for that level's cube. For money, level 0 stands for all."""
    beaver_levels: int
    """A double from one of so many lowest levels may be beavered."""
    keys: np.ndarray
    """For each player, a hash of their aims, which are all that a shortlist of plays depends on."""

    @property
    def cube_states(self) -> int:
        return 2 * self.may_double.shape[1] - 1


@inlined_kernel
def level_of(cube: int) -> int:
    return (cube + 1) // 2


@inlined_kernel
def doubled_state(stakes: Stakes, player: int, cube: int) -> int:
    """The cube state once `player` has doubled and been taken, or NO_DOUBLE if they can't."""
    level = level_of(cube)
    if stakes.may_double[player, level] and (cube == PRESENT or cube == 2 * level - 1 + player):
        return 2 * (level + 1) - 1 + (1 - player)
    return NO_DOUBLE


@inlined_kernel
def after_take(stakes: Stakes, cube: int, taken: float) -> float:
    """The doubler's equity once the taker has beavered, if they may and should."""
    return 2 * taken if taken < 0 and level_of(cube) < stakes.beaver_levels else taken


def _may_double(state: GameState, cubeless: bool) -> np.ndarray:
    cubes = state.cube * 2 ** np.arange(LARGEST_CUBE_LOG + 1)
    allowed = np.full((2, len(cubes)), not (cubeless or state.crawford))
    allowed[:, -1] = False
    if state.largest_cube_log:
        allowed &= np.log2(cubes) < state.largest_cube_log
    if state.match_length:
        allowed &= cubes < np.array([[state.away(state.turn)], [state.away(-state.turn)]])
    allowed[:, 0] &= [state.cube_owner != -state.turn, state.cube_owner != state.turn]
    return allowed[:, : allowed.any(0).argmin() + 1].copy()


def _for_both(worth: np.ndarray) -> np.ndarray:
    return np.stack([worth, -np.roll(worth, 3, -1)])


def _normalised(worth: np.ndarray, win: np.ndarray, loss: np.ndarray) -> np.ndarray:
    return (2 * worth - win - loss) / (win - loss)


def stakes_of(state: GameState, cubeless: bool = False) -> Stakes:
    may_double = _may_double(state, cubeless)
    points = np.outer(2 ** np.arange(may_double.shape[1]), OUTCOME_POINTS)
    if state.match_length:
        chance_after(state, 0)  # Refuses a score beyond the table.
        chances = np.array([[chance_after(state, state.cube * n) for n in row] for row in points.tolist()])
        worth = _normalised(chances, chances[0, 0], chances[0, 3])
        aims = _normalised(chances, chances[:, [0]], chances[:, [3]])
    else:
        worth, aims = points.astype(float), points[:1].astype(float)
        # Under the Jacoby rule gammons count only once the cube is turned. It nearly always is, so the aims keep them.
        if state.jacoby and not (state.cube_owner or cubeless):
            worth[0] = np.sign(worth[0])
    beaver_levels = max(0, may_double.shape[1] - 2) if state.beavers and not state.match_length else 0
    keys = np.array([hash(each.tobytes()) for each in _for_both(aims)])
    return Stakes(_for_both(worth), may_double, _for_both(aims), beaver_levels, keys)
