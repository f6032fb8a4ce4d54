"""A net's weights in its TFLite file, read and replaced without the converter.

The converter folds each batch norm into the convolution before it. `NAME.weights.npz` holds what that loses, and
those convolutions are read back from the `NAME.tflite` beside it. A weights file may also hold everything.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from ai_edge_litert import schema_py_generated as schema
from torch import Tensor, nn

from bgvision.errors import BgvisionError
from bgvision.model_files import bad_models
from bgvision.system.checkpoints import save_arrays
from bgvision.system.files import write_whole
from bgvision.training.vision.nets import Place

WEIGHTED_OPS = (schema.BuiltinOperator.CONV_2D, schema.BuiltinOperator.FULLY_CONNECTED)
CHANNELS_LAST, CHANNELS_FIRST = (0, 2, 3, 1), (0, 3, 1, 2)
Constants = list[np.ndarray]
"""A layer's weights and then its bias, if it has one, laid out as in the file."""


def model_beside(weights: Path) -> Path:
    return weights.with_name(weights.name.removesuffix(".weights.npz") + ".tflite")


def _norms(net: nn.Module) -> dict[nn.Module, nn.BatchNorm2d]:
    return {layer: norm for layer, norm in pairwise(net.modules()) if isinstance(norm, nn.BatchNorm2d)}


def _scale_and_shift(norm: nn.BatchNorm2d) -> tuple[Tensor, Tensor]:
    state = norm.state_dict()
    scale = state["weight"] / (state["running_var"] + norm.eps).sqrt()
    return scale.view(-1, 1, 1, 1), state["bias"] - state["running_mean"] * scale


@torch.no_grad()
def _folded(net: nn.Module) -> dict[nn.Module, Constants]:
    norms = _norms(net)
    layers: dict[nn.Module, Constants] = {}
    for layer in net.modules():
        if isinstance(layer, Place):
            tensors = [layer(torch.zeros(1, *layer.shape))]
        elif not isinstance(layer, nn.Conv2d | nn.Linear):
            continue
        elif layer in norms:
            scale, shift = _scale_and_shift(norms[layer])
            tensors = [layer.weight * scale, shift]
        else:
            tensors = list(layer.parameters())
        layers[layer] = [(t.permute(CHANNELS_LAST) if t.ndim == 4 else t).detach().numpy() for t in tensors]
    return layers


def _constants(content: bytearray) -> Iterator[Constants]:
    """Each layer's, in the graph's order, as views that write through to `content`."""
    model = schema.Model.GetRootAs(content)
    graph = model.Subgraphs(0)
    for op in map(graph.Operators, range(graph.OperatorsLength())):
        code = model.OperatorCodes(op.OpcodeIndex()).BuiltinCode()
        arrays = [
            buffer.DataAsNumpy().view("<f4").reshape([tensor.Shape(k) for k in range(tensor.ShapeLength())])
            for tensor in (graph.Tensors(index) for index in op.InputsAsNumpy() if index >= 0)
            if tensor.Type() == schema.TensorType.FLOAT32 and (buffer := model.Buffers(tensor.Buffer())).DataLength()
        ]
        if arrays and (code in WEIGHTED_OPS or (code == schema.BuiltinOperator.ADD and arrays[0].ndim == 4)):
            yield arrays


def _not_a_pair(path: Path) -> BgvisionError:
    return bad_models(path.parent, f"has a {path.name} that was not made from the weights beside it")


def _locate(layers: dict[nn.Module, Constants], content: bytearray, path: Path) -> list[Constants]:
    """Layers of one shape are defined in the order in which they run."""
    by_shape: dict[tuple[int, ...], deque[Constants]] = defaultdict(deque)
    for constants in _constants(content):
        by_shape[constants[0].shape].append(constants)
    located = []
    for layer, (weights, *_) in layers.items():
        if by_shape[weights.shape]:
            located.append(by_shape[weights.shape].popleft())
        elif isinstance(layer, Place) and by_shape[1, *layer.shape]:  # The converter left this one channels first.
            located.append([by_shape[1, *layer.shape].popleft()[0].transpose(CHANNELS_LAST)])
        else:
            raise _not_a_pair(path)
    return located


def _folded_names(net: nn.Module) -> set[str]:
    norms = _norms(net)
    return {f"{name}.weight" for name, layer in net.named_modules() if layer in norms}


def save_unfolded(net: nn.Module, weights: Path) -> None:
    """Write what the net's TFLite file doesn't hold."""
    folded = _folded_names(net)
    save_arrays(weights, **{name: tensor.numpy() for name, tensor in net.state_dict().items() if name not in folded})


@torch.no_grad()
def load_stage(net: nn.Module, weights: Path) -> None:
    with np.load(weights) as saved:
        absent = {name: net.state_dict()[name] for name in _folded_names(net) - set(saved)}
        net.load_state_dict(absent | {n: torch.from_numpy(saved[n]) for n in net.state_dict() if n not in absent})
    if not absent:
        return
    path, layers, norms = model_beside(weights), _folded(net), _norms(net)
    for layer, stored in zip(layers, _locate(layers, bytearray(path.read_bytes()), path), strict=True):
        if layer in norms:
            scale, shift = _scale_and_shift(norms[layer])
            if not np.allclose(stored[1], shift, rtol=1e-4, atol=1e-4):
                raise _not_a_pair(path)
            unfolded = torch.from_numpy(stored[0].transpose(CHANNELS_FIRST)) / scale
            layer.get_parameter("weight").copy_(unfolded.nan_to_num(0, 0, 0))


def with_weights(template: Path, original: nn.Module, tuned: nn.Module) -> bytes:
    """The file `template`, which was made from `original`, with the weights of `tuned`."""
    content, before = bytearray(template.read_bytes()), _folded(original)
    for stored, old, new in zip(
        _locate(before, content, template), before.values(), _folded(tuned).values(), strict=True
    ):
        # The converter also folds in a constant factor that follows a layer.
        factor = np.vdot(stored[0], old[0]) / np.vdot(old[0], old[0])
        if not np.allclose(stored[0], factor * old[0], rtol=1e-3, atol=1e-5):
            raise _not_a_pair(template)
        for target, values in zip(stored, new, strict=False):  # A layer with no bias has zeros for one.
            target[...] = factor * values
    return bytes(content)


def round_convolutions(net: nn.Module, path: Path) -> None:
    """To float16's precision, in the net's file, which then compresses to two thirds for a phone's download."""
    content, layers, norms = bytearray(path.read_bytes()), _folded(net), _norms(net)
    for layer, (weights, *_) in zip(layers, _locate(layers, content, path), strict=True):
        if layer in norms:
            weights[...] = weights.astype(np.float16)
    write_whole(path, bytes(content))
