"""The kit for app developers: the models, the bear-off table, the manifest and the golden values."""

import json
from pathlib import Path

from bgvision.engine.bearoff import load_table
from bgvision.mobile_export.golden import write_golden
from bgvision.mobile_export.manifest import BEAROFF_FILE, build_manifest
from bgvision.mobile_export.quantize import quantized
from bgvision.mobile_export.tensors import TENSORS
from bgvision.model_files import SHIPPED_MODELS, find_model
from bgvision.vision.models import open_model


def write_kit(folder: Path, models: Path | None = None, quantization: str | None = None, golden: bool = True) -> None:
    """`folder` must be empty."""
    folder.mkdir(exist_ok=True)
    for name in TENSORS:
        source = find_model(f"{name}.tflite", models)
        open_model(name, source)  # Refuses a file that is not that model.
        (folder / f"{name}.tflite").write_bytes(
            quantized(source, quantization) if quantization else source.read_bytes()
        )
    load_table(find_model("bearoff.npz", models)).T.astype("<u2").tofile(folder / BEAROFF_FILE)
    (folder / "MODEL_CARD.md").write_bytes((SHIPPED_MODELS / "MODEL_CARD.md").read_bytes())
    (folder / "manifest.json").write_text(
        json.dumps(build_manifest(folder, quantization), indent=1) + "\n", encoding="utf-8"
    )
    if golden:
        write_golden(folder, models)
