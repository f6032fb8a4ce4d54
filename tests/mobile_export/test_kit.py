import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter

from bgvision.mobile_export.quantize import quantized
from bgvision.model_files import checksum
from bgvision.vision.models import open_model


def test_the_manifest_describes_every_tensor_of_every_model(kit):
    manifest = json.loads((kit / "manifest.json").read_text())
    assert (manifest["format"], manifest["licence"]) == (1, "MIT")
    assert {model["file"] for model in manifest["models"].values()} == {path.name for path in kit.glob("*.tflite")}
    for model in manifest["models"].values():
        interpreter = Interpreter(str(kit / model["file"]))
        (signature,) = interpreter.get_signature_list().values()
        for way in ("inputs", "outputs"):
            assert sorted(signature[way]) == sorted(tensor["name"] for tensor in model[way])
        assert model["sha256"] == checksum(kit / model["file"])
        assert all(-1 not in tensor["shape_signature"] for tensor in interpreter.get_tensor_details())


@pytest.mark.parametrize("runtime", ["ai_edge_litert", "tflite_runtime"])
def test_both_runtimes_reproduce_the_golden_tensors(kit, runtime):
    python = sys.executable if runtime == "ai_edge_litert" else os.environ.get("BGVISION_TFLITE_PYTHON")
    if not python:
        pytest.skip("needs BGVISION_TFLITE_PYTHON, a Python that has tflite-runtime 2.14")
    command = [python, Path(__file__).with_name("check_golden.py"), kit, f"{runtime}.interpreter"]
    differences = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    assert len(differences) == 10
    assert max(differences.values()) < 1e-3


def test_exporting_again_replaces_only_what_it_wrote(bgvision, tmp_path):
    assert bgvision("export", "kit").status == bgvision("export", "kit").status == 0
    (tmp_path / "kit" / "manifest.json").write_text("my notes")
    assert bgvision("export", "kit").status == 2
    assert (tmp_path / "kit" / "manifest.json").read_text() == "my notes"


@pytest.mark.usefixtures("train_extra")
@pytest.mark.parametrize(("kind", "most_bytes"), [("float16", 0.6), ("int8", 0.4)])
def test_quantized_weights_are_smaller_and_close(kit, tmp_path, kind, most_bytes):
    (tmp_path / "small.tflite").write_bytes(quantized(kit / "engine.tflite", kind))
    counts, expected = (np.fromfile(kit / "golden" / f"engine.{key}.f32", "<f4") for key in ("counts", "probabilities"))
    found = open_model("engine", tmp_path / "small.tflite")(counts.reshape(-1, 26))["probabilities"]
    assert np.abs(found.ravel() - expected).max() < 0.02
    assert (tmp_path / "small.tflite").stat().st_size < most_bytes * (kit / "engine.tflite").stat().st_size
