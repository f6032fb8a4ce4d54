"""A folder of photos with their labels."""

import base64
import binascii
import io
import logging
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.labeling.labelme_file import image_flags, mistake, parse_labels, read_document
from bgvision.labeling.labels import Labels
from bgvision.system.inputs import natural_order
from bgvision.vision.photo import Photo, load_photo

log = logging.getLogger("bgvision")


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    """Of the label file."""
    labels: Labels

    def photo(self) -> Photo:
        document = read_document(self.path) or {}
        try:
            photo = load_photo(_image_source(self.path, document))
        except BgvisionError as error:
            raise (
                error if error.code == "bad_label" else BgvisionError("bad_label", f"{self.path}: {error.message}")
            ) from None
        for stated, actual in zip(
            (document.get("imageHeight"), document.get("imageWidth")), photo.rgb.shape, strict=False
        ):
            if isinstance(stated, int) and abs(stated - actual * photo.scale) > 2 * photo.scale:
                raise mistake(
                    self.path,
                    "the photo has been turned or resized since it was labelled",
                    "put the labelled copy back",
                )
        return photo


def _image_source(path: Path, document: dict[str, Any]) -> Path | io.BytesIO:
    """The embedded image is the one that was labelled, so it comes first."""
    if document.get("imageData"):
        try:
            return io.BytesIO(base64.b64decode(document["imageData"]))
        except (binascii.Error, TypeError):
            raise mistake(path, "the embedded image is damaged", "save it again from labelme") from None
    named = PureWindowsPath(str(document.get("imagePath") or ""))
    for candidate in (
        path.parent / named.as_posix(),
        path.parent / named.name,
        path.with_suffix(named.suffix or ".jpg"),
    ):
        if candidate.is_file():
            return candidate
    raise mistake(path, f"its photo {named.name!r} is missing", "put the photo beside it")


def load_folder(folder: Path, reviewed_only: bool = False) -> list[LabelledPhoto]:
    if not folder.is_dir():
        raise BgvisionError("no_labels", f"{folder} is not a folder; name one that `bgvision label` wrote.")
    found, blank, unreviewed = [], 0, 0
    for path in sorted(folder.iterdir(), key=natural_order):
        document = read_document(path) if path.suffix.lower() == ".json" and not path.name.startswith(".") else None
        if document is None:
            continue
        reviewed = image_flags(document).get("reviewed") is True
        blank += not document["shapes"]
        unreviewed += bool(document["shapes"]) and not reviewed
        if document["shapes"] and (reviewed or not reviewed_only):
            found.append(LabelledPhoto(path, parse_labels(path, document)))
    if blank:
        log.warning("Skipped %d label file(s) with no shapes yet.", blank)
    if unreviewed and reviewed_only:
        log.warning("Skipped %d label file(s) not ticked as reviewed.", unreviewed)
    elif unreviewed:
        log.warning(
            "Warning: %d label file(s) are not ticked as reviewed; pre-labels are the reader's own guesses.", unreviewed
        )
    if not found:
        cure = (
            "check each photo in labelme, tick its `reviewed` flag and save"
            if unreviewed
            else "make some with `bgvision label`"
        )
        raise BgvisionError("no_labels", f"{folder} holds no {'reviewed ' * bool(unreviewed)}labels; {cure}.")
    return found
