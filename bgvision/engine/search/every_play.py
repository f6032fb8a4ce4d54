"""Every play of every roll, with the small net's equity: a mild prior, for telling which play a film shows."""

import numpy as np

from bgvision.engine.boards import ROLLS, WIDTH, replies
from bgvision.engine.evaluator import Evaluator, evaluate
from bgvision.engine.jit import exact_kernel
from bgvision.engine.nets.net import money_equity
from bgvision.engine.search.lookahead import Workspace


@exact_kernel
def _judge(evaluator: Evaluator, work: Workspace, boards: np.ndarray, equities: np.ndarray) -> None:
    for row in range(len(boards)):
        evaluate(evaluator, work.cache, boards[row], work.outcomes[0], np.bool_(True))
        equities[row] = -money_equity(work.outcomes[0])


def every_play(
    evaluator: Evaluator, work: Workspace, positions: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    boards, rolls = np.pad(positions.astype(np.int8), ((0, 0), (0, WIDTH - 26))), ROLLS.tolist()
    found = [work.boards[slice(*replies(board, *roll, work.boards))].copy() for board in boards for roll in rolls]
    turned = np.concatenate([boards[:0], *found])
    _judge(evaluator, work, turned, equities := np.zeros(len(turned), np.float32))
    return np.array(list(map(len, found)), np.int32).reshape(-1, len(ROLLS)), -turned[:, 25::-1], equities
