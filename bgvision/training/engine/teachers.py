"""Sources of probabilities for positions. Each takes N × 26 counts and returns N × 6 exclusive outcomes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from bgvision.engine.boards import WIDTH
from bgvision.engine.encoding import exclusive
from bgvision.engine.evaluator import Cache, Evaluator, evaluate, new_cache
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import Net
from bgvision.training.engine.classes import CLASSES, both_home, position_classes
from bgvision.training.engine.dataset import Labeller
from bgvision.training.engine.foresight import EngineJudge, lessons
from bgvision.training.engine.play import played_positions
from bgvision.training.plan import Budget

Teacher = Callable[[np.ndarray], np.ndarray]
SAGE_SHARE, STREHL_SHARE = 0.4, 0.82
RACE_SHARE_KEPT = 0.35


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


@kernel
def raw_outcomes(engine: Evaluator, cache: Cache, counts: np.ndarray) -> np.ndarray:
    outcomes, board = np.zeros((len(counts), 6), np.float32), np.zeros(WIDTH, np.int8)
    for row in range(len(counts)):
        board[:26] = counts[row]
        evaluate(engine, cache, board, outcomes[row], False)
    return outcomes


def strehl_teacher(engine: Evaluator, path: Path, counts: np.ndarray) -> np.ndarray:
    """A blend with our own net, whose errors are other ones; in races, ours alone."""
    from bgvision.training.engine.strehl import load_strehl, strehl_outcomes

    outcomes = raw_outcomes(engine, new_cache(), counts)
    contact = position_classes(counts) != CLASSES.index("race")
    outcomes[contact] += STREHL_SHARE * (strehl_outcomes(load_strehl(path), counts[contact]) - outcomes[contact])
    return outcomes


def _taught(player: Net, teacher: Teacher, positions: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    counts = played_positions(player, positions, seed, varied=True)
    counts = np.unique(counts.view("V26")).view(np.int8).reshape(-1, 26)
    lucky = np.random.default_rng(seed).random(len(counts)) < RACE_SHARE_KEPT
    counts = counts[((position_classes(counts) != CLASSES.index("race")) | lucky) & ~both_home(counts)]
    return counts, teacher(counts)


def _searched(engine: Evaluator, positions: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    counts, outcomes = lessons(EngineJudge(engine), engine.pruning_net, Budget(positions), seed)
    return counts.reshape(-1, 26), outcomes.reshape(-1, 6)


def labeller_for(name: str, engine: Evaluator, net: Path | None = None) -> Labeller:
    others: dict[str, Teacher] = {"both": both_teachers, "gnubg": gnubg_teacher, "sage": sage_teacher}
    teacher = partial(strehl_teacher, engine, net) if net else others.get(name)
    return partial(_taught, engine.pruning_net, teacher) if teacher else partial(_searched, engine)
