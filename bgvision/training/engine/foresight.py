"""Labels from the engine's own search, for two rival plays at a time, carried back along its games as TD(λ) does.

A label starts as the one-ply value. Wherever the game then goes, one more ply shows how far off the raw net is there,
and a fading share of that is added. So a label sees several turns ahead for the price of one, and holds no dice luck.
Both rivals get the same share, so the difference between them holds no noise either.
"""

import threading
import time
from contextlib import closing
from functools import partial
from itertools import count
from typing import NamedTuple, Protocol

import numpy as np

from bgvision.engine.boards import ROLL_CHANCES, ROLLS, WIDTH, replies
from bgvision.engine.encoding import OUTCOME_POINTS
from bgvision.engine.evaluator import Evaluator, evaluate
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import Net, money_equity
from bgvision.engine.search.expectimax import Search
from bgvision.engine.search.lookahead import Workspace
from bgvision.engine.worth.stakes import stakes_of
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.system.processes import default_workers, map_on_threads
from bgvision.training.engine.classes import CLASSES, both_home, checkers_back, position_classes
from bgvision.training.engine.play import played_positions
from bgvision.training.plan import Budget

PLIES, FADE = 16, 0.8
"""A game is followed so far from its start."""
RIVAL_SPREAD, ANY_RIVAL = 0.03, 0.1
"""A play this much worse is e times less often the rival, and this share of rivals are any legal play."""
START_WEIGHTS_BY_CHECKERS_BACK, RACE_WEIGHT, MET_A_START = np.array([1, 1, 1, 1, 1.5, 2]), 0.3, 8


class Lessons(NamedTuple):
    counts: np.ndarray
    """pair × 2 × 26: after the raw net's best play of a roll, and after a rival."""
    outcomes: np.ndarray


class Ply(NamedTuple):
    """For each board: its one-ply outcomes, the pair after its roll, and the raw outcomes of that pair's first."""

    mean: np.ndarray
    pairs: np.ndarray
    raw: np.ndarray


class Judge(Protocol):
    games: int
    """How many it likes to follow in step."""

    def __call__(self, boards: np.ndarray, rolls: np.ndarray, rng: np.random.Generator) -> Ply: ...


@kernel
def _rivals(
    engine: Evaluator, work: Workspace, boards: np.ndarray, rolls: np.ndarray, rng: np.random.Generator, ply: Ply
) -> None:
    for k in range(len(boards)):
        start, stop = replies(boards[k], ROLLS[rolls[k], 0], ROLLS[rolls[k], 1], work.boards)
        best = rival = start
        for row in range(start, stop):
            evaluate(engine, work.cache, work.boards[row], work.outcomes[row], np.bool_(False))
            work.equities[row] = money_equity(work.outcomes[row])
            best = row if work.equities[row] < work.equities[best] else best
        spread, highest = 1e6 if rng.random() < ANY_RIVAL else RIVAL_SPREAD, -1e9
        for row in range(start, stop):
            appeal = -np.log(-np.log(rng.random())) - work.equities[row] / spread
            if row != best and appeal > highest:
                rival, highest = row, appeal
        for point in range(26):
            ply.pairs[k, 0, point], ply.pairs[k, 1, point] = work.boards[best, point], work.boards[rival, point]
        for outcome in range(6):
            ply.raw[k, outcome] = work.outcomes[best, outcome]


class EngineJudge:
    """The integer engine, which on a processor is many times quicker than PyTorch. Threads may share one."""

    games = 64

    def __init__(self, engine: Evaluator) -> None:
        self.engine, self.stakes = engine, stakes_of(GameState(Position.start()), cubeless=True)
        self._own = threading.local()

    def __call__(self, boards: np.ndarray, rolls: np.ndarray, rng: np.random.Generator) -> Ply:
        search = self._own.search = getattr(self._own, "search", None) or Search(self.engine)
        mean = search.before_roll(boards, 1, self.stakes)[:, :6]
        ply = Ply(mean, np.zeros((len(boards), 2, 26), np.int8), np.zeros((len(boards), 6), np.float32))
        _rivals(self.engine, search.work, boards, rolls, rng, ply)
        return ply


def _need_the_net(counts: np.ndarray) -> np.ndarray:
    return (counts < 0).any(-1) & ~both_home(counts)


def followed(
    judge: Judge, starts: np.ndarray, rng: np.random.Generator, fade: float = FADE
) -> tuple[Lessons, np.ndarray]:
    """Each game's lessons by ply, the first with its start twice, and which of them were reached."""
    games = len(starts)
    boards, labels = np.zeros((games, PLIES + 1, 2, WIDTH), np.int8), np.zeros((games, PLIES, 2, 6), np.float32)
    surprises, reached = np.zeros((games, PLIES, 6), np.float32), np.zeros((games, PLIES), bool)
    boards[:, 0, :, :26], live, raw = starts[:, None], np.arange(games), np.zeros((games, 6), np.float32)
    for ply in range(PLIES):
        distinct = np.c_[np.ones(len(live), bool), (boards[live, ply, 0] != boards[live, ply, 1]).any(1)]
        rows = distinct.cumsum().reshape(-1, 2) - 1
        rolls = rng.choice(len(ROLLS), len(live), p=ROLL_CHANCES).repeat(distinct.sum(1))
        found = judge(boards[live, ply][distinct], rolls, rng)
        labels[live, ply], reached[live, ply] = found.mean[rows], True
        played = rows[np.arange(len(live)), (found.mean @ OUTCOME_POINTS)[rows].argmin(1)]
        surprises[live, ply] = found.mean[played] - raw
        unknown = _need_the_net(pairs := found.pairs[played])
        boards[live, ply + 1, :, :26] = np.where(unknown[:, :, None], pairs, pairs[:, :1])
        live, raw = live[unknown[:, 0]], found.raw[played[unknown[:, 0]]]
        if not len(live):
            break
    carried = np.zeros((games, 6), np.float32)
    for ply in range(PLIES - 1, 0, -1):
        carried[:] = fade * np.roll(surprises[:, ply] + carried, 3, 1)
        labels[:, ply - 1] += carried[:, None]
    return Lessons(boards[:, :PLIES, :, :26], labels), reached


def batch_of_lessons(judge: Judge, player: Net, seed: int) -> Lessons:
    """The games start in `player`'s varied play, with more back games and fewer races."""
    rng = np.random.default_rng(seed)
    met = played_positions(player, max(1000, MET_A_START * judge.games), seed, varied=True)
    met = met[_need_the_net(met)]
    weights = START_WEIGHTS_BY_CHECKERS_BACK.take(checkers_back(met), mode="clip")
    weights *= np.where(position_classes(met) == CLASSES.index("race"), RACE_WEIGHT, 1)
    found, reached = followed(judge, rng.choice(met, judge.games, replace=False, p=weights / weights.sum()), rng)
    return Lessons(found.counts[reached], found.outcomes[reached])


def lessons(judge: Judge, player: Net, budget: Budget, seed: int) -> Lessons:
    """The budget's steps are positions."""
    began, found, positions = time.monotonic(), [], 0
    batches = map_on_threads(partial(batch_of_lessons, judge, player), count(seed << 20), default_workers(), 1)
    with closing(batches):
        for batch in batches:
            found.append(batch)
            positions += 2 * len(batch.counts)
            if budget.share_spent(positions, time.monotonic() - began) >= 1:
                break
    return Lessons(*map(np.concatenate, zip(*found, strict=True)))
