"""The vision models, run by LiteRT."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bgvision.model_files import bad_models, find_model
from bgvision.system.quiet import native_errors_hidden
from bgvision.vision.graph.views import DIE_SIZE, HALF_SIZE, NUMERAL_SIZE, OUTLINE_SIZE, PILE_SIZE

Model = Callable[[np.ndarray], dict[str, np.ndarray]]
"""From a batch of views to named outputs."""
READER_MODELS = ("outline", "checkers", "piles", "numerals", "dice")
MLP_BATCH, MLP_WINDOW = 1024, 16
INPUT_SHAPES = {
    "outline": (1, OUTLINE_SIZE, OUTLINE_SIZE, 3),
    "checkers": (2, HALF_SIZE[1], HALF_SIZE[0], 3),
    "piles": (1, PILE_SIZE, PILE_SIZE, 3),
    "numerals": (1, NUMERAL_SIZE, NUMERAL_SIZE, 3),
    "dice": (1, DIE_SIZE, DIE_SIZE, 3),
    "mlp": (MLP_BATCH, MLP_WINDOW, MLP_WINDOW),
    "direction": (1, 26),
    "engine": (64, 26),
}


@dataclass(frozen=True)
class VisionModels:
    outline: Model
    checkers: Model
    piles: Model
    numerals: Model
    dice: Model
    mlp: Model | None = None
    """When set, it finds the checkers in place of `checkers`."""


def input_name(model: str) -> str:
    return {"direction": "layout", "engine": "counts"}.get(model, "pixels")


def open_model(name: str, path: Path) -> Model:
    from ai_edge_litert.interpreter import Interpreter

    try:
        with native_errors_hidden():
            interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
            interpreter.allocate_tensors()
        runner = interpreter.get_signature_runner(name)
        fits = tuple(runner.get_input_details()[input_name(name)]["shape"]) == INPUT_SHAPES[name]
    except (ValueError, KeyError, RuntimeError):
        fits = False
    if not fits:
        raise bad_models(path.parent, f"has a {path.name} that is not bgvision's {name} model")
    return lambda values: runner(**{input_name(name): values.astype(np.float32)})


def load_model(name: str, folder: Path | None = None) -> Model:
    return open_model(name, find_model(f"{name}.tflite", folder))


def load_models(folder: Path | None = None, classifier: str = "cnn") -> VisionModels:
    mlp = load_model("mlp", folder) if classifier == "mlp" else None
    return VisionModels(**{name: load_model(name, folder) for name in READER_MODELS}, mlp=mlp)
