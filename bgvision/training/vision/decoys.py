"""What the reader's windows take for a die where there is none: inlay, patterned checkers, hinges and shadows."""

import hashlib
from dataclasses import replace
from pathlib import Path

import numpy as np
from diskcache import Cache
from tqdm import tqdm

from bgvision.render.examples import Example
from bgvision.vision.graph.counting.evidence import gather_evidence
from bgvision.vision.graph.dice import MOST_CANDIDATES, centred_on_dice, face_chances, guesses_in
from bgvision.vision.graph.stages import THRESHOLD
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.graph.windows import scan_board
from bgvision.vision.models import VisionModels, load_models

CLEAR_OF_DICE = 1.2
"""In a guess's own edges."""
WINDOWS_ALONE = 0.12
"""How much a decoy counts that fools only the windows, against one that fools the dice model too."""
Decoys = list[tuple[Example, Things]]
"""A score is how often to show it."""


def _weighted(photo: Pyramid, models: VisionModels, guesses: Things) -> Things:
    centred = centred_on_dice(photo, models.dice, guesses)
    fooled = (1 - face_chances(photo, models.dice, centred)[:, 0]) * (centred.score > 0)
    return replace(guesses, score=WINDOWS_ALONE * guesses.score) + replace(centred, score=fooled)


def _clear_of_dice(example: Example, things: Things) -> Things:
    dice = Things(example.dice[:, :2], example.dice[:, 2:6].reshape(-1, 2, 2), example.dice[:, 6])
    return things[(things.score > 0) & (things.distances(dice) > CLEAR_OF_DICE).all(1)]


def _decoys(example: Example, models: VisionModels) -> Things:
    scan = scan_board(photo := Pyramid(example.rgb()), models.checkers, example.halves)
    with np.errstate(all="ignore"):
        evidence = gather_evidence(scan, example.halves, THRESHOLD)
        guesses = guesses_in(scan, example.halves, evidence, MOST_CANDIDATES + len(example.dice))
        guesses = _clear_of_dice(example, guesses)
        return _clear_of_dice(example, _weighted(photo, models, guesses)) if len(guesses.score) else guesses


def decoys_in(examples: list[Example], kept_in: Path) -> Decoys:
    """The boards that have any, with them. What is found is kept in that folder, so that the search resumes."""
    models, found = load_models(), Decoys()
    with Cache(kept_in) as kept:
        for example in tqdm(examples, desc="Finding what passes for dice", unit="scene", mininterval=2):
            if len(example.halves) and not example.drawn[0]:  # In a drawing, a boxed number is too like a cube.
                if (key := hashlib.sha256(example.picture.tobytes()).digest()) not in kept:
                    kept[key] = _decoys(example, models)
                found.append((example, kept[key]))
    return [(example, decoys) for example, decoys in found if len(decoys.score)]
