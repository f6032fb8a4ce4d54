"""Boards that a moment suggests and no legal play leads to: where to pick a game up, and illegal plays."""

from collections.abc import Iterator

import numpy as np

from bgvision.film.decoding.plays import counts_of, is_over, position_of
from bgvision.film.decoding.searching.fit import POINTS
from bgvision.game.illegal import HOME_POINTS
from bgvision.game.position import BAR, CHECKERS_A_SIDE

HIT_AFTER_BEARING_OFF = 7.0
RIVALS, RIVAL_WITHIN = 10, 4.0
MOST_CHECKERS_MOVED = 4
NEVER = 99.0


def _is_home(board: np.ndarray, side: int) -> bool:
    return position_of(board.tobytes(), side).rearmost <= HOME_POINTS


def _change(board: np.ndarray, counts: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """What it would cost to give each point, alone, that count."""
    columns = np.clip(counts, -CHECKERS_A_SIDE, CHECKERS_A_SIDE) + CHECKERS_A_SIDE
    return np.asarray(costs[POINTS, columns] - costs[POINTS, board + CHECKERS_A_SIDE])


def _shifts(board: np.ndarray, side: int, costs: np.ndarray) -> Iterator[tuple[float, np.ndarray]]:
    """Each way to move one of a side's checkers anywhere, best first, with what that adds to the cost."""
    other_bar, own = 0 if side > 0 else BAR, board * side
    fewer, more = (_change(board, counts, costs) for counts in (board - side, side * (np.maximum(own, 0) + 1)))
    leave = np.where(own > 0, fewer, NEVER)
    arrive = np.where(own < -1, NEVER, more + (own == -1) * fewer[other_bar])
    arrive[other_bar] = 0 if _is_home(board, side) else NEVER  # It stands for off.
    added = leave[:, None] + arrive + NEVER * np.eye(len(POINTS))
    for source, target in zip(*np.unravel_index(added.argsort(None), added.shape), strict=True):
        if added[source, target] > NEVER / 2:
            return
        after = board.copy()
        after[source] -= side
        if target != other_bar:
            after[other_bar] -= side * (own[target] == -1)
            after[target] = side * (max(own[target], 0) + 1)
        yield float(added[source, target]), after


def _with_whole_set(board: np.ndarray, side: int, costs: np.ndarray, checkers: int) -> np.ndarray:
    """Checkers are added or taken away where that costs least. A side that is short may have borne them off."""
    filled, added = board.copy(), 0.0
    while lacking := int(np.sign(checkers - np.maximum(filled * side, 0).sum())):
        changes = np.where(filled * side >= (lacking < 0), _change(filled, filled + side * lacking, costs), NEVER)
        filled[changes.argmin()] += side * lacking
        added += changes.min() if lacking > 0 else -NEVER
    return board if added > (-1 if _is_home(board, side) else HIT_AFTER_BEARING_OFF) else filled


def likely_boards(costs: np.ndarray, checkers: int) -> list[bytes]:
    """The best with a whole set, and those that differ from it in where one unseen checker lies."""
    best = (costs.argmin(1) - CHECKERS_A_SIDE).astype(np.int8)
    for side in (1, -1):
        best = _with_whole_set(best, side, costs, checkers)
    rivals = [pair for side in (1, -1) for _, pair in zip(range(RIVALS), _shifts(best, side, costs), strict=False)]
    rivals.sort(key=lambda pair: pair[0])
    boards = [board.tobytes() for board in (best, *(board for added, board in rivals[:RIVALS] if added < RIVAL_WITHIN))]
    return [board for board in boards if not is_over(board)]


def illegal_result(board: bytes, side: int, costs: np.ndarray) -> bytes | None:
    """What the moment shows, if that side alone has moved a few checkers."""
    after = counts_of(board)
    for _ in range(MOST_CHECKERS_MOVED):
        added, shifted = next(_shifts(after, side, costs), (0, after))
        if added > -RIVAL_WITHIN:
            break
        after = shifted
    return None if after.tobytes() == board else after.tobytes()
