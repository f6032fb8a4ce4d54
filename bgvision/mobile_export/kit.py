"""The kit for app developers: the two models, the search's tables, the manifest, the examples and the corpus."""

import json
import tempfile
from pathlib import Path

from bgvision.engine.bearoff import load_table
from bgvision.mobile_export.corpus import CORPUS
from bgvision.mobile_export.engine_files import write_engine_files
from bgvision.mobile_export.manifest import BEAROFF_FILE, ENGINE_FILE, READER_FILE, build_manifest
from bgvision.mobile_export.quantize import quantized
from bgvision.mobile_export.reader_file import STAGES, build_reader
from bgvision.model_files import SHIPPED_MODELS, find_model
from bgvision.system.files import write_whole
from bgvision.vision.models import load_confidence, open_model

SOURCE = Path(__file__).parent
EXAMPLES = ("examples/*.py", "examples/Makefile", "examples/c/*", "examples/kotlin/*")


def _net(name: str, models: Path | None, quantization: str | None) -> bytes:
    source = find_model(f"{name}.tflite", models)
    open_model(name, source)  # Refuses a file that is not that model.
    return quantized(source, quantization) if quantization else source.read_bytes()


def _reader(models: Path | None, quantization: str | None) -> bytes:
    """Its nets are quantized one by one, since the arithmetic between them must stay exact."""
    with tempfile.TemporaryDirectory() as scratch:
        files = {name: Path(scratch, name) for name in STAGES}
        for name, path in files.items():
            path.write_bytes(_net(name, models, quantization))
        return build_reader(files, load_confidence(models))


def write_runtime_files(folder: Path, models: Path | None = None, quantization: str | None = None) -> None:
    """What an app loads. `folder` must be empty."""
    write_whole(folder / READER_FILE, _reader(models, quantization))
    write_whole(folder / ENGINE_FILE, _net("engine", models, quantization))
    write_whole(folder / BEAROFF_FILE, load_table(find_model("bearoff.npz", models)).T.astype("<u2").tobytes())
    write_engine_files(folder, models)
    write_whole(folder / "MODEL_CARD.md", (SHIPPED_MODELS / "MODEL_CARD.md").read_bytes())
    write_whole(folder / "manifest.json", json.dumps(build_manifest(folder, quantization), indent=1) + "\n")


def write_kit(folder: Path, models: Path | None = None, quantization: str | None = None) -> None:
    """`folder` must be empty."""
    write_runtime_files(folder, models, quantization)
    for path in (path for pattern in EXAMPLES for path in SOURCE.glob(pattern)):
        write_whole(folder / path.relative_to(SOURCE), path.read_bytes())
    for path in CORPUS.glob("*.*"):
        write_whole(folder / "reference" / path.name, path.read_bytes())
