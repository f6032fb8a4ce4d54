"""The reader's answers on the reference corpus. `python -m bgvision.mobile_export.reference_answers` renews them.

The renders and their truth never change. Renew the answers only after a change to the reader that was meant.
"""

import json
from pathlib import Path
from typing import Any

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.mobile_export.corpus import CORPUS as REFERENCE
from bgvision.mobile_export.reader_signatures import Context, read
from bgvision.system.files import write_whole
from bgvision.vision.graph.outline import find_outline
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import Model, VisionModels, load_model, load_models
from bgvision.vision.photo import load_photo

ANSWERS = REFERENCE / "expected.json"
OUTPUTS = (
    *("layout", "layout_sure", "confidence", "doubted", "hidden", "short", "flaws"),
    *("dice", "dice_sure", "cube", "cube_sure", "homes", "home_sure", "turns"),
)


def python_answer(path: Path, models: VisionModels, direction: Model) -> dict[str, Any] | None:
    """What `reader.tflite` should give, as numpy computes it; None when there is no board."""
    photo = load_photo(path)
    context = Context(photo, Pyramid(photo.rgb), models, direction)
    with np.errstate(all="ignore"):
        try:
            halves, fit = find_outline(context.pyramid, models.outline)
        except BgvisionError:
            return None
        outputs = read(context, halves, fit[None])
    kept = {"halves": halves, "fit": fit} | {name: outputs[name] for name in OUTPUTS}
    return {name: (np.atleast_1d(value).astype(float).round(3) + 0).tolist() for name, value in kept.items()}


def renew() -> None:
    corpus, models = json.loads(ANSWERS.read_text(encoding="utf-8")), (load_models(), load_model("direction"))
    photos = [photo | {"expected": python_answer(REFERENCE / photo["file"], *models)} for photo in corpus["photos"]]
    lines = ",\n".join(map(json.dumps, photos))
    write_whole(ANSWERS, f'{{"format": {corpus["format"]}, "photos": [\n{lines}\n]}}\n')


if __name__ == "__main__":
    renew()
