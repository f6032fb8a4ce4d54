"""Write upright JPEG copies, with the reader's guess and the user's notes as labels."""

import hashlib
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.notes.noted import Noted, noted_for
from bgvision.analysis.options import Options
from bgvision.analysis.result import Analysis
from bgvision.labeling.labelme_file import is_untouched, labelme_json
from bgvision.labeling.labels import Labels, labels_of
from bgvision.labeling.mending import with_faces, with_layout
from bgvision.system.files import write_whole
from bgvision.vision.photo import Photo, load_photo

COPY_SIDE = 4096
OUR_COPY = re.compile(r"(check|sure)-.*-[0-9a-f]{8}")


def _in_pixels_of(photo: Photo, noted: Noted | None) -> Noted | None:
    if not (noted and noted.options.corners):
        return noted
    corners = [(x, y) for x, y in photo.from_full_size(np.array(noted.options.corners)).tolist()]
    return replace(noted, options=replace(noted.options, corners=corners))


def labels_with_notes(analysis: Analysis, noted: Noted | None) -> Labels:
    if not (analysis.reading and analysis.layout):
        return Labels(np.zeros((0, 4, 2)))
    labels = labels_of(analysis.reading)
    labels = with_layout(labels, analysis.layout) if analysis.corrections else labels
    return with_faces(labels, noted.options) if noted else labels


def _is_sure(analysis: Analysis, labels: Labels) -> bool:
    """A circle that was placed from a correction, and not seen, needs a look."""
    as_read = analysis.reading is not None and analysis.layout == analysis.reading.layout
    dice_agree = not analysis.dice or labels.dice() == sorted(analysis.dice)
    return analysis.layout_sure and analysis.dice_sure and as_read and dice_agree


def prelabel(source: Path, folder: Path, options: Options) -> str:
    """Returns "check", "sure" or "kept". Names start with that word, so labelme lists doubtful photos first.

    They end with a digest of the original, by which a photo that already has a label is known. That label is
    written again only if it is empty, or if nobody has touched it and the photo has notes.
    """
    if OUR_COPY.fullmatch(source.stem) and (folder / f"{source.stem}.json").exists():
        return "kept"
    photo = load_photo(source, COPY_SIDE)
    digest = hashlib.sha256(source.read_bytes()).hexdigest()[:8]
    noted = _in_pixels_of(photo, noted_for(source)) if options.notes else None
    earlier = next(folder.glob(f"*-{digest}.json"), None)
    if earlier and earlier.stat().st_size and not (noted and is_untouched(earlier)):
        return "kept"
    copy = io.BytesIO()
    Image.fromarray(photo.rgb).save(copy, "JPEG", quality=95)
    analysis, _ = analyze_photo(io.BytesIO(copy.getvalue()), options, noted)
    labels = labels_with_notes(analysis, noted)
    verdict = "sure" if _is_sure(analysis, labels) else "check"
    stem = re.sub(r"[^\w.]+", "_", source.stem)[:50]
    name = earlier.stem if earlier else f"{verdict}-{stem}-{digest}"
    if not (folder / f"{name}.jpg").exists():
        write_whole(folder / f"{name}.jpg", copy.getvalue())
    write_whole(folder / f"{name}.json", labelme_json(labels, f"{name}.jpg", (photo.rgb.shape[1], photo.rgb.shape[0])))
    return verdict
