"""`manifest.json`: everything that a port needs to know about the kit's files."""

import json
from pathlib import Path
from typing import Any

from ai_edge_litert.interpreter import Interpreter

from bgvision import __version__
from bgvision.mobile_export.engine_files import NETS_FILE, NETS_LAYOUT, SEARCH_FILE, SEARCH_LAYOUT
from bgvision.mobile_export.reader_tensors import SIGNATURES
from bgvision.mobile_export.tensors import BEAROFF, CALLS, GOLDEN, RESIZING, STAGE_MODELS, TENSORS
from bgvision.model_files import checksum
from bgvision.vision.graph import channels

FORMAT = 1
READER_FILE, BEAROFF_FILE = "reader.tflite", "bearoff.bin"
STAGE_SETTINGS = Path(__file__).with_name("stage_settings.json")
"""Frozen, for ports written against the stage models. The reader has its own, inside `reader.tflite`."""


def _file(path: Path) -> dict[str, Any]:
    return {"file": path.name, "bytes": path.stat().st_size, "sha256": checksum(path)}


def _tensors(interpreter: Interpreter, signature: str, words: dict[str, tuple[str, str]]) -> dict[str, Any]:
    runner = interpreter.get_signature_runner(signature)

    def described(details: dict[str, Any]) -> list[dict[str, Any]]:
        return [
            {
                "name": key,
                "shape": details[key]["shape"].tolist(),
                "type": details[key]["dtype"].__name__,
                "layout": order,
                "meaning": meaning,
            }
            for key, (order, meaning) in words.items()
            if key in details
        ]

    return {"inputs": described(runner.get_input_details()), "outputs": described(runner.get_output_details())}


def _model(name: str, path: Path) -> dict[str, Any]:
    interpreter = Interpreter(model_content=path.read_bytes())
    return {**_file(path), "signature": name, **_tensors(interpreter, name, TENSORS[name])}


def _reader(path: Path) -> dict[str, Any]:
    interpreter = Interpreter(model_content=path.read_bytes())
    signatures = {name: _tensors(interpreter, name, words) for name, words in SIGNATURES.items()}
    return {**_file(path), "calls": CALLS, "signatures": signatures}


def build_manifest(kit: Path, quantization: str | None) -> dict[str, Any]:
    grids = {"outline": channels.OutlineChannel, "windows": channels.WindowChannel}
    return {
        "format": FORMAT,
        "made_by": f"bgvision {__version__}",
        "licence": "MIT",
        "weights": quantization or "float32",
        "reader": _reader(kit / READER_FILE),
        "golden": GOLDEN,
        "stage_models": STAGE_MODELS,
        "resizing": RESIZING,
        "models": {name: _model(name, kit / f"{name}.tflite") for name in TENSORS},
        "bearoff": {**_file(kit / BEAROFF_FILE), "layout": BEAROFF},
        "search": {**_file(kit / SEARCH_FILE), "layout": SEARCH_LAYOUT},
        "nets": {**_file(kit / NETS_FILE), "layout": NETS_LAYOUT},
        "channels": {
            grid: {channel.name.lower(): channel.value for channel in members} for grid, members in grids.items()
        },
        "settings": json.loads(STAGE_SETTINGS.read_text(encoding="utf-8")),
    }
