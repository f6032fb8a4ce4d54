"""Exact boards on the real photos when they are turned, shrunk or recompressed."""

import io
from collections.abc import Callable

from common import is_exact, print_table, real_photos, share

from PIL import Image, ImageOps

from bgvision.analysis.from_photo import analyze_photo
from bgvision.analysis.options import Options
from bgvision.vision.photo import load_photo


def recompressed(image: Image.Image) -> Image.Image:
    image.save(data := io.BytesIO(), "JPEG", quality=60)
    return Image.open(data)


CHANGES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "Turned 90°": lambda image: image.rotate(90, expand=True),
    "Turned 30°": lambda image: image.rotate(30, Image.Resampling.BICUBIC, expand=True),
    "Shrunk to at most 1,024 px": lambda image: (
        ImageOps.contain(image, (1024, 1024)) if max(image.size) > 1024 else image
    ),
    "Recompressed at JPEG quality 60": recompressed,
}


def score(name: str) -> tuple[str, str, int]:
    exact, sure_but_wrong = [], 0
    for path, truth in real_photos():
        analysis, _ = analyze_photo(CHANGES[name](Image.fromarray(load_photo(path).rgb)), Options(hint=False))
        exact.append(is_exact(analysis.layout, truth, any_half_turn=name == "Turned 90°"))
        sure_but_wrong += analysis.layout_sure and not exact[-1]
    return name, share(exact), sure_but_wrong


if __name__ == "__main__":
    print_table(("Photos", "Exact", "Sure but wrong"), map(score, CHANGES))
