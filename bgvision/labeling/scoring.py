"""Score the reader against labels."""

from dataclasses import astuple, dataclass, replace

import numpy as np

from bgvision.analysis.side_names import named_by_colour
from bgvision.errors import BgvisionError
from bgvision.game.side import Side
from bgvision.labeling.labels import Labels
from bgvision.vision.graph import geometry
from bgvision.vision.graph.places import OFF_BOARD
from bgvision.vision.models import VisionModels
from bgvision.vision.photo import Photo
from bgvision.vision.reader import Stages, reading_of, run_stages
from bgvision.vision.reading import SLOTS, Reading, Slot


@dataclass(frozen=True)
class Tally:
    """Counts that add up over photos."""

    photos: int = 0
    boards_found: int = 0
    exact: int = 0
    wrong_slots: int = 0
    sure: int = 0
    sure_but_wrong: int = 0
    right_dice: int = 0
    right_cube: int = 0
    """It shows the labelled face, or is neither labelled nor seen."""
    checkers_labelled: int = 0
    checkers_read: int = 0
    checkers_matched: int = 0
    outline_error: float = 0.0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    @property
    def mistakes(self) -> int:
        return self.wrong_slots + 2 * self.photos - self.right_dice - self.right_cube

    def figures(self) -> dict[str, float | None]:
        def share(part: float, whole: float) -> float | None:
            return round(part / whole, 4) if whole else None

        return {
            "photos": self.photos,
            "exact": share(self.exact, self.photos),
            "slots": share(len(SLOTS) * self.photos - self.wrong_slots, len(SLOTS) * self.photos),
            "dice": share(self.right_dice, self.photos),
            "cube": share(self.right_cube, self.photos),
            "checker_precision": share(self.checkers_matched, self.checkers_read),
            "checker_recall": share(self.checkers_matched, self.checkers_labelled),
            "outline_error": share(self.outline_error, self.boards_found),
            "sure_but_wrong": self.sure_but_wrong,
        }


@dataclass(frozen=True)
class Outcome:
    tally: Tally
    wrong: dict[Slot, int]
    """The labelled count of each slot that was misread."""
    reading: Reading | None = None
    stages: Stages | None = None


def _matched_checkers(labels: Labels, reading: Reading) -> int:
    """A match has the same colour, and its centre inside the labelled circle."""
    on_board = [mark for mark, place in zip(labels.checkers, labels.places(), strict=True) if place != OFF_BOARD]
    pairs = sorted(
        (float(np.hypot(*np.subtract(mark.centre_xy, checker.centre_xy))) / mark.size, i, k)
        for i, mark in enumerate(on_board)
        for k, checker in enumerate(reading.checkers)
        if mark.name == checker.side
    )
    matches: dict[int, int] = {}
    for distance, i, k in pairs:
        if distance < 0.5 and i not in matches and k not in matches.values():
            matches[i] = k
    return len(matches)


def _misread(labels: Labels, reading: Reading) -> dict[Slot, int]:
    truth = labels.layout()
    return {slot: truth.count(slot) for slot in SLOTS if truth.count(slot) != reading.layout.count(slot)}


def score_photo(photo: Photo, labels: Labels, models: VisionModels, threshold: float = 0.99) -> Outcome:
    labelled = int((labels.places() != OFF_BOARD).sum())
    try:
        stages = run_stages(photo, models, threshold)
    except BgvisionError:
        return Outcome(Tally(photos=1, wrong_slots=len(SLOTS), checkers_labelled=labelled), {})
    reading = reading_of(stages)
    seen = geometry.halves_of(reading.outline)
    # With the bar level, either half turn is the smallest, so the labels follow the reading's.
    halves = min((labels.halves, np.roll(labels.halves[::-1], 2, 1)), key=lambda halves: np.abs(halves - seen).sum())
    namings = [replace(labels, halves=halves)]
    if named_by_colour(reading.light_colour, reading.dark_colour):  # Then either may be called light.
        swapped = tuple(replace(mark, name=Side(mark.name).opponent) for mark in labels.checkers)
        namings.append(replace(namings[0], checkers=swapped))
    labels = min(namings, key=lambda naming: len(_misread(naming, reading)))
    wrong = _misread(labels, reading)
    pitch = np.linalg.norm(halves[:, [1, 2]] - halves[:, [0, 3]], axis=2).mean() / 6
    tally = Tally(
        photos=1,
        boards_found=1,
        exact=int(not wrong),
        wrong_slots=len(wrong),
        sure=int(reading.sure),
        sure_but_wrong=int(reading.sure and bool(wrong)),
        right_dice=int(sorted(die.value for die in reading.dice) == labels.dice()),
        right_cube=int((reading.cube.face if reading.cube else None) == labels.cube()),
        checkers_labelled=labelled,
        checkers_read=len(reading.checkers),
        checkers_matched=_matched_checkers(labels, reading),
        outline_error=float(np.linalg.norm(halves - seen, axis=2).mean() / pitch),
    )
    return Outcome(tally, wrong, reading, stages)
