"""PyTorch to TFLite, with one named signature a file."""

import tempfile
from pathlib import Path

import numpy as np
import torch

from bgvision.errors import BgvisionError
from bgvision.system.files import write_whole
from bgvision.system.quiet import quietly
from bgvision.vision.models import INPUT_SHAPES, input_name, open_model

TRAINING_OUTPUTS = ("density",)


class _Signature(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, **inputs: torch.Tensor) -> dict[str, torch.Tensor]:
        return {name: output for name, output in self.model(*inputs.values()).items() if name not in TRAINING_OUTPUTS}


def _sample(name: str) -> dict[str, torch.Tensor]:
    values = np.random.default_rng(0).integers(256 if input_name(name) == "pixels" else 2, size=INPUT_SHAPES[name])
    return {input_name(name): torch.from_numpy(values).float()}


def write_checked(name: str, model: torch.nn.Module, content: bytes, path: Path) -> None:
    """Write a TFLite file if it computes what the model does, since conversion can go wrong without a word."""
    sample = _sample(name)
    with tempfile.TemporaryDirectory() as scratch:
        write_whole(trial := Path(scratch, path.name), content)
        converted = open_model(name, trial)(sample[input_name(name)].numpy())
    for key, expected in _Signature(model).eval()(**sample).items():
        if not np.allclose(converted[key], expected.detach(), rtol=1e-2, atol=1e-2):
            cure = "install bgvision and its extra again in a new environment"
            raise BgvisionError("conversion_failed", f"The converted {name} model differs from PyTorch's; {cure}.")
    write_whole(path, content)


def convert(name: str, model: torch.nn.Module, path: Path) -> None:
    for parameter in model.parameters():  # The converter ignores strides, and so misreads channels-last weights.
        parameter.data = parameter.data.contiguous()
    with quietly():
        import litert_torch

        converted = litert_torch.signature(name, _Signature(model).eval(), sample_kwargs=_sample(name)).convert()
    write_checked(name, model, converted.model_content(), path)
