"""`golden/`: a render, and what each of the kit's own models makes of it.

The views are cut by the manifest's words alone, so that they test those words as well as a port.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

from bgvision.analysis.api import analyze
from bgvision.errors import BgvisionError
from bgvision.game.ids import parse_id
from bgvision.mobile_export.examples.read_photo import Reader
from bgvision.system.files import whole_file, write_whole
from bgvision.vision.graph.channels import WindowChannel
from bgvision.vision.graph.views import (
    CELL,
    DIE_EDGES,
    HALF_FIELD,
    MOST_SHRINK,
    OUTLINE_BOARD,
    PILE_DIAMETERS,
    PILE_DROP,
)
from bgvision.vision.models import INPUT_SHAPES, input_name, open_model
from bgvision.vision.photo import load_photo

PHOTO = Path(__file__).parent / "golden.jpg"
SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
Tensors = dict[str, np.ndarray]


@dataclass(frozen=True)
class View:
    in_photo: np.ndarray
    in_view: np.ndarray
    """Where the four points `in_photo` land."""

    def to_view(self, xy: np.ndarray) -> np.ndarray:
        matrix = cv2.getPerspectiveTransform(self.in_photo.astype(np.float32), self.in_view.astype(np.float32))
        return cv2.perspectiveTransform(xy[None, None], matrix)[0, 0]

    def cut(self, rgb: np.ndarray, height: int, width: int) -> np.ndarray:
        border, source, target = rgb.mean((0, 1)), self.in_photo.astype(np.float32), self.in_view.astype(np.float32)
        while cv2.contourArea(source) > MOST_SHRINK**2 * cv2.contourArea(target):
            rgb, source = np.asarray(Image.fromarray(rgb).reduce(2)), (source - 0.5) / 2
        matrix = cv2.getPerspectiveTransform(source, target)
        return cv2.warpPerspective(rgb, matrix, (width, height), borderValue=border.tolist())


def _views(seen: Tensors) -> dict[str, list[View]]:
    def square(model: str, x: float, y: float, side: float) -> list[View]:
        return [View(SQUARE * side + (x, y), (SQUARE + 0.5) * INPUT_SHAPES[model][1] - 0.5)]

    (left, right), (x, y, radius, _) = seen["halves"], next(row for row in seen["checkers"] if row[3] >= 0)
    _, die_x, die_y, edge, *_ = seen["dice_seen"][seen["dice_seen"][:, 0].argmax()]
    return {
        "outline": [View(np.array([left[0], right[1], right[2], left[3]]), OUTLINE_BOARD)],
        "checkers": [View(left, HALF_FIELD), View(right[[1, 0, 3, 2]], HALF_FIELD)],
        "piles": square("piles", x, y + PILE_DROP * 2 * radius, PILE_DIAMETERS * 2 * radius),
        "dice": square("dice", die_x, die_y, DIE_EDGES * edge),
    }


def _grey_tiles(photo: Image.Image) -> np.ndarray:
    _, side, _ = INPUT_SHAPES["mlp"]
    grey = np.asarray(photo.convert("L"))
    rows, columns = (length // side for length in grey.shape)
    tiles = grey[: rows * side, : columns * side].reshape(rows, side, columns, side).swapaxes(1, 2)
    return np.resize(tiles, INPUT_SHAPES["mlp"])


def _save(folder: Path, model: str, tensors: Tensors) -> None:
    for name, tensor in tensors.items():
        write_whole(folder / f"{model}.{name}.f32", tensor.astype("<f4").tobytes())


def _rounded(values: Any) -> Any:
    return np.round(np.array(values, float), 4).tolist()


def _as_read(seen: Tensors) -> dict[str, Any]:
    none = seen["likelihoods"].shape[1] // 2
    light, dark = seen["likelihoods"][:24, none:], seen["likelihoods"][:24, none::-1]
    return {
        "outline": {"halves": _rounded(seen["halves"]), "agreement": _rounded(seen["fit"][0])},
        "count_chances": _rounded(np.c_[light[:, 0], (light + dark)[:, 1:]]),
        "layout": seen["layout"].astype(int).tolist(),
        "confidence": _rounded(seen["confidence"][0]),
        "dice": [
            {"centre": _rounded((x, y)), "value": int(value), "half": (None, "left", "right", "bar")[int(where)]}
            for value, x, y, _, _, where, *_ in seen["dice_seen"]
            if value
        ],
        "home_chances": _rounded(seen["homes"]),
    }


def _clusters(seen: Tensors, halves: list[View], windows: np.ndarray) -> list[list[list[float]]]:
    """For each point, its checkers' centres, each with the score of the window there."""

    def scored(xy: np.ndarray, half: int) -> list[float]:
        column, row = ((halves[half].to_view(xy) + 0.5) // CELL).astype(int)
        return _rounded([*xy, 1 / (1 + np.exp(-windows[half, row, column, WindowChannel.ON_POINT]))])

    return [[scored(row[:2], point % 12 // 6) for row in seen["checkers"] if row[3] == point] for point in range(24)]


def write_golden(kit: Path, models: Path | None) -> None:
    folder, rgb = kit / "golden", load_photo(PHOTO).rgb
    photo = Image.fromarray(rgb)
    seen = Reader(kit / "reader.tflite").read(photo)
    if not seen or not seen["dice"][0] or not seen["layout"].any():
        cure = "adapt or train them again"
        raise BgvisionError("bad_models", f"These models cannot read the kit's own test photo; {cure}.")
    analysis, views = analyze(rgb, depth=1, cubeless=True, top=3, models=models), _views(seen)
    inputs = {
        **{name: np.stack([view.cut(rgb, *INPUT_SHAPES[name][1:3]) for view in views[name]]) for name in views},
        "direction": np.r_[seen["layout"][:25], -seen["layout"][25]][None],
        "mlp": _grey_tiles(photo),
        "engine": np.resize([parse_id(move.xgid).position.counts for move in analysis.moves], INPUT_SHAPES["engine"]),
    }
    with whole_file(folder / "photo.png") as file:  # Lossless, so that every port decodes the same pixels.
        photo.save(file, "PNG")
    _save(folder, "reader", seen)
    outputs = {name: open_model(name, kit / f"{name}.tflite")(values) for name, values in inputs.items()}
    for name, values in inputs.items():
        _save(folder, name, {input_name(name): values, **outputs[name]})
    expected = {
        **_as_read(seen),
        "clusters": _clusters(seen, views["checkers"], outputs["checkers"]["windows"]),
        "views": {
            name: [{"in_photo": _rounded(view.in_photo), "in_view": _rounded(view.in_view)} for view in views[name]]
            for name in views
        },
        "light_home": analysis.light_home,
        "on_roll": analysis.on_roll,
        "xgid": analysis.xgid,
        "moves": [{"move": move.notation, "equity": _rounded(move.equity)} for move in analysis.moves],
    }
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in expected.items())
    write_whole(folder / "expected.json", "{\n" + ",\n".join(lines) + "\n}\n")
