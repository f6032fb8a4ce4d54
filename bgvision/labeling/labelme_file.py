"""labelme's JSON. Our format version is an image flag, since every labelme keeps those when it saves."""

import hashlib
import json
import re
from pathlib import Path
from typing import Any

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.labeling.labels import NAMES, Labels, Mark
from bgvision.vision.graph import geometry
from bgvision.vision.graph.places import ON_BAR

FORMAT = 1
FORMAT_FLAG = "bgvision_format_"
LABELME_VERSION = "5.4.1"
SEAL = "bgvision_prelabel"
"""The key of a digest of the flags and the shapes as we wrote them."""


def _shape(label: str, shape_type: str, points: Any) -> dict[str, Any]:
    return {
        "label": label,
        "points": np.round(points, 2).tolist(),
        "group_id": None,
        "description": "",
        "shape_type": shape_type,
        "flags": {},
    }


def _seal(document: dict[str, Any]) -> str:
    return hashlib.sha256(json.dumps([document.get("flags"), document["shapes"]]).encode()).hexdigest()[:16]


def labelme_json(labels: Labels, image_name: str, size: tuple[int, int]) -> str:
    shapes = [_shape("half", "polygon", half) for half in labels.halves]
    shapes += [_shape(m.name, "circle", np.add(m.centre_xy, [(0, 0), (m.size / 2, 0)])) for m in labels.checkers]
    shapes += [_shape(m.name, "rectangle", np.add(m.centre_xy, [[-m.size / 2], [m.size / 2]])) for m in labels.faces]
    document = {
        "version": LABELME_VERSION,
        "flags": {"reviewed": labels.reviewed, f"{FORMAT_FLAG}{FORMAT}": True},
        "shapes": shapes,
        "imagePath": image_name,
        "imageData": None,
        "imageHeight": size[1],
        "imageWidth": size[0],
    }
    return json.dumps({**document, SEAL: _seal(document)}, indent=1) + "\n"


def mistake(path: Path, cause: str, cure: str = "fix it in labelme") -> BgvisionError:
    return BgvisionError("bad_label", f"{path}: {cause}; {cure}.")


def read_document(path: Path) -> dict[str, Any] | None:
    """None for JSON that is not labelme's."""
    try:
        document = json.loads(path.read_bytes())  # From bytes, it detects a BOM and UTF-16.
    except ValueError as error:
        raise mistake(path, f"the file is not valid JSON ({error})", "save it again from labelme") from None
    return document if isinstance(document, dict) and isinstance(document.get("shapes"), list) else None


def is_untouched(path: Path) -> bool:
    """Whether a label file is still the pre-label that we wrote."""
    try:
        document = read_document(path)
    except BgvisionError:
        return False
    return document is not None and document.get(SEAL) == _seal(document)


def _name_and_points(path: Path, number: int, shape: Any) -> tuple[str, np.ndarray]:
    try:
        name, points = re.sub(r"[\s_-]", "", shape["label"]).lower(), np.array(shape["points"], float).reshape(-1, 2)
        if len(points) < 2 or not np.isfinite(points).all() or np.ptp(points, axis=0).max() < 1:
            raise ValueError
    except (KeyError, TypeError, ValueError):
        raise mistake(path, f"shape {number} has no label or no extent", "draw it again in labelme") from None
    if name not in NAMES:
        raise mistake(
            path,
            f"shape {number} has the unknown label {shape['label']!r}",
            "use half, light, dark, die1 to die6 or cube2 to cube64",
        )
    if shape.get("shape_type") == "circle":
        return name, points[0] + np.linalg.norm(points[1] - points[0]) * np.array([[-1], [1]])
    if shape.get("shape_type") == "rectangle":
        return name, geometry.UNIT_SQUARE * np.ptp(points, axis=0) + points.min(0)
    return name, points


def _ordered_halves(path: Path, quads: dict[int, np.ndarray]) -> np.ndarray:
    if len(quads) != 2:
        found = (
            f"shapes {', '.join(map(str, quads))} are halves"
            if len(quads) > 2
            else f"{('no half is', 'only one half is')[len(quads)]} labelled"
        )
        raise mistake(path, found, "draw one four-cornered `half` polygon on each side of the bar")
    halves: list[np.ndarray] = []
    for (number, quad), other in zip(quads.items(), reversed(quads.values()), strict=True):
        quad = geometry.around_centre(quad)
        if len(quad) != 4 or not geometry.is_convex(quad):
            raise mistake(
                path, f"shape {number} (half) is not four corners around a surface", "draw it again in labelme"
            )
        x, y = geometry.apply(geometry.homography(quad, geometry.UNIT_SQUARE), other.mean(0)) - 0.5
        if max(abs(x), abs(y)) < 0.5:
            raise mistake(path, f"shape {number} (half) lies on top of the other half")
        towards_other = round(np.arctan2(y, x) / (np.pi / 2))
        halves.append(np.roll(quad, 2 * len(halves) - towards_other, 0))
    return geometry.upright(np.array(halves))


def _check_checkers(path: Path, labels: Labels, numbers: list[int]) -> None:
    owners: dict[int, str] = {}
    totals = {"light": 0, "dark": 0}
    for number, mark, place in zip(numbers, labels.checkers, labels.places().tolist(), strict=True):
        shape = f"shape {number} ({mark.name}, at {mark.centre_xy[0]:.0f}, {mark.centre_xy[1]:.0f})"
        totals[mark.name] += 1
        if totals[mark.name] > CHECKERS_A_SIDE:
            raise mistake(path, f"{shape} makes 16 {mark.name} checkers", "delete or relabel one in labelme")
        if place < ON_BAR and owners.setdefault(place, mark.name) != mark.name:
            raise mistake(path, f"{shape} shares a point with the other colour", "move or relabel it in labelme")


def image_flags(document: dict[str, Any]) -> dict[str, Any]:
    flags = document.get("flags")
    return {name.strip().lower(): value for name, value in flags.items()} if isinstance(flags, dict) else {}


def parse_labels(path: Path, document: dict[str, Any]) -> Labels:
    """Shapes are numbered from 1, as they stand in labelme's list."""
    flags = image_flags(document)
    if any(name.startswith(FORMAT_FLAG) and name != f"{FORMAT_FLAG}{FORMAT}" for name in flags):
        raise mistake(path, "the label comes from a newer bgvision", "upgrade bgvision")
    quads, marks = {}, {}
    for number, shape in enumerate(document["shapes"], 1):
        name, points = _name_and_points(path, number, shape)
        if name == "half":
            quads[number] = points
        else:
            x, y = ((points.min(0) + points.max(0)) / 2).tolist()
            marks[number] = Mark(name, (x, y), float(np.ptp(points, axis=0).mean()))
    checkers = {number: mark for number, mark in marks.items() if mark.name in ("light", "dark")}
    faces = tuple(mark for number, mark in marks.items() if number not in checkers)
    labels = Labels(_ordered_halves(path, quads), tuple(checkers.values()), faces, flags.get("reviewed") is True)
    _check_checkers(path, labels, list(checkers))
    return labels
