"""Adapt to a board that the shipped models misread; score other photos of it, and the real photos of other boards.

Usage: `render`, for a rendered style that no training saw, or `real`, for a board among the real photos.
"""

import sys
import tempfile
from pathlib import Path

from common import BGVISION, cost_of, is_exact, print_table, real_photos, share

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.labeling.prelabel import prelabel
from bgvision.labeling.scoring import SLOTS
from bgvision.training.examples import Example
from bgvision.training.labelled import labels_from, save_labelled
from bgvision.training.render.library import UNSEEN_SEEDS
from bgvision.training.render.scene import render_board

STYLE, LABELLED, TESTED = 59, 5, 30
REAL_BOARD = "sheesham-green-hinge"


def wrong_slots(render: Example, options: Options) -> int:
    seen, truth = analyze_photo(render.rgb(), options)[0].layout, labels_from(render).layout()
    return sum(seen is None or seen.count(slot) != truth.count(slot) for slot in SLOTS)


def label_real_board(folder: Path) -> list[tuple[Path, dict]]:
    """Pre-labels that agree with the truth stand as reviewed. Returns the board's other photos."""
    others = []
    for path, truth in real_photos():
        if not path.name.startswith(REAL_BOARD):
            continue
        if is_exact(analyze_photo(path, Options(hint=False))[0].layout, truth):
            prelabel(path, folder, Options(hint=False))
        else:
            others.append((path, truth))
    for label in folder.glob("*.json"):
        label.write_text(label.read_text().replace('"reviewed": false', '"reviewed": true'))
    return others


def scores(name: str, models: Path | None) -> tuple[object, ...]:
    options = Options(hint=False, models=models)

    def exact(photos: list[tuple[Path, dict]]) -> str:
        return share([is_exact(analyze_photo(path, options)[0].layout, truth) for path, truth in photos])

    if real:
        return name, exact(tested), exact([photo for photo in real_photos() if REAL_BOARD not in photo[0].name])
    wrong = [wrong_slots(render, options) for render in renders[LABELLED:]]
    return name, f"{wrong.count(0)} of {len(wrong)}, with {sum(wrong)} wrong points", exact(real_photos())


if __name__ == "__main__":
    real = sys.argv[1:] == ["real"]
    with tempfile.TemporaryDirectory() as scratch:
        if real:
            tested = label_real_board(Path(scratch))
        else:
            seeds = range(UNSEEN_SEEDS, UNSEEN_SEEDS + LABELLED + TESTED)
            renders = [render_board(seed, obstacles=False, style_seed=STYLE) for seed in seeds]
            for number, render in enumerate(renders[:LABELLED]):
                save_labelled(render, Path(scratch, f"{number}.jpg"))
        cost = cost_of([*BGVISION, "adapt", scratch, "--out", adapted := Path(scratch, "models")])
        print((adapted / "adapted.txt").read_text(), f"It took {cost.wall_seconds / 60:.1f} minutes.", flush=True)
        headings = ("Models", "Exact, this board", "Exact, real photos of other boards")
        print_table(headings, (scores("Shipped", None), scores("Adapted", adapted)))
