"""A clean picture of the position, with blue arrows for the best move and red ones for a worse one."""

from dataclasses import dataclass

from PIL import Image

from bgvision.analysis.result import Analysis
from bgvision.analysis.side_names import luma, named_by_colour
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.game.moves import Move
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, GameState
from bgvision.report.canvas import AMBER, BLACK, BLUE, RED, WHITE, Canvas, Colour, ink_on, mixed
from bgvision.vision.reading import Layout, Slot

PITCH, BORDER, TRAY = 44, 28, 46
SIZE = (13 * PITCH + 2 * TRAY + 16, 12 * PITCH + 2 * BORDER)
MIDDLE = (SIZE[0] / 2, SIZE[1] / 2)
FRAME = (62, 54, 50)
PLAIN_COLOURS = ((243, 238, 226), (44, 40, 40), (70, 122, 96))
WELL_LIT, PLAIN_GAP = 190, 90
TALLEST = 5
PIPS = ((0, 0),), ((-1, 1), (1, -1)), ((-1, -1), (1, 1)), ((-1, 0), (1, 0))
PIP_GROUPS = {1: (0,), 2: (1,), 3: (0, 1), 4: (1, 2), 5: (0, 1, 2), 6: (1, 2, 3)}


@dataclass(frozen=True)
class _Scene:
    layout: Layout
    view: Viewpoint
    on_roll: Side
    dice: tuple[int, int] | None
    cube: tuple[int, int] | None
    """Its value, and its owner's seat in the picture."""
    best: Move | None
    played: Move | None
    colours: tuple[Colour, Colour, Colour] = PLAIN_COLOURS
    """Of light, dark and the surface."""
    doubted: frozenset[Slot] = frozenset()


def _centre(slot: Slot, height: int, view: Viewpoint) -> tuple[float, float]:
    """Of the checker at that height, from 0."""
    row, index = slot
    along = (min(height, TALLEST - 1) + 0.5) * PITCH
    if row == "bar":
        at_bottom = (Side.LIGHT, Side.DARK)[index] is not view.bottom
        return MIDDLE[0], MIDDLE[1] + (along + PITCH * 0.6) * (1 if at_bottom else -1)
    return MIDDLE[0] + (index - 6 + (index >= 6)) * PITCH, BORDER + along if row == "top" else SIZE[1] - BORDER - along


def _tray(side: Side, view: Viewpoint) -> tuple[float, float]:
    x = 4 + TRAY / 2 if view.light_home.endswith("left") else SIZE[0] - 4 - TRAY / 2
    return x, MIDDLE[1] + 4 * PITCH * (1 if side is view.bottom else -1)


def _draw_board(canvas: Canvas, view: Viewpoint, on_roll: Side, surface: Colour, doubted: frozenset[Slot]) -> None:
    for direction in (-1, 1):
        canvas.box((MIDDLE[0] + direction * 3.5 * PITCH, MIDDLE[1]), 6 * PITCH, 12 * PITCH, surface)
    for point in range(1, 25):
        slot = view.slot(on_roll, point)
        (x, y), inward = _centre(slot, 0, view), 1 if slot[0] == "top" else -1
        base = y - inward * PITCH / 2
        colour = mixed(surface, WHITE if (slot[1] % 2 == 0) == (inward > 0) else BLACK, 0.3)
        canvas.polygon([(x - PITCH / 2, base), (x + PITCH / 2, base), (x, base + inward * 5 * PITCH)], colour)
        if slot in doubted:
            canvas.box((x, base + inward * 2.6 * PITCH), PITCH, 5.2 * PITCH, (*AMBER, 70), AMBER, 6)
        canvas.text((x, base - inward * BORDER / 2), str(point), 16, AMBER if slot in doubted else WHITE)


def _draw_move(canvas: Canvas, move: Move, layout: Layout, view: Viewpoint, mover: Side, colour: Colour) -> None:
    heights = [max(0, n) for n in view.position(layout, mover).counts]
    for path in move.paths():
        heights[path[0].source] = max(0, heights[path[0].source] - 1)
        start = _centre(view.slot(mover, path[0].source), heights[path[0].source], view)
        for step in (step for step in path if step.hit or step is path[-1]):
            end = (
                _centre(view.slot(mover, step.target), heights[step.target], view)
                if step.target
                else _tray(mover, view)
            )
            canvas.arrow(start, end, colour)
            start = end
        heights[path[-1].target] += 1


def _draw(scene: _Scene) -> Image.Image:
    layout, view, on_roll, (light, dark, surface) = scene.layout, scene.view, scene.on_roll, scene.colours
    colours = {Side.LIGHT: light, Side.DARK: dark}
    canvas = Canvas(Image.new("RGB", SIZE, FRAME))
    _draw_board(canvas, view, on_roll, surface, scene.doubted)
    for side, colour in colours.items():
        position, rim = view.position(layout, side), BLACK if side is Side.LIGHT else (215, 215, 215)
        stacks = [
            ([_centre(view.slot(side, point), k, view) for k in range(min(n, TALLEST))], n)
            for point, n in enumerate(position.counts)
            if n > 0
        ]
        canvas.box(_tray(side, view), TRAY - 4, 4 * PITCH, mixed(FRAME, BLACK, 0.6), radius=6)
        for centres, count in [*stacks, *([([_tray(side, view)], position.off)] if position.off > 0 else [])]:
            for centre in centres:
                canvas.circle(centre, PITCH / 2 - 1.5, colour, rim)
            if count > len(centres):
                canvas.text(centres[-1], str(count), 20, ink_on(colour))
    for k, value in enumerate(scene.dice or ()):
        x = MIDDLE[0] + (3.5 * (1 if on_roll is view.bottom else -1) + k - 0.5) * PITCH
        canvas.box((x, MIDDLE[1]), 36, 36, colours[on_roll], ink_on(colours[on_roll]), 7)
        for dx, dy in (pip for group in PIP_GROUPS[value] for pip in PIPS[group]):
            canvas.circle((x + dx * 9, MIDDLE[1] + dy * 9), 3.4, ink_on(colours[on_roll]))
    if scene.cube:
        value, seat = scene.cube
        place = (SIZE[0] - _tray(on_roll, view)[0], MIDDLE[1] + 5 * PITCH * seat)
        canvas.box(place, 38, 38, WHITE, radius=6)
        canvas.text(place, str(value), 22 if value < 100 else 14, BLACK)
    for move, colour in ((scene.played, RED), (scene.best, BLUE)):
        if move:
            _draw_move(canvas, move, layout, view, on_roll, colour)
    return canvas.finished()


def paints(light: Colour, dark: Colour) -> tuple[Colour, Colour]:
    """The photo's colours: lit well where they name the sides, and else moved apart until light is plainly lighter."""
    if named_by_colour(light, dark):
        gain = max(1, WELL_LIT / max(*light, *dark))
        return tuple(round(gain * part) for part in light), tuple(round(gain * part) for part in dark)
    while luma(light) - luma(dark) < PLAIN_GAP:
        light, dark = mixed(light, WHITE, 0.1), mixed(dark, BLACK, 0.1)
    return light, dark


def draw_diagram(analysis: Analysis, layout: Layout, view: Viewpoint, on_roll: Side) -> Image.Image:
    reading, state, played = analysis.reading, analysis.state, analysis.played
    cube = (state.cube, state.cube_owner * view.seat(analysis.bottom)) if state else None
    best = analysis.moves[0].move if analysis.moves else None
    worse = played.move.move if played and played.move and played.rank > 1 else None
    colours = (*paints(reading.light_colour, reading.dark_colour), reading.surface_colour) if reading else PLAIN_COLOURS
    return _draw(_Scene(layout, view, on_roll, analysis.dice, cube, best, worse, colours, analysis.doubted_slots))


def draw_state(state: GameState, move: Move | None = None, played: Move | None = None) -> Image.Image:
    """The bottom player is light, and bears off at the right."""
    view, on_roll = Viewpoint("bottom-right"), Side.LIGHT if state.turn == BOTTOM else Side.DARK
    layout = view.layout(state.board, Side.LIGHT)
    return _draw(_Scene(layout, view, on_roll, state.dice, (state.cube, state.cube_owner), move, played))
