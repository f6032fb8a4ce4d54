"""Fit the reader's confidence to how often it is right on renders that have none of the training's edits."""

import json
from functools import cache, partial
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from bgvision.errors import BgvisionError
from bgvision.labeling.scoring import score_photo
from bgvision.render.library import UNSEEN_SEEDS, calibration_scene
from bgvision.system.files import write_whole
from bgvision.system.processes import default_workers, run_in_order
from bgvision.training.labelled import labels_from
from bgvision.vision.graph.counting.signs import Signs
from bgvision.vision.models import CONFIDENCE_FORMAT, load_models
from bgvision.vision.photo import Photo

RENDERS = 1500
Trial = tuple[list[float], bool]
"""A reading's signs, and whether it was exact."""
_models = cache(load_models)


def _trial(folder: Path, seed: int) -> Trial | None:
    render = calibration_scene(seed)
    outcome = score_photo(Photo(render.rgb()), labels_from(render), _models(folder))
    return (list(map(float, outcome.stages.board.signs)), not outcome.wrong) if outcome.stages else None


def fitted_weights(trials: list[Trial]) -> dict[str, float]:
    if len({exact for _, exact in trials}) < 2:
        cause = "The confidence needs both right and wrong readings to learn from"
        raise BgvisionError("bad_option", f"{cause}; train the reader for more --steps, on more --scenes.")
    signs, exact = zip(*trials, strict=True)
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit(np.array(signs), exact)
    return dict(zip(Signs._fields, model.coef_[0].round(3).tolist(), strict=True))


def calibrate(path: Path, renders: int) -> None:
    """For the models in the folder of `path`. The seeds are far from training's, and short of those that measure."""
    trial = partial(_trial, path.parent)
    done = run_in_order(trial, range(UNSEEN_SEEDS - renders, UNSEEN_SEEDS), default_workers(), on_crash=trial)
    weights = fitted_weights([each for each in tqdm(done, desc="confidence", total=renders, unit="render") if each])
    write_whole(path, json.dumps({"format": CONFIDENCE_FORMAT, "weights": weights}, indent=2) + "\n")
