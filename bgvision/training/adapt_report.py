"""What adapting changed, in the user's words."""

from pathlib import Path

from bgvision.labeling.folder import LabelledPhoto
from bgvision.labeling.scoring import Tally, score_photo
from bgvision.training.labelled import labels_from
from bgvision.training.render.library import UNSEEN_SEEDS
from bgvision.training.render.scene import render_board
from bgvision.vision.models import VisionModels, load_models
from bgvision.vision.photo import Photo

ROWS = {"exact boards": "exact", "wrong points": "wrong_slots", "right dice": "right_dice"}


def tally_of(photos: list[LabelledPhoto], models: VisionModels) -> Tally:
    return sum((score_photo(photo.photo(), photo.labels, models).tally for photo in photos), Tally())


def _compare(title: str, before: Tally, after: Tally) -> list[str]:
    rows = (
        f"  {name:13} {getattr(before, field)} before, {getattr(after, field)} after" for name, field in ROWS.items()
    )
    return [f"{title} ({before.photos}):", *rows] if before.photos else []


def _errors(tally: Tally) -> int:
    return tally.wrong_slots + tally.photos - tally.right_dice


def _verdict(before: Tally, after: Tally, out: Path) -> str:
    if not before.photos:
        return "With one photo none could be held back, so it is not known whether this helped; label a few more."
    if _errors(after) < _errors(before):
        return f"It helped. Use it with `bgvision analyze --models {out}`."
    if _errors(before) == 0 == _errors(after):
        return "It did not help on the photos held back, which were already read right; try it on one that is misread."
    return "It did not help on the photos held back; keep the shipped models, or check the labels and add more."


def report(
    photos: list[LabelledPhoto], held_back: list[LabelledPhoto], while_held_back: Tally, out: Path, check_renders: int
) -> str:
    shipped, adapted = load_models(), load_models(out)
    renders = [render_board(UNSEEN_SEEDS + k, obstacles=False) for k in range(check_renders)]
    others = [
        sum((score_photo(Photo(e.rgb()), labels_from(e), models).tally for e in renders), Tally())
        for models in (shipped, adapted)
    ]
    before = tally_of(held_back, shipped)
    return "\n".join(
        [
            *_compare("Your photos that were held back, before it learned from them too", before, while_held_back),
            *_compare("All your photos, which it has now seen", tally_of(photos, shipped), tally_of(photos, adapted)),
            *_compare("Renders of other boards", *others),
            _verdict(before, while_held_back, out),
        ]
    )
