"""The engine's recipe, in rounds: play, label the positions, and fit the net to them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from bgvision.engine.evaluator import NETS, Evaluator, load_evaluator, load_layers
from bgvision.engine.net import Layers, build_net
from bgvision.model_files import SHIPPED_MODELS
from bgvision.training.convert import convert
from bgvision.training.engine import dataset
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.graph import EngineGraph
from bgvision.training.engine.play import played_positions
from bgvision.training.engine.pruning import train_pruning
from bgvision.training.engine.strehl import load_strehl, thinned
from bgvision.training.engine.supervised import MAIN_HIDDEN, PRUNING_HIDDEN, EngineModel, save_engine, train_supervised
from bgvision.training.engine.td import train_td
from bgvision.training.engine.teachers import labeller_for
from bgvision.training.fitting import Schedule
from bgvision.training.plan import Plan

FIRST_PLAYER_GAMES, THINNING_POSITIONS = 40_000, 80_000
FRESH_RATE, TUNING_RATE, PRUNING_RATE = 0.002, 0.0004, 0.005
SEARCH_ROUNDS, SEARCH_STEPS, TEACHER_STEPS, PRUNING_STEPS = 2, 2500, 36_000, 12_000
PRUNING_ROLLS = 1_500_000
ROUNDS_REMEMBERED = 3
"""A round also fits the positions of those just before it, whose labels are nearly as good."""


def _start(plan: Plan) -> tuple[EngineModel, EngineModel, Evaluator]:
    """The main and the pruning net, and the engine that plays the first round."""
    engine = load_evaluator()
    main, small = (EngineModel.from_layers(load_layers(SHIPPED_MODELS / "engine.npz", name)) for name in NETS)
    if plan.from_shipped:
        return main, small, engine
    if plan.teacher_net:
        sample = played_positions(engine.pruning_net, min(plan.round_positions, THINNING_POSITIONS), 1, varied=True)
        return EngineModel.from_layers(thinned(load_strehl(plan.teacher_net), MAIN_HIDDEN, sample)), small, engine
    if plan.data is None:
        player, _ = train_td(plan.work / "first-player.npz", min(plan.games, FIRST_PLAYER_GAMES))
        engine = engine._replace(net=player, pruning_net=player)
    return EngineModel(MAIN_HIDDEN), EngineModel(PRUNING_HIDDEN), engine


def _positions(plan: Plan, engine: Evaluator, number: int) -> list[Path]:
    if plan.data:
        return [plan.data]
    folders = [plan.checkpoint(f"positions-{plan.teacher}-{k + 1}").with_suffix("") for k in range(number + 1)]
    labeller = labeller_for(plan.teacher, engine, plan.teacher_net)
    dataset.generate(folders[-1], plan.round_positions, labeller, seed=10 + number)
    return folders[-ROUNDS_REMEMBERED:]


def _published(plan: Plan, main: EngineModel, small: Layers) -> str:
    save_engine(plan.output("engine.npz"), main.layers(), small)
    convert("engine", EngineGraph(main), plan.output("engine.tflite"))
    points, interval = against_pubeval(build_net(main.layers()), min(plan.games, 2000), seed=0)
    return (
        f"{plan.done('engine.npz', 'engine.tflite')} It wins {points:+.2f} +/- {interval:.2f} a game against pubEval."
    )


def train_engine(plan: Plan) -> str:
    main, small, engine = _start(plan)
    searching = plan.teacher == "search" and not plan.data
    rounds = plan.rounds or (SEARCH_ROUNDS if searching else 1)
    schedule = partial(Schedule, weight_decay=0.015, decay_share=0.9, bfloat16=plan.bfloat16)
    budget = plan.budget(SEARCH_STEPS if searching else TEACHER_STEPS, shared_by=rounds + 1)
    capped = replace(plan, steps=plan.steps and min(5 * plan.steps, PRUNING_STEPS))  # Its steps are far cheaper.
    pruning_budget = capped.budget(PRUNING_STEPS, shared_by=rounds + 1)
    for number in range(rounds):
        rate = TUNING_RATE if plan.from_shipped else max(TUNING_RATE, FRESH_RATE / (1 + number / 4))
        name = f"engine-{plan.teacher}-{number + 1}"
        positions = dataset.load(*_positions(plan, engine, number))
        train_supervised(main, *positions, schedule(budget, rate), plan.checkpoint(name))
        engine = engine._replace(net=build_net(main.layers()))
        if number == rounds - 1 or not (plan.from_shipped or plan.teacher_net):
            rolls, pruning = min(plan.round_positions, PRUNING_ROLLS), schedule(pruning_budget, PRUNING_RATE)
            train_pruning(small, engine, rolls, pruning, plan.checkpoint(f"{name}-pruning"))
            engine = engine._replace(pruning_net=build_net(small.layers()))
    return _published(plan, main, small.layers())
