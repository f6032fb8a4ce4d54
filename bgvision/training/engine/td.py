"""TD(λ) self-play from random weights, for a net with one hidden layer."""

import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from bgvision.engine.boards import START, WIDTH, copy_board, new_move_buffer, replies
from bgvision.engine.compiling.intrinsics import stack_array
from bgvision.engine.encoding import INPUTS, PER_SIDE, SLOT_VALUES, describe, slot_inputs
from bgvision.engine.evaluator import finished
from bgvision.engine.jit import kernel
from bgvision.engine.nets.net import Net, money_equity
from bgvision.engine.nets.rounding import build_net
from bgvision.system.checkpoints import save_arrays
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.players import MAX_PLIES, roll

LAMBDA = 0.5
SLOW = 0.05
"""Weights that every position moves, the output layer's and the summary inputs', learn at this share of the rate."""
SETTLING_SHARE = 0.375
"""The rate falls to zero over this last share of the games."""
GAMES_A_ROUND = 10_000
CURVE_GAMES = 2_000
SLOT_INPUTS = slot_inputs().astype(np.float32).reshape(-1, INPUTS + 1)
FED_INPUTS = np.argsort(SLOT_INPUTS == 0, kind="stable")[:, :8].copy()
FED_VALUES = np.take_along_axis(SLOT_INPUTS, FED_INPUTS, 1)
"""For each value of each slot: the few inputs that it adds to, and how much. Zeros come last."""
RATES = np.where((np.arange(INPUTS + 1) < 2 * PER_SIDE) & (np.arange(INPUTS + 1) % PER_SIDE < 100), 1, SLOW)


class FloatNet(NamedTuple):
    """Each layer's last row is its biases."""

    first: np.ndarray
    second: np.ndarray

    def rounded(self) -> Net:
        return build_net([(layer[:-1], layer[-1]) for layer in self])


def random_net(hidden: int, seed: int) -> FloatNet:
    rng, shapes = np.random.default_rng(seed), ((INPUTS, hidden), (hidden, 6))
    return FloatNet(*(np.pad(rng.normal(0, 0.1, shape), ((0, 1), (0, 0))).astype(np.float32) for shape in shapes))


@kernel
def _forward(net: FloatNet, board: np.ndarray, inputs: np.ndarray, sums: np.ndarray, outcomes: np.ndarray) -> None:
    slots = stack_array(WIDTH, np.int8)
    possible = describe(board, np.zeros(3, np.int16), slots)
    inputs[:], sums[:] = 0, 0
    for slot in range(WIDTH):
        row, k = SLOT_VALUES * slot + slots[slot] % SLOT_VALUES, 0
        while FED_VALUES[row, k]:
            inputs[FED_INPUTS[row, k]] += FED_VALUES[row, k]
            k += 1
    for row in range(len(inputs)):
        if inputs[row]:
            for node in range(len(sums)):
                sums[node] += inputs[row] * net.first[row, node]
    for outcome in range(6):
        logit = net.second[-1, outcome]
        for node in range(len(sums)):
            logit += max(sums[node], np.float32(0)) * net.second[node, outcome]
        outcomes[outcome] = np.exp(logit) * (possible >> outcome & 1)
    outcomes /= outcomes.sum()


@kernel
def _learn(net: FloatNet, inputs: np.ndarray, sums: np.ndarray, errors: np.ndarray) -> None:
    """One cross-entropy step, after `_forward`. The outcomes' `errors` are already times the rate."""
    steps = np.zeros(len(sums), np.float32)
    for outcome in range(6):
        net.second[-1, outcome] += SLOW * errors[outcome]
        for node in range(len(sums)):
            if sums[node] > 0:
                steps[node] += errors[outcome] * net.second[node, outcome]
                net.second[node, outcome] += SLOW * errors[outcome] * sums[node]
    for row in range(len(inputs)):
        if inputs[row]:
            scale = np.float32(inputs[row] * RATES[row])
            for node in range(len(sums)):
                net.first[row, node] += scale * steps[node]


@kernel
def self_play(net: FloatNet, rng: np.random.Generator, boards: np.ndarray, games: int, rate: float) -> None:
    """Play each game, then learn its λ-returns from the last position back to the first."""
    history = np.empty((MAX_PLIES, WIDTH), np.int8)
    target, predicted = np.empty(6, np.float32), np.empty(6, np.float32)
    inputs, sums = np.empty(INPUTS + 1, np.float32), np.empty(net.first.shape[1], np.float32)
    errors = np.empty(6, np.float32)
    for _ in range(games):
        board, plies = START.copy(), 0
        while not finished(board, target):
            if plies == MAX_PLIES:
                _forward(net, board, inputs, sums, target)
                break
            copy_board(board, history[plies])
            high, low = roll(rng, plies == 0)
            start, stop = replies(board, high, low, boards)
            lowest = 1e9
            for row in range(start, stop):
                if not finished(boards[row], predicted):
                    _forward(net, boards[row], inputs, sums, predicted)
                if money_equity(predicted) < lowest:
                    lowest = money_equity(predicted)
                    copy_board(boards[row], board)
            plies += 1
        for ply in range(plies - 1, -1, -1):
            for outcome in range(3):
                target[outcome], target[outcome + 3] = target[outcome + 3], target[outcome]
            _forward(net, history[ply], inputs, sums, predicted)
            for outcome in range(6):
                errors[outcome] = rate * (target[outcome] - predicted[outcome])
                target[outcome] = LAMBDA * target[outcome] + (1 - LAMBDA) * predicted[outcome]
            _learn(net, inputs, sums, errors)


def train_td(checkpoint: Path, games: int, hidden: int = 80, seed: int = 0) -> tuple[Net, np.ndarray]:
    """Train up to `games` in all. The curve's rows are games, CPU seconds, points against pubEval, and its ±95%."""
    net, curve = random_net(hidden, seed), np.zeros((0, 4))
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            first, second, _ = np.split(saved["weights"], np.cumsum([layer.size for layer in net]))
            net, curve = FloatNet(first.reshape(-1, hidden), second.reshape(-1, 6)), saved["curve"]
    played, seconds = (int(curve[-1, 0]), curve[-1, 1]) if len(curve) else (0, 0.0)
    boards = new_move_buffer()
    self_play(net, np.random.default_rng(seed), boards, 0, 0.0)  # Keeps compiling out of the curve's times.
    with tqdm(total=games, initial=played, desc="TD self-play", unit="game") as progress:
        while played < games:
            batch = min(GAMES_A_ROUND, games - played)
            rng = np.random.default_rng([seed, played])
            began = time.process_time()
            settling = min(1, (1 - played / games) / SETTLING_SHARE)
            self_play(net, rng, boards, batch, settling * 0.05 / (1 + played / 40_000))
            played, seconds = played + batch, seconds + time.process_time() - began
            points = against_pubeval(net.rounded(), min(batch, CURVE_GAMES), seed + played)
            curve = np.vstack([curve, (played, seconds, *points)])
            save_arrays(checkpoint, weights=np.concatenate([layer.ravel() for layer in net]), curve=curve)
            progress.set_postfix_str(f"{curve[-1, 2]:+.2f} against pubEval", refresh=False)
            progress.update(batch)
    return net.rounded(), curve
