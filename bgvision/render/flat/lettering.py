"""Masks of numbers and words, and what programs and books say."""

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.random import Generator
from PIL import Image, ImageDraw, ImageFont

from bgvision.render.flat.canvas import Canvas, Rect
from bgvision.render.flat.chance import one_of
from bgvision.render.numerals import numeral, random_typeface

HERSHEY_FONTS = 8
PLAYERS = ("White", "Black", "Red", "Blue", "You", "Computer", "Guest", "Player 1", "Player 2", "Opponent")
COMMANDS = (
    *("Roll", "Double", "Take", "Pass", "Undo", "Done", "OK", "Resign", "Hint", "New game", "Menu", "Next", "Chat"),
    *("File", "Edit", "View", "Settings", "Help", "Analyze", "Back", "Play", "Confirm", "<<", ">>", "Exit"),
)
PROSE = (
    *("the", "a", "point", "and", "of", "blot", "is", "to", "with", "prime", "anchor", "race", "if", "should"),
    *("Black", "White", "double", "position", "after", "roll", "13/7,", "6-4", "game.", "but", "checker", "24%"),
)


@cache
def _pillow_font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(28)


@lru_cache(4096)
def _words(text: str, font: int, bold: bool) -> np.ndarray:
    """Fonts past the Hershey ones are Pillow's. Lines of one font are all as tall."""
    mask = np.zeros((38, 32 * len(text) + 8), np.uint8)
    if font < HERSHEY_FONTS:
        cv2.putText(mask, text, (4, 28), font, 1.6 if font == cv2.FONT_HERSHEY_PLAIN else 0.9, [255], 1 + bold, 16)
    else:
        page = Image.fromarray(mask)
        ImageDraw.Draw(page).text((4, 1), text, 255, _pillow_font(), stroke_width=int(bold))
        mask = np.array(page)
    left, _, width, _ = cv2.boundingRect(mask)
    return mask[:, left : left + width].copy()


@dataclass(frozen=True)
class Typeface:
    digits: int
    weight: int
    font: int

    def number(self, value: int) -> np.ndarray:
        return numeral(value, self.digits, self.weight)

    def words(self, text: str) -> np.ndarray:
        return _words(text, self.font, self.weight > 1)


def random_face(rng: Generator) -> Typeface:
    return Typeface(random_typeface(rng), one_of(rng, (0, 0, 0, 1, 2, 3)), int(rng.integers(HERSHEY_FONTS + 3)))


def move(rng: Generator) -> str:
    (first, second), start = rng.integers(1, 7, 2), rng.integers(7, 25, 2)
    return f"{first}{second}: {start[0]}/{start[0] - first} {start[1]}/{start[1] - second}"


def clock(rng: Generator) -> str:
    return f"{rng.integers(13):0{rng.integers(1, 3)}}:{rng.integers(60):02}"


def caption(rng: Generator) -> str:
    player, (first, second), pips = one_of(rng, PLAYERS), rng.integers(1, 7, 2), rng.integers(8, 200)
    captions = (
        f"{player} to play {first}{one_of(rng, ('', '-'))}{second}",
        f"{player} on roll. Cube action?",
        f"Score: {first - 1}-{second - 1} to {rng.integers(7, 18)}",
        f"Pips: {pips}",
        f"{player} ({pips})",
        f"{2 * first + 1} point match",
        f"Position {pips}",
        f"{player}: {first}",
        "Money game",
        "Your turn",
        player,
    )
    return one_of(rng, captions)


def print_prose(rng: Generator, canvas: Canvas, column: Rect, line_height: float, colour: np.ndarray) -> None:
    """A column of a book or a web page, which flows around nothing: lines that are not free are left out."""
    face = random_face(rng)
    words = [np.pad(face.words(one_of(rng, PROSE)), ((0, 0), (0, 10))) for _ in range(16)]
    line = np.hstack(words)
    line = cv2.resize(line, None, fx=line_height / len(line), fy=line_height / len(line), interpolation=cv2.INTER_AREA)
    for y in np.arange(line_height / 2, column.height - line_height / 2, line_height * rng.uniform(1.05, 1.5)):
        width = int(column.width * (1 if rng.random() < 0.85 else rng.uniform(0.3, 1)))
        place = Rect(column.x - (column.width - width) / 2, column.y - column.height / 2 + y, width, len(line))
        if width > 4 and canvas.is_free(place):
            text = line.take(np.arange(width) + rng.integers(line.shape[1]), axis=1, mode="wrap")
            canvas.ink(text, place, colour)
