"""Each vision model's recipe."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch
from numpy.random import Generator

from bgvision.render.examples import Example
from bgvision.render.library import load_scenes, render_scenes
from bgvision.training.convert import convert, write_checked
from bgvision.training.fitting import Losses, Schedule, fit
from bgvision.training.vision import checkers, dice, numerals, outline, piles
from bgvision.training.vision.nets import CheckerNet, DiceNet, NumeralNet, OutlineNet, PileNet
from bgvision.training.vision.stage_files import load_stage, model_beside, save_unfolded, with_weights

NETS = {"outline": OutlineNet, "checkers": CheckerNet, "piles": PileNet, "numerals": NumeralNet, "dice": DiceNet}
RATE, FLATS_A_BOARD = 0.004, 0.55
OTHER_SCENES = {"outline": ("empty", 0.05), "piles": ("piles", 0.1), "dice": ("dice", 0.4)}
"""What a model needs besides boards, and how many for each board."""


def build_model(name: str, weights: Path | None = None) -> torch.nn.Module:
    torch.manual_seed(0)
    model = NETS[name]()
    if weights:
        load_stage(model, weights)
    for parameter in model.parameters():
        if parameter.ndim == 4:
            parameter.data = parameter.data.contiguous(memory_format=torch.channels_last)
    return model.eval()


def render_for(name: str, scenes: Path, boards: int) -> None:
    render_scenes(scenes, "board", boards)
    render_scenes(scenes, "flat", math.ceil(boards * FLATS_A_BOARD))
    if name in OTHER_SCENES:
        kind, share = OTHER_SCENES[name]
        render_scenes(scenes, kind, math.ceil(boards * share))


def load_boards(scenes: Path) -> list[Example]:
    return load_scenes(scenes, "board") + load_scenes(scenes, "flat")


def batch_losses(
    name: str, model: torch.nn.Module, boards: list[Example], scenes: Path
) -> Callable[[Generator], Losses]:
    if name == "outline":
        return partial(outline.losses, model, boards=boards, empties=load_scenes(scenes, "empty"))
    if name == "piles":
        return partial(piles.losses, model, boards=boards, close_ups=load_scenes(scenes, "piles"))
    if name == "numerals":
        return partial(numerals.losses, model, crops=numerals.crops_of(boards))
    if name == "dice":
        return partial(dice.losses, model, boards=boards, close_ups=load_scenes(scenes, "dice"))
    return partial(checkers.losses, model, boards=boards)


def train_vision_model(
    name: str, scenes: Path, checkpoint: Path, schedule: Schedule, start: Path | None = None
) -> torch.nn.Module:
    model = build_model(name, start)
    fit(model, batch_losses(name, model, load_boards(scenes), scenes), schedule, checkpoint)
    return model


def weights_name(name: str) -> str:
    return f"{name}.weights.npz"


def publish(name: str, model: torch.nn.Module, folder: Path, tuned_from: Path | None = None) -> tuple[str, str]:
    """Write the TFLite model, and the weights that training and `adapt` go on from. Returns the files' names.

    With `tuned_from`, the weights file that the model started from, no converter is needed.
    """
    weights = folder / weights_name(name)
    if tuned_from:
        content = with_weights(model_beside(tuned_from), build_model(name, tuned_from), model)
        write_checked(name, model, content, model_beside(weights))
    else:
        convert(name, model, model_beside(weights))
    save_unfolded(model, weights)
    return model_beside(weights).name, weights.name
