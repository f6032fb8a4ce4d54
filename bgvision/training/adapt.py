"""Fine-tune the shipped vision models on a user's labelled photos, mixed with renders."""

import hashlib
import shutil
from pathlib import Path

from bgvision.errors import BgvisionError
from bgvision.labeling.folder import LabelledPhoto, load_folder
from bgvision.labeling.scoring import Tally, score_photo
from bgvision.model_files import ADAPTATION_REPORT, SHIPPED_MODELS, record_models
from bgvision.training.fitting import Schedule, fit
from bgvision.training.labelled import example_from, labels_from
from bgvision.training.render.library import UNSEEN_SEEDS, load_scenes
from bgvision.training.render.scene import render_board
from bgvision.training.vision.trainers import batch_losses, build_model, publish, render_for, weights_name
from bgvision.vision.models import load_models
from bgvision.vision.photo import Photo

TIME_SHARES = {"outline": 0.2, "checkers": 0.68, "dice": 0.12}
RATE = 0.0003
RENDERS_A_MINUTE, CHECK_RENDERS_A_MINUTE = 100, 6
HELD_BACK_EVERY = 4
GOOD_OUTLINE = 0.3
"""The corners' mean error, in point widths, that the checker model takes in its stride."""
WORK = "unfinished"


def _split(photos: list[LabelledPhoto]) -> tuple[list[LabelledPhoto], list[LabelledPhoto]]:
    """Every fourth photo is held back, from the second on."""
    return [photo for k, photo in enumerate(photos) if k % HELD_BACK_EVERY != 1], photos[1::HELD_BACK_EVERY]


def _models_at_fault(photos: list[LabelledPhoto]) -> list[str]:
    """Any change risks other boards, so the outline and dice models are left alone where they already serve."""
    models = load_models()
    tallies = [score_photo(photo.photo(), photo.labels, models).tally for photo in photos]
    faults = {
        "checkers": True,
        "outline": any(not tally.boards_found or tally.outline_error > GOOD_OUTLINE for tally in tallies),
        "dice": any(photo.labels.faces for photo in photos) and not all(tally.right_dice for tally in tallies),
    }
    return [name for name, at_fault in faults.items() if at_fault]


def _compare(title: str, before: Tally, after: Tally) -> list[str]:
    rows = {"exact boards": "exact", "wrong points": "wrong_slots", "right dice": "right_dice"}
    return [
        f"{title} ({before.photos}):",
        *(
            f"  {name:13} {getattr(before, field)} before, {getattr(after, field)} after"
            for name, field in rows.items()
        ),
    ]


def _report(held_back: list[LabelledPhoto], out: Path, check_renders: int) -> str:
    both = (load_models(), load_models(out))
    renders = [render_board(UNSEEN_SEEDS + k, obstacles=False) for k in range(check_renders)]
    others = [
        sum((score_photo(Photo(e.rgb()), labels_from(e), models).tally for e in renders), Tally()) for models in both
    ]
    before, after = (
        sum((score_photo(p.photo(), p.labels, models).tally for p in held_back), Tally()) for models in both
    )
    errors_before, errors_after = (tally.wrong_slots + tally.photos - tally.right_dice for tally in (before, after))
    if not held_back:
        verdict = "With one photo none could be held back, so it is not known whether this helped; label a few more."
    elif errors_after < errors_before:
        verdict = f"It helped. Use it with `bgvision analyze --models {out}`."
    elif errors_before == 0 == errors_after:
        verdict = (
            "It did not help on the photos held back, which were already read right; label photos that are misread."
        )
    else:
        verdict = "It did not help on the photos held back; keep the shipped models, or check the labels and add more."
    lines = _compare("Your photos that were held back", before, after) if held_back else []
    return "\n".join([*lines, *_compare("Renders of other boards", *others), verdict])


def adapt(folder: Path, out: Path, minutes: float) -> str:
    """Write the models to `out` and return the report. An interrupted run resumes."""
    if out.exists() and not (out / WORK).is_dir() and (not out.is_dir() or any(out.iterdir())):
        raise BgvisionError("cannot_write", f"{out} exists and is not an empty folder; name a new one with --out.")
    taught, held_back = _split(load_folder(folder, reviewed_only=True))
    own, scenes = [example_from(photo) for photo in taught], out / WORK
    for photo in held_back:
        photo.photo()  # A missing photo is better found now than after training.
    needed = _models_at_fault(taught)
    digest = hashlib.sha256(b"".join(photo.path.read_bytes() for photo in taught)).hexdigest()[:12]
    count = max(4, round(RENDERS_A_MINUTE * minutes))
    for name in needed:
        render_for(name, scenes, count)
    renders = load_scenes(scenes, "board")
    boards = renders + own * max(1, round(0.65 * len(renders) / len(own)))  # About two in five are the user's.
    for name in needed:
        share = TIME_SHARES[name] / sum(TIME_SHARES[each] for each in needed)
        model = build_model(name, SHIPPED_MODELS / weights_name(name))
        fit(
            model,
            batch_losses(name, model, boards, scenes),
            Schedule(minutes * share, RATE, 0.0, keep_statistics=True),
            scenes / digest / f"{name}.npz",
        )
        record_models(out, *publish(name, model, out))
    report = _report(held_back, out, max(1, round(CHECK_RENDERS_A_MINUTE * min(minutes, 5))))
    (out / ADAPTATION_REPORT).write_text(report + "\n", encoding="utf-8")
    shutil.rmtree(scenes)
    return report
