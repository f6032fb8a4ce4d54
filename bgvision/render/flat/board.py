"""The empty board: frame, fields, points, bar and trays."""

import cv2
import numpy as np
from numpy.random import Generator

from bgvision.render import textures as tx
from bgvision.render.flat.canvas import Canvas, Rect, Sprite
from bgvision.render.flat.chance import one_of, weighted
from bgvision.render.flat.layout import Layout, end_of
from bgvision.render.flat.lettering import random_face
from bgvision.render.flat.palette import BLACK, WHITE, Palette, gradient, hatching, legible, mix, paint, shade
from bgvision.vision.graph.places import POINTS

TITLES = ("BACKGAMMON", "Backgammon", "Tavla", "Nardy", "CLUB", "Online", "BG")


def _point_outline(rng: Generator) -> np.ndarray:
    """From the left of the base over the tip, with x from -1 to 1 and y from 0 to 1."""
    along = np.linspace(0, 1, 25)
    shapes = {
        "straight": 1 - along,
        "blunt": np.minimum(1 - along * rng.uniform(0.7, 0.9), 4 * np.sqrt(1 - along) / 3),
        "bowed": 1 - along ** rng.uniform(1.3, 3),
        "hollow": (1 - along) ** rng.uniform(1.2, 1.7),
        "shouldered": np.minimum(1, (1 - along) * rng.uniform(1.1, 2.5)),
        "drop": np.minimum(1.12 * (1 - along), np.sqrt(along * 9 + 0.05)),
        "strip": np.minimum(0.92, np.sqrt((1 - along) * rng.uniform(6, 40))),
    }
    odds = {"straight": 76, "blunt": 7, "bowed": 4, "hollow": 3, "shouldered": 4, "drop": 3, "strip": 3}
    reach = shapes[weighted(rng, odds)] * (1 if rng.random() < 0.7 else rng.uniform(0.72, 1))
    return np.r_[np.c_[-reach, along], np.c_[reach, along][::-1]]


def _point_sprites(rng: Generator, palette: Palette, width: int, height: int) -> list[np.ndarray]:
    """One for each colour, with the base at the top."""
    shape, fine = _point_outline(rng), 3

    def mask(points: np.ndarray, thickness: int = 0) -> np.ndarray:
        large = np.zeros((height * fine, width * fine), np.uint8)
        corners = [np.rint(((points + np.array([1, 0])) * (width / 2, height) * fine - 0.5) * 16).astype(np.int32)]
        if thickness:
            cv2.polylines(large, corners, False, [255], thickness, shift=4)
        else:
            cv2.fillPoly(large, corners, [255], shift=4)
        return cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA) / np.float32(255)

    body, edge = mask(shape), mask(shape, int(rng.integers(2, 3 + width // 8)))
    outlined, own_edge = palette.diagram or rng.random() < 0.3, not palette.diagram and rng.random() < 0.4
    trim = weighted(rng, {"none": 80, "inner": 4, "halved": 4, "fading": 6, "ornate": 3, "hollow": 3})
    hatched, fade = rng.random() < (0.35 if palette.diagram else 0.02), np.linspace(1, rng.uniform(0.15, 0.6), height)
    sprites = []
    for index, colour in enumerate(palette.points):
        sprite, other = Sprite(width, height), shade(rng, colour, 25, 80)
        if trim == "hollow" and index:
            sprite.add(edge, colour)
        else:
            sprite.add(body * fade[:, None] if trim == "fading" else body, paint(rng, palette, colour, width, height))
        if hatched and not index:
            sprite.add(body * hatching(rng, width, height, rng.uniform(3, 4 + width / 8)), legible(rng, colour))
        elif trim == "inner":
            sprite.add(mask(shape * (0.55, 0.65)), other)
        elif trim == "halved":
            sprite.add(body * (np.arange(width) < width / 2), other)
        elif trim == "ornate" and not palette.diagram:
            sprite.add(body * 0.7, tx.decoration(rng, [colour, other], width / 8, width, height))
        if outlined:
            sprite.add(edge, other if own_edge else palette.line)
        sprites.append(sprite.pixels())
    return sprites


def _draw_points(rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> None:
    board = layout.board
    length = board.length * rng.uniform(*weighted(rng, {(0.36, 0.46): 75, (0.24, 0.36): 17, (0.46, 0.5): 8}))
    sprites = _point_sprites(rng, palette, round(layout.scale), round(length * layout.scale))
    first, opposed, arched = int(rng.integers(2)), rng.random() < 0.88, 0.08 * (rng.random() < 0.04)
    for place in range(POINTS):
        end, own = end_of(place), length * (1 - arched * (2.5 - abs(place % 6 - 2.5)))
        centre = layout.at(board.point_x(place), end * (board.length - own) / 2)
        sprite = sprites[(place + first + (opposed and end > 0)) % 2]
        canvas.stamp(sprite, centre, layout.axes * [[1], [-end * own]])


def _emblem(rng: Generator) -> np.ndarray:
    """A mask of a title, or of a medallion of nested stars, diamonds or rings."""
    if rng.random() < 0.4:
        return random_face(rng).words(one_of(rng, TITLES))
    mask, rays = np.zeros((96, one_of(rng, (96, 96, 200))), np.uint8), one_of(rng, (2, 4, 8, 12, 24))
    angles, dent = np.arange(2 * rays) * np.pi / rays, rng.uniform(0.35, 1) if 2 < rays < 24 else 1
    star = np.c_[np.cos(angles), np.sin(angles)] * np.tile([1, dent], rays)[:, None]
    for ring, size in enumerate(np.linspace(0.98, rng.uniform(0.2, 0.8), rng.integers(2, 6))):
        tx.fill(mask, (star * size + 1) * mask.shape[::-1] / 2, int(rng.integers(90)) if ring % 2 else 255)
    return mask


def _draw_fields(rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> None:
    halves = [layout.rect(layout.board.half(side)) for side in (-1, 1)]
    surface = paint(rng, palette, palette.field, halves[0].width, halves[0].height)
    if not palette.diagram and rng.random() < 0.07:
        scene, share = cv2.resize(tx.backdrop(rng, 192), surface.shape[1::-1]), rng.uniform(0.1, 0.35)
        surface = cv2.addWeighted(surface, 1 - share, scene, share, 0)
    emblem, mirrored = _emblem(rng) if rng.random() < 0.2 else None, rng.random() < 0.5
    size, ink, opacity = rng.uniform(1.3, 3) * layout.scale, legible(rng, palette.field, 40), rng.uniform(0.2, 1)
    for index, half in enumerate(halves):
        canvas.box(half, cv2.flip(surface, 1) if index and mirrored else surface)
        if emblem is not None:
            canvas.ink(emblem, Rect(half.x, half.y, 4.5 * layout.scale, size), ink, opacity=opacity)


def _draw_bar(rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> None:
    board, look = layout.board, weighted(rng, {"frame": 72, "own": 20, "field": 8})
    bar = layout.rect(Rect(0, 0, board.bar, board.length + 2 * board.end_rim * (rng.random() < 0.3)))
    if look != "frame":
        colour = palette.field if look == "field" else shade(rng, palette.frame, 10, 70)
        canvas.box(bar, paint(rng, palette, colour, bar.width, bar.height))
    if rng.random() < (0.8 if board.bar < 0.1 else 0.3):
        seam = Rect(0, 0, rng.uniform(1, 2.5) / layout.scale, board.frame().height)
        canvas.box(layout.rect(seam), palette.line if palette.diagram else palette.frame * 0.4)
    if rng.random() < 0.18 and board.bar > 0.3:
        metal = gradient(rng, one_of(rng, (tx.hsv(48, 0.7, 0.85), tx.hsv(0, 0, 0.7))), 16, 16)
        y, width, length = board.length * rng.uniform(0.2, 0.38), board.bar * rng.uniform(0.2, 0.6), rng.uniform(1, 1.8)
        width = min(width, length / 2.5)  # A square one would be a blank cube.
        for end in (-1, 1):
            canvas.box(layout.rect(Rect(0, end * y, width, length)), metal, 2)
            canvas.box(layout.rect(Rect(0, end * y, 1.2 / layout.scale, length)), BLACK, opacity=0.6)


def _draw_trays(rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> list[Rect]:
    board, wells = layout.board, []
    colour = one_of(rng, (palette.field, palette.frame, palette.frame * 0.6, shade(rng, palette.frame, 15, 60)))
    gap, radius = one_of(rng, (0, rng.uniform(0.1, 0.6), rng.uniform(1, 2))), one_of(rng, (0, 0, 0.2)) * layout.scale
    for side, width in board.trays.items():
        length = (board.length - gap) / 2
        wells += [layout.rect(Rect(board.tray_x(side), end * (length + gap) / 2, width, length)) for end in (-1, 1)]
    for well in wells:
        canvas.box(well, paint(rng, palette, colour, well.width, well.height), radius)
    return wells


def draw_board(rng: Generator, canvas: Canvas, layout: Layout, palette: Palette) -> None:
    frame = layout.rect(layout.board.frame())
    surface = paint(rng, palette, palette.frame, frame.width, frame.height)
    if palette.textured and rng.random() < 0.08:
        colours = [palette.frame, shade(rng, palette.frame, 30, 90), palette.points[0]]
        surface = tx.mosaic(rng, colours, rng.uniform(2, 7), *surface.shape[1::-1])
    canvas.box(frame, surface, layout.board.rim * layout.scale * (rng.random() < 0.25))
    _draw_bar(rng, canvas, layout, palette)
    _draw_fields(rng, canvas, layout, palette)
    _draw_points(rng, canvas, layout, palette)
    wells = _draw_trays(rng, canvas, layout, palette) + [layout.rect(layout.board.half(side)) for side in (-1, 1)]
    if palette.diagram or rng.random() < 0.3:
        thickness = int(rng.integers(1, 2 + int(layout.scale) // 18))
        inner = layout.rect(Rect(0, 0, 12 + layout.board.bar, layout.board.length))
        for rect in wells + one_of(rng, ([frame], [inner], [inner], [frame, inner], [])):
            canvas.outline(rect, palette.line, thickness)
    elif rng.random() < 0.45:
        depth, opacity = rng.uniform(0.05, 0.22) * layout.scale, rng.uniform(0.15, 0.5)
        for x, y, width, height in wells:  # The rim's shadow, and its lit edge.
            for side, colour in ((-1, BLACK), (1, mix(palette.frame, WHITE, 0.6))):
                canvas.box(Rect(x + (side * width + depth) / 2, y, depth, height), colour, opacity=opacity)
                canvas.box(Rect(x, y + (side * height + depth) / 2, width, depth), colour, opacity=opacity)
