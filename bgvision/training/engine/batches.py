"""One ply for many boards at once, on a GPU: the processor lists the plays, and PyTorch judges them in one batch."""

import threading
from copy import deepcopy

import numpy as np
import torch
from torch import Tensor

from bgvision.engine.boards import MAX_BOARDS, ROLL_CHANCES, ROLLS, WIDTH, copy_board, new_move_buffer, replies
from bgvision.engine.evaluator import known_outcomes
from bgvision.engine.jit import lean_kernel
from bgvision.training.engine.foresight import ANY_RIVAL, RIVAL_SPREAD, Ply
from bgvision.training.engine.model import EngineModel

CANDIDATES = 4
"""The main net chooses among so many of the small net's favourites."""
USUAL_PLAYS = 700
"""Of all 21 rolls: room that is nearly always enough."""
KNOWN_WORD = 7
"""A board's last 32 bits: its row among the known outcomes, or 0 if the net must judge it."""


@lean_kernel
def _list_plays(
    bearoff: np.ndarray,
    boards: np.ndarray,
    scratch: np.ndarray,
    plays: np.ndarray,
    sizes: np.ndarray,
    known: np.ndarray,
) -> int:
    """Fill `plays` for each board and roll. Returns the rows of `known` that were used, or 0 if there is no room."""
    words, end, rows = plays.view(np.int32), 0, 1
    for board in range(len(boards)):
        for roll in range(len(ROLLS)):
            start, stop = replies(boards[board], ROLLS[roll, 0], ROLLS[roll, 1], scratch)
            if end + stop - start >= len(plays):
                return 0
            sizes[len(ROLLS) * board + roll] = stop - start
            for row in range(start, stop):
                copy_board(scratch[row], plays[end])
                if known_outcomes(bearoff, scratch[row], known[rows]):
                    words[end, KNOWN_WORD] = rows
                    rows += 1
                end += 1
    return rows


def _judged(model: EngineModel, boards: Tensor, known: Tensor) -> Tensor:
    rows = boards.view(torch.int32)[:, KNOWN_WORD].long()
    return torch.where(rows[:, None] > 0, known[rows], model(boards[:, :26]).float().exp())


class BatchJudge:
    """A snapshot of both nets, on their device. Threads may share one."""

    games = 2048

    def __init__(self, bearoff: np.ndarray, main: EngineModel, small: EngineModel) -> None:
        self.bearoff, self.main, self.small = bearoff, deepcopy(main), deepcopy(small)
        self.device = main.outcome_points.device
        if self.device.type == "cuda":
            self.main, self.small = self.main.half(), self.small.half()  # It costs an equity about 0.001.
        self.roll_chances = torch.tensor(ROLL_CHANCES, dtype=torch.float32, device=self.device)[:, None]
        self._own = threading.local()

    def _plays(self, boards: np.ndarray) -> tuple[Tensor, Tensor, Tensor]:
        """Every play of every roll, how many each roll has, and the outcomes that are known."""
        own, sizes = self._own, np.zeros(len(boards) * len(ROLLS), np.int64)
        room = MAX_BOARDS + USUAL_PLAYS * len(boards)
        while True:
            if len(getattr(own, "plays", ())) < room:
                own.plays = torch.empty((room, WIDTH), dtype=torch.int8, pin_memory=self.device.type == "cuda")
                own.known, own.scratch = np.zeros((room, 6), np.float32), new_move_buffer()
            if rows := _list_plays(self.bearoff, boards, own.scratch, own.plays.numpy(), sizes, own.known):
                break
            room = 2 * len(own.plays)
        plays = own.plays[: int(sizes.sum())].to(self.device)
        return plays, torch.from_numpy(sizes).to(self.device), torch.from_numpy(own.known[:rows]).to(self.device)

    @torch.no_grad()
    def __call__(self, boards: np.ndarray, rolls: np.ndarray, rng: np.random.Generator) -> Ply:
        plays, sizes, known = self._plays(boards)
        draws = np.c_[rng.gumbel(size=(len(boards), CANDIDATES)), rng.random((len(boards), 2)), rolls]
        noise, (wild, pick, roll) = (drawn := torch.from_numpy(draws).to(self.device))[:, :-3], drawn[:, -3:].T
        # Equities are the next player's, so the lowest is best. One sort orders the plays within every roll.
        owners = torch.repeat_interleave(sizes, output_size=len(plays))
        order = (8 * owners.double() + self.main.equity(_judged(self.small, plays, known))).argsort()
        firsts, ranks = sizes.cumsum(0) - sizes, torch.arange(CANDIDATES, device=self.device)
        listed = order[firsts[:, None] + torch.minimum(ranks, sizes[:, None] - 1)]
        outcomes = _judged(self.main, plays[listed.flatten()], known).view(-1, CANDIDATES, 6)
        equities = self.main.equity(outcomes)
        every, chosen = torch.arange(len(sizes), device=self.device), equities.argmin(1)
        best, raw = listed[every, chosen], outcomes[every, chosen]
        mean = (raw.view(len(boards), len(ROLLS), 6) * self.roll_chances).sum(1)
        came = every[:: len(ROLLS)] + roll.long()
        appeal = noise - equities[came] / RIVAL_SPREAD - 1e6 * (listed[came] == best[came, None])
        anyone = firsts[came] + (pick * sizes[came]).long()
        rival = torch.where(wild < ANY_RIVAL, anyone, listed[came, appeal.argmax(1)])
        pairs = plays[torch.stack([best[came], rival], 1), :26]
        return Ply(*(part.numpy(force=True) for part in (mean.roll(3, 1), pairs, raw[came])))
