"""PyTorch to TFLite, with one named signature a file."""

from pathlib import Path

import torch

from bgvision.mobile_export.quantize import quietly
from bgvision.vision.models import INPUT_SHAPES, input_name

TRAINING_OUTPUTS = ("density",)


class _Signature(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, **inputs: torch.Tensor) -> dict[str, torch.Tensor]:
        return {name: output for name, output in self.model(*inputs.values()).items() if name not in TRAINING_OUTPUTS}


def convert(name: str, model: torch.nn.Module, path: Path) -> None:
    with quietly():
        import litert_torch

        sample = {input_name(name): torch.zeros(INPUT_SHAPES[name])}
        litert_torch.signature(name, _Signature(model).eval(), sample_kwargs=sample).convert().export(str(path))
