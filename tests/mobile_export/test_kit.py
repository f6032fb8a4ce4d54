import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter

from bgvision.game.position import Position
from bgvision.mobile_export.examples.read_photo import Reader, upright_photo
from bgvision.mobile_export.folders import generated_folder
from bgvision.mobile_export.kit import write_runtime_files
from bgvision.mobile_export.reader_file import STAGES
from bgvision.model_files import SHIPPED_MODELS, checksum, record_models
from bgvision.vision.models import open_model

HERE = Path(__file__).parent


def checked(script, kit, runtime):
    command = [runtime[1], HERE / script, kit, f"{runtime[0]}.interpreter"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


def test_the_kit_ships_two_models_and_no_other(kit):
    assert {path.name for path in kit.rglob("*.tflite")} == {"reader.tflite", "engine.tflite"}
    assert {path.name for path in kit.iterdir() if path.is_dir()} == {"examples", "reference"}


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


def engine_answers(path):
    start = np.tile(Position.start().counts, (64, 1))
    return open_model("engine", path)(start)["probabilities"][0]


def test_both_runtimes_give_the_engines_answer(kit, runtime):
    script = f"""
import numpy, {runtime[0]}.interpreter as runtime
run = runtime.Interpreter({str(kit / "engine.tflite")!r}).get_signature_runner("engine")
print(run(counts=numpy.tile(numpy.float32({Position.start().counts}), (64, 1)))["probabilities"][0].tolist())
"""
    found = json.loads(subprocess.run([runtime[1], "-c", script], stdout=subprocess.PIPE, check=True).stdout)
    assert found == pytest.approx(engine_answers(kit / "engine.tflite"), abs=1e-4)
    assert found[:2] == pytest.approx([0.52, 0.15], abs=0.03)


def test_every_signature_survives_any_input(kit, runtime):
    faults = checked("check_any_input.py", kit, runtime)
    assert len(faults) == 12
    assert not any(faults.values()), faults


def test_an_old_kit_is_brought_up_to_date_and_the_users_files_stay(bgvision, kit, tmp_path):
    with generated_folder(tmp_path / "old") as staging:
        (staging / "manifest.json").write_text("{}")
        (staging / "checkers.tflite").write_text("old")
        (staging / "golden").mkdir()
        (staging / "golden" / "expected.json").write_text("{}")
    mine = [tmp_path / "old" / "notes.txt", tmp_path / "old" / "golden" / "my-port.json"]
    for path in mine:
        path.write_text("mine")
    assert bgvision("export", "old").status == 0
    for name in ("manifest.json", "reader.tflite", "reference/expected.json", "examples/read_photo.py"):
        assert checksum(tmp_path / "old" / name) == checksum(kit / name)
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert not any((tmp_path / "old" / name).exists() for name in ("checkers.tflite", "golden/expected.json"))

    (tmp_path / "old" / "manifest.json").write_text("my notes")
    assert bgvision("export", "old").status == 2
    assert (tmp_path / "old" / "manifest.json").read_text() == "my notes"


def test_a_models_folders_weights_reach_the_reader_without_torch(tmp_path):
    changed = []
    for name in (f"{stage}.tflite" for stage in STAGES):
        content = bytearray((SHIPPED_MODELS / name).read_bytes())
        model = schema.Model.GetRootAs(content)
        largest = max(map(model.Buffers, range(model.BuffersLength())), key=schema.Buffer.DataLength)
        largest.DataAsNumpy().view("<f4")[:] *= 1.05
        changed.append(largest.DataAsNumpy().tobytes())
        (tmp_path / name).write_bytes(content)
        record_models(tmp_path, name)
    script = "import sys; sys.modules['torch'] = None; from bgvision.cli import main; sys.exit(main())"
    subprocess.run([sys.executable, "-c", script, "export", tmp_path / "kit", "--models", tmp_path], check=True)
    reader = (tmp_path / "kit" / "reader.tflite").read_bytes()
    assert all(weights in reader for weights in changed)


@pytest.mark.usefixtures("train_extra")
@pytest.mark.parametrize(("kind", "most_bytes"), [("float16", 0.7), ("int8", 0.55)])
def test_a_quantized_kit_is_smaller_and_answers_alike(kit, tmp_path, seat, seat_labels, kind, most_bytes):
    write_runtime_files(tmp_path, quantization=kind)
    for name in ("reader.tflite", "engine.tflite"):
        assert (tmp_path / name).stat().st_size < most_bytes * (kit / name).stat().st_size
    assert engine_answers(tmp_path / "engine.tflite") == pytest.approx(engine_answers(kit / "engine.tflite"), abs=0.02)
    seen = Reader(tmp_path / "reader.tflite").read(upright_photo(seat))
    assert seen["layout"].tolist() == list(seat_labels.layout().counts)
