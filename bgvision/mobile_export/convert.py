"""PyTorch to TFLite, with one named signature a file."""

import contextlib
import io
import logging
import warnings
from pathlib import Path

import torch

from bgvision.vision.models import INPUT_SHAPES, input_name

ENGINE_BATCH = 64
TRAINING_OUTPUTS = ("density",)


class _Signature(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, **inputs: torch.Tensor) -> dict[str, torch.Tensor]:
        return {name: output for name, output in self.model(*inputs.values()).items() if name not in TRAINING_OUTPUTS}


def convert(name: str, model: torch.nn.Module, path: Path) -> None:
    shape, argument = ((ENGINE_BATCH, 26), "counts") if name == "engine" else (INPUT_SHAPES[name], input_name(name))
    chatter = io.StringIO()
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"), contextlib.redirect_stdout(chatter), contextlib.redirect_stderr(chatter):
            import litert_torch

            signature = litert_torch.signature(name, _Signature(model).eval(), sample_kwargs={argument: torch.zeros(shape)})
            signature.convert().export(str(path))
    finally:
        logging.disable(logging.NOTSET)
