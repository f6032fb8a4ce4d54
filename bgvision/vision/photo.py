"""The one photo loader: any file that a phone saves becomes upright 8-bit RGB."""

import io
import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import Image, UnidentifiedImageError

from bgvision.errors import BgvisionError

PhotoSource = str | os.PathLike[str] | np.ndarray | Image.Image | io.BytesIO
MOST_PIXELS = 250_000_000
SHORTEST_SIDE = 160
WORKING_SIDE = 1900
"""A larger photo is reduced by a whole factor, but to no less than this on its long side."""
FORMATS = ["JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF"]
HEIF_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
SIGNATURES = (b"\xff\xd8", b"\x89PNG", b"II*\0", b"MM\0*")
ORIENTATION_TAG = 0x0112
TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Photo:
    rgb: np.ndarray
    scale: float = 1.0
    """Full-size pixels to one of `rgb`."""

    def to_full_size(self, xy: np.ndarray) -> np.ndarray:
        return (xy + 0.5) * self.scale - 0.5

    def from_full_size(self, xy: np.ndarray) -> np.ndarray:
        return (xy + 0.5) / self.scale - 0.5


def _check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        cause = f"The photo has {width * height / 1e6:.0f} megapixels, over the limit of {MOST_PIXELS // 10**6}"
        raise BgvisionError("too_large", f"{cause}; save a smaller copy.")
    if min(width, height) < SHORTEST_SIDE:
        cause = f"The photo is only {width} by {height} pixels, too small to count checkers"
        raise BgvisionError("too_small", f"{cause}; use the original, not a thumbnail.")


def _open(file: BinaryIO, header: bytes) -> Image.Image:
    """Not by `Image.open`: its limit is below a 200 MP phone's photos, and can be raised only for the whole process."""
    if header[4:8] == b"ftyp" and header[8:12] in HEIF_BRANDS and b"avif" not in header:
        import pillow_heif  # Only here: its wheels bundle GPL codecs.

        return pillow_heif.HeifImageFile(file)
    for register_formats in (Image.preinit, Image.init):
        register_formats()
        for opener, accepts in (Image.OPEN[name] for name in FORMATS if name in Image.OPEN):
            if accepts and accepts(header) is True:
                with suppress(SyntaxError):  # Pillow's word for "not this format after all".
                    return opener(file, "")
                file.seek(0)
    raise UnidentifiedImageError


def _open_past_pillows_limit(file: BinaryIO) -> Image.Image:
    """Pillow's TIFF and WebP decoders check that limit themselves. OpenCV's turn the photo upright."""
    import cv2

    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR)
    if pixels is None:
        raise UnidentifiedImageError
    return Image.fromarray(pixels[..., ::-1])


def _eight_bit_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        values = np.asarray(image, np.float32)
        white = 1 if values.max() <= 1 else 255 if values.max() <= 255 else 65535
        image = Image.fromarray(np.rint(values * (255 / white)).clip(0, 255).astype(np.uint8))
    if image.has_transparency_data:
        with_alpha, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(with_alpha, mask=with_alpha)
    return image if image.mode == "RGB" else image.convert("RGB")


def _decode(image: Image.Image, working_side: int | None) -> Photo:
    _check_size(*image.size)
    full_side = max(image.size)
    factor = max(1, full_side // working_side) if working_side else 1
    image.draft(None, (image.width // factor, image.height // factor))
    image.load()
    try:
        turn = TO_UPRIGHT.get(image.getexif().get(ORIENTATION_TAG, 1))
    except Exception:  # Damaged metadata is no reason to refuse the pixels.
        turn = None
    image = _eight_bit_rgb(image)
    if working_side and max(image.size) >= 2 * working_side:
        image = image.reduce(max(image.size) // working_side)
    image = image if turn is None else image.transpose(turn)
    return Photo(np.asarray(image), full_side / max(image.size))


def _from_array(array: np.ndarray) -> Image.Image:
    array = array[..., 0] if array.ndim == 3 and array.shape[2] == 1 else array
    shaped = array.size > 0 and (array.ndim == 2 or (array.ndim == 3 and array.shape[2] in (3, 4)))
    if shaped and array.dtype == np.uint16:
        array = (array >> 8).astype(np.uint8)
    elif shaped and array.dtype.kind == "f" and array.min() >= 0 and array.max() <= 1:
        array = np.rint(array * 255).astype(np.uint8)
    if not shaped or array.dtype != np.uint8:
        cause = f"An array of shape {array.shape} and type {array.dtype} is not a photo"
        raise BgvisionError(
            "not_an_image", f"{cause}; pass height × width × 3 RGB values, as uint8 or from 0.0 to 1.0."
        )
    return Image.fromarray(array)


def _from_file(file: BinaryIO, working_side: int | None) -> Photo:
    file = file if file.seekable() else io.BytesIO(file.read())
    header = file.read(32)
    file.seek(0)
    if not header:
        raise BgvisionError("empty_file", "The file is empty; copy the photo from the phone again.")
    try:
        try:
            return _decode(_open(file, header), working_side)
        except (Image.DecompressionBombError, Image.DecompressionBombWarning):
            return _decode(_open_past_pillows_limit(file), working_side)
    except BgvisionError:
        raise
    except MemoryError:
        raise BgvisionError("too_large", "The photo does not fit in memory; save a smaller copy.") from None
    except Exception as error:  # Decoders raise many types.
        if (
            isinstance(error, UnidentifiedImageError)
            and not header.startswith(SIGNATURES)
            and header[8:12] not in (b"WEBP", b"avif")
        ):
            raise BgvisionError(
                "not_an_image", "The file is not a photo; give a JPEG, HEIC, AVIF, PNG, WebP, TIFF or BMP."
            ) from None
        raise BgvisionError("damaged", "The photo is cut short or damaged; copy it from the phone again.") from None


def load_photo(source: PhotoSource, working_side: int | None = WORKING_SIDE) -> Photo:
    """With `working_side` None, the photo keeps its full size."""
    if isinstance(source, np.ndarray):
        return _decode(_from_array(source), working_side)
    if isinstance(source, Image.Image):
        return _decode(source.copy(), working_side)
    if isinstance(source, io.BytesIO):
        return _from_file(source, working_side)
    try:
        with Path(source).open("rb") as file:
            return _from_file(file, working_side)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BgvisionError("not_found", "There is no such file; check the name and the folder.") from None
    except OSError as error:
        raise BgvisionError(
            "unreadable", f"The file cannot be opened ({error.strerror}); give a photo that you may read."
        ) from None
