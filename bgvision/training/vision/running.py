"""Run a torch model where the reader expects a TFLite one, to measure it before it is converted."""

import numpy as np
import torch

from bgvision.vision.models import Model


def as_reader_model(model: torch.nn.Module) -> Model:
    @torch.no_grad()
    def run(*inputs: np.ndarray) -> dict[str, np.ndarray]:
        return {name: output.numpy() for name, output in model(*(torch.from_numpy(x).float() for x in inputs)).items()}

    return run
