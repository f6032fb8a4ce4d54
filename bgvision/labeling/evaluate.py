"""`bgvision evaluate`: the figures for a labelled folder, and a picture of each failure."""

import logging
from pathlib import Path

from PIL import Image
from tqdm import tqdm

from bgvision.analysis.doubts.note import Note
from bgvision.analysis.result import Analysis
from bgvision.labeling.folder import load_folder
from bgvision.labeling.labels import Labels
from bgvision.labeling.scoring import Outcome, Tally, score_photo
from bgvision.report.files import save_picture
from bgvision.report.overlay import draw_reading, thumbnail
from bgvision.report.picture import draw_picture
from bgvision.vision.models import VisionModels
from bgvision.vision.photo import Photo

PICTURE_HEIGHT = 760


def _differences(outcome: Outcome, labels: Labels) -> list[Note]:
    if outcome.reading is None:
        return [Note("board", "No board was found.", "")]
    notes = []
    for (row, index), count in outcome.wrong.items():
        where = "Bar" if row == "bar" else f"{row.title()} row, point {index + 1} from the left"
        read, labelled = (
            f"{abs(n)} {'light' if n > 0 else 'dark'}" if n else "none"
            for n in (outcome.reading.layout.count((row, index)), count)
        )
        notes.append(Note("point", f"{where}: read {read}, labelled {labelled}.", "", (row, index)))
    if not outcome.tally.right_dice:
        notes.append(
            Note(
                "dice", f"Dice: read {sorted(die.value for die in outcome.reading.dice)}, labelled {labels.dice()}.", ""
            )
        )
    if not outcome.tally.right_cube:
        face = outcome.reading.cube.face if outcome.reading.cube else "none"
        notes.append(Note("cube", f"Cube: read {face}, labelled {labels.cube() or 'none'}.", ""))
    return notes


def _failure_picture(photo: Photo, outcome: Outcome, notes: list[Note]) -> Image.Image:
    analysis = Analysis(source="", doubts=tuple(notes))
    if outcome.reading and outcome.stages:
        part = draw_reading(analysis, outcome.reading, outcome.stages, PICTURE_HEIGHT)
    else:
        part = thumbnail(photo.rgb, PICTURE_HEIGHT)
    return draw_picture(analysis, [part])


def evaluate(folder: Path, models: VisionModels, threshold: float, pictures: Path) -> Tally:
    total = Tally()
    for labelled in tqdm(load_folder(folder), unit="photo", leave=False, disable=None):
        photo = labelled.photo()
        outcome = score_photo(photo, labelled.labels, models, threshold)
        total += outcome.tally
        if notes := _differences(outcome, labelled.labels):
            picture = pictures / f"{labelled.path.stem}.png"
            save_picture(_failure_picture(photo, outcome, notes), picture)
            with tqdm.external_write_mode():
                logging.getLogger("bgvision").warning("Misread %s; see %s", labelled.path.name, picture)
    return total


def summary(tally: Tally) -> str:
    figures = tally.figures()

    def percent(name: str) -> str:
        return "n/a" if figures[name] is None else f"{figures[name]:.1%}"

    outline = "n/a" if figures["outline_error"] is None else f"{figures['outline_error']:.2f} point widths"
    rows = {
        "Exact boards": f"{tally.exact} of {tally.photos} ({percent('exact')})",
        "Sure but wrong": str(tally.sure_but_wrong),
        "Points and bar": percent("slots"),
        "Dice": f"{tally.right_dice} of {tally.photos} ({percent('dice')})",
        "Cube": f"{tally.right_cube} of {tally.photos} ({percent('cube')})",
        "Checker precision": percent("checker_precision"),
        "Checker recall": percent("checker_recall"),
        "Outline error": outline,
    }
    return "\n".join(f"{name:19}{value}" for name, value in rows.items())
