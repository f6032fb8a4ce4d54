"""Train the classic window classifier with scikit-learn."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from tqdm import tqdm

from bgvision.render.examples import Example
from bgvision.vision.graph import geometry
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.mlp import DARK, LIGHT, NONE, grey_windows

HIDDEN, SCENES, EPOCHS = 50, 150, 30
THRESHOLD, EMPTY_SHARE = 0.99, 0.8
HELD_OF_ONE, HELD_OF_OTHERS = 0.75, 0.25
MOST_HITS_A_SCENE = 120
_GRID = np.stack(np.meshgrid(*[np.linspace(-0.9, 0.9, 9)] * 2), -1).reshape(-1, 2)
DISC = _GRID[np.hypot(*_GRID.T) <= 1]
"""Evenly spread points of a unit disc, for measuring overlaps."""


@dataclass(frozen=True)
class WindowScores:
    precision: tuple[float, float]
    recall: tuple[float, float]
    """Each for light, then dark."""

    def __str__(self) -> str:
        return "precision {:.2f} light, {:.2f} dark; recall {:.2f} light, {:.2f} dark".format(
            *self.precision, *self.recall
        )


def window_classes(example: Example, centres: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """A window is a checker when it holds over 75% of one, at most 25% of any other, and is centred on that one."""
    length, diameter = example.measures[:2]
    to_board = geometry.homography(geometry.outer_corners(example.halves), geometry.rectangle(0, 0, 12.8, length))
    visible = example.checkers[example.checkers[:, 4] > 0]
    classes = np.full(len(centres), NONE)
    if not len(visible):
        return classes
    middles = geometry.apply(to_board, centres)
    reach = np.abs(geometry.apply(to_board, centres + axes.sum(1) / 2) - middles)
    offsets = geometry.apply(to_board, visible[:, :2]) - middles[:, None]
    distances = np.square(offsets[..., 0]) + np.square(offsets[..., 1])
    near = np.flatnonzero(distances.min(1) < (diameter / 2) ** 2)
    closest = np.argsort(distances[near], 1)[:, :5]
    points = offsets[near[:, None], closest][:, :, None] + DISC * diameter / 2
    held = (np.abs(points) <= reach[near, None, None]).all(-1).mean(-1)
    hit = (held[:, 0] > HELD_OF_ONE) & (held[:, 1:] <= HELD_OF_OTHERS).all(1)
    classes[near[hit]] = LIGHT + visible[closest[hit, 0], 2]
    return classes


def window_set(examples: Sequence[Example], seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Inputs from -0.5 to 0.5 and their classes, with most empty windows dropped."""
    rng, inputs, targets = np.random.default_rng(seed), [], []
    for example in tqdm(examples, desc="Scanning windows", unit="photo", leave=False):
        scans = grey_windows(Pyramid(example.rgb()), example.halves)
        pixels, centres, axes = (np.concatenate(part) for part in zip(*scans, strict=True))
        classes = window_classes(example, centres, axes)
        hits = rng.permutation(np.flatnonzero(classes != NONE))[:MOST_HITS_A_SCENE]
        empties = rng.permutation(np.flatnonzero(classes == NONE))[: round(len(hits) * EMPTY_SHARE / (1 - EMPTY_SHARE))]
        inputs.append(pixels[np.r_[hits, empties]].reshape(-1, pixels[0].size).astype(np.float32) / 255 - 0.5)
        targets.append(classes[np.r_[hits, empties]])
    return np.concatenate(inputs), np.concatenate(targets)


def window_scores(chances: np.ndarray, classes: np.ndarray) -> WindowScores:
    def share(part: np.ndarray, whole: np.ndarray) -> float:
        return float((part & whole).sum() / max(1, whole.sum()))

    said = np.where(chances[:, LIGHT:].sum(1) >= THRESHOLD, LIGHT + chances[:, LIGHT:].argmax(1), NONE)
    (said_light, is_light), (said_dark, is_dark) = ((said == k, classes == k) for k in (LIGHT, DARK))
    precision = (share(is_light, said_light), share(is_dark, said_dark))
    return WindowScores(precision, (share(said_light, is_light), share(said_dark, is_dark)))


def train_mlp(inputs: np.ndarray, classes: np.ndarray, hidden: tuple[int, ...]) -> tuple[MLPClassifier, WindowScores]:
    taught, held_back, taught_classes, held_classes = train_test_split(inputs, classes, test_size=0.25, random_state=0)
    classifier = MLPClassifier(hidden, activation="relu", solver="adam", alpha=1e-4, max_iter=EPOCHS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        classifier.fit(taught, taught_classes)
    return classifier, window_scores(classifier.predict_proba(held_back), held_classes)


class MlpGraph(torch.nn.Module):
    """The fitted classifier, taking grey values from 0 to 255, for conversion."""

    def __init__(self, classifier: MLPClassifier) -> None:
        super().__init__()
        layers: list[torch.nn.Module] = []
        for weights, bias in zip(classifier.coefs_, classifier.intercepts_, strict=True):
            layer = torch.nn.Linear(*weights.shape)
            layer.load_state_dict({"weight": torch.tensor(weights.T), "bias": torch.tensor(bias)})
            layers += [layer, torch.nn.ReLU()]
        self.layers = torch.nn.Sequential(*layers[:-1])

    def forward(self, pixels: torch.Tensor) -> dict[str, torch.Tensor]:
        return {"classes": self.layers(pixels.flatten(1) / 255 - 0.5).softmax(1)}
