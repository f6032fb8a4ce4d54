import io
import struct
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

import bgvision
from bgvision.vision.photo import ORIENTATION_TAG, load_photo

STORED_AS = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}
"""The Pillow transpose that gives the stored pixels for each EXIF orientation."""


def turned(orientation, save_as):
    def save(image, path):
        exif = Image.Exif()
        exif[ORIENTATION_TAG] = orientation
        stored = image.transpose(STORED_AS[orientation]) if orientation > 1 else image
        stored.save(path, save_as, exif=exif, **({"quality": 92} if save_as != "TIFF" else {}))

    return save


def motion_photo(image, path):
    image.save(path, "JPEG", quality=92)
    path.write_bytes(path.read_bytes() + b"\0\0\0\x18ftypmp42" + bytes(5000))


def turned_heic(image, path):
    exif = Image.Exif()
    exif[ORIENTATION_TAG] = 6
    stored = image.transpose(STORED_AS[6])
    pillow_heif.from_bytes("RGB", stored.size, stored.tobytes()).save(
        path, quality=70, exif=exif.tobytes(), enc_params={"preset": "ultrafast"}
    )


SAVERS = {
    **{f"exif{n}.jpg": turned(n, "JPEG") for n in range(1, 9)},
    "turned.webp": turned(6, "WEBP"),
    "turned.tif": turned(8, "TIFF"),
    "turned.heic": turned_heic,
    "progressive.JPG": lambda image, path: image.save(path, "JPEG", progressive=True, quality=90),
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path, quality=92),
    "grey.jpg": lambda image, path: ImageOps.grayscale(image).save(path, quality=92),
    "pair.jpg": lambda image, path: image.save(path, "MPO", save_all=True, append_images=[image.reduce(4)], quality=92),
    "motion.jpg": motion_photo,
    "photo.avif": lambda image, path: image.save(path, speed=10),
    "alpha.png": lambda image, path: image.convert("RGBA").save(path, compress_level=1),
    "deep.png": lambda image, path: cv2.imwrite(str(path), np.asarray(image)[..., ::-1].astype(np.uint16) * 257),
    "deep-grey.png": lambda image, path: Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257).save(
        path
    ),
    "photo.bmp": lambda image, path: image.save(path),
    "really-a-png.jpg": lambda image, path: image.save(path, "PNG", compress_level=1),
    "доска 棋盘 🎲": lambda image, path: image.save(path, "JPEG", quality=92),
    "messenger.jpg": lambda image, path: ImageOps.contain(image, (1280, 1280)).save(path, quality=65),
    "50-megapixels.jpg": lambda image, path: ImageOps.contain(image, (9000, 9000), Image.Resampling.BILINEAR).save(
        path
    ),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_kind_of_file_gives_the_same_reading(name, seat, seat_labels, tmp_path):
    SAVERS[name](Image.open(seat).convert("RGB"), tmp_path / name)
    analysis = bgvision.analyze(tmp_path / name, hint=False)
    assert analysis.layout == seat_labels.layout()
    assert sorted(analysis.dice) == seat_labels.dice()


def png_header(width, height):
    chunk = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + chunk + struct.pack(">I", zlib.crc32(chunk)) + b"\0\0\0\0IDAT"


def tiny_jpeg(_):
    Image.new("RGB", (64, 48)).save(data := io.BytesIO(), "JPEG")
    return data.getvalue()


@pytest.mark.parametrize(
    ("code", "contents"),
    [
        ("empty_file", lambda _: b""),
        ("not_an_image", lambda _: b"my shopping list"),
        ("damaged", lambda jpeg: jpeg[: len(jpeg) // 2]),
        ("damaged", lambda jpeg: jpeg[:30]),
        ("damaged", lambda _: b"\0\0\0\x18ftypheic" + bytes(40)),
        ("too_small", tiny_jpeg),
        ("too_large", lambda _: png_header(20_000, 13_000)),
        ("damaged", lambda _: png_header(16_320, 12_240)),
    ],
)
def test_a_bad_file_gets_one_sentence_with_a_cure(code, contents, seat, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(contents(seat.read_bytes()))
    with pytest.raises(bgvision.BgvisionError) as caught:
        load_photo(tmp_path / "photo.jpg")
    assert caught.value.code == code
    assert "; " in caught.value.message
    assert ". " not in caught.value.message


@pytest.mark.parametrize("name", ["exif6.jpg", "turned.webp", "turned.tif", "alpha.png"])
@pytest.mark.filterwarnings("error")
def test_a_photo_past_pillows_own_limit_opens_without_that_limit_being_touched(name, seat, tmp_path, monkeypatch):
    upright = Image.open(seat).convert("RGB").reduce(4)
    SAVERS[name](upright, tmp_path / name)

    class Watched(type(Image)):
        def __setattr__(self, attribute, value):
            assert attribute != "MAX_IMAGE_PIXELS"
            super().__setattr__(attribute, value)

    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 1000)
    monkeypatch.setattr(Image, "__class__", Watched)
    assert np.abs(load_photo(tmp_path / name).rgb - np.asarray(upright, float)).mean() < 5


def test_arrays_and_images_are_photos_too(seat):
    rgb = load_photo(seat).rgb
    for source in (rgb, rgb / 255, Image.open(seat), np.dstack([rgb, np.full(rgb.shape[:2], 255, np.uint8)])):
        assert np.array_equal(load_photo(source).rgb, rgb)
    with pytest.raises(bgvision.BgvisionError, match="shape"):
        load_photo(rgb.transpose(2, 0, 1))
