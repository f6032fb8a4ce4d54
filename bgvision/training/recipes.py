"""How each shipped model is made. Every recipe resumes, and returns a line that says what it wrote."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from bgvision.engine.evaluator import load_evaluator, load_layers
from bgvision.engine.net import Net, build_net
from bgvision.errors import BgvisionError
from bgvision.model_files import ADAPTATION_REPORT, INDEX, SHIPPED_MODELS, record_models
from bgvision.training.engine import dataset
from bgvision.training.engine.bearoff_table import save_table
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.td import train_td
from bgvision.training.engine.teachers import TEACHERS

VISION_MINUTES = {"outline": 65, "checkers": 280, "piles": 45, "dice": 55}
ENGINE_MINUTES = {"player": 1, "pruning": 2.5, "main": 26}
FIRST_PLAYER_GAMES = 40_000


@dataclass(frozen=True)
class Plan:
    out: Path
    work: Path
    minutes: float | None = None
    from_shipped: bool = False
    scenes: int = 18_000
    positions: int = 15_000_000
    teacher: str = "both"
    data: Path | None = None
    games: int = 600_000
    hidden: int | None = None

    def __post_init__(self) -> None:
        ours = (self.out / INDEX).exists() and not (self.out / ADAPTATION_REPORT).exists()
        if self.out.exists() and not ours and any(self.out.iterdir()):
            raise BgvisionError(
                "cannot_write", f"{self.out} holds files that `bgvision train` did not write; name another with --out."
            )

    def output(self, name: str) -> Path:
        self.out.mkdir(parents=True, exist_ok=True)
        record_models(self.out)
        return self.out / name

    def checkpoint(self, name: str) -> Path:
        return self.work / f"{name}{'-from-shipped' * self.from_shipped}.npz"

    def done(self, *names: str) -> str:
        record_models(self.out, *names)
        return f"Wrote {' and '.join(names)} in {self.out}."


def _bearoff(plan: Plan) -> str:
    save_table(plan.output("bearoff.npz"))
    return plan.done("bearoff.npz")


def _vision(name: str, plan: Plan) -> str:
    from bgvision.training.fitting import Schedule
    from bgvision.training.vision.trainers import RATE, publish, render_for, train_vision_model, weights_name

    scenes = plan.work / "scenes"
    render_for(name, scenes, plan.scenes)
    schedule = Schedule(plan.minutes or VISION_MINUTES[name], RATE / 3 if plan.from_shipped else RATE)
    start = SHIPPED_MODELS / weights_name(name) if plan.from_shipped else None
    return plan.done(
        *publish(name, train_vision_model(name, scenes, plan.checkpoint(name), schedule, start), plan.output(""))
    )


def _mlp(plan: Plan) -> str:
    from bgvision.labeling.folder import load_folder
    from bgvision.training.convert import convert
    from bgvision.training.labelled import example_from
    from bgvision.training.render.scene import render_board
    from bgvision.training.vision import mlp

    if plan.data:
        examples = [example_from(labelled) for labelled in load_folder(plan.data, reviewed_only=True)]
    else:
        examples = [render_board(seed, obstacles=False) for seed in range(min(plan.scenes, mlp.SCENES))]
    classifier, scores = mlp.train_mlp(*mlp.window_set(examples), hidden=(plan.hidden or mlp.HIDDEN,))
    convert("mlp", mlp.MlpGraph(classifier), plan.output("mlp.tflite"))
    return f"{plan.done('mlp.tflite')} On the windows held back: {scores}."


def _direction(plan: Plan) -> str:
    from bgvision.training.convert import convert
    from bgvision.training.direction import train_direction

    model = train_direction(plan.checkpoint("direction"), plan.minutes or 1, min(plan.positions, 600_000))
    convert("direction", model, plan.output("direction.tflite"))
    return plan.done("direction.tflite")


def _td(plan: Plan) -> str:
    hidden = plan.hidden or 80
    net, curve = train_td(plan.work / f"td-{hidden}.npz", plan.games, hidden)
    table = plan.work / f"td-{hidden}.csv"
    np.savetxt(table, curve, "%.7g", ",", header="games,cpu_seconds,points_against_pubeval,interval_95", comments="")
    points, interval = against_pubeval(net, min(plan.games, 20_000), seed=0)
    return f"It wins {points:+.3f} +/- {interval:.3f} a game against pubEval; the learning curve is in {table}."


def _label(plan: Plan, player: Net, positions: int, seed: int) -> Path:
    folder = plan.work / f"positions-{plan.teacher}"
    dataset.generate(folder, positions, player, TEACHERS[plan.teacher], seed)
    return folder


def _engine_data(plan: Plan) -> str:
    return f"Wrote positions in {_label(plan, load_evaluator().pruning_net, plan.positions, seed=3)}."


def _engine(plan: Plan) -> str:
    from bgvision.training.convert import convert
    from bgvision.training.engine.graph import EngineGraph
    from bgvision.training.engine.supervised import (
        MAIN_HIDDEN,
        PRUNING_HIDDEN,
        EngineModel,
        save_engine,
        train_supervised,
    )
    from bgvision.training.fitting import Schedule

    def fitted(name: str, model: EngineModel, folder: Path, rate: float) -> EngineModel:
        minutes = ENGINE_MINUTES[name] * (plan.minutes or ENGINE_MINUTES["main"]) / ENGINE_MINUTES["main"]
        train_supervised(
            model, *dataset.load(folder), Schedule(minutes, rate, 0.03, 0.8), plan.checkpoint(f"engine-{name}")
        )
        return model

    main, small = EngineModel(MAIN_HIDDEN), EngineModel(PRUNING_HIDDEN)
    if plan.from_shipped:
        main, small = (
            EngineModel.from_layers(load_layers(SHIPPED_MODELS / "engine.npz", name)) for name in ("main", "pruning")
        )
    elif plan.data is None:  # A TD player's games train a better player, whose games are the bulk of the data.
        first_player, _ = train_td(plan.work / "first-player.npz", min(plan.games, FIRST_PLAYER_GAMES))
        fitted("player", small, _label(plan, first_player, plan.positions // 12 + 1, seed=1), 0.01)
    folder = plan.data or _label(plan, build_net(small.layers()), plan.positions, seed=3 if plan.from_shipped else 2)
    small, main = (
        fitted("pruning", small, folder, 0.005),
        fitted("main", main, folder, 0.001 if plan.from_shipped else 0.003),
    )
    save_engine(plan.output("engine.npz"), main.layers(), small.layers())
    convert("engine", EngineGraph(main), plan.output("engine.tflite"))
    points, interval = against_pubeval(build_net(main.layers()), min(plan.games, 2000), seed=0)
    return (
        f"{plan.done('engine.npz', 'engine.tflite')} It wins {points:+.2f} +/- {interval:.2f} a game against pubEval."
    )


RECIPES: dict[str, Callable[[Plan], str]] = {
    **{name: partial(_vision, name) for name in VISION_MINUTES},
    "bearoff": _bearoff,
    "mlp": _mlp,
    "direction": _direction,
    "td": _td,
    "engine-data": _engine_data,
    "engine": _engine,
}
