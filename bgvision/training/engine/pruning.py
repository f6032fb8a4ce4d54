"""Fit the small net that prunes. It only compares the plays of one roll, so it learns the main net's differences."""

from pathlib import Path

import numpy as np
import torch

from bgvision.engine.boards import WIDTH, new_move_buffer, replies
from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.evaluator import Evaluator, new_cache
from bgvision.engine.jit import kernel
from bgvision.engine.net import Net, finished, forward, money_equity
from bgvision.training.engine.play import played_positions
from bgvision.training.engine.players import roll
from bgvision.training.engine.supervised import EngineModel, dense_inputs, smooth_error
from bgvision.training.engine.teachers import raw_outcomes
from bgvision.training.fitting import Losses, Schedule, fit

LIKELY_PLAYS, OTHER_PLAYS = 6, 2
ROLLS_A_BATCH = 512
ABSOLUTE_WEIGHT = 0.15


@kernel
def _rival_plays(net: Net, rng: np.random.Generator, counts: np.ndarray, boards: np.ndarray) -> np.ndarray:
    """For a roll from each position with a choice: the net's best few plays, and some at random."""
    rivals, found = np.zeros((len(counts), LIKELY_PLAYS + OTHER_PLAYS, 26), np.int8), 0
    board, outcomes = np.zeros(WIDTH, np.int8), np.empty(6, np.float32)
    for position in counts:
        board[:26] = position
        high, low = roll(rng, False)
        start, stop = replies(board, high, low, boards)
        equities, over = np.empty(stop - start), False
        for row in range(start, stop):
            over |= finished(boards[row], outcomes)
            forward(net, boards[row], outcomes)
            equities[row - start] = money_equity(outcomes)
        if stop - start > 2 and not over:
            order = np.argsort(equities)
            for k in range(rivals.shape[1]):
                rank = k % len(order) if k < LIKELY_PLAYS else int(rng.random() * len(order))
                rivals[found, k] = boards[start + order[rank], :26]
            found += 1
    return rivals[:found]


def train_pruning(model: EngineModel, engine: Evaluator, rolls: int, schedule: Schedule, checkpoint: Path) -> None:
    positions = played_positions(engine.pruning_net, rolls, seed=4, varied=True)
    rivals = _rival_plays(engine.pruning_net, np.random.default_rng(0), positions, new_move_buffer())
    outcomes = raw_outcomes(engine, new_cache(), rivals.reshape(-1, 26)).reshape(len(rivals), -1, 6)
    points = torch.from_numpy(OUTCOME_POINTS).float()

    def batch_losses(rng: np.random.Generator) -> Losses:
        rows = rng.integers(len(rivals), size=ROLLS_A_BATCH)
        target = torch.from_numpy(outcomes[rows])
        logs = model(*map(torch.from_numpy, dense_inputs(rivals[rows].reshape(-1, 26)))).log_softmax(1)
        logs = logs.view(target.shape)
        errors = ((logs.exp() - target) * points).sum(-1)
        return {
            "outcomes": ABSOLUTE_WEIGHT * 10 * (target * ((target + 1e-9).log() - logs)).sum(-1).mean(),
            "differences": smooth_error(errors - errors[:, :LIKELY_PLAYS].mean(1, keepdim=True)),
        }

    fit(model, batch_losses, schedule, checkpoint)
