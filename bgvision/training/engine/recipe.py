"""The engine's recipe: a start from a teacher or from the shipped net, rounds of learning, and the net that prunes."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from bgvision.engine.evaluator import Evaluator, load_evaluator
from bgvision.engine.nets.rounding import build_net
from bgvision.system.checkpoints import save_arrays
from bgvision.training.engine import dataset
from bgvision.training.engine.batches import BatchJudge
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.foresight import EngineJudge, Judge, Lessons, lessons
from bgvision.training.engine.learning import ROUNDS_REMEMBERED, Learner, Memory
from bgvision.training.engine.model import (
    MAIN_HIDDEN,
    PRUNING_HIDDEN,
    EngineGraph,
    EngineModel,
    best_device,
    save_engine,
    saved_models,
)
from bgvision.training.engine.play import played_positions
from bgvision.training.engine.pruning import train_pruning
from bgvision.training.engine.strehl import load_strehl, thinned
from bgvision.training.engine.supervised import train_supervised
from bgvision.training.engine.td import train_td
from bgvision.training.engine.teachers import labeller_for
from bgvision.training.fitting import Schedule, keep_freed_memory
from bgvision.training.plan import Budget, Plan

FIRST_PLAYER_GAMES, THINNING_POSITIONS = 40_000, 80_000
FRESH_RATE, TUNING_RATE, SEARCH_RATE = 0.002, 0.0004, 0.001
SEARCH_ROUNDS, SEARCH_STEPS, TEACHER_STEPS, PRUNING_STEPS = 2, 4000, 36_000, 12_000
DISTILLED_POSITIONS, DISTILLING_STEPS = 24_000_000, 56_000
PRUNING_ROLLS = 1_500_000
LABELLING_SHARE, PRUNING_SHARE = 0.5, 0.07
"""Of a round's minutes, and of all the minutes."""


@dataclass
class Nets:
    main: EngineModel
    small: EngineModel
    player: Evaluator
    """It plays the games that positions come from."""

    def judge(self) -> Judge:
        if best_device().type == "cuda":
            return BatchJudge(self.player.bearoff, self.main, self.small)
        return EngineJudge(self.player._replace(net=build_net(self.main.layers())))


def _start(plan: Plan) -> Nets:
    main, small = saved_models()
    nets = Nets(main, small, load_evaluator())
    if plan.from_shipped:
        return nets
    if plan.teacher_net:
        sample = played_positions(nets.player.pruning_net, min(plan.round_positions, THINNING_POSITIONS), 1, True)
        nets.main = EngineModel.from_layers(thinned(load_strehl(plan.teacher_net), MAIN_HIDDEN, sample))
        return nets
    nets.main = EngineModel(MAIN_HIDDEN)
    if plan.data is None:
        first, _ = train_td(plan.work / "first-player.npz", min(plan.games, FIRST_PLAYER_GAMES))
        nets.player = nets.player._replace(net=first, pruning_net=first)
    return nets


def _from_teacher(plan: Plan, nets: Nets) -> np.ndarray:
    """Returns the last round's positions."""
    rounds, folders = plan.rounds or 1, [plan.data] if plan.data else []
    for number in range(rounds):
        if not plan.data:
            folders.append(plan.checkpoint(f"positions-{plan.teacher}-{number + 1}").with_suffix(""))
            labeller = labeller_for(plan.teacher, nets.player, plan.teacher_net)
            dataset.generate(folders[-1], plan.round_positions, labeller, seed=10 + number)
        counts, outcomes = dataset.load(*folders[-ROUNDS_REMEMBERED:])
        rate = TUNING_RATE if plan.from_shipped else max(TUNING_RATE, FRESH_RATE / (1 + number / 4))
        schedule = Schedule(plan.budget(TEACHER_STEPS, rounds), rate, 0.015, 0.9, bfloat16=plan.bfloat16)
        train_supervised(nets.main, counts, outcomes, schedule, plan.checkpoint(f"engine-{plan.teacher}-{number + 1}"))
        fitted = build_net(nets.main.layers())
        nets.player = nets.player._replace(net=fitted, pruning_net=fitted)
    return counts


def _saved_lessons(path: Path) -> Lessons:
    with np.load(path) as saved:
        return Lessons(**saved)


def _from_search(plan: Plan, nets: Nets, name: str) -> np.ndarray:
    """The rate falls to zero over all the rounds, and the result is the running mean. Returns the last positions."""
    rounds, checkpoint, done = plan.rounds or SEARCH_ROUNDS, plan.checkpoint(name), 0
    if checkpoint.exists():
        nets.main, _ = saved_models(checkpoint)
        with np.load(checkpoint) as saved:
            done = int(saved["rounds"])
    minutes = (plan.minutes or 0) * (1 - PRUNING_SHARE) / rounds
    labelling = Budget(plan.round_positions, minutes * LABELLING_SHARE)
    fitting = Budget(plan.steps or SEARCH_STEPS, minutes * (1 - LABELLING_SHARE))
    learner, memory, positions = Learner(nets.main.to(best_device()), plan.bfloat16), Memory(), 0
    nets.main, nets.small = learner.mean, nets.small.to(best_device())
    for number in range(max(0, done - ROUNDS_REMEMBERED), done):
        if (path := plan.checkpoint(f"{name}-lessons-{number + 1}")).exists():
            memory.add(_saved_lessons(path), best_device())
    progress = tqdm(range(done, rounds), "Learning from search", rounds, unit="round", initial=done)
    for number in progress:
        if not (path := plan.checkpoint(f"{name}-lessons-{number + 1}")).exists():
            save_arrays(path, False, **lessons(nets.judge(), nets.player.pruning_net, labelling, 1 + number)._asdict())
        memory.add(found := _saved_lessons(path), best_device())
        positions += 2 * len(found.counts)
        rates = (SEARCH_RATE * (1 - share / rounds) for share in (number, number + 1))
        learner.fit(partial(memory.batch_loss, learner.model), fitting, *rates)
        save_engine(checkpoint, nets.main.layers(), nets.small.layers(), rounds=number + 1)
        progress.set_postfix(positions=f"{positions:,}", steps=learner.steps, loss=memory.batch_loss(nets.main).item())
    if done >= rounds:
        return played_positions(nets.player.pruning_net, min(plan.round_positions, PRUNING_ROLLS), 4, varied=True)
    return memory.counts[:, 0].numpy(force=True)


def learn(plan: Plan) -> Nets:
    """Writes `engine.npz`. A teacher's net is distilled first, and then the rounds learn from search."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    keep_freed_memory()
    torch.backends.cuda.matmul.allow_tf32 = True
    nets = _start(plan)
    if plan.teacher_net and not (plan.data or plan.from_shipped):
        plan = replace(plan, minutes=plan.minutes and plan.minutes / 2)
        sizes = plan.positions or DISTILLED_POSITIONS, plan.steps or DISTILLING_STEPS
        _from_teacher(replace(plan, rounds=1, positions=sizes[0], steps=sizes[1]), nets)
        positions = _from_search(replace(plan, teacher="search"), nets, "engine-strehl-search")
    elif plan.teacher == "search" and not plan.data:
        positions = _from_search(plan, nets, "engine-search")
    else:
        positions = _from_teacher(plan, nets)
    positions = positions[np.random.default_rng(0).choice(len(positions), min(len(positions), PRUNING_ROLLS), False)]
    budget = Budget(min(5 * (plan.steps or PRUNING_STEPS), PRUNING_STEPS), (plan.minutes or 0) * PRUNING_SHARE)
    sorter = build_net(nets.small.layers())
    nets.small = (nets.small if plan.from_shipped else EngineModel(PRUNING_HIDDEN)).to(best_device())
    train_pruning(nets.small, nets.main.to(best_device()), sorter, positions, budget)
    save_engine(plan.output("engine.npz"), nets.main.layers(), nets.small.layers())
    return nets


def train_engine(plan: Plan) -> str:
    from bgvision.training.convert import convert

    learn(plan)
    main, _ = saved_models(plan.output("engine.npz"))
    convert("engine", EngineGraph(main), plan.output("engine.tflite"))
    points, interval = against_pubeval(build_net(main.layers()), min(plan.games, 2000), seed=0)
    return (
        f"{plan.done('engine.npz', 'engine.tflite')} It wins {points:+.2f} +/- {interval:.2f} a game against pubEval."
    )
