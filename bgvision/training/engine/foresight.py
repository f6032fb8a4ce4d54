"""Labels from the engine's own search, carried back along its games as TD(λ) does.

A label starts as the one-ply value. Wherever the game then goes, one more ply shows how far off the raw net is there,
and a fading share of that is added. So a label sees several turns ahead for the price of one, and holds no dice luck.
"""

import numpy as np

from bgvision.engine.boards import ROLL_CHANCES, WIDTH, copy_board, rearmost_points
from bgvision.engine.evaluator import Evaluator, evaluate
from bgvision.engine.jit import kernel
from bgvision.engine.lookahead import Choices, Workspace, look_ahead, new_choices, new_workspace
from bgvision.engine.stakes import Stakes, stakes_of
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.training.engine.classes import CLASSES, checkers_back, position_classes
from bgvision.training.engine.play import played_positions

PLIES, USUAL_PLIES = 12, 10
"""A game is followed so far from each start, but some end sooner."""
FADE = 0.8
CANDIDATES = 2
START_WEIGHTS_BY_CHECKERS_BACK, RACE_WEIGHT = np.array([1.0, 1, 1, 1, 2, 3]), 0.3


@kernel
def _is_known(board: np.ndarray) -> bool:
    """The game is over, or in the bear-off table."""
    mover, opponent = rearmost_points(board)
    return opponent == 0 or max(mover, opponent) <= 6


@kernel
def _follow(
    engine: Evaluator,
    work: Workspace,
    stakes: Stakes,
    choices: Choices,
    rolls: np.ndarray,
    boards: np.ndarray,
    labels: np.ndarray,
) -> int:
    """Play on from the first of `boards`, fill them and their labels, and return how many there are."""
    raw, plies = np.zeros((len(boards), 6), np.float32), 0
    while plies < len(rolls) and not _is_known(boards[plies]):
        evaluate(engine, work.cache, boards[plies], raw[plies], False)
        look_ahead(engine, work, stakes, 0, boards[plies], CANDIDATES, choices)
        for outcome in range(6):
            labels[plies, outcome] = choices.mean[outcome]
        copy_board(choices.boards[rolls[plies], choices.best[rolls[plies], 0]], boards[plies + 1])
        plies += 1
    for ply in range(plies - 1, 0, -1):
        for outcome in range(6):
            labels[ply - 1, (outcome + 3) % 6] += FADE * (labels[ply, outcome] - raw[ply, outcome])
    return plies


def _starts(engine: Evaluator, games: int, rng: np.random.Generator) -> np.ndarray:
    met = played_positions(engine.pruning_net, 20 * games, int(rng.integers(2**31)), varied=True)
    weights = START_WEIGHTS_BY_CHECKERS_BACK.take(checkers_back(met), mode="clip")
    weights *= np.where(position_classes(met) == CLASSES.index("race"), RACE_WEIGHT, 1)
    return rng.choice(met, games, replace=False, p=weights / weights.sum())


def followed_games(engine: Evaluator, positions: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """About so many counts, with their six outcomes."""
    rng = np.random.default_rng(seed)
    return followed(engine, _starts(engine, -(-positions // USUAL_PLIES), rng), rng)


def followed(engine: Evaluator, starts: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The counts met in the engine's games from these, with their six outcomes."""
    work, stakes = new_workspace(), stakes_of(GameState(Position.start()), cubeless=True)
    rolls = rng.choice(len(ROLL_CHANCES), (len(starts), PLIES), p=ROLL_CHANCES)
    boards, labels = np.zeros((len(starts), PLIES + 1, WIDTH), np.int8), np.zeros((len(starts), PLIES, 6), np.float32)
    boards[:, 0, :26], choices = starts, new_choices(stakes)
    plies = [_follow(engine, work, stakes, choices, *game) for game in zip(rolls, boards, labels, strict=True)]
    reached = np.arange(PLIES) < np.array(plies)[:, None]
    return boards[:, :PLIES, :26][reached], labels[reached]
