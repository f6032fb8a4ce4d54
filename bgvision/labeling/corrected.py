"""Photos whose checkers a user put right, or confirmed, with `--set` and `--save`, as labels."""

import logging
from collections.abc import Iterator
from pathlib import Path

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.notes.noted import noted_for
from bgvision.analysis.options import Options
from bgvision.errors import BgvisionError
from bgvision.labeling.folder import LabelledPhoto, load_folder
from bgvision.labeling.prelabel import labels_with_notes
from bgvision.system.inputs import find_photos
from bgvision.vision.photo import Photo, load_photo

LAYOUT_STANDS = ("bad_play", "illegal_play", "game_over")


class CorrectedPhoto(LabelledPhoto):
    """Its `path` is the photo's own."""

    def photo(self) -> Photo:
        return load_photo(self.path)


def corrected_photos(folder: Path) -> Iterator[CorrectedPhoto]:
    for name, problem in find_photos([str(folder)]):
        noted = None if problem else noted_for(Path(name))
        if not (noted and noted.options.corrections):
            continue
        analysis = analyze_photo(name, Options(hint=False))[0]
        if analysis.error and analysis.error.code not in LAYOUT_STANDS:
            raise BgvisionError(analysis.error.code, f"{name}: {analysis.error.message}")
        if analysis.reading and analysis.doubted_slots & set(analysis.reading.hidden):
            logging.getLogger("bgvision").warning("Skipped %s, since some of its points are hidden.", name)
        else:
            yield CorrectedPhoto(Path(name), labels_with_notes(analysis, noted))


def checked_photos(folder: Path) -> list[LabelledPhoto]:
    """What a person has checked in a folder: reviewed label files, and photos with saved corrections."""
    corrected: list[LabelledPhoto] = [*corrected_photos(folder)] if folder.is_dir() else []
    try:
        return load_folder(folder, reviewed_only=True) + corrected
    except BgvisionError as error:
        if error.code == "no_labels" and corrected:
            return corrected
        raise
