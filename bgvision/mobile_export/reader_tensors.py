"""The tensors of `reader.tflite` in words, for the manifest: each one's layout and meaning."""

from bgvision.vision.reading import FLAWS, QUADRANTS

PLACES = "0 to 11 along the top from the left, 12 to 23 along the bottom, 24 light's bar and 25 dark's"
PHOTO = {
    "pixels": ("row, column, RGBA", "The upright photo, shrunk if need be, at the top left; zeros everywhere else."),
    "shown": ("width, height", "The size that the photo has in `pixels`."),
    "size": (
        "width, height",
        "The photo's own size. Coordinates are in its pixels, with centres at whole numbers.",
    ),
    "halves": ("half, corner, xy", "The left and the right half's playing surface, clockwise from the top left."),
    "fit": ("1", "How well `halves` fits the photo, from 0 to 1."),
}
FOUND = {"found": ("1", "1 when `halves` is a board.")}
FLAGS = {"flaws": ("flaw", f"1 for each flaw of the photo: {', '.join(FLAWS)}.")}
SIGNATURES = {
    "find": {
        **PHOTO,
        **FOUND,
        "attempt": ("1", "0, 1, 2 and so on. Give zeros for `halves` and `fit` at first, and then the last outputs."),
        "done": ("1", "1 when no further attempt is worth making."),
    },
    "track": {
        **PHOTO,
        **FOUND,
        "moved": ("1", "How far the board is from the `halves` that was given, in point widths."),
        "flaws": ("flaw", "As for `read`, but only cropped and small are judged."),
    },
    "read": {
        **PHOTO,
        **FLAGS,
        "layout": ("place", f"Checkers, light positive and dark negative. Places are {PLACES}."),
        "layout_sure": ("1", "1 when a user can trust `layout` without checking it."),
        "confidence": ("1", "The chance that all of `layout` is right, going by the picture alone."),
        "likelihoods": ("place, count", "The chance of each count from -15 to 15, going by the picture alone."),
        "chances": ("place, count", "The same, given that a side has at most 15 checkers, and mostly just 15."),
        "doubted": ("place", "1 where the count is unclear."),
        "alternatives": ("place", "The next likeliest count."),
        "hidden": ("place", "1 where a hand, a cup or the photo's edge hides it."),
        "borne_off": ("side", "For light and dark: the missing checkers, if just so many were counted off; else 0."),
        "short": ("side", "1 when a side has checkers that are neither in `layout` nor accounted for as borne off."),
        "drawn": ("1", "1 for a program's picture or a diagram. A side that is bearing off is never `short` there."),
        "dice": ("die", "The roll, high die first; zeros when there is none or it cannot be read."),
        "dice_sure": ("1", "1 when `dice` is sure, also when there surely are none."),
        "dice_seen": (
            "die, field",
            "Value (0 in an empty row), x, y, edge, confidence, where (0 off the board, 1 left half, 2 right half, "
            "3 bar), red, green, blue. An empty row's confidence is that of their number, which the others include.",
        ),
        "cube": ("field", "Its value, and its owner for the likeliest home: 1 light, -1 dark, 0 centred."),
        "cube_sure": ("1", "1 when `cube` is sure."),
        "cube_seen": ("field", "Face (0 for none), x, y, edge, confidence, depth from the top (0) to the bottom (1)."),
        "homes": ("home", f"The chance that light bears off at the {', '.join(QUADRANTS)}."),
        "home_sure": ("1", "1 when the likeliest home is sure."),
        "turns": ("home, field", "For each home: who is on roll (1 light, -1 dark), and 1 when that is sure."),
        "checkers": ("checker, field", "For each one in view: x, y, radius, place (-1 in an empty row)."),
        "colours": ("thing, RGB", "Light's checkers, dark's, and the playing surface."),
        "areas": ("place, corner, xy", "The part of the photo that each place takes up."),
        "spots": ("place, checker, xy", "Where the first checkers of a tidy row lie."),
    },
}
