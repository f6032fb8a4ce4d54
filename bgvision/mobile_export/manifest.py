"""`manifest.json`: everything that a port needs to know about the kit's files."""

from pathlib import Path
from typing import Any

from ai_edge_litert.interpreter import Interpreter

from bgvision import __version__
from bgvision.mobile_export.engine_files import NETS_FILE, NETS_LAYOUT, SEARCH_FILE, SEARCH_LAYOUT
from bgvision.mobile_export.reader_tensors import SIGNATURES
from bgvision.model_files import checksum

FORMAT = 1
READER_FILE, ENGINE_FILE, BEAROFF_FILE = "reader.tflite", "engine.tflite", "bearoff.bin"
READER_CALLS = (
    "Turn the photo upright. Call `find` with zeros for `halves` and `fit` and `attempt` 0, and feed those two back "
    "with attempts 1, 2 and so on until `done`. If `found`, give them to `read`. "
    "In a viewfinder, make one attempt a frame, and then call `track` on each frame while it is `found`."
)
ENGINE_TENSORS = {
    "counts": (
        "position, index",
        "Raw counts, positive for the player on roll: 0 is the opponent's bar, 1 to 24 the mover's points, 25 the "
        "mover's bar. Pad a batch with zeros. The game must not be over; when both sides are home, use the bear-off "
        "table.",
    ),
    "probabilities": (
        "position, outcome",
        "For the player on roll: win, win a gammon or more, win a backgammon, then lose each of those two.",
    ),
}
BEAROFF_LAYOUT = (
    "Little-endian uint16, 40 columns of 54,264 positions each. "
    "Columns 0 to 31 are the chance, times 65,535, of needing exactly that many rolls to bear off; "
    "32 to 39 are the same for the first of 15 checkers. "
    "With s(p) checkers on points 1 to p, a position's index is the sum over p = 1 to 6 of C(s(p) + p - 1, p)."
)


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


def _engine(path: Path) -> dict[str, Any]:
    interpreter = Interpreter(model_content=path.read_bytes())
    return {**_file(path), "signature": "engine", **_tensors(interpreter, "engine", ENGINE_TENSORS)}


def _reader(path: Path) -> dict[str, Any]:
    interpreter = Interpreter(model_content=path.read_bytes())
    signatures = {name: _tensors(interpreter, name, words) for name, words in SIGNATURES.items()}
    return {**_file(path), "calls": READER_CALLS, "signatures": signatures}


def build_manifest(kit: Path, quantization: str | None) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "made_by": f"bgvision {__version__}",
        "licence": "MIT",
        "weights": quantization or "float32",
        "reader": _reader(kit / READER_FILE),
        "models": {"engine": _engine(kit / ENGINE_FILE)},
        "bearoff": {**_file(kit / BEAROFF_FILE), "layout": BEAROFF_LAYOUT},
        "search": {**_file(kit / SEARCH_FILE), "layout": SEARCH_LAYOUT},
        "nets": {**_file(kit / NETS_FILE), "layout": NETS_LAYOUT},
    }
