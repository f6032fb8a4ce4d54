"""The vision models, run by LiteRT."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bgvision.model_files import bad_models, find_model
from bgvision.system.quiet import native_errors_hidden
from bgvision.vision.graph.channels import CAMERA_CUES
from bgvision.vision.graph.counting.signs import Signs
from bgvision.vision.graph.views import CLOSE_SIZE, DIE_SIZE, HALF_SIZE, NUMERAL_SIZE, OUTLINE_SIZE, TRAY_SIZE

Model = Callable[..., dict[str, np.ndarray]]
"""From its inputs, in the order of `INPUTS`, to named outputs."""
READER_MODELS = ("outline", "checkers", "strips", "trays", "numerals", "dice")
CONFIDENCE, CONFIDENCE_FORMAT = "confidence.json", 1
MLP_BATCH, MLP_WINDOW = 1024, 16
INPUTS: dict[str, dict[str, tuple[int, ...]]] = {
    "outline": {"pixels": (1, OUTLINE_SIZE, OUTLINE_SIZE, 3)},
    "checkers": {"pixels": (2, *HALF_SIZE[::-1], 3)},
    "strips": {"pixels": (2, *CLOSE_SIZE[::-1], 3), "camera": (2, CAMERA_CUES)},
    "trays": {"pixels": (1, *TRAY_SIZE[::-1], 3)},
    "numerals": {"pixels": (1, NUMERAL_SIZE, NUMERAL_SIZE, 3)},
    "dice": {"pixels": (1, DIE_SIZE, DIE_SIZE, 3)},
    "mlp": {"pixels": (MLP_BATCH, MLP_WINDOW, MLP_WINDOW)},
    "direction": {"layout": (1, 26)},
    "engine": {"counts": (64, 26)},
}


@dataclass(frozen=True)
class VisionModels:
    outline: Model
    checkers: Model
    strips: Model
    trays: Model
    numerals: Model
    dice: Model
    confidence: Mapping[str, float]
    """The weight of each of the `Signs`."""
    mlp: Model | None = None
    """When set, it finds the checkers in place of `checkers` and `strips`."""


def open_model(name: str, path: Path) -> Model:
    from ai_edge_litert.interpreter import Interpreter

    try:
        with native_errors_hidden():
            interpreter = Interpreter(model_content=path.read_bytes(), num_threads=1)
            interpreter.allocate_tensors()
        runner = interpreter.get_signature_runner(name)
        fits = {key: tuple(tensor["shape"]) for key, tensor in runner.get_input_details().items()} == INPUTS[name]
    except (ValueError, KeyError, RuntimeError):
        fits = False
    if not fits:
        raise bad_models(path.parent, f"has a {path.name} that is not bgvision's {name} model")
    return lambda *values: runner(**{k: v.astype(np.float32) for k, v in zip(INPUTS[name], values, strict=True)})


def load_model(name: str, folder: Path | None = None) -> Model:
    return open_model(name, find_model(f"{name}.tflite", folder))


def load_confidence(folder: Path | None = None) -> dict[str, float]:
    path = find_model(CONFIDENCE, folder)
    try:
        weights = json.loads(path.read_text(encoding="utf-8"))["weights"]
        return {name: float(weights[name]) for name in Signs._fields}
    except (ValueError, KeyError, TypeError):
        raise bad_models(path.parent, f"has a {CONFIDENCE} that is not this reader's") from None


def load_models(folder: Path | None = None, classifier: str = "cnn") -> VisionModels:
    mlp = load_model("mlp", folder) if classifier == "mlp" else None
    nets = {name: load_model(name, folder) for name in READER_MODELS}
    return VisionModels(**nets, confidence=load_confidence(folder), mlp=mlp)
