"""Rollouts: many games from each of a few starts, with the same dice, on every core."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass

import numpy as np
from numba import config

from bgvision.engine.search.expectimax import Search, total
from bgvision.engine.search.lookahead import new_choices
from bgvision.engine.search.playout import MOST_PLIES, PASSED, dice_of, new_branches, play_out
from bgvision.engine.worth.cube import EQUITIES, new_values
from bgvision.engine.worth.stakes import Stakes
from bgvision.system.processes import map_on_threads

Progress = Callable[[int, int], None]
"""Called with the games that are done, and their total."""
_Game = tuple[np.ndarray, np.ndarray]
"""One game's part of `Games`: its outcomes, and its equities."""
FEWEST_GAMES = 2
"""For a standard error."""


@dataclass(frozen=True)
class Start:
    board: np.ndarray
    player: int
    """On roll."""
    cubes: list[int]


@dataclass(frozen=True)
class Games:
    """Results for player 0."""

    outcomes: np.ndarray
    """start × outcome: the mean chances."""
    equities: np.ndarray
    """A row of games for each cube state of each start, in their order."""
    interrupted: bool


def mean(games: np.ndarray) -> float:
    return float(total(games) / len(games))


def standard_error(equities: np.ndarray) -> float:
    return float(np.sqrt(mean(np.square(equities - mean(equities))) / (len(equities) - 1)))


def could_be_nothing(differences: np.ndarray) -> bool:
    """Whether the 95% interval of their mean holds zero."""
    # Student's t, by the Cornish-Fisher series.
    errors = np.polyval([2.56, 2.82, 2.37, 1.96], 1 / (len(differences) - 1))
    return bool(abs(mean(differences)) <= errors * standard_error(differences))


@dataclass(frozen=True)
class Settings:
    games: int
    seed: int = 0
    horizon: int | None = None
    progress: Progress | None = None
    cores: int | None = None


def roll_out(search: Callable[[], Search], stakes: Stakes, starts: Sequence[Start], settings: Settings) -> Games:
    """`search` gives the calling thread's own.

    A game depends only on the seed and its number, and Ctrl-C keeps the games up to the first unfinished one.
    """
    if settings.games < FEWEST_GAMES:
        raise ValueError(f"A rollout needs at least {FEWEST_GAMES} games.")
    # In a match the cube changes the price of gammons, and so the plays: the chances need a branch with no cube.
    cubeless = [PASSED] if stakes.aims.shape[1] > 1 else []
    plies = min(settings.horizon or MOST_PLIES, MOST_PLIES) + 1

    def play(game: int) -> _Game:
        own, choices, luck = search(), new_choices(stakes), new_values(stakes)
        dice, outcomes, equities = dice_of(settings.seed, game, plies), [], []
        for start in starts:
            branches = new_branches(start.board, cubeless + start.cubes)
            play_out(own.evaluator, own.work, stakes, start.player, dice, choices, luck, branches)
            outcomes.append(branches.results[0, :EQUITIES])
            equities += branches.results[len(cubeless) :, EQUITIES].tolist()
        return np.array(outcomes), np.array(equities)

    cores = settings.cores or config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    numbers, done = range(settings.games), []
    played = (play(game) for game in numbers) if cores == 1 else map_on_threads(play, numbers, cores)
    try:
        with closing(played):
            for game in played:
                done.append(game)
                if settings.progress:
                    settings.progress(len(done), settings.games)
    except KeyboardInterrupt:
        if len(done) < FEWEST_GAMES:
            raise
    by_game, equities = map(np.array, zip(*done, strict=True))
    outcomes = total(by_game).clip(0)  # Taking out luck can leave a rare result just under zero.
    return Games(outcomes / total(outcomes.T)[:, None], equities.T, len(done) < settings.games)
