"""What each model's tensors mean: name → (layout, meaning)."""

RGB = "RGB from 0 to 255; normalisation is inside the graph."
TENSORS: dict[str, dict[str, tuple[str, str]]] = {
    "outline": {
        "pixels": (
            "batch, y, x, colour",
            f"A view of the photo. {RGB} A rectified view has the board's outer corners at 17.5 and 173.5.",
        ),
        "grid": (
            "batch, row, column, channel",
            "One cell for each 8 pixels, centred at 8i + 3.5; see channels.outline.",
        ),
    },
    "checkers": {
        "pixels": (
            "half, y, x, colour",
            "The left half, then the right half mirrored, each with its surface from (55.5, 15.5) "
            f"to (199.5, 303.5). {RGB}",
        ),
        "windows": (
            "half, row, column, channel",
            "One window for each 8 pixels, centred at 8i + 3.5; see channels.windows. Offsets are in cells, sizes are "
            "logs of multiples of 24 pixels, `colour` starts a 6-value embedding, and the rest are logits.",
        ),
        "counts": (
            "half, end, point, count",
            "Log chances of 0 to 15 checkers, a pile counting as one. End 0 is the top; point 5 is beside the bar.",
        ),
        "colours": (
            "half, end, point, value",
            "An embedding: two are one colour with logit 5 less their squared distance.",
        ),
    },
    "piles": {
        "pixels": (
            "batch, y, x, colour",
            "A checker's surroundings, 2 diameters across, warped so that its top is round and turned so that the "
            f"camera's side is at the bottom. The top's centre is 0.2 diameters above the middle. {RGB}",
        ),
        "heights": (
            "batch, height",
            "Log chances that it lies alone, or tops a pile of 2, 3, or 4 and more. "
            "Multiply the last three by the odds in settings.piles.",
        ),
    },
    "dice": {
        "pixels": (
            "batch, y, x, colour",
            "Centred on a die, 2.2 of its edges across, warped so that its top is square and turned so that "
            f"the camera's side is at the bottom. {RGB}",
        ),
        "faces": ("batch, class", "Log chances of nothing, die faces 1 to 6, and cube faces 2 to 64."),
        "pose": ("batch, value", "The die's x and y from the centre, and the log of its size, in the edges assumed."),
    },
    "direction": {
        "layout": (
            "batch, place",
            "The top row, the bottom row (light positive), then light's bar and dark's (both positive).",
        ),
        "homes": ("batch, home", "The chances that light's home is top-left, top-right, bottom-left and bottom-right."),
    },
    "mlp": {
        "pixels": ("window, y, x", "Grey from 0 to 255. This baseline is for experiments; a port doesn't need it."),
        "classes": ("window, class", "The chances of no checker, a light one and a dark one."),
    },
    "engine": {
        "counts": (
            "position, index",
            "Raw counts, positive for the player on roll: 0 is the opponent's bar, 1 to 24 the "
            "mover's points, 25 the mover's bar. "
            "Pad a batch with zeros. The game must not be over; when both sides are home, use the bear-off table.",
        ),
        "probabilities": (
            "position, outcome",
            "For the player on roll: win, win a gammon or more, win a backgammon, then lose each of those two.",
        ),
    },
}
CALLS = (
    "Turn the photo upright. Call `find` with zeros for `halves` and `fit` and `attempt` 0, and feed those two back "
    "with attempts 1, 2 and so on until `done`. If `found`, give them to `read`. "
    "In a viewfinder, make one attempt a frame, and then call `track` on each frame while it is `found`."
)
GOLDEN = (
    "golden/MODEL.TENSOR.f32 is a tensor as raw little-endian float32, made from golden/photo.png by this kit's "
    "models. The reader's are the outputs of `read`, and the `halves` and `fit` that it was given. "
    "Under `views`, golden/expected.json has four points of the photo for each view, and where they land in it. "
    "The mlp's input is the photo's first tiles, row by row, and the engine's is the positions after `moves`, repeated."
)
STAGE_MODELS = (
    "reader.tflite holds outline, checkers, piles, dice and direction, with all the arithmetic between them. "
    "Their own files, and `resizing`, `channels` and `settings`, are for ports that call them one by one. "
    "Each of settings.windows.scales is a pass of the checkers model: the surface's size in the view is multiplied "
    "by its two numbers about its centre, across and along the points, and true flips it top to bottom."
)
RESIZING = (
    "Apply the EXIF rotation, and reduce by a whole factor to no less than 1,900 pixels on the long side. "
    "Every view is a bilinear perspective warp with pixel centres at whole numbers. "
    "Halve the photo by 2 x 2 means until the warp shrinks it by at most 1.7. Beyond the photo lies its mean colour."
)
BEAROFF = (
    "Little-endian uint16, 40 columns of 54,264 positions each. "
    "Columns 0 to 31 are the chance, times 65,535, of needing exactly that many rolls to bear off; "
    "32 to 39 are the same for the first of 15 checkers. "
    "With s(p) checkers on points 1 to p, a position's index is the sum over p = 1 to 6 of C(s(p) + p - 1, p)."
)
