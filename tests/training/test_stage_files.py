import shutil
import sys

import numpy as np
import pytest

from bgvision.errors import BgvisionError
from bgvision.model_files import SHIPPED_MODELS
from bgvision.vision.models import INPUT_SHAPES, open_model

torch = pytest.importorskip("torch", reason="needs the adapt extra")
trainers = pytest.importorskip("bgvision.training.vision.trainers")


@pytest.fixture(autouse=True)
def no_converter(monkeypatch):
    monkeypatch.setitem(sys.modules, "litert_torch", None)


def shipped(name):
    return SHIPPED_MODELS / trainers.weights_name(name)


def nudged(net):
    generator = torch.Generator().manual_seed(0)
    for tensor in net.state_dict().values():
        if tensor.is_floating_point():
            tensor *= 1 + 0.05 * torch.randn(tensor.shape, generator=generator)
    return net


def difference(name, net, path):
    pixels = np.random.default_rng(1).integers(256, size=INPUT_SHAPES[name]).astype(np.float32)
    expected = net(torch.from_numpy(pixels))
    return max(
        np.abs(found - expected[key].detach().numpy()).max() for key, found in open_model(name, path)(pixels).items()
    )


def largest_change(first, second):
    return max(
        (a - b).abs().max() for a, b in zip(first.state_dict().values(), second.state_dict().values(), strict=True)
    )


@pytest.mark.parametrize("name", trainers.NETS)
def test_the_shipped_convolutions_are_stored_once_and_read_back(name):
    model = SHIPPED_MODELS / f"{name}.tflite"
    with np.load(shipped(name)) as beside:
        assert not [key for key in beside if beside[key].ndim == 4 and beside[key].shape[2:] != (1, 1)]
    assert difference(name, trainers.build_model(name, shipped(name)), model) < 2e-3


@pytest.mark.parametrize("name", trainers.NETS)
def test_tuned_weights_go_into_the_file_and_come_out_again(name, tmp_path):
    tuned = nudged(trainers.build_model(name, shipped(name)))
    model, weights = (tmp_path / file for file in trainers.publish(name, tuned, tmp_path, tuned_from=shipped(name)))
    assert difference(name, tuned, model) < 2e-3 < 0.05 < difference(name, tuned, SHIPPED_MODELS / model.name)
    assert largest_change(tuned, trainers.build_model(name, weights)) < 1e-5


def test_a_weights_file_that_holds_everything_loads_alone_and_its_own_model_is_the_template(tmp_path):
    from bgvision.training.fitting import save_weights

    old = nudged(trainers.build_model("dice", shipped("dice")))
    save_weights(old, tmp_path / "alone" / "dice.weights.npz", np.float16)
    old = trainers.build_model("dice", tmp_path / "alone" / "dice.weights.npz")
    assert largest_change(old, trainers.build_model("dice", shipped("dice"))) > 0.01

    trainers.publish("dice", old, tmp_path / "old", tuned_from=shipped("dice"))
    shutil.copy(tmp_path / "alone" / "dice.weights.npz", tmp_path / "old")
    trainers.publish("dice", nudged(old), tmp_path / "new", tuned_from=tmp_path / "old" / "dice.weights.npz")
    assert difference("dice", old, tmp_path / "new" / "dice.tflite") < 2e-3


@pytest.mark.parametrize("model", ["piles.tflite", "dice.tflite"])
def test_weights_beside_a_model_that_is_not_theirs_are_refused(model, tmp_path):
    trainers.publish("piles", nudged(trainers.build_model("piles", shipped("piles"))), tmp_path, shipped("piles"))
    shutil.copy(SHIPPED_MODELS / model, tmp_path / "piles.tflite")
    with pytest.raises(BgvisionError, match="not made from the weights beside it"):
        trainers.build_model("piles", tmp_path / "piles.weights.npz")
