import shutil
import sys

import numpy as np
import pytest

from bgvision.errors import BgvisionError
from bgvision.model_files import SHIPPED_MODELS
from bgvision.vision.models import INPUTS, open_model

torch = pytest.importorskip("torch", reason="needs the adapt extra")
trainers = pytest.importorskip("bgvision.training.vision.trainers")
net_files = pytest.importorskip("bgvision.training.vision.net_files")


@pytest.fixture(autouse=True)
def no_converter(monkeypatch):
    monkeypatch.setitem(sys.modules, "litert_torch", None)


def shipped(name):
    return trainers.build_model(name, SHIPPED_MODELS)


def nudged(net):
    generator = torch.Generator().manual_seed(0)
    for tensor in net.state_dict().values():
        if tensor.is_floating_point():
            tensor *= 1 + 0.05 * torch.randn(tensor.shape, generator=generator)
    return net


def difference(name, net, folder):
    """As a share of the outputs' size."""
    rng = np.random.default_rng(1)
    inputs = [rng.random(shape, np.float32) * (255 if key == "pixels" else 1) for key, shape in INPUTS[name].items()]
    expected, found = net(*map(torch.from_numpy, inputs)), open_model(name, folder / f"{name}.tflite")(*inputs)
    return max(np.abs(said - expected[key].detach().numpy()).max() / np.abs(said).max() for key, said in found.items())


@pytest.mark.parametrize("name", trainers.NETS)
def test_a_shipped_net_is_read_back_from_its_files(name):
    assert difference(name, shipped(name), SHIPPED_MODELS) < 1e-3


@pytest.mark.parametrize("name", trainers.NETS)
def test_tuned_weights_go_into_the_files_and_come_out_again(name, tmp_path):
    tuned = nudged(shipped(name))
    net_files.write_net(name, tuned, tmp_path, SHIPPED_MODELS)
    assert difference(name, tuned, tmp_path) < 0.01 < 0.02 < difference(name, tuned, SHIPPED_MODELS)
    again = trainers.build_model(name, tmp_path).state_dict()
    for key, values in tuned.state_dict().items():
        assert torch.allclose(values, again[key], rtol=2e-3, atol=1e-4), key


@pytest.mark.parametrize("model", ["numerals.tflite", "dice.tflite"])
def test_weights_beside_a_model_that_is_not_theirs_are_refused(model, tmp_path):
    net_files.write_net("numerals", nudged(shipped("numerals")), tmp_path, SHIPPED_MODELS)
    shutil.copy(SHIPPED_MODELS / model, tmp_path / "numerals.tflite")
    with pytest.raises(BgvisionError, match="not made from the weights beside it"):
        trainers.build_model("numerals", tmp_path)
