"""Fit the small net that prunes. It only compares the plays of one roll, so it learns the main net's differences."""

import numpy as np
import torch
from torch import Tensor

from bgvision.engine.boards import WIDTH, new_move_buffer, replies
from bgvision.engine.evaluator import finished
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import MEMORY, Net, forward, money_equity
from bgvision.system.processes import default_workers, map_on_threads
from bgvision.training.engine.learning import Learner
from bgvision.training.engine.model import EngineModel
from bgvision.training.engine.players import roll
from bgvision.training.engine.supervised import divergence, smooth_error
from bgvision.training.plan import Budget

LIKELY_PLAYS, OTHER_PLAYS = 6, 2
ROLLS_A_BATCH, ROLLS_A_JOB = 2048, 8192
RATE, OUTCOMES_WEIGHT = 0.005, 1.5


@kernel
def _rival_plays(net: Net, rng: np.random.Generator, counts: np.ndarray, boards: np.ndarray) -> np.ndarray:
    """For a roll from each position with a choice: the net's best few plays, and some at random."""
    rivals, found = np.zeros((len(counts), LIKELY_PLAYS + OTHER_PLAYS, 26), np.int8), 0
    board, outcomes = np.zeros(WIDTH, np.int8), np.empty(6, np.float32)
    memory = np.zeros(MEMORY, np.int16)
    for position in counts:
        board[:26] = position
        high, low = roll(rng, False)
        start, stop = replies(board, high, low, boards)
        equities, over = np.empty(stop - start), False
        for row in range(start, stop):
            over |= finished(boards[row], outcomes)
            forward(net, memory, boards[row], outcomes)
            equities[row - start] = money_equity(outcomes)
        if stop - start > 2 and not over:
            order = np.argsort(equities)
            for k in range(rivals.shape[1]):
                rank = k % len(order) if k < LIKELY_PLAYS else int(rng.random() * len(order))
                rivals[found, k] = boards[start + order[rank], :26]
            found += 1
    return rivals[:found]


def train_pruning(model: EngineModel, main: EngineModel, sorter: Net, positions: np.ndarray, budget: Budget) -> None:
    """On a roll from each position. `sorter` picks the plays that are worth telling apart."""

    def rivals_from(first: int) -> np.ndarray:
        rng = np.random.default_rng(first)
        return _rival_plays(sorter, rng, positions[first : first + ROLLS_A_JOB], new_move_buffer())

    jobs = map_on_threads(rivals_from, range(0, len(positions), ROLLS_A_JOB), default_workers())
    rivals = torch.from_numpy(np.concatenate(list(jobs))).to(main.outcome_points.device)
    with torch.no_grad():
        outcomes = torch.cat([main(part.flatten(0, 1)).exp() for part in rivals.split(ROLLS_A_JOB)])

    def batch_loss() -> Tensor:
        rows = torch.randint(len(rivals), (min(ROLLS_A_BATCH, len(rivals)),), device=rivals.device)
        logs, target = model(rivals[rows].flatten(0, 1)), outcomes.view(len(rivals), -1, 6)[rows].flatten(0, 1)
        errors = model.equity(logs.exp() - target).view(len(rows), -1)
        differences = errors - errors[:, :LIKELY_PLAYS].mean(1, keepdim=True)
        return OUTCOMES_WEIGHT * divergence(logs, target) + smooth_error(differences)

    Learner(model).fit(batch_loss, budget, RATE, 0)
