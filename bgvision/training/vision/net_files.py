"""A net and its two files. `NAME.tflite` names each weight, so that it is read and replaced without the converter.

It holds each batch norm folded into the convolution before it. `NAME.weights.npz` holds the norms themselves, and any
layer that only training uses.
"""

import copy
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from ai_edge_litert.tools import flatbuffer_utils
from torch import Tensor, nn
from torch.nn.utils.fusion import fuse_conv_bn_eval

from bgvision.errors import BgvisionError
from bgvision.model_files import bad_models
from bgvision.system.checkpoints import save_arrays
from bgvision.training.convert import converted, write_checked

CHANNELS_LAST = " (channels last)"


def file_names(name: str) -> tuple[str, str]:
    return f"{name}.tflite", f"{name}.weights.npz"


def _normed(net: nn.Module) -> dict[str, tuple[nn.Conv2d, str, nn.BatchNorm2d]]:
    """Each convolution that has a batch norm, by name, with that norm and its name."""
    return {
        name: (layer, norm_name, norm)
        for (name, layer), (norm_name, norm) in pairwise(net.named_modules())
        if isinstance(layer, nn.Conv2d) and isinstance(norm, nn.BatchNorm2d)
    }


def _norms_state(net: nn.Module) -> dict[str, Tensor]:
    norms = [norm.state_dict(prefix=f"{name}.") for _, name, norm in _normed(net).values()]
    return {key: values for norm in norms for key, values in norm.items()}


def _folded(net: nn.Module) -> nn.Module:
    net = copy.deepcopy(net).eval()
    for name, (layer, norm_name, norm) in _normed(net).items():
        net.set_submodule(name, fuse_conv_bn_eval(layer, norm))
        net.set_submodule(norm_name, nn.Identity())
    return net


def _layouts(net: nn.Module) -> dict[str, Tensor]:
    """Each parameter in each order in which a file may hold it, as a view that writes through."""
    weights = {name: parameter.data for name, parameter in net.named_parameters()}
    return weights | {name + CHANNELS_LAST: w.permute(0, 2, 3, 1) for name, w in weights.items() if w.ndim == 4}


def _parsed(content: bytes) -> flatbuffer_utils.ModelT:
    return flatbuffer_utils.read_model_from_bytearray(bytearray(content))


def _not_a_pair(path: Path) -> BgvisionError:
    return bad_models(path.parent, f"has a {path.name} that was not made from the weights beside it")


def _buffers(model: flatbuffer_utils.ModelT, layouts: dict[str, Tensor]) -> dict[str, flatbuffer_utils.BufferT]:
    named = {tensor.name.decode(): tensor.buffer for tensor in model.subgraphs[0].tensors}
    return {name: model.buffers[index] for name, index in named.items() if name in layouts}


def _left_out(net: nn.Module, names: Iterable[str]) -> dict[str, Tensor]:
    held = {name.removesuffix(CHANNELS_LAST) for name in names}
    return {name: parameter.data for name, parameter in net.named_parameters() if name not in held}


def _template(name: str, net: nn.Module) -> flatbuffer_utils.ModelT:
    """The converter forgets names. Random weights are all different, so their bytes tell which is which."""
    net, generator = copy.deepcopy(net), torch.Generator().manual_seed(0)
    for parameter in net.parameters():
        parameter.data = torch.randn(parameter.shape, generator=generator)
    model = _parsed(converted(name, net))
    names = {weights.numpy().tobytes(): key for key, weights in _layouts(net).items()}
    for index, tensor in enumerate(model.subgraphs[0].tensors):  # The quantizer needs every name to be unique.
        data = model.buffers[tensor.buffer].data
        tensor.name = names.get(b"" if data is None else bytes(data), str(index)).encode()
    return model


@torch.no_grad()
def load_net(name: str, net: nn.Module, folder: Path) -> None:
    model_file, weights_file = (folder / file for file in file_names(name))
    with np.load(weights_file) as saved:
        beside = {key: torch.from_numpy(values) for key, values in saved.items()}
    net.load_state_dict(beside, strict=False)
    folded = _folded(net)
    layouts = _layouts(folded)
    buffers = _buffers(_parsed(model_file.read_bytes()), layouts)
    if _left_out(folded, buffers).keys() - beside.keys():
        raise _not_a_pair(model_file)
    for key, buffer in buffers.items():
        layouts[key].copy_(torch.frombuffer(bytearray(buffer.data), dtype=torch.float32).view(layouts[key].shape))
    stored = folded.state_dict()
    for key, (_, _, norm) in _normed(net).items():
        state = norm.state_dict()
        scale = state["weight"] / (state["running_var"] + norm.eps).sqrt()
        if not torch.allclose(stored.pop(f"{key}.bias"), state["bias"] - state["running_mean"] * scale, 1e-4, 1e-4):
            raise _not_a_pair(model_file)
        stored[f"{key}.weight"] = (stored[f"{key}.weight"] / scale.view(-1, 1, 1, 1)).nan_to_num(0, 0, 0)
    net.load_state_dict(stored | _norms_state(net))


def write_net(name: str, net: nn.Module, folder: Path, template_folder: Path | None = None) -> tuple[str, str]:
    """Returns the files' names. With a folder that holds a file of the same net, no converter is needed."""
    model_file, weights_file = file_names(name)
    folded = _folded(net)
    for parameter in folded.parameters():
        if parameter.ndim > 1:  # Rounded so, the file compresses to little over half for a phone's download.
            parameter.data = parameter.data.half().float()
    model = _parsed((template_folder / model_file).read_bytes()) if template_folder else _template(name, folded)
    layouts = _layouts(folded)
    buffers = _buffers(model, layouts)
    for key, buffer in buffers.items():
        buffer.data = np.frombuffer(layouts[key].numpy().tobytes(), np.uint8)
    write_checked(name, folded, bytes(flatbuffer_utils.convert_object_to_bytearray(model)), folder / model_file)
    beside = _norms_state(net) | _left_out(folded, buffers)
    arrays: dict[str, Any] = {key: values.numpy() for key, values in beside.items()}
    save_arrays(folder / weights_file, **arrays)
    return model_file, weights_file
