"""The trays model's samples and losses."""

from itertools import count, islice
from typing import NamedTuple

import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from bgvision.render.examples import Example
from bgvision.training.fitting import Losses
from bgvision.training.vision.augment import augmented_crops, jittered_field, shown_upside_down
from bgvision.training.vision.strips import log_chance
from bgvision.training.vision.tray_net import STEP, TrayNet, counted
from bgvision.vision.graph import geometry
from bgvision.vision.graph.arrays import length
from bgvision.vision.graph.views import TRAY_FIELD, TRAY_MIDDLE, TRAY_SIZE, Pyramid, half_views

CUT_SIZE, CUTS_A_BATCH = (112, 208), 14
MARK_WIDTHS, MARK_SHARE = (1.6, 3.2), 0.24
"""A mark is this share as wide as the gap to the next, so that thin layers stay apart and a lone face is easy."""
EMPTY_SHARE = 0.4
CLEARANCE = 8
"""A cut's count is taught only if no checker lies so near to its edge."""


class Cut(NamedTuple):
    view: np.ndarray
    marks: np.ndarray
    total: int
    """-1 where the cut runs through some checkers."""


def _origin(rng: Generator, xy: np.ndarray) -> np.ndarray:
    """The top-left corner of a cut around the checkers at these places in a side's view."""
    last = np.subtract(TRAY_SIZE, CUT_SIZE)
    if not len(xy):
        return last * (min(1, rng.uniform(0.3, 1.3)), rng.random())
    slack = np.abs(CUT_SIZE - np.ptp(xy, axis=0) - 4 * CLEARANCE)
    return ((xy.min(0) + xy.max(0) - CUT_SIZE + slack * rng.uniform(-1, 1, 2)) / 2).clip(0, last)


def _marks(xy: np.ndarray) -> np.ndarray:
    """A small bell at each place."""
    gaps = length(xy[:, None] - xy) + 1e3 * np.eye(len(xy))
    widths = np.clip(MARK_SHARE * gaps.min(1, initial=1e3, keepdims=True), *MARK_WIDTHS)
    across, down = (
        np.exp(-0.5 * ((np.arange((STEP - 1) / 2, side, STEP) - at[:, None]) / widths) ** 2)
        for side, at in zip(CUT_SIZE, xy.T, strict=True)
    )
    return (down[:, :, None] * across[:, None]).max(0, initial=0).astype(np.float32)


def cuts(rng: Generator, example: Example) -> list[Cut]:
    """One around the checkers at each end of the side that a render of trays shows, and perhaps one anywhere."""
    upside_down, near_is_down = shown_upside_down(rng, example)
    halves = example.halves[:, geometry.UPSIDE_DOWN] if upside_down else example.halves
    photo, found = Pyramid(example.rgb()), []
    side = length(halves.mean(1) - photo.extent / 2).argmin()
    view = half_views(halves, jittered_field(rng, example, TRAY_FIELD, near_is_down))[side]
    # Hidden checkers would teach the model to guess, and a guess confirms nothing.
    xy = geometry.apply(geometry.inverse(view), np.delete(example.checkers[:, :2], example.unseen, 0).astype(float))
    ends = [end for end in (xy[xy[:, 1] < TRAY_MIDDLE], xy[xy[:, 1] >= TRAY_MIDDLE]) if len(end)]
    for subject in ends + [xy[:0]] * (not ends or rng.random() < EMPTY_SHARE):
        left, top = origin = _origin(rng, subject)
        pixels = photo.warp(view @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]]), CUT_SIZE)
        inset = np.minimum(xy - origin, origin + CUT_SIZE - xy).min(1)
        inside, whole = xy[inset > 0] - origin, (np.abs(inset) > CLEARANCE).all()
        found.append(Cut(pixels, _marks(inside), len(inside) if whole else -1))
    views = augmented_crops(rng, np.array([cut.view for cut in found]))
    return [cut._replace(view=view) for cut, view in zip(found, views, strict=True)]


def losses(model: TrayNet, rng: Generator, trays: list[Example]) -> Losses:
    endless = (cut for _ in count() for cut in cuts(rng, trays[rng.integers(len(trays))]))
    found = list(islice(endless, CUTS_A_BATCH))
    views, truth, totals = (torch.from_numpy(np.array(part)) for part in zip(*found, strict=True))
    marks = model.marks(views.float())
    return {
        "marks": 0.1 * functional.binary_cross_entropy_with_logits(marks, truth, reduction="sum") / len(found),
        "counts": -0.5 * log_chance(counted(*model.tallied(marks.detach())), totals).mean(),
    }
