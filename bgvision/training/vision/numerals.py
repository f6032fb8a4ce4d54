"""Samples and losses for the model that reads printed numbers."""

from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.nn import functional

from bgvision.render import textures as tx
from bgvision.render.examples import Example
from bgvision.render.flat.lettering import random_face
from bgvision.render.flat.palette import legible
from bgvision.training.fitting import Losses
from bgvision.training.vision.augment import augmented_crops, coarsened
from bgvision.vision.graph import geometry
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.views import NUMERAL_SIZE, Pyramid, numeral_view

CUT = 2 * NUMERAL_SIZE
"""Crops are cut once, this large and half as wide again as a view, so that a batch decodes no picture."""
BATCH = {"stacks": 20, "painted": 40, "points": 20, "checkers": 24, "rims": 12}


class Crops(NamedTuple):
    stacks: list[tuple[np.ndarray, int]]
    points: list[tuple[np.ndarray, int]]
    checkers: list[tuple[np.ndarray, int]]
    rims: list[tuple[np.ndarray, int]]


def _add_crops(rng: Generator, crops: Crops, example: Example) -> None:
    photo, printed = Pyramid(example.rgb()), example.numerals
    diameter = np.sqrt(abs(np.linalg.det(example.checker_axes(example.halves.mean((0, 1))))))
    tops = example.checkers[example.checkers[:, 4] > 0, :2]
    rims = geometry.on_points(example.halves, np.array([(0.5, rng.uniform(-0.09, 0.03))]))[:, 0]
    on_stack = (np.linalg.norm(printed[:, None, :2] - tops, axis=2) < 1).any(1)
    blank = [
        np.c_[spots, np.zeros(len(spots))][(np.linalg.norm(spots[:, None] - printed[:, :2], axis=2) > reach).all(1)]
        for spots, reach in ((tops, 1), (rims, 0.55 * diameter))
    ]
    for kind, rows in zip(crops, (printed[on_stack], printed[~on_stack], *blank), strict=True):
        for x, y, number in rng.permutation(rows)[:5]:
            view = numeral_view(np.array([x, y], float), np.array(1.5 * diameter), CUT)
            kind.append((photo.warp(view, (CUT, CUT)), int(number)))


def crops_of(examples: list[Example]) -> Crops:
    crops, rng = Crops([], [], [], []), np.random.default_rng(0)
    for example in examples:
        _add_crops(rng, crops, example)
    return crops


def _boxed(rng: Generator, crop: np.ndarray, least_size: np.ndarray) -> np.ndarray:
    """With a label in the middle, which may fit its number closely or hide most of the checker."""
    size = np.maximum(least_size + rng.integers(2, 12, 2), CUT / 1.5 * rng.uniform(0.2, 0.95))
    first, last = np.rint((CUT + np.outer((-1, 1), size)) / 2).astype(int).tolist()
    crop = cv2.rectangle(crop.copy(), first, last, tx.pale_colour(rng).tolist(), -1)
    if rng.random() < 0.6:
        cv2.rectangle(crop, first, last, [rng.uniform(0, 200)] * 3, int(rng.integers(1, 4)))
    return crop


def _painted(rng: Generator, crop: np.ndarray) -> tuple[np.ndarray, int]:
    """Pictures have few numbered stacks, so more are made from plain checkers."""
    number, middle = int(rng.integers(1, COUNTS)), slice(CUT // 2 - 6, CUT // 2 + 6)
    glyph, height = random_face(rng).number(number), int(CUT / 1.5 * rng.uniform(0.2, 0.62))
    width = int(np.clip(height * glyph.shape[1] / glyph.shape[0] * rng.uniform(0.8, 1.2), 3, CUT / 2))
    mask, (x, y) = np.zeros((CUT, CUT), np.uint8), (CUT - np.array([width, height])) // 2 + rng.integers(-1, 2, 2)
    mask[y : y + height, x : x + width] = cv2.resize(glyph, (width, height), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.35:
        crop = _boxed(rng, crop, np.array([width, height]))
    return tx.blend(crop, tx.plain(legible(rng, crop[middle, middle].mean((0, 1)), 80), CUT, CUT), mask), number


def _view(rng: Generator, crop: np.ndarray, slop: float) -> np.ndarray:
    scale = 1.5 * NUMERAL_SIZE / CUT * np.exp(rng.normal(0, 0.09))
    matrix = cv2.getRotationMatrix2D((CUT / 2, CUT / 2), rng.normal(0, 4), scale)
    matrix[:, 2] += (NUMERAL_SIZE - CUT) / 2 + NUMERAL_SIZE * rng.normal(0, (0.05, slop)).clip(-0.22, 0.22)
    view = cv2.warpAffine(crop, matrix, (NUMERAL_SIZE, NUMERAL_SIZE), borderMode=cv2.BORDER_REPLICATE)
    return coarsened(rng, view) if rng.random() < 0.15 else view


def losses(model: torch.nn.Module, rng: Generator, crops: Crops) -> Losses:
    samples = []
    for kind, count in BATCH.items():
        pool = crops.checkers if kind == "painted" else getattr(crops, kind)
        for index in rng.integers(len(pool), size=count) if pool else ():
            crop, number = _painted(rng, pool[index][0]) if kind == "painted" else pool[index]
            samples.append((_view(rng, crop, 0.12 if kind in ("points", "rims") else 0.05), number))
    order = rng.permutation(len(samples))
    views, numbers = (np.array(part)[order] for part in zip(*samples, strict=True))
    said = model(torch.from_numpy(augmented_crops(rng, views, 12)).float())
    return {"numbers": functional.nll_loss(said["numbers"], torch.from_numpy(numbers))}
