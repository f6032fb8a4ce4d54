"""The neural engine, as the decoder asks for it."""

import numpy as np

from bgvision.engine.boards import ROLLS, new_move_buffer, replies, to_board
from bgvision.engine.evaluator import Evaluator, evaluate, new_cache
from bgvision.engine.jit import lean_kernel
from bgvision.engine.net import money_equity
from bgvision.engine.neural import NeuralEngine
from bgvision.game.position import Position


@lean_kernel
def _judge(
    evaluator: Evaluator, cache: np.ndarray, boards: np.ndarray, outcomes: np.ndarray, equities: np.ndarray
) -> None:
    for row in range(len(boards)):
        evaluate(evaluator, cache, boards[row], outcomes, np.bool_(True))
        equities[row] = -money_equity(outcomes)


class NeuralPlays:
    def __init__(self, engine: NeuralEngine) -> None:
        self.evaluator, self.cube_action = engine.evaluator, engine.cube_action
        self.cache, self.buffer = new_cache(), new_move_buffer()

    def every_play(self, boards: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        starts = [to_board(Position(tuple(counts))) for counts in boards.tolist()]
        by_roll = [
            self.buffer[slice(*replies(b, *roll, self.buffer))].copy() for b in starts for roll in ROLLS.tolist()
        ]
        turned = np.concatenate(by_roll)
        _judge(self.evaluator, self.cache, turned, np.zeros(6, np.float32), equities := np.zeros(len(turned)))
        return np.reshape(list(map(len, by_roll)), (len(boards), -1)), -turned[:, 25::-1], equities
