"""Read backgammon photos with the kit's reader.tflite, and print a line of JSON for each.

Usage: python read_photo.py PHOTO...
Needs numpy, Pillow, and either ai-edge-litert or tflite-runtime. manifest.json describes every tensor.
"""

import itertools
import json
import sys
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

try:
    from ai_edge_litert.interpreter import Interpreter
except ImportError:
    from tflite_runtime.interpreter import Interpreter

FLAWS: tuple[str, ...] = ("loose_outline", "cropped", "dark", "blurred", "small", "steep", "glare", "close_colours")
FLAWS += ("second_board", "tall_stack")
HOMES = ("top-left", "top-right", "bottom-left", "bottom-right")
SIDES = {1: "light", -1: "dark", 0: None}


class Reader:
    def __init__(self, path: Path) -> None:
        interpreter = Interpreter(model_content=path.read_bytes())
        self.signatures = {name: interpreter.get_signature_runner(name) for name in ("find", "read")}

    def photo_inputs(self, signature: str, photo: Image.Image) -> dict:
        """The photo, shrunk if need be, at the top left of the signature's square."""
        pixels = np.zeros(self.signatures[signature].get_input_details()["pixels"]["shape"], np.uint8)
        shown = ImageOps.contain(photo, pixels.shape[:2]) if max(photo.size) > len(pixels) else photo
        pixels[: shown.height, : shown.width] = np.asarray(shown.convert("RGBA"))
        return {"pixels": pixels, "shown": np.array(shown.size, np.float32), "size": np.array(photo.size, np.float32)}

    def read(self, photo: Image.Image) -> "dict | None":
        """The outline and all that `read` gives for an upright RGB photo, or None when it shows no board."""
        inputs = self.photo_inputs("find", photo)
        outline = {"halves": np.zeros((2, 4, 2), np.float32), "fit": np.zeros(1, np.float32)}
        for attempt in itertools.count():
            search = self.signatures["find"](**inputs, **outline, attempt=np.array([attempt], np.float32))
            outline = {name: search[name] for name in outline}
            if search["done"][0]:
                break
        if not search["found"][0]:
            return None
        return {**outline, **self.signatures["read"](**self.photo_inputs("read", photo), **outline)}


def upright_photo(path: str) -> Image.Image:
    with Image.open(path) as stored:
        photo = ImageOps.exif_transpose(stored)
    if photo.mode.startswith("I"):  # Converting 16-bit grey would clip it.
        photo = Image.fromarray((np.asarray(photo) >> 8).astype(np.uint8))
    return photo.convert("RGB")


def answer(reader: Reader, path: str) -> dict:
    unread = {"source": path, "layout": None, "layout_sure": False, "dice": None, "dice_sure": False}
    try:
        seen = reader.read(upright_photo(path))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        message = f"The file cannot be read ({error}); give a whole JPEG, PNG or WebP photo."
        return {**unread, "error": {"code": "unreadable", "message": message}}
    if seen is None:
        message = "No backgammon board was found in the photo; retake it with the whole board in the frame."
        return {**unread, "error": {"code": "no_board", "message": message}}
    layout, dice, cube = (np.rint(seen[name]).astype(int).tolist() for name in ("layout", "dice", "cube"))
    return {
        "source": path,
        "error": None,
        "layout": {"top": layout[:12], "bottom": layout[12:24], "bar": {"light": layout[24], "dark": -layout[25]}},
        "layout_sure": bool(seen["layout_sure"][0]),
        "dice": dice if dice[0] else None,
        "dice_sure": bool(seen["dice_sure"][0]),
        "cube": {"value": cube[0], "owner": SIDES[cube[1]]},
        "light_home": HOMES[seen["homes"].argmax()],
        "on_roll": SIDES[round(seen["turns"][seen["homes"].argmax(), 0])],
        "hidden": np.flatnonzero(seen["hidden"]).tolist(),
        "flaws": [FLAWS[k] for k in np.flatnonzero(seen["flaws"])],
    }


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        sys.exit(0 if sys.argv[1:] else 2)
    Image.MAX_IMAGE_PIXELS = 250_000_000  # Pillow's own limit is below a 200 MP phone's.
    reader, failed = Reader(Path(__file__).resolve().parents[1] / "reader.tflite"), False
    for path in sys.argv[1:]:
        line = answer(reader, path)
        print(json.dumps(line), flush=True)
        failed |= line["error"] is not None
    sys.exit(int(failed))
