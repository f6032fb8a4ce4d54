"""What each result is worth as the cube is turned, so that money and match play share one cube model."""

from typing import NamedTuple

import numpy as np

from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.match_equity import match_winning_chance
from bgvision.game.state import GameState

LEVELS = 8
"""Cube values from the present one up. Further redoubles move a take point by less than 0.0001."""
CENTRED, OWNED, UNAVAILABLE = range(3)
"""The cube, as the player on roll sees it."""


class Stakes(NamedTuple):
    """Player 0 is on roll at the root. Payoffs are normalised: a single game at the present cube is ±1 to player 0."""

    payoffs: np.ndarray
    """player × level × outcome."""
    may_double: np.ndarray
    """player × level."""
    owner: int
    """For player 0."""


def stakes_of(state: GameState, cubeless: bool = False) -> Stakes:
    cubes = state.cube * 2 ** np.arange(LEVELS)
    points = np.outer(cubes, OUTCOME_POINTS)
    may_double = np.full((2, LEVELS), not (cubeless or state.crawford))
    may_double &= cubes < (2**state.largest_cube_log if state.largest_cube_log else np.inf)
    may_double[:, -1] = False
    if state.match_length:
        away, other = state.away(state.turn), state.away(-state.turn)
        played = 1 in (away, other)
        match_winning_chance(away, other, played)  # Refuses a score beyond the table.
        worth = np.array(
            [
                [match_winning_chance(away - max(n, 0), other + min(n, 0), played) for n in row]
                for row in points.tolist()
            ]
        )
        may_double &= cubes < np.array([[away], [other]])
    else:
        worth = points.astype(float)
        if state.jacoby and not state.cube_owner and not cubeless:
            worth[0] = np.sign(worth[0]) * state.cube
    win, loss = worth[0, 0], worth[0, 3]
    worth = (2 * worth - win - loss) / (win - loss)
    owner = {0: CENTRED, 1: OWNED, -1: UNAVAILABLE}[state.cube_owner * state.turn]
    return Stakes(np.stack([worth, -np.roll(worth, 3, 1)]), may_double, owner)
