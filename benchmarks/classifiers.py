"""The classic MLP at several sizes beside the default classifier: windows and checkers on renders, boards on photos."""

from dataclasses import replace

from common import is_exact, print_table, real_photos, share

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_board
from bgvision.training.labelled import tally_renders
from bgvision.training.vision import mlp
from bgvision.training.vision.running import as_reader_model
from bgvision.vision.graph.stages import read_board
from bgvision.vision.models import VisionModels, load_models
from bgvision.vision.photo import Photo, load_photo
from bgvision.vision.reader import Stages, reading_of, run_stages

HIDDEN_LAYERS = ((10,), (50,), (100,), (200,), (10, 10), (100, 100))
CHECK_RENDERS = 12


def default_stages(photo: Photo, models: VisionModels) -> Stages | None:
    try:
        return run_stages(photo, models)
    except BgvisionError:
        return None


def whole_boards(models: VisionModels, photos: list[tuple[Stages | None, dict]]) -> tuple[str, str]:
    """Checker precision and recall on renders, and exact real photos. All classifiers get the same outlines."""
    renders = [render_board(UNSEEN_SEEDS + seed, obstacles=False) for seed in range(CHECK_RENDERS)]
    figures = tally_renders(renders, models).figures()
    exact = []
    for stages, truth in photos:
        if stages and models.mlp:
            stages = replace(stages, board=read_board(stages.pyramid, models, stages.fit, mlp.THRESHOLD))
        exact.append(is_exact(reading_of(stages).layout if stages else None, truth))
    return f"{figures['checker_precision'] or 0:.2f} / {figures['checker_recall']:.2f}", share(exact)


def mlp_row(hidden: tuple[int, ...]) -> tuple[str, ...]:
    classifier, scores = mlp.train_mlp(inputs, classes, hidden)
    windows = (
        f"{precision:.2f} / {recall:.2f}" for precision, recall in zip(scores.precision, scores.recall, strict=True)
    )
    boards = whole_boards(replace(shipped, mlp=as_reader_model(mlp.MlpGraph(classifier))), read)
    return "MLP " + "×".join(map(str, hidden)), *windows, *boards


if __name__ == "__main__":
    shipped = load_models()
    read = [(default_stages(load_photo(path), shipped), truth) for path, truth in real_photos()]
    inputs, classes = mlp.window_set([render_board(seed, obstacles=False) for seed in range(mlp.SCENES)])
    print(f"{len(classes)} windows, {np.mean(classes == 0):.0%} of them empty. Pairs are precision / recall.")
    headings = ("Classifier", "Light windows", "Dark windows", "Checkers, renders", "Exact real photos")
    print_table(headings, [*map(mlp_row, HIDDEN_LAYERS), ("Default", "", "", *whole_boards(shipped, read))])
