"""Fine-tune the shipped vision models on a user's labelled photos, mixed with renders."""

import hashlib
import shutil
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch

from bgvision.errors import BgvisionError
from bgvision.labeling.corrected import checked_photos
from bgvision.labeling.folder import LabelledPhoto
from bgvision.labeling.scoring import Outcome, Tally, score_photo
from bgvision.model_files import ADAPTATION_REPORT, SHIPPED_MODELS, record_models
from bgvision.render.examples import Example
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_board
from bgvision.system.files import finished_entries, write_whole
from bgvision.training.adapt_report import Change, report
from bgvision.training.fitting import Schedule, fit
from bgvision.training.labelled import example_from, tally_renders
from bgvision.training.plan import Budget
from bgvision.training.vision.net_files import write_net
from bgvision.training.vision.running import as_reader_model
from bgvision.training.vision.trainers import batch_losses, build_model, load_boards, render_for
from bgvision.vision.models import VisionModels, load_models

TIME_SHARES = {"outline": 0.2, "checkers": 0.5, "strips": 0.4, "dice": 0.12}
RATE = 0.0005
CLOSE_COLOUR_STRESS = 6.0
"""Finding checkers otherwise takes most of the little training that there is."""
RENDERS_A_MINUTE, CHECK_RENDERS_A_MINUTE = 80, 6
HELD_BACK_EVERY, HELD_BACK_TIME = 4, 0.65
"""Photos are held back for this share of the time. They are then learned too, since one may show the mistake."""
MISREAD_WEIGHT, EXTRA_ROUNDS, EXTRA_TIME = 3, 2, 0.5
"""A misread photo is shown so much more often. While one remains, training goes on, for this share of the time more."""
GOOD_OUTLINE = 0.3
"""The corners' mean error, in point widths, that the checker model takes in its stride."""
WORK = "unfinished"


def _confuses_colours(outcome: Outcome) -> bool:
    if outcome.reading is None:
        return False
    swapped = any(outcome.reading.layout.count(slot) == -count for slot, count in outcome.wrong.items())
    return swapped or "close_colours" in outcome.reading.flaws


def _models_at_fault(outcomes: list[Outcome], examples: list[Example]) -> list[str]:
    """Any change risks other boards, so the other models are left alone where they already serve."""
    faults, dice_labelled = {"checkers", "strips"}, any(len(example.dice) for example in examples)
    for outcome in outcomes:
        if not outcome.tally.boards_found or outcome.tally.outline_error > GOOD_OUTLINE:
            faults.add("outline")
        if dice_labelled and not (outcome.tally.right_dice and outcome.tally.right_cube):
            faults.add("dice")
    return [name for name in TIME_SHARES if name in faults]


def _tune(
    nets: dict[str, torch.nn.Module],
    own: list[Example],
    scenes: Path,
    stress: dict[str, float],
    minutes: float,
    work: Path,
) -> None:
    renders = load_boards(scenes)
    boards = renders + own * max(1, round(0.65 * len(renders) / len(own)))  # About two in five are the user's.
    for name, net in nets.items():
        share = TIME_SHARES[name] / sum(TIME_SHARES[each] for each in nets)
        schedule = Schedule(Budget(minutes=minutes * share), RATE, 0.0, keep_statistics=True, loss_weights=stress)
        fit(net, batch_losses(name, net, boards, scenes), schedule, work / f"{name}.npz")


def _outcomes(photos: list[LabelledPhoto], models: VisionModels) -> list[Outcome]:
    return [replace(score_photo(photo.photo(), photo.labels, models), stages=None) for photo in photos]


def _total(outcomes: list[Outcome]) -> Tally:
    return sum((outcome.tally for outcome in outcomes), Tally())


def adapt(folder: Path, out: Path, minutes: float) -> str:
    """Write the models to `out` and return the report. An interrupted run resumes."""
    if out.exists() and not (out / WORK).is_dir() and (not out.is_dir() or finished_entries(out)):
        raise BgvisionError("cannot_write", f"{out} exists and is not an empty folder; name a new one with --out.")
    photos, scenes = checked_photos(folder), out / WORK
    examples = [example_from(photo) for photo in photos]
    work = scenes / hashlib.sha256(b"".join(photo.path.read_bytes() for photo in photos)).hexdigest()[:12]
    shipped = load_models()
    before = _outcomes(photos, shipped)
    # The worst photo is never held back, since it may be the only one that shows the mistake.
    held_back = sorted(range(len(photos)), key=lambda k: -before[k].tally.mistakes)[1::HELD_BACK_EVERY]
    stress = {"colour": CLOSE_COLOUR_STRESS} if any(map(_confuses_colours, before)) else {}
    nets = {name: build_model(name, SHIPPED_MODELS) for name in _models_at_fault(before, examples)}
    for name in nets:
        render_for(name, scenes, max(4, round(RENDERS_A_MINUTE * minutes)))

    def learn(stage: str, share: float, last: list[Outcome], left_out: Collection[int] = ()) -> list[Outcome]:
        times = [0 if k in left_out else MISREAD_WEIGHT if last[k].tally.mistakes else 1 for k in range(len(last))]
        own = [example for example, count in zip(examples, times, strict=True) for _ in range(count)]
        _tune(nets, own, scenes, stress, minutes * share, work / stage)
        tuned: dict[str, Any] = {name: as_reader_model(net) for name, net in nets.items()}
        return _outcomes(photos, replace(shipped, **tuned))

    latest = learn("some", HELD_BACK_TIME, before, held_back)
    unseen = Change(*(_total([outcomes[k] for k in held_back]) for outcomes in (before, latest)))
    latest = learn("all", 1 - HELD_BACK_TIME, latest)
    for number in range(EXTRA_ROUNDS):
        if _total(latest).wrong_slots:
            latest = learn(f"extra-{number}", EXTRA_TIME, latest)

    for name, net in nets.items():
        record_models(out, *write_net(name, net, out, SHIPPED_MODELS))
    adapted, checks = load_models(out), max(1, round(CHECK_RENDERS_A_MINUTE * min(minutes, 5)))
    renders = [render_board(UNSEEN_SEEDS + k, obstacles=False) for k in range(checks)]
    others = Change(tally_renders(renders, shipped), tally_renders(renders, adapted))
    after = _outcomes(photos, adapted)
    misread = [photo.path.name for photo, outcome in zip(photos, after, strict=True) if outcome.tally.mistakes]
    text = report(unseen, Change(_total(before), _total(after)), others, misread, out)
    write_whole(out / ADAPTATION_REPORT, text + "\n")
    shutil.rmtree(scenes)
    return text
