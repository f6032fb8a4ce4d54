"""`golden/`: a render with the values after each stage, from the kit's own models."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from bgvision.analysis.from_photo import interpret
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.vision.geometry import towards_camera
from bgvision.vision.mlp import classify, grey_windows
from bgvision.vision.models import INPUT_SHAPES, MLP_BATCH, READER_MODELS, Model, VisionModels, input_name, open_model
from bgvision.vision.photo import load_photo
from bgvision.vision.piles import height_chances
from bgvision.vision.reader import reading_of, run_stages

PHOTO = Path(__file__).parent / "golden.jpg"


def _recording(name: str, kit: Path, folder: Path) -> Model:
    """The kit's model, saving the tensors of its first run as raw little-endian float32."""
    model = open_model(name, kit / f"{name}.tflite")

    def run(values: np.ndarray) -> dict[str, np.ndarray]:
        outputs = model(values)
        if not (folder / f"{name}.{input_name(name)}.f32").exists():
            for key, tensor in {input_name(name): values, **outputs}.items():
                tensor.astype("<f4").tofile(folder / f"{name}.{key}.f32")
        return outputs

    return run


def _rounded(values: Any) -> Any:
    return np.round(np.array(values, float), 4).tolist()


def write_golden(kit: Path, models: Path | None) -> None:
    folder, photo = kit / "golden", load_photo(PHOTO)
    folder.mkdir()
    Image.fromarray(photo.rgb).save(folder / "photo.png")  # Lossless, so that every port decodes the same pixels.
    stages = run_stages(photo, VisionModels(*(_recording(name, kit, folder) for name in READER_MODELS)))
    reading = reading_of(stages)
    analysis = interpret("photo.png", reading, Options(depth=1, cubeless=True, top=3, models=models))
    if not analysis.moves:
        raise BgvisionError(
            "bad_models", "These models cannot read the kit's own test photo; adapt or train them again."
        )
    places = [*reading.layout.top, *reading.layout.bottom, reading.layout.bar_light, -reading.layout.bar_dark]
    homes = _recording("direction", kit, folder)(np.array([[*places[:25], -places[25]]]))["homes"][0]
    replies = [move.move.result.flipped().counts for move in analysis.moves]
    _recording("engine", kit, folder)(np.resize(replies, INPUT_SHAPES["engine"]))
    # With all 30 checkers in view, the reader has had no use for the pile model.
    evidence, nearer = stages.board.evidence, towards_camera(stages.fit.halves)
    height_chances(stages.pyramid, _recording("piles", kit, folder), evidence.tops[:1], nearer, np.ones(1, bool))
    tops = np.c_[evidence.tops.centre_xy, evidence.tops.score]
    classify(_recording("mlp", kit, folder), next(grey_windows(stages.pyramid, stages.fit.halves))[0][:MLP_BATCH])
    expected = {
        "outline": {"halves": _rounded(stages.fit.halves), "agreement": _rounded(stages.fit.agreement)},
        "clusters": [_rounded(tops[(evidence.group == point) & (tops[:, 2] > 0)]) for point in range(24)],
        "count_chances": _rounded(evidence.counts[:24]),
        "layout": places,
        "confidence": _rounded(reading.confidence),
        "dice": [{"centre": _rounded(die.centre_xy), "value": die.value, "half": die.half} for die in reading.dice],
        "home_chances": _rounded(homes),
        "light_home": analysis.light_home,
        "on_roll": analysis.on_roll,
        "xgid": analysis.xgid,
        "moves": [{"move": move.notation, "equity": _rounded(move.equity)} for move in analysis.moves],
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in expected.items())
    (folder / "expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
