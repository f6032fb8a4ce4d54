"""The app's icon: three points and three checkers."""

from PIL import Image

from bgvision.report.canvas import BLACK, WHITE, Canvas


def draw_icon(size: int) -> Image.Image:
    canvas, unit = Canvas(Image.new("RGB", (size, size), (60, 112, 86))), size / 10
    for k, colour in enumerate(((235, 225, 200), (170, 50, 45), (235, 225, 200))):
        canvas.polygon(
            [((2 + 2 * k) * unit, size), ((4 + 2 * k) * unit, size), ((3 + 2 * k) * unit, 1.6 * unit)], colour
        )
    for x, y, colour in ((3, 7, BLACK), (5, 7, WHITE), (5, 5, WHITE)):
        canvas.circle((x * unit, y * unit), unit, colour, (90, 90, 90))
    return canvas.finished()
