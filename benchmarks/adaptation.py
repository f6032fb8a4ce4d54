"""Adapt to a board that the shipped models misread, and score other photos of it and the real photos of other boards.

The board is a rendered style that no training saw. Usage: [STYLE_SEED]
"""

import sys
import tempfile
from pathlib import Path

from common import BGVISION, cost_of, is_exact, print_table, real_photos, share

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.labeling.scoring import Tally, score_photo
from bgvision.training.labelled import labels_from, save_labelled
from bgvision.training.render.library import UNSEEN_SEEDS
from bgvision.training.render.scene import render_board
from bgvision.vision.models import load_models
from bgvision.vision.photo import Photo

STYLE, LABELLED, TESTED = 0, 5, 30


def scores(name: str, folder: Path | None) -> tuple[object, ...]:
    models, options = load_models(folder), Options(hint=False, models=folder)
    tally = sum((score_photo(Photo(r.rgb()), labels_from(r), models).tally for r in renders[LABELLED:]), Tally())
    others = [is_exact(analyze_photo(path, options)[0].layout, truth) for path, truth in real_photos()]
    return name, f"{tally.exact} of {tally.photos}", tally.wrong_slots, share(others)


if __name__ == "__main__":
    style = int(sys.argv[1]) if sys.argv[1:] else STYLE
    renders = [render_board(UNSEEN_SEEDS + k, obstacles=False, style_seed=style) for k in range(LABELLED + TESTED)]
    with tempfile.TemporaryDirectory() as scratch:
        for number, render in enumerate(renders[:LABELLED]):
            save_labelled(render, Path(scratch, f"{number}.jpg"))
        cost = cost_of([*BGVISION, "adapt", scratch, "--out", adapted := Path(scratch, "models")])
        print((adapted / "adapted.txt").read_text(), f"It took {cost.wall_seconds / 60:.1f} minutes.")
        headings = ("Models", "Exact, this board", "Wrong points, this board", "Exact, real photos of other boards")
        print_table(headings, (scores("Shipped", None), scores("Adapted", adapted)))
