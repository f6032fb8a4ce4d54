"""Each vision model's recipe."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from numpy.random import Generator

from bgvision.render.examples import Example
from bgvision.render.library import load_scenes, render_scenes
from bgvision.training.fitting import Losses, Schedule, fit
from bgvision.training.vision import checkers, dice, numerals, outline, strips, trays
from bgvision.training.vision.decoys import decoys_in
from bgvision.training.vision.net_files import load_net
from bgvision.training.vision.nets import CheckerNet, DiceNet, NumeralNet, OutlineNet
from bgvision.training.vision.strip_net import StripNet
from bgvision.training.vision.tray_net import TrayNet

NETS = {
    "outline": OutlineNet,
    "checkers": CheckerNet,
    "strips": StripNet,
    "trays": TrayNet,
    "numerals": NumeralNet,
    "dice": DiceNet,
}
RATE, FLATS_A_BOARD = 0.004, 0.55
OTHER_SCENES: dict[str, dict[str, float]] = {
    "outline": {"empty": 0.05},
    "strips": {"stacks": 0.4},
    "trays": {"trays": 1},
    "dice": {"dice": 0.4, "rolls": 0.4},
}
"""What a model needs besides boards, and how many for each board."""


def build_model(name: str, folder: Path | None = None) -> torch.nn.Module:
    torch.manual_seed(0)
    model = NETS[name]()
    if folder:
        load_net(name, model, folder)
    for parameter in model.parameters():
        if parameter.ndim == 4:
            parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
    return model.eval()


def render_for(name: str, scenes: Path, boards: int) -> None:
    if name != "trays":
        render_scenes(scenes, "board", boards)
        render_scenes(scenes, "flat", math.ceil(boards * FLATS_A_BOARD))
    for kind, share in OTHER_SCENES.get(name, {}).items():
        render_scenes(scenes, kind, math.ceil(boards * share))


def load_boards(scenes: Path) -> list[Example]:
    return load_scenes(scenes, "board") + load_scenes(scenes, "flat")


def batch_losses(
    name: str, model: torch.nn.Module, boards: list[Example], scenes: Path
) -> Callable[[Generator], Losses]:
    if name == "outline":
        return partial(outline.losses, model, boards=boards, empties=load_scenes(scenes, "empty"))
    if isinstance(model, StripNet):
        return partial(strips.losses, model, boards=boards, stacks=load_scenes(scenes, "stacks"))
    if isinstance(model, TrayNet):
        return partial(trays.losses, model, trays=load_scenes(scenes, "trays"))
    if name == "numerals":
        return partial(numerals.losses, model, crops=numerals.crops_of(boards))
    if name == "dice":
        rolls, close_ups = (load_scenes(scenes, kind) for kind in ("rolls", "dice"))
        decoys = decoys_in(boards + rolls, scenes / "decoys")
        return partial(dice.losses, model, boards=boards, rolls=rolls, close_ups=close_ups, decoys=decoys)
    return partial(checkers.losses, model, boards=boards)


def train_vision_model(
    name: str, scenes: Path, checkpoint: Path, schedule: Schedule, start: Path | None = None
) -> torch.nn.Module:
    model = build_model(name, start)
    fit(model, batch_losses(name, model, load_boards(scenes), scenes), schedule, checkpoint)
    return model
