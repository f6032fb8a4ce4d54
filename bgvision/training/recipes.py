"""How each shipped model is made. Every recipe resumes, and returns a line that says what it wrote."""

from collections.abc import Callable
from functools import partial

import numpy as np

from bgvision.engine.evaluator import load_evaluator
from bgvision.model_files import SHIPPED_MODELS
from bgvision.training.engine import dataset
from bgvision.training.engine.bearoff_table import save_table
from bgvision.training.engine.duels import against_pubeval
from bgvision.training.engine.td import train_td
from bgvision.training.engine.teachers import labeller_for
from bgvision.training.plan import Plan
from bgvision.vision.models import CONFIDENCE

VISION_STEPS = {
    "outline": 12_000,
    "checkers": 30_000,
    "strips": 40_000,
    "trays": 60_000,
    "numerals": 11_000,
    "dice": 35_000,
}
DIRECTION_STEPS = 10_000


def _bearoff(plan: Plan) -> str:
    save_table(plan.output("bearoff.npz"))
    return plan.done("bearoff.npz")


def _vision(name: str, plan: Plan) -> str:
    from bgvision.training.fitting import Schedule
    from bgvision.training.vision.net_files import write_net
    from bgvision.training.vision.trainers import RATE, render_for, train_vision_model

    scenes = plan.work / "scenes"
    render_for(name, scenes, plan.scenes)
    schedule = Schedule(
        plan.budget(VISION_STEPS[name]), RATE / 3 if plan.from_shipped else RATE, bfloat16=plan.bfloat16
    )
    start = SHIPPED_MODELS if plan.from_shipped else None
    net = train_vision_model(name, scenes, plan.checkpoint(name), schedule, start)
    return plan.done(*write_net(name, net, plan.output(""), start))


def _confidence(plan: Plan) -> str:
    from bgvision.training.vision.calibration import RENDERS, calibrate

    calibrate(plan.output(CONFIDENCE), min(RENDERS, plan.scenes))
    return plan.done(CONFIDENCE)


def _mlp(plan: Plan) -> str:
    from bgvision.labeling.folder import load_folder
    from bgvision.render.scene import render_board
    from bgvision.training.convert import convert
    from bgvision.training.labelled import example_from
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

    model = train_direction(
        plan.checkpoint("direction"), plan.budget(DIRECTION_STEPS), min(plan.round_positions, 600_000)
    )
    convert("direction", model, plan.output("direction.tflite"))
    return plan.done("direction.tflite")


def _td(plan: Plan) -> str:
    hidden = plan.hidden or 80
    net, curve = train_td(plan.work / f"td-{hidden}.npz", plan.games, hidden)
    table = plan.work / f"td-{hidden}.csv"
    np.savetxt(table, curve, "%.7g", ",", header="games,cpu_seconds,points_against_pubeval,interval_95", comments="")
    points, interval = against_pubeval(net, min(plan.games, 20_000), seed=0)
    return f"It wins {points:+.3f} +/- {interval:.3f} a game against pubEval; the learning curve is in {table}."


def _engine_data(plan: Plan) -> str:
    folder = plan.work / f"positions-{plan.teacher}"
    dataset.generate(folder, plan.round_positions, labeller_for(plan.teacher, load_evaluator(), plan.teacher_net), 3)
    return f"Wrote positions in {folder}."


def _engine(plan: Plan) -> str:
    from bgvision.training.engine.recipe import train_engine

    return train_engine(plan)


RECIPES: dict[str, Callable[[Plan], str]] = {
    **{name: partial(_vision, name) for name in VISION_STEPS},
    "confidence": _confidence,
    "bearoff": _bearoff,
    "mlp": _mlp,
    "direction": _direction,
    "td": _td,
    "engine-data": _engine_data,
    "engine": _engine,
}
