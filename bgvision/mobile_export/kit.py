"""The kit for app developers: the models, the bear-off table, the manifest, the examples and what to test them with."""

import json
from pathlib import Path

from bgvision.engine.bearoff import load_table
from bgvision.mobile_export.engine_files import write_engine_files
from bgvision.mobile_export.golden import write_golden
from bgvision.mobile_export.manifest import BEAROFF_FILE, READER_FILE, build_manifest
from bgvision.mobile_export.quantize import quantized
from bgvision.mobile_export.reader_file import STAGES, build_reader
from bgvision.mobile_export.tensors import TENSORS
from bgvision.model_files import SHIPPED_MODELS, find_model
from bgvision.system.files import write_whole
from bgvision.vision.models import open_model

SOURCE = Path(__file__).parent
COPIED = ("examples/*.py", "examples/Makefile", "examples/c/*", "examples/kotlin/*", "reference/*")


def write_kit(folder: Path, models: Path | None = None, quantization: str | None = None, golden: bool = True) -> None:
    """`folder` must be empty. Without `golden`, it gets only what an app loads."""
    for name in TENSORS:
        source = find_model(f"{name}.tflite", models)
        open_model(name, source)  # Refuses a file that is not that model.
        write_whole(folder / source.name, quantized(source, quantization) if quantization else source.read_bytes())
    write_whole(folder / READER_FILE, build_reader({name: folder / f"{name}.tflite" for name in STAGES}))
    write_whole(folder / BEAROFF_FILE, load_table(find_model("bearoff.npz", models)).T.astype("<u2").tobytes())
    write_engine_files(folder, models)
    write_whole(folder / "MODEL_CARD.md", (SHIPPED_MODELS / "MODEL_CARD.md").read_bytes())
    write_whole(folder / "manifest.json", json.dumps(build_manifest(folder, quantization), indent=1) + "\n")
    if golden:
        write_golden(folder, models)
        for path in (path for pattern in COPIED for path in SOURCE.glob(pattern)):
            write_whole(folder / path.relative_to(SOURCE), path.read_bytes())
