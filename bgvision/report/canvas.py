"""Smooth drawing on a Pillow image: shapes are drawn large, and the result is reduced."""

import math
from collections.abc import Iterable, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from bgvision.analysis.side_names import luma

Colour = tuple[int, ...]
Point = Sequence[float]
OVERSAMPLE = 2
WHITE, BLACK, AMBER, GREEN, BLUE = (255, 255, 255), (20, 20, 20), (255, 170, 0), (40, 220, 110), (20, 120, 255)
RED, PALE_RED = (225, 45, 45), (255, 130, 120)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def ink_on(colour: Colour) -> Colour:
    return BLACK if luma(colour) > 130 else WHITE


def mixed(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(first, second, strict=True))


def _scaled(points: Iterable[Point]) -> list[tuple[float, float]]:
    return [(point[0] * OVERSAMPLE, point[1] * OVERSAMPLE) for point in points]


class Canvas:
    def __init__(self, background: Image.Image) -> None:
        self._image = background.resize(
            (background.width * OVERSAMPLE, background.height * OVERSAMPLE), Image.Resampling.BILINEAR
        )
        self._draw = ImageDraw.Draw(self._image, "RGBA")

    def finished(self) -> Image.Image:
        return self._image.reduce(OVERSAMPLE)

    def polygon(
        self, points: Iterable[Point], fill: Colour | None = None, line: Colour | None = None, width: float = 2
    ) -> None:
        corners = _scaled(points)
        if fill:
            self._draw.polygon(corners, fill)
        if line:
            self._draw.line([*corners, *corners[:2]], line, round(width * OVERSAMPLE), joint="curve")

    def box(
        self,
        centre: Point,
        width: float,
        height: float,
        fill: Colour | None,
        line: Colour | None = None,
        radius: float = 0,
    ) -> None:
        x, y = centre
        corners = _scaled([(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)])
        self._draw.rounded_rectangle(corners, radius * OVERSAMPLE, fill, line, 2 * OVERSAMPLE if line else 0)

    def circle(
        self, centre: Point, radius: float, fill: Colour | None, line: Colour | None = None, width: float = 1.5
    ) -> None:
        self._draw.circle(_scaled([centre])[0], radius * OVERSAMPLE, fill, line, round(width * OVERSAMPLE))

    def text(
        self, place: Point, text: str, size: float, colour: Colour, anchor: str = "mm", halo: Colour | None = None
    ) -> None:
        """Text that would cross an edge is moved inside."""
        font, outline = _font(round(size * OVERSAMPLE)), 2 * OVERSAMPLE if halo else 0
        x, y = _scaled([place])[0]
        left, top, right, bottom = self._draw.textbbox((x, y), text, font, anchor, stroke_width=outline)
        x += max(-left, min(0, self._image.width - right))
        y += max(-top, min(0, self._image.height - bottom))
        self._draw.text((x, y), text, colour, font, anchor, stroke_width=outline, stroke_fill=halo)

    def arrow(self, start: Point, end: Point, colour: Colour) -> None:
        length = max(math.dist(start, end), 1.0)
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        shape = [
            (0, 3.5),
            (length - 18, 3.5),
            (length - 18, 11),
            (length, 0),
            (length - 18, -11),
            (length - 18, -3.5),
            (0, -3.5),
        ]
        self.polygon([(start[0] + a * dx - b * dy, start[1] + a * dy + b * dx) for a, b in shape], colour, WHITE, 1.5)
