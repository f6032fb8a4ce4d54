"""Adapt to a board that the shipped models misread; score other photos of it, and the real photos of other boards.

Usage: `render`, for a rendered style that no training saw, or `real`, for a board among the real photos.
Further arguments go to `bgvision adapt`.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import BGVISION, cost_of, is_exact, print_table, real_photos, share

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.labeling.prelabel import prelabel
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_board
from bgvision.training.labelled import save_labelled, tally_renders
from bgvision.vision.models import load_models

STYLE, LABELLED, TESTED = 59, 5, 30
REAL_BOARD = "sheesham-green-hinge"
Scorer = Callable[[Path | None], tuple[str, str]]
"""From a models folder to its results on the adapted board and on others."""


def read_exactly(photos: list[tuple[Path, dict]], models: Path | None) -> list[bool]:
    options = Options(hint=False, models=models)
    return [is_exact(analyze_photo(path, options)[0].layout, truth) for path, truth in photos]


def label_real_board(folder: Path) -> Scorer:
    """Pre-labels that agree with the truth stand as reviewed. The board's misread photos are the test."""
    own, others = ([photo for photo in real_photos() if (photo[1]["board"] == REAL_BOARD) == same] for same in (1, 0))
    misread = [photo for photo, exact in zip(own, read_exactly(own, None), strict=True) if not exact]
    if not misread:
        sys.exit(f"The shipped models read every photo of {REAL_BOARD}; run `render` instead.")
    for path, _ in (photo for photo in own if photo not in misread):
        prelabel(path, folder, Options(hint=False))
    for label in folder.glob("*.json"):
        label.write_text(label.read_text().replace('"reviewed": false', '"reviewed": true'))
    return lambda models: (share(read_exactly(misread, models)), share(read_exactly(others, models)))


def label_rendered_style(folder: Path) -> Scorer:
    renders = [render_board(UNSEEN_SEEDS + k, obstacles=False, style_seed=STYLE) for k in range(LABELLED + TESTED)]
    for number, render in enumerate(renders[:LABELLED]):
        save_labelled(render, folder / f"{number}.jpg")

    def scores(models: Path | None) -> tuple[str, str]:
        tally = tally_renders(renders[LABELLED:], load_models(models))
        own = f"{tally.exact} of {tally.photos}, with {tally.wrong_slots} wrong points"
        return own, share(read_exactly(real_photos(), models))

    return scores


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        scores = (label_real_board if sys.argv[1:2] == ["real"] else label_rendered_style)(Path(scratch))
        cost = cost_of([*BGVISION, "adapt", scratch, "--out", adapted := Path(scratch, "models"), *sys.argv[2:]])
        print((adapted / "adapted.txt").read_text(), f"It took {cost.wall_seconds / 60:.1f} minutes.", flush=True)
        headings = ("Models", "Exact, this board", "Exact, real photos of other boards")
        print_table(headings, (("Shipped", *scores(None)), ("Adapted", *scores(adapted))))
