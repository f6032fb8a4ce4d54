"""Fit the reader's confidence to how often it is right on renders, spoiled ones among them.

Run `python -m bgvision.training.vision.calibration` after a change to the reader or its shipped models.
"""

import json

import numpy as np
from sklearn.linear_model import LogisticRegression
from tqdm import tqdm

from bgvision.analysis import from_photo
from bgvision.labeling.scoring import score_photo
from bgvision.render.library import UNSEEN_SEEDS, sometimes_spoiled
from bgvision.render.scene import render_board
from bgvision.system.files import write_whole
from bgvision.system.processes import default_workers, run_in_order
from bgvision.training.labelled import labels_from
from bgvision.vision.graph.counting.confidence import WEIGHTS
from bgvision.vision.photo import Photo

FORMAT, RENDERS = 1, 1200
FIRST_SEED = UNSEEN_SEEDS - RENDERS
"""Far from those that train the models, and short of those that measure them."""
Trial = tuple[dict[str, float], bool]
"""A reading's signs, and whether it was exact."""


def _trial(seed: int) -> Trial | None:
    render = sometimes_spoiled(np.random.default_rng(seed), render_board(seed, obstacles=False))
    outcome = score_photo(Photo(render.rgb()), labels_from(render), from_photo.vision_models())
    if not outcome.stages:
        return None
    return {name: float(sign) for name, sign in outcome.stages.board.signs.items()}, not outcome.wrong


def fitted_weights(trials: list[Trial]) -> dict[str, float]:
    signs, exact = zip(*trials, strict=True)
    model = LogisticRegression(C=10, fit_intercept=False, max_iter=1000).fit([[*row.values()] for row in signs], exact)
    return dict(zip(signs[0], model.coef_[0].round(3).tolist(), strict=True))


if __name__ == "__main__":
    done = run_in_order(_trial, range(FIRST_SEED, FIRST_SEED + RENDERS), default_workers(), on_crash=_trial)
    weights = fitted_weights([trial for trial in tqdm(done, total=RENDERS, unit="render") if trial])
    write_whole(WEIGHTS, json.dumps({"format": FORMAT, "weights": weights}, indent=2) + "\n")
