import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter
from PIL import Image

from bgvision.mobile_export.folders import generated_folder
from bgvision.mobile_export.quantize import quantized
from bgvision.model_files import SHIPPED_MODELS, checksum, record_models
from bgvision.vision.graph import geometry
from bgvision.vision.models import open_model

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "released-manifest.json").read_text())


def checked(script, kit, runtime):
    command = [runtime[1], HERE / script, kit, f"{runtime[0]}.interpreter"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def golden(kit, name):
    return np.fromfile(kit / "golden" / f"{name}.f32", "<f4")


def test_the_manifest_describes_every_tensor_of_every_file(kit, manifest):
    files = [manifest["reader"], *manifest["models"].values()]
    assert {entry["file"] for entry in files} == {path.name for path in kit.glob("*.tflite")}
    for entry in files:
        interpreter = Interpreter(str(kit / entry["file"]))
        described = entry.get("signatures") or {entry["signature"]: entry}
        assert described.keys() == interpreter.get_signature_list().keys()
        for name, signature in interpreter.get_signature_list().items():
            for way in ("inputs", "outputs"):
                assert sorted(signature[way]) == sorted(tensor["name"] for tensor in described[name][way])
        assert entry["sha256"] == checksum(kit / entry["file"])


def test_every_file_has_only_built_in_ops_and_static_shapes(kit):
    ops = {code: name for name, code in vars(schema.BuiltinOperator).items()}
    for path in kit.glob("*.tflite"):
        model = schema.ModelT.InitFromPackedBuf(path.read_bytes(), 0)
        assert not any(ops[op.builtinCode].startswith(("CUSTOM", "STABLEHLO")) for op in model.operatorCodes)
        shapes = (tensor.shapeSignature for graph in model.subgraphs for tensor in graph.tensors)
        assert all(shape is None or -1 not in shape for shape in shapes)


def test_the_reader_and_the_engine_are_at_most_10_megabytes(kit):
    assert (kit / "reader.tflite").stat().st_size + (kit / "engine.tflite").stat().st_size <= 10_000_000


def test_the_manifest_keeps_each_released_key_signature_and_setting(manifest):
    def compare(released, present, key=None):
        assert type(present) is type(released), key
        if isinstance(released, dict):
            for inner in released:
                compare(released[inner], present[inner], inner)
        elif isinstance(released, list):
            for old, new in zip(released, present, strict=True):
                compare(old, new, key)
        elif key not in ("made_by", "bytes", "sha256", "meaning"):
            assert present == released, key

    compare(RELEASED, manifest)


def test_both_runtimes_reproduce_the_golden_tensors(kit, runtime):
    differences = checked("check_golden.py", kit, runtime)
    assert len(differences) == 10
    assert max(differences.values()) < 1e-3


def test_the_golden_halves_are_the_photo_warped_as_the_manifest_says(kit, manifest):
    assert "from (55.5, 15.5) to (199.5, 303.5)" in manifest["models"]["checkers"]["inputs"][0]["meaning"]
    left, right = np.array(json.loads((kit / "golden" / "expected.json").read_text())["outline"]["halves"])
    surface, photo = geometry.rectangle(55.5, 15.5, 144, 288), Image.open(kit / "golden" / "photo.png")
    views = golden(kit, "checkers.pixels").reshape(2, 320, 240, 3)
    for half, view in zip((left, right[[1, 0, 3, 2]]), views, strict=True):
        matrix = geometry.homography(surface + 0.5, half + 0.5)  # Pillow's pixel centres are at halves.
        warped = photo.transform((240, 320), Image.PERSPECTIVE, matrix.ravel()[:8] / matrix[2, 2], Image.BILINEAR)
        assert np.abs(np.asarray(warped) - view)[16:304, 56:200].mean() < 4


def test_the_golden_views_show_the_models_what_the_reader_saw(kit):
    expected = json.loads((kit / "golden" / "expected.json").read_text())
    counts = golden(kit, "checkers.counts").reshape(2, 2, 6, 16).argmax(-1)
    assert np.hstack([counts[0], counts[1, :, ::-1]]).ravel().tolist() == np.abs(expected["layout"][:24]).tolist()
    assert list(map(len, expected["clusters"])) == np.abs(expected["layout"][:24]).tolist()
    assert min(score for point in expected["clusters"] for _, _, score in point) > 0.5
    assert golden(kit, "dice.faces").argmax() == max(die["value"] for die in expected["dice"])
    assert golden(kit, "direction.homes") == pytest.approx(expected["home_chances"], abs=1e-3)


def test_every_signature_survives_any_input(kit, runtime):
    faults = checked("check_any_input.py", kit, runtime)
    assert len(faults) == 12
    assert not any(faults.values()), faults


def test_an_old_kit_is_brought_up_to_date_and_the_users_files_stay(bgvision, kit, tmp_path):
    with generated_folder(tmp_path / "old") as staging:
        (staging / "manifest.json").write_text(json.dumps(RELEASED))
        (staging / "golden").mkdir()
        (staging / "golden" / "expected.json").write_text("{}")
    mine = [tmp_path / "old" / "notes.txt", tmp_path / "old" / "golden" / "my-port.json"]
    for path in mine:
        path.write_text("mine")
    assert bgvision("export", "old").status == 0
    for name in ("manifest.json", "reader.tflite", "golden/expected.json", "examples/read_photo.py"):
        assert checksum(tmp_path / "old" / name) == checksum(kit / name)
    assert [path.read_text() for path in mine] == ["mine", "mine"]

    (tmp_path / "old" / "manifest.json").write_text("my notes")
    assert bgvision("export", "old").status == 2
    assert (tmp_path / "old" / "manifest.json").read_text() == "my notes"


def test_a_models_folders_weights_reach_the_reader_without_torch(kit, tmp_path):
    content = bytearray((SHIPPED_MODELS / "checkers.tflite").read_bytes())
    model = schema.Model.GetRootAs(content)
    largest = max(map(model.Buffers, range(model.BuffersLength())), key=schema.Buffer.DataLength)
    largest.DataAsNumpy().view("<f4")[:] *= 1.05
    (tmp_path / "checkers.tflite").write_bytes(content)
    record_models(tmp_path, "checkers.tflite")
    script = "import sys; sys.modules['torch'] = None; from bgvision.cli import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", script, "export", tmp_path / "kit", "--models", tmp_path], check=True)
    for name in ("reader.likelihoods", "checkers.counts"):
        assert (golden(tmp_path / "kit", name) != golden(kit, name)).any()


@pytest.mark.usefixtures("train_extra")
@pytest.mark.parametrize(("kind", "most_bytes"), [("float16", 0.6), ("int8", 0.4)])
def test_quantized_weights_are_smaller_and_close(kit, tmp_path, kind, most_bytes):
    (tmp_path / "small.tflite").write_bytes(quantized(kit / "engine.tflite", kind))
    counts, expected = (np.fromfile(kit / "golden" / f"engine.{key}.f32", "<f4") for key in ("counts", "probabilities"))
    found = open_model("engine", tmp_path / "small.tflite")(counts.reshape(-1, 26))["probabilities"]
    assert np.abs(found.ravel() - expected).max() < 0.02
    assert (tmp_path / "small.tflite").stat().st_size < most_bytes * (kit / "engine.tflite").stat().st_size
