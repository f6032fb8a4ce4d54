"""Sources of probabilities for positions. Each takes N × 26 counts and returns N × 6 exclusive outcomes."""

from collections.abc import Callable

import numpy as np

from bgvision.engine.boards import WIDTH
from bgvision.engine.encoding import exclusive
from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.search import Search
from bgvision.engine.stakes import stakes_of
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.training.engine.classes import CLASSES, position_classes

Teacher = Callable[[np.ndarray], np.ndarray]
SAGE_SHARE = 0.4


def gnubg_board(counts: np.ndarray) -> np.ndarray:
    """gnubg-nn's layout: the opponent's 25 counts, then the mover's."""
    return np.stack([(-counts[..., 24::-1]).clip(0), counts[..., 1:].clip(0)], -2)


def gnubg_teacher(counts: np.ndarray) -> np.ndarray:
    import gnubg_nn

    return exclusive(np.array([gnubg_nn.probabilities(board.tolist(), 0) for board in gnubg_board(counts)]))


def sage_teacher(counts: np.ndarray) -> np.ndarray:
    import bgbot_cpp
    import bgsage

    weights = bgsage.default_weights()
    strategy = bgbot_cpp.create_strategy(weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list)
    # Sage evaluates for the player who has just moved, and counts both bars as positive.
    boards = -counts[:, ::-1]
    boards[:, 0] *= -1
    answers = [strategy.evaluate_board(board, board)["probs"] for board in map(np.ndarray.tolist, boards)]
    return np.roll(exclusive(np.array(answers)), 3, axis=1)


def both_teachers(counts: np.ndarray) -> np.ndarray:
    """A blend, except in races, where Sage strays ten times as far as gnubg's raw net from gnubg's 2-ply."""
    outcomes = gnubg_teacher(counts)
    contact = position_classes(counts) != CLASSES.index("race")
    outcomes[contact] += SAGE_SHARE * (sage_teacher(counts[contact]) - outcomes[contact])
    return outcomes


def search_teacher(counts: np.ndarray) -> np.ndarray:
    """Our own shipped engine at one ply."""
    search, stakes = Search(load_evaluator()), stakes_of(GameState(Position.start()), cubeless=True)
    boards = np.pad(counts, ((0, 0), (0, WIDTH - 26)))
    return np.array([search.before_roll(board, 1, stakes)[:6] for board in boards], np.float32)


TEACHERS: dict[str, Teacher] = {
    "both": both_teachers,
    "gnubg": gnubg_teacher,
    "sage": sage_teacher,
    "search": search_teacher,
}
