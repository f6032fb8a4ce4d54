"""Render `sample_images/` and the kit's golden photo, from seeds that are never trained on."""

from dataclasses import replace
from pathlib import Path

import cv2

from bgvision.mobile_export.golden import PHOTO
from bgvision.training.examples import Example, encode_picture
from bgvision.training.labelled import save_labelled
from bgvision.training.render.library import UNSEEN_SEEDS
from bgvision.training.render.scene import render_board

SAMPLES = Path(__file__).parents[1] / "sample_images"
SEEDS = {"seat": 5635, "on-the-bar": 5439, "sideways": 5126}


def smooth_render(seed: int, pixels: int) -> Example:
    """Rendered at twice the size and halved."""
    large = render_board(UNSEEN_SEEDS + seed, 4 * pixels, obstacles=False)
    picture = encode_picture(cv2.resize(large.rgb(), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), 88)
    checkers, dice = large.checkers * (0.5, 0.5, 1, 1, 1), large.dice * (*[0.5] * 6, 1)
    return replace(large, picture=picture, halves=large.halves / 2, checkers=checkers, dice=dice)


if __name__ == "__main__":
    for name, seed in SEEDS.items():
        save_labelled(smooth_render(seed, 1_200_000 if name == "seat" else 600_000), SAMPLES / f"{name}.jpg")
    PHOTO.write_bytes(smooth_render(SEEDS["seat"], 700_000).picture.tobytes())
