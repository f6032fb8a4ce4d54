"""What each channel of the models' grids means. Logits unless a comment says otherwise."""

from enum import IntEnum


class OutlineChannel(IntEnum):
    SURFACE = 0
    AXIS_COS = 1  # Cosine and sine of twice the bar's angle from the view's vertical.
    AXIS_SIN = 2
    RIGHT_HALF = 3
    ACROSS = 4  # From -1 at the half's left edge to 1 at its right.
    DOWN = 5  # From -1 at the top edge to 1 at the bottom.
    DOWN_LOG_ERROR = 6
    PHASE_COS = 7  # One turn for each point; shorter when unsure.
    PHASE_SIN = 8


class WindowChannel(IntEnum):
    ON_POINT = 0  # The window is centred on a checker there.
    ON_BAR = 1
    OFF_BOARD = 2
    DIE = 3
    CUBE = 4
    OFFSET_X = 5  # From the cell's centre to the thing's, in cells.
    OFFSET_Y = 6
    LOG_WIDTH = 7  # A checker's diameter or a die's edge, in units of 24 view pixels.
    LOG_HEIGHT = 8
    OBJECT = 9  # A cup or a box covers the cell.
    HAND = 10
    COLOUR = 11  # The first of `COLOUR_SIZE` embedding values.


COLOUR_SIZE = 6
SAME_COLOUR_LOGIT = 5.0
"""Two embeddings are of one colour with this logit, less their squared distance."""
COUNTS = 16
CAMERA_CUES = 5
NUMERALS = 25
"""No number, then 1 to 24."""
DIE_CLASSES = 13
"""Nothing, the die faces 1 to 6, then the cube faces 2 to 64."""
