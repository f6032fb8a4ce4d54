"""PyTorch to TFLite, with one named signature a file."""

import tempfile
from pathlib import Path

import numpy as np
import torch
from ai_edge_litert.tools import flatbuffer_utils

from bgvision.errors import BgvisionError
from bgvision.system.files import write_whole
from bgvision.system.quiet import quietly
from bgvision.vision.models import INPUTS, open_model

TRAINING_OUTPUTS = ("density",)


class _Signature(torch.nn.Module):
    def __init__(self, model: torch.nn.Module, name: str) -> None:
        super().__init__()
        self.model, self.order = model, list(INPUTS[name])

    def forward(self, **inputs: torch.Tensor) -> dict[str, torch.Tensor]:
        outputs = self.model(*(inputs[key] for key in self.order))
        return {name: output for name, output in outputs.items() if name not in TRAINING_OUTPUTS}


def _sample(name: str) -> dict[str, torch.Tensor]:
    rng = np.random.default_rng(0)
    return {
        key: torch.from_numpy(rng.integers(256 if key == "pixels" else 2, size=shape)).float()
        for key, shape in INPUTS[name].items()
    }


def write_checked(name: str, model: torch.nn.Module, content: bytes, path: Path) -> None:
    """Write a TFLite file if it computes what the model does, since conversion can go wrong without a word."""
    sample = _sample(name)
    with tempfile.TemporaryDirectory() as scratch:
        write_whole(trial := Path(scratch, path.name), content)
        said = open_model(name, trial)(*(values.numpy() for values in sample.values()))
    for key, expected in _Signature(model, name).eval()(**sample).items():
        if not np.allclose(said[key], expected.detach(), rtol=1e-2, atol=1e-2):
            cure = "install bgvision and its extra again in a new environment"
            raise BgvisionError("conversion_failed", f"The converted {name} model differs from PyTorch's; {cure}.")
    write_whole(path, content)


def _with_short_names(content: bytes) -> bytes:
    """The converter's names for inner tensors are whole call stacks."""
    model = flatbuffer_utils.read_model_from_bytearray(bytearray(content))
    graph = model.subgraphs[0]
    for index in set(range(len(graph.tensors))) - {*graph.inputs, *graph.outputs}:
        graph.tensors[index].name = str(index).encode()
    return bytes(flatbuffer_utils.convert_object_to_bytearray(model))


def converted(name: str, model: torch.nn.Module) -> bytes:
    for parameter in model.parameters():  # The converter ignores strides, and so misreads channels-last weights.
        parameter.data = parameter.data.contiguous()
    with quietly():
        import litert_torch

        signature = litert_torch.signature(name, _Signature(model, name).eval(), sample_kwargs=_sample(name))
        return _with_short_names(bytes(signature.convert().model_content()))


def convert(name: str, model: torch.nn.Module, path: Path) -> None:
    write_checked(name, model, converted(name, model), path)
