"""What to call the two sides. Between checkers that are about equally bright, "light" and "dark" say nothing."""

import colorsys
import math
from collections.abc import Sequence

Colour = Sequence[int]
HUES = ((15, "red"), (42, "orange"), (70, "yellow"), (170, "green"), (260, "blue"), (315, "purple"), (345, "pink"))
"""Each name holds up to that many degrees; beyond the last is red again."""
COLOUR_WORDS = (*(name for _, name in HUES), "brown", "white", "grey", "black")
CLEAR_LUMA_GAP = 55
"""Of 255. From here on, anyone can tell which checkers are the lighter."""


def luma(colour: Colour) -> float:
    return 0.299 * colour[0] + 0.587 * colour[1] + 0.114 * colour[2]


def colour_word(colour: Colour) -> str:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    if saturation < 0.27 or max(colour) - min(colour) < 16:
        return "black" if value < 95 else "grey" if value < 180 else "white"
    name = next((name for end, name in HUES if round(360 * hue, 3) < end), "red")
    if name in ("orange", "yellow") and value < 170:
        return "brown"
    return "red" if name == "pink" and value < 170 else name


def named_by_colour(light: Colour, dark: Colour) -> bool:
    """When they differ little in brightness, more in tint, and have different words."""
    gap = abs(luma(light) - luma(dark))
    tints = [(colour[0] - luma(colour), colour[2] - luma(colour)) for colour in (light, dark)]
    return gap < CLEAR_LUMA_GAP and math.dist(*tints) > max(gap, 20) and colour_word(light) != colour_word(dark)
