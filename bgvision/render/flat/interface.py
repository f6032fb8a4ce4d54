"""Everything around the board: panels, menus, buttons, avatars, clocks and captions. None of it is like a die."""

import cv2
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.flat import lettering
from bgvision.render.flat.canvas import Canvas, Rect, around
from bgvision.render.flat.chance import one_of, sign, weighted
from bgvision.render.flat.layout import Layout
from bgvision.render.flat.palette import BLACK, WHITE, Palette, gradient, legible, paint, shade

ICONS = "+<>?=@#ix!"
NO_DIE_SHOWS = (0, 0, 0, 7, 10, 11, 13, 15, 21)
"""Only these may stand in a square. A 9 would be a turned 6."""
WIDTHS = {"caption": 7, "move": 6, "command": 2.6, "button": 3, "clock": 2.6, "pips": 2, "score": 2}
"""In heights. Everything else is square."""
PLATED = {"button": 1, "icon": 0.6, "clock": 0.7, "score": 0.4, "badge": 0.8, "pips": 0.3}
"""The chance of lying on a plate."""


def blank_screen(rng: Generator, layout: Layout, palette: Palette) -> Canvas:
    """The background and its panels."""
    if not palette.diagram and rng.random() < 0.1:
        canvas = Canvas(cv2.resize(tx.backdrop(rng, 256), layout.size))
    else:
        canvas = Canvas(paint(rng, palette, palette.page, *layout.size))
    for margin in layout.margins():
        if rng.random() < (0.05 if palette.diagram else 0.4):
            colour = one_of(rng, (shade(rng, palette.page, 8, 50), palette.frame, WHITE, tx.any_colour(rng)))
            panel = margin.grown(-one_of(rng, (0, 0.15)) * layout.scale)
            canvas.box(panel, paint(rng, palette, colour, panel.width, panel.height), one_of(rng, (0, 0, 8)))
    return canvas


class Widgets:
    def __init__(self, rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> None:
        self.rng, self.canvas, self.layout, self.palette = rng, canvas, layout, palette
        self.face, self.roundness = lettering.random_face(rng), one_of(rng, (0, 0.12, 0.25, 0.5))
        self.accents = [tx.any_colour(rng), shade(rng, palette.page, 15, 70), WHITE]

    def _plate(self, rect: Rect, roundness: float) -> None:
        rng, colour, radius = self.rng, one_of(self.rng, self.accents), roundness * rect.height
        if rng.random() < 0.4:
            self.canvas.box(rect, shade(rng, colour, 40, 120), radius)
            rect = rect.grown(-1.5)
        self.canvas.box(rect, gradient(rng, colour, 17, 17) if rng.random() < 0.25 else colour, radius)

    def _avatar(self, rect: Rect) -> None:
        rng, side = self.rng, 48
        picture = tx.material(rng, "marble", tx.any_colour(rng), rng.uniform(0, 0.3), side, side)
        tx.disc(picture, side / 2, side * 1.05, side * 0.42, tx.any_colour(rng))
        tx.disc(picture, side / 2, side * 0.36, side * 0.22, tx.any_colour(rng))
        tx.disc(picture, side / 2, side * 0.44, side * 0.18, tx.wood_colour(rng, 0.4))
        radius = one_of(rng, (0.5, 0.5, self.roundness)) * rect.height
        self.canvas.box(rect, one_of(rng, self.accents), radius)
        self.canvas.box(rect.grown(-rng.uniform(0, 3)), picture, radius)

    def draw(self, kind: str, rect: Rect) -> None:
        """Nothing, unless the place is free."""
        rng, canvas = self.rng, self.canvas
        if rect.height < 6 or not canvas.claim(rect):
            return
        if kind == "avatar":
            self._avatar(rect)
            return
        numbers = {"score": range(10), "badge": NO_DIE_SHOWS, "pips": range(17, 200)}.get(kind)
        if numbers:
            mask = self.face.number(one_of(rng, numbers))
        elif kind == "icon":
            mask = self.face.words(one_of(rng, ICONS))
        elif kind in ("button", "command"):
            mask = self.face.words(one_of(rng, lettering.COMMANDS))
        else:
            mask = self.face.words({"clock": lettering.clock, "move": lettering.move}.get(kind, lettering.caption)(rng))
        if rng.random() < PLATED.get(kind, 0.05) and (kind not in WIDTHS or rect.width > 1.6 * rect.height):
            self._plate(rect, 0.5 if kind == "icon" else self.roundness)
            rect = rect.grown(-0.14 * rect.height)
        rect = rect._replace(height=0.7 * rect.height) if numbers else rect
        canvas.ink(mask, rect, legible(rng, canvas.colour_at(rect), 70))

    def _line(self, strip: Rect, odds: dict[str, float], spacing: float) -> None:
        rng, x = self.rng, self.rng.uniform(0.1, 0.5 + spacing) * strip.height
        for _ in range(10):
            kind = weighted(rng, odds)
            width = min(WIDTHS.get(kind, 1) * strip.height, strip.width * 0.9)
            x = min(x, (strip.width - width) / 2) if x < strip.height * (0.5 + spacing) else x
            if x + width > strip.width or width < 0.55 * WIDTHS.get(kind, 1) * strip.height:
                return
            self.draw(kind, Rect(strip.x - strip.width / 2 + x + width / 2, strip.y, width, strip.height))
            x += width + strip.height * (0.2 + rng.exponential(spacing))

    def _fill(self, margin: Rect) -> None:
        rng, scale, y = self.rng, self.layout.scale, 2.0
        if rng.random() < (0.4 if self.palette.diagram else 0.08) and min(margin[2:]) > 2 * scale:
            ink = legible(rng, self.canvas.colour_at(margin))
            lettering.print_prose(rng, self.canvas, margin.grown(-0.4 * scale), rng.uniform(0.45, 0.8) * scale, ink)
            return
        sparse = one_of(rng, (0.1, 0.5, 1.5))
        while y < margin.height - 0.4 * scale:
            row = weighted(
                rng, {"captions": 25 if self.palette.diagram else 3, "menu": 2, "tools": 3, "player": 3, "moves": 1}
            )
            odds, tallest = {
                "captions": ({"caption": 5.0, "pips": 1}, 0.9),
                "menu": ({"command": 1.0}, 0.6),
                "tools": ({"button": 3.0, "icon": 3 * rng.random()}, 1.3),
                "player": ({"avatar": 3.0, "clock": 2, "score": 2, "badge": 0.7, "pips": 1, "caption": 1}, 1.7),
                "moves": ({"move": 1.0}, 0.6),
            }[row]
            height = min(margin.height - y - 1, margin.width * 0.85, scale * tallest * rng.uniform(0.55, 1))
            for _ in range(rng.integers(2, 6) if row == "moves" else 1):
                if y + height < margin.height:
                    strip = Rect(margin.x, margin.y - margin.height / 2 + y + height / 2, margin.width, height)
                    if row == "menu" and rng.random() < 0.6 and self.canvas.is_free(strip):
                        self.canvas.box(strip, one_of(rng, self.accents))
                    self._line(strip, odds, 0.3 if row == "menu" else rng.uniform(0.3, 4))
                y += height + 2
            y += scale * rng.exponential(sparse)

    def _chrome(self) -> None:
        """A window's title bar, or a phone's status bar with its notch and battery."""
        rng, canvas, height = self.rng, self.canvas, self.layout.scale * self.rng.uniform(0.5, 0.9)
        bar = Rect((canvas.width - 1) / 2, height / 2, canvas.width, height)
        if bar.overlaps(self.layout.rect(self.layout.board.frame())) or not canvas.is_free(bar):
            return
        colour = one_of(rng, (BLACK, WHITE, *self.accents))
        canvas.box(bar, colour)
        if rng.random() < 0.5:
            side = sign(rng)
            for k, hue in enumerate((0, 45, 120), 1):
                tx.disc(
                    canvas.image, bar.x + side * (bar.x - 0.7 * k * height), bar.y, height / 4, tx.hsv(hue, 0.7, 0.9)
                )
            self.draw("caption", bar._replace(width=7 * height, height=0.8 * height))
        else:
            canvas.box(bar._replace(width=bar.width / 4), BLACK, height / 2)
            canvas.box(Rect(bar.width - 1.5 * height, bar.y, height, height / 2), legible(rng, colour), 2)
            self.draw("clock", Rect(2 * height, bar.y, 2.6 * height, 0.8 * height))
        canvas.taken.append(bar)

    def around_board(self) -> None:
        if self.rng.random() < 0.4 and not self.palette.diagram:
            self._chrome()
        for margin in self.layout.margins():
            if self.rng.random() < 0.88 and margin.width > self.layout.scale:
                self._fill(margin)

    def on_board(self) -> None:
        """Pip counts on the bar or in a tray, and buttons or a message in the field."""
        rng, layout, board = self.rng, self.layout, self.layout.board
        columns = [(board.tray_x(side), width) for side, width in board.trays.items()] + [(0, board.bar)] * 2
        (x, width), y = one_of(rng, columns), board.length * rng.uniform(0.1, 0.47)
        if rng.random() < 0.4 and width > 0.6:
            for end in (-1, 1):
                self.draw(
                    "pips", around(layout.at(x, end * y), min(width, 1.3) * 0.9 * layout.scale, 0.52 * layout.scale)
                )
        if rng.random() < 0.2 and not self.palette.diagram:
            kind, side = weighted(rng, {"button": 7, "caption": 2, "icon": 1}), sign(rng)
            height = layout.scale * rng.uniform(0.55, 0.9)
            for offset in (0,) if kind == "caption" else one_of(rng, ((0,), (-1.45, 1.45))):
                self.draw(kind, around(layout.at(board.half(side).x + offset, 0), WIDTHS.get(kind, 1) * height, height))
