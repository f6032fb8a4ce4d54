"""Anti-aliased drawing in pixels, whose centres are at whole coordinates."""

from typing import NamedTuple

import cv2
import numpy as np

from bgvision.render import textures as tx


class Rect(NamedTuple):
    """By its centre."""

    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "Rect":
        return Rect(self.x, self.y, self.width + 2 * by, self.height + 2 * by)

    def overlaps(self, other: "Rect") -> bool:
        return (
            2 * abs(self.x - other.x) < self.width + other.width
            and 2 * abs(self.y - other.y) < self.height + other.height
        )


def around(centre: np.ndarray, width: float, height: float) -> Rect:
    return Rect(float(centre[0]), float(centre[1]), width, height)


def between(left: float, top: float, right: float, bottom: float) -> Rect:
    return Rect((left + right) / 2, (top + bottom) / 2, abs(right - left), abs(bottom - top))


def turned(angle: float) -> np.ndarray:
    """Rows: the x and y axes after a clockwise turn."""
    return np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])


class Sprite:
    """A small picture with transparency, built up in layers."""

    def __init__(self, width: int, height: int) -> None:
        self.premultiplied: np.ndarray = np.zeros((height, width, 4), np.float32)

    def add(self, mask: np.ndarray, paint: np.ndarray) -> None:
        """`mask` runs from 0 to 1, and `paint` is a colour or a picture of the sprite's size."""
        layer = np.full_like(self.premultiplied, 255)
        layer[..., :3] = paint.clip(0, 255)
        alpha = mask.astype(np.float32)
        self.premultiplied = cv2.blendLinear(layer, self.premultiplied, alpha, 1 - alpha)

    def pixels(self) -> np.ndarray:
        return cv2.convertScaleAbs(self.premultiplied)


def _rounded(width: int, height: int, radius: int) -> np.ndarray:
    mask, steps = np.full((height, width), 255, np.uint8), np.arange(radius, 0, -1) - 0.5
    corner = 255 * (radius + 0.5 - np.hypot(steps, steps[:, None])).clip(0, 1)
    for view in (mask, mask[::-1], mask[:, ::-1], mask[::-1, ::-1]):
        view[:radius, :radius] = corner
    return mask


class Canvas:
    """A picture, and the parts of it that nothing may be drawn over."""

    def __init__(self, image: np.ndarray) -> None:
        self.image = image
        self.height, self.width = image.shape[:2]
        self.taken: list[Rect] = []
        self.numerals: list[tuple[float, float, int]] = []

    def holds(self, rect: Rect) -> bool:
        return (
            abs(2 * rect.x + 1 - self.width) <= self.width - rect.width
            and abs(2 * rect.y + 1 - self.height) <= self.height - rect.height
        )

    def is_free(self, rect: Rect) -> bool:
        return not any(rect.overlaps(other) for other in self.taken)

    def claim(self, rect: Rect) -> bool:
        """Take a place, if it is free and wholly in the picture."""
        if not (self.holds(rect) and self.is_free(rect)):
            return False
        self.taken.append(rect)
        return True

    def _window(self, rect: Rect) -> tuple[np.ndarray, int, int]:
        """A view of the pixels in `rect`, and its left and top."""
        left, right = (max(0, int(rect.x + side * rect.width / 2 + 1)) for side in (-1, 1))
        top, bottom = (max(0, int(rect.y + side * rect.height / 2 + 1)) for side in (-1, 1))
        return self.image[top:bottom, left:right], left, top

    def colour_at(self, rect: Rect) -> np.ndarray:
        window = self._window(rect)[0]
        return np.array(cv2.mean(window)[:3]) if window.size else np.zeros(3)

    def box(self, rect: Rect, paint: np.ndarray, radius: float = 0, opacity: float = 1) -> None:
        """`paint` is a colour, or a picture that is stretched to fit."""
        window = self._window(rect)[0]
        if not window.size:
            return
        height, width = window.shape[:2]
        top = tx.plain(paint, width, height) if paint.ndim == 1 else cv2.resize(paint, (width, height))
        if radius >= 1 or opacity < 1:
            mask = _rounded(width, height, int(min(radius, width / 2, height / 2)))
            top = tx.blend(window, top, cv2.convertScaleAbs(mask, alpha=opacity))
        window[:] = top

    def outline(self, rect: Rect, colour: np.ndarray, thickness: int) -> None:
        for side in (-1, 1):
            self.box(Rect(rect.x + side * rect.width / 2, rect.y, thickness, rect.height + thickness), colour)
            self.box(Rect(rect.x, rect.y + side * rect.height / 2, rect.width + thickness, thickness), colour)

    def stamp(self, sprite: np.ndarray, centre: np.ndarray, axes: np.ndarray, opacity: float = 1) -> None:
        """The rows of `axes` are the sprite's top and left edges, as they will lie."""
        window, left, top = self._window(Rect(*centre, *np.abs(axes).sum(0)).grown(1))
        if not window.size:
            return
        size = np.maximum(np.rint(np.hypot(*axes.T)), 1).astype(int)
        if size[0] < sprite.shape[1] or size[1] < sprite.shape[0]:
            sprite = cv2.resize(sprite, size.tolist(), interpolation=cv2.INTER_AREA)
        size = np.array(sprite.shape[1::-1])
        steps = axes.T / size
        placing = np.column_stack([steps, centre - (left, top) - steps @ (size - 1) / 2])
        layer = cv2.convertScaleAbs(cv2.warpAffine(sprite, placing, window.shape[1::-1]), alpha=opacity)
        clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2RGB)
        window[:] = cv2.add(cv2.multiply(window, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB))

    def ink(self, mask: np.ndarray, rect: Rect, colour: np.ndarray, angle: float = 0, opacity: float = 1) -> None:
        """Print an 8-bit mask as large as fits in `rect`, narrowing it a little first."""
        aspect = mask.shape[1] / mask.shape[0]
        height = min(rect.height, rect.width / aspect / 0.75)
        width = min(rect.width, height * aspect)
        small = cv2.resize(mask, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)
        sprite = cv2.merge([*(cv2.convertScaleAbs(small, alpha=part / 255) for part in colour.clip(0, 255)), small])
        self.stamp(sprite, np.array(rect[:2]), turned(angle) * [[small.shape[1]], [small.shape[0]]], opacity)
