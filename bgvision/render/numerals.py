"""Numbers in many typefaces, cut from a sheet with a row of digits for each.

`python -m bgvision.render.numerals FONT_FILE...` draws the sheet anew.
"""

import sys
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

SHEET = Path(__file__).with_suffix(".png")
CELL = 80


@cache
def _digits() -> np.ndarray:
    """typeface × y × digit × x."""
    return np.asarray(Image.open(SHEET)).reshape(-1, CELL, 10, CELL)


def random_typeface(rng: Generator) -> int:
    return int(rng.integers(len(_digits())))


@cache
def numeral(number: int, typeface: int, weight: int) -> np.ndarray:
    """A mask that is cut close. Its strokes are `weight` pixels thicker than the typeface's."""
    cells = [_digits()[typeface, :, int(digit)] for digit in str(number)]
    line = np.hstack([np.pad(cell[:, cell.any(0)], ((0, 0), (3, 3))) for cell in cells])
    line = cv2.dilate(line, np.ones((weight + 1, weight + 1)))
    x, y, width, height = cv2.boundingRect(line)
    return line[y : y + height, x : x + width]


if __name__ == "__main__":
    sheet = Image.new("L", (10 * CELL, len(sys.argv[1:]) * CELL))
    for row, path in enumerate(sys.argv[1:]):
        for digit in range(10):
            middle = ((digit + 0.5) * CELL, (row + 0.5) * CELL)
            ImageDraw.Draw(sheet).text(middle, str(digit), 255, ImageFont.truetype(path, 0.85 * CELL), anchor="mm")
    sheet.save(SHEET, optimize=True)
