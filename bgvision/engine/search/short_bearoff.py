"""Short bear-offs, solved to the end with the cube: every pair of homes that the two sides can still reach.

No gammon is possible, so a value here is a cubeless equity and then an equity for each cube state.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, islice, pairwise, product
from typing import NamedTuple

import numpy as np

from bgvision.engine.bearoff import POSITIONS, home_index
from bgvision.engine.boards import ROLL_CHANCES, ROLLS, WIDTH, new_move_buffer, replies, to_board
from bgvision.engine.jit import exact_kernel
from bgvision.engine.worth.cube import EQUITIES, new_values
from bgvision.engine.worth.stakes import NO_DOUBLE, Stakes, doubled_state, level_of, stakes_of
from bgvision.game.position import CHECKERS_A_SIDE, Position
from bgvision.game.state import GameState

MOST_CHECKERS, MOST_HOMES = 7, 600
"""A side is short with so few checkers, or with more on points so low that it can reach only so many homes."""
MEAN_PLAYS = 64
"""Room for each roll of a home: a double has at most 126 plays, and another roll 36."""
BATCH = 32
"""The most homes that are solved together, which bounds the memory beside the table."""
MOST_LEVELS = 6
"""As many as a match can have. A money cube with more is taken as unlimited, so that a few states stand for all."""


def _reachable(position: Position) -> Iterator[tuple[int, ...]]:
    """Each home with no more checkers on or behind any point than the mover has, as those six totals."""
    limits = list(accumulate(position.counts[6:0:-1]))

    def extend(totals: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        if len(totals) == 6:
            yield totals
        else:
            for total in range(totals[-1] if totals else 0, limits[len(totals)] + 1):
                yield from extend((*totals, total))

    return extend(())


def _has_few_homes(position: Position) -> bool:
    few_checkers = CHECKERS_A_SIDE - position.off <= MOST_CHECKERS
    return few_checkers or next(islice(_reachable(position), MOST_HOMES, None), None) is None


def is_short(position: Position) -> bool:
    sides = position, position.flipped()
    return all(0 < side.rearmost <= 6 and side.off > 0 for side in sides) and all(map(_has_few_homes, sides))


@dataclass(frozen=True)
class Solution:
    """Values for the player on roll. Of the cube states they have the present one, and those after one double."""

    before_roll: np.ndarray
    _after_move: dict[int, np.ndarray]

    def after_move(self, result: Position) -> np.ndarray:
        """`result` is from the mover's side."""
        return self._after_move[home_index(to_board(result), False)[0]]


class _Side(NamedTuple):
    """The homes that a side can reach, fewest pips first: all off is the first, and the present home the last."""

    homes: np.ndarray
    """Their rows in the one-sided table."""
    pips: np.ndarray
    plays: np.ndarray
    starts: np.ndarray
    """The plays of home h and roll r are the homes `plays[starts[21 * h + r] : starts[21 * h + r + 1]]`."""


class _Double(NamedTuple):
    """A column in which a player may double. After a take they have `factor` times column `taken`, plus `offset`."""

    column: int
    taken: int
    factor: float = 1.0
    offset: float = 0.0


class _Columns(NamedTuple):
    """The cubeless game, then each cube state that no other column can stand for."""

    win: np.ndarray
    """player × column: what a win pays, or a passed double."""
    doubles: list[list[_Double]]
    """For each player."""


@exact_kernel
def _list_plays(homes: np.ndarray, boards: np.ndarray, rows: np.ndarray, plays: np.ndarray, starts: np.ndarray) -> None:
    for home in range(len(homes)):
        rows[home] = home_index(homes[home], False)[0]
        for roll in range(len(ROLLS)):
            start, stop = replies(homes[home], ROLLS[roll, 0], ROLLS[roll, 1], boards)
            slot = len(ROLLS) * home + roll
            starts[slot + 1] = starts[slot] + stop - start
            for row in range(start, stop):
                plays[starts[slot] + row - start] = home_index(boards[row], True)[0]


def _side(position: Position) -> _Side:
    homes = np.pad(np.diff(list(_reachable(position)), prepend=0)[:, ::-1], ((0, 0), (1, WIDTH - 7))).astype(np.int8)
    homes = homes[np.argsort(homes @ np.arange(WIDTH), kind="stable")]
    rows, starts = np.zeros(len(homes), np.int64), np.zeros(len(ROLLS) * len(homes) + 1, np.int64)
    plays = np.zeros(MEAN_PLAYS * len(starts), np.int64)
    _list_plays(homes, new_move_buffer(), rows, plays, starts)
    place = np.zeros(POSITIONS, np.int64)
    place[rows] = np.arange(len(rows))
    return _Side(rows, homes @ np.arange(WIDTH), place[plays[: starts[-1]]], starts)


def _columns(stakes: Stakes) -> _Columns:
    unlimited = stakes.may_double.shape[1] > MOST_LEVELS
    # The two states of the highest level are dead cubes, which pay in proportion to the cubeless equity.
    cubes = range(min(stakes.cube_states, 3 if unlimited else max(3, stakes.cube_states - 2)))
    doubles: list[list[_Double]] = [[], []]
    for player, cube in product(range(2), cubes):
        doubled = doubled_state(stakes, player, cube)
        if doubled in cubes:
            doubles[player].append(_Double(1 + cube, 1 + doubled))
        elif doubled != NO_DOUBLE and unlimited:
            doubles[player].append(_Double(1 + cube, 1 + doubled - 2, 2.0))
        elif doubled != NO_DOUBLE:
            win, loss = stakes.payoffs[player, level_of(doubled), [0, 3]].tolist()
            doubles[player].append(_Double(1 + cube, 0, (win - loss) / 2, (win + loss) / 2))
    return _Columns(stakes.payoffs[:, [0, *map(level_of, cubes)], 0].astype(np.float32), doubles)


@exact_kernel
def _roll(side: _Side, first: int, moved: np.ndarray, best: np.ndarray, means: np.ndarray) -> None:
    """For homes from `first` on, the mean over the rolls of the best row of `moved` that each can be played to."""
    for home in range(len(means)):
        mean = means[home]
        for roll in range(len(ROLLS)):
            slot, chance = len(ROLLS) * (first + home) + roll, np.float32(ROLL_CHANCES[roll])
            for k in range(len(best)):
                best[k] = -1e9
            for play in range(side.starts[slot], side.starts[slot + 1]):
                row = moved[side.plays[play]]
                for k in range(len(best)):
                    best[k] = max(best[k], row[k])
            for k in range(len(best)):
                mean[k] += chance * best[k]


def _rolling(side: _Side, first: int, count: int, moved: np.ndarray) -> np.ndarray:
    """own home × column × the other's home, for `count` homes. `moved` is the same for having just moved there."""
    means = np.zeros((count, moved[0].size), np.float32)
    _roll(side, first, moved.reshape(len(moved), -1), np.empty_like(means[0]), means)
    return means.reshape(count, *moved.shape[1:])


def _decided_and_turned(rolling: np.ndarray, columns: _Columns, player: int) -> np.ndarray:
    """Let `player` double where that is best, then restate the table for the other player, who has just moved."""
    decided = rolling.copy()
    for column, taken, factor, offset in columns.doubles[player]:
        taken_or_passed = np.minimum(factor * rolling[:, taken] + offset, columns.win[player, column])
        np.maximum(decided[:, column], taken_or_passed, out=decided[:, column])
    return np.negative(decided.transpose(2, 1, 0), order="C")


def _as_value(equities: np.ndarray, stakes: Stakes) -> np.ndarray:
    value, cubeless, kept = new_values(stakes), float(equities[0]), equities[1:4]
    value[0], value[3] = (1 + cubeless) / 2, (1 - cubeless) / 2
    value[EQUITIES : EQUITIES + len(kept)] = kept
    return value


@lru_cache(maxsize=8)
def solve(state: GameState, cubeless: bool = False) -> Solution:
    """For a state whose position `is_short`."""
    stakes = stakes_of(state, cubeless)
    mover, opponent, columns = _side(state.position), _side(state.position.flipped()), _columns(stakes)
    moved = np.empty((len(mover.homes), columns.win.shape[1], len(opponent.homes)), np.float32)
    moved[0] = columns.win[0, :, None]
    # Homes with the same pips can't be played to one another, so they are solved together.
    edges = {*np.flatnonzero(np.diff(mover.pips)) + 1, *range(1, len(moved), BATCH), len(moved)}
    for first, stop in pairwise(sorted(map(int, edges))):
        rolling = _rolling(mover, first, stop - first, moved)
        answered = _decided_and_turned(rolling, columns, 0)
        answered[0] = columns.win[1, :, None]
        moved[first:stop] = _decided_and_turned(_rolling(opponent, 0, len(answered), answered), columns, 1)
    after_move = {int(home): _as_value(row[:, -1], stakes) for home, row in zip(mover.homes, moved, strict=True)}
    return Solution(_as_value(rolling[-1, :, -1], stakes), after_move)
