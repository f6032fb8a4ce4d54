"""TD(λ) self-play from random weights, for a net with one hidden layer."""

import time
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bgvision.engine.boards import START, WIDTH, copy_board, new_move_buffer, replies
from bgvision.engine.encoding import INPUTS, MAX_ACTIVE, PER_SIDE, encode
from bgvision.engine.jit import kernel
from bgvision.engine.net import Net, build_net, finished, forward
from bgvision.system.checkpoints import save_arrays
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.players import MAX_PLIES, best_reply, roll

LAMBDA = 0.5
SLOW = 0.05
"""Weights that every position moves, the output layer's and the summary inputs', learn at this share of the rate."""
SETTLING_SHARE = 0.375
"""The rate falls to zero over this last share of the games."""
GAMES_A_ROUND = 10_000
CURVE_GAMES = 2_000


def random_net(hidden: int, seed: int) -> Net:
    rng = np.random.default_rng(seed)
    return build_net([(rng.normal(0, 0.1, (a, b)), np.zeros(b)) for a, b in ((INPUTS, hidden), (hidden, 6))])


@kernel
def _learn(net: Net, board: np.ndarray, target: np.ndarray, rate: float, predicted: np.ndarray) -> None:
    """One cross-entropy step towards `target`; `predicted` gets the net's answer before the step."""
    hidden = net.sizes[1]
    first = net.weights[: (INPUTS + 1) * hidden].reshape(INPUTS + 1, hidden)
    second = net.weights[(INPUTS + 1) * hidden :][: (hidden + 1) * 6].reshape(hidden + 1, 6)
    indices, values = np.empty(MAX_ACTIVE, np.int32), np.empty(MAX_ACTIVE, np.float32)
    active = encode(board, indices, values, predicted)
    indices[active], values[active] = INPUTS, 1.0
    forward(net, board, predicted)
    sums = np.zeros(hidden, np.float32)
    for k in range(active + 1):
        for node in range(hidden):
            sums[node] += values[k] * first[indices[k], node]
    steps = np.zeros(hidden, np.float32)
    for outcome in range(6):
        step = rate * (target[outcome] - predicted[outcome])
        second[hidden, outcome] += SLOW * step
        for node in range(hidden):
            if sums[node] > 0:
                steps[node] += step * second[node, outcome]
                second[node, outcome] += SLOW * step * sums[node]
    for k in range(active + 1):
        on_a_point = indices[k] < 2 * PER_SIDE and indices[k] % PER_SIDE < 100
        scale = np.float32(values[k] * (1.0 if on_a_point else SLOW))
        for node in range(hidden):
            first[indices[k], node] += scale * steps[node]


@kernel
def self_play(net: Net, rng: np.random.Generator, boards: np.ndarray, games: int, rate: float) -> None:
    """Play each game, then learn its λ-returns from the last position back to the first."""
    history = np.empty((MAX_PLIES, WIDTH), np.int8)
    target, predicted = np.empty(6, np.float32), np.empty(6, np.float32)
    for _ in range(games):
        board, plies = START.copy(), 0
        while not finished(board, target):
            if plies == MAX_PLIES:
                forward(net, board, target)
                break
            copy_board(board, history[plies])
            high, low = roll(rng, plies == 0)
            start, stop = replies(board, high, low, boards)
            copy_board(boards[best_reply(net, boards, start, stop)], board)
            plies += 1
        for ply in range(plies - 1, -1, -1):
            for outcome in range(3):
                target[outcome], target[outcome + 3] = target[outcome + 3], target[outcome]
            _learn(net, history[ply], target, rate, predicted)
            for outcome in range(6):
                target[outcome] = LAMBDA * target[outcome] + (1 - LAMBDA) * predicted[outcome]


def train_td(checkpoint: Path, games: int, hidden: int = 80, seed: int = 0) -> tuple[Net, np.ndarray]:
    """Train up to `games` in all. The curve's rows are games, CPU seconds, points against pubEval, and its ±95%."""
    net, curve = random_net(hidden, seed), np.zeros((0, 4))
    if checkpoint.exists():
        with np.load(checkpoint) as saved:
            net, curve = net._replace(weights=saved["weights"], sizes=saved["sizes"]), saved["curve"]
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
            curve = np.vstack([curve, (played, seconds, *against_pubeval(net, min(batch, CURVE_GAMES), seed + played))])
            save_arrays(checkpoint, weights=net.weights, sizes=net.sizes, curve=curve)
            progress.set_postfix_str(f"{curve[-1, 2]:+.2f} against pubEval", refresh=False)
            progress.update(batch)
    return net, curve
