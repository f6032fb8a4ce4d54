"""Build `reader.tflite`. It is traced afresh from the code and the stage models, so it is never older than either."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
from ai_edge_litert.tools import flatbuffer_utils

from bgvision.mobile_export.reader_signatures import FUNCTIONS, INPUT_SHAPES, Context
from bgvision.mobile_export.reader_tensors import SIGNATURES
from bgvision.mobile_export.tracing import lowerings
from bgvision.mobile_export.tracing.flatbuffer import File, Subgraph
from bgvision.mobile_export.tracing.pyramid import TracedPyramid
from bgvision.mobile_export.tracing.traced import Traced, current_graph, tensor_of
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import INPUTS, READER_MODELS, Model, VisionModels
from bgvision.vision.photo import Photo

__all__ = ["SIGNATURES", "STAGES", "build_reader"]
STAGES = (*READER_MODELS, "direction")


def _traced_model(name: str, path: Path) -> Model:
    model = flatbuffer_utils.read_model_from_bytearray(bytearray(path.read_bytes()))

    def run(*values: Any) -> dict[str, Any]:
        graph = current_graph(*values)
        arguments = {key: tensor_of(graph, value) for key, value in zip(INPUTS[name], values, strict=True)}
        return {key: Traced(graph, tensor) for key, tensor in graph.insert(model, arguments).items()}

    return run


def build_reader(stage_files: Mapping[str, Path], confidence: Mapping[str, float]) -> bytes:
    """`stage_files` has a `.tflite` file for each of `STAGES`. Any net with the stage's signature fits."""
    lowerings.register()
    file, nets = File(), {name: _traced_model(name, stage_files[name]) for name in STAGES}
    models = VisionModels(**{name: nets[name] for name in READER_MODELS}, confidence=confidence)
    graphs = [Subgraph(file) for _ in FUNCTIONS]
    for graph, (name, (function, side)) in zip(graphs, FUNCTIONS.items(), strict=True):
        own_inputs = list(inspect.signature(function).parameters)[1:]
        with graph:
            pixels = Traced(graph, graph.input((side, side, 4), "UINT8"))
            shown, size = (Traced(graph, graph.input((2,))) for _ in range(2))
            photo = Photo(np.zeros((0, 0, 3)), size.max() / shown.max())
            context = Context(photo, cast(Pyramid, TracedPyramid(pixels, shown)), models, nets["direction"])
            outputs = function(context, *(Traced(graph, graph.input(INPUT_SHAPES[key])) for key in own_inputs))
            for value in outputs.values():
                graph.output(tensor_of(graph, np.where(np.abs(value) < np.inf, value, 0)))
        file.add_signature(name, graph, ["pixels", "shown", "size", *own_inputs], list(outputs))
    return file.to_bytes()
