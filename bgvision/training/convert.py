"""PyTorch to TFLite, with one named signature a file."""

from pathlib import Path

import numpy as np
import torch

from bgvision.errors import BgvisionError
from bgvision.quiet import quietly
from bgvision.vision.models import INPUT_SHAPES, input_name, open_model

TRAINING_OUTPUTS = ("density",)


class _Signature(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, **inputs: torch.Tensor) -> dict[str, torch.Tensor]:
        return {name: output for name, output in self.model(*inputs.values()).items() if name not in TRAINING_OUTPUTS}


def convert(name: str, model: torch.nn.Module, path: Path) -> None:
    """The written file is checked against the model, since the converter can go wrong without a word."""
    for parameter in model.parameters():  # It ignores strides, and so misreads channels-last weights.
        parameter.data = parameter.data.contiguous()
    signature = _Signature(model).eval()
    values = np.random.default_rng(0).integers(256 if input_name(name) == "pixels" else 2, size=INPUT_SHAPES[name])
    sample = {input_name(name): torch.from_numpy(values).float()}
    with quietly():
        import litert_torch

        litert_torch.signature(name, signature, sample_kwargs=sample).convert().export(str(path))
    converted = open_model(name, path)(values)
    for key, expected in signature(**sample).items():
        if not np.allclose(converted[key], expected.detach(), rtol=1e-2, atol=1e-2):
            cure = "try another version of litert-torch"
            raise BgvisionError("conversion_failed", f"The converted {name} model differs from PyTorch's; {cure}.")
