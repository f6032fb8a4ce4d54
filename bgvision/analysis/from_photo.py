"""The answer for a photo."""

import os
from dataclasses import replace
from functools import lru_cache

import numpy as np

from bgvision.analysis import guesses
from bgvision.analysis.advising import advised
from bgvision.analysis.layout_doubts import Numbering, layout_doubts
from bgvision.analysis.options import Options
from bgvision.analysis.overrides import corrected_counts, with_flags
from bgvision.analysis.result import Analysis, Notes
from bgvision.analysis.viewpoint import Viewpoint, with_counts
from bgvision.errors import BgvisionError
from bgvision.game.side import Side
from bgvision.game.state import CENTRE, GameState
from bgvision.vision.models import load_model, load_models
from bgvision.vision.photo import PhotoSource, load_photo
from bgvision.vision.reader import Stages, reading_of, run_stages
from bgvision.vision.reading import Layout, Reading

vision_models = lru_cache(maxsize=2)(load_models)
_model = lru_cache(maxsize=2)(load_model)


def _check_playable(layout: Layout) -> None:
    if not any(layout.total(side) for side in Side):
        raise BgvisionError("no_checkers", "The board has no checkers on it; photograph it during a game.")
    for side in Side:
        if not layout.total(side):
            cure = "if some were missed, add them with --set"
            raise BgvisionError("game_over", f"The game is over, as {side} has no checkers on the board; {cure}.")
        if layout.total(side) > 15:
            cure = "take one off another point in the same --set"
            raise BgvisionError("bad_state", f"--set gives {side} {layout.total(side)} checkers, more than 15; {cure}.")


def interpret(source: str, reading: Reading, options: Options) -> Analysis:
    """Guess what the photo doesn't say, apply the flags, and advise."""
    notes, dice_seen = Notes(), guesses.dice_in_play(reading)
    view = Viewpoint(
        options.light_home or guesses.guess_direction(reading, _model("direction", options.models_folder), notes)
    )
    on_roll, turn_known = (
        (Side(options.on_roll), True) if options.on_roll else guesses.guess_turn(reading, dice_seen, view, notes)
    )
    dice, dice_sure = guesses.guess_roll(dice_seen, notes) if options.dice is None else (None, True)
    cube, owner = guesses.guess_cube(reading, view, options, notes)
    if options.match is None and options.jacoby is None:
        notes.assume("stakes", "This is a money game without the Jacoby rule.", "--match 7 --score light=0,dark=0")
    elif options.match and options.score is None:
        notes.assume("stakes", "The score is 0-0.", "--score light=0,dark=1")
    corrections = corrected_counts(reading.layout, view, on_roll, options.set)
    layout = with_counts(reading.layout, corrections)
    doubts = layout_doubts(reading, layout, corrections, Numbering(view, on_roll))
    analysis = Analysis(
        source=source,
        layout=layout,
        layout_sure=not doubts,
        light_home=view.light_home,
        on_roll=on_roll,
        dice=dice,
        dice_sure=dice_sure,
        doubts=(*doubts, *notes.doubts),
        assumptions=tuple(notes.assumptions),
        bottom=view.bottom,
        reading=reading,
    )
    try:
        _check_playable(layout)
        seen = GameState(
            view.position(layout, view.bottom),
            view.seat(on_roll),
            dice,
            None,
            cube,
            view.seat(owner) if owner else CENTRE,
        )
        state = with_flags(seen, view.bottom, options, notes)
        analysis = replace(analysis, state=state, dice=state.dice, assumptions=tuple(notes.assumptions))
        return advised(analysis, state, options, turn_known)
    except BgvisionError as error:
        return replace(analysis, error=error)


def analyze_photo(source: PhotoSource, options: Options) -> tuple[Analysis, Stages | None]:
    """Bad input is reported in the result's `error`. The stages are for drawing."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "<image>"
    try:
        photo = load_photo(source)
        corners = None if options.corners is None else np.array(options.corners, float)
        stages = run_stages(photo, vision_models(options.models_folder, options.classifier), options.threshold, corners)
        return interpret(name, reading_of(stages), options), stages
    except BgvisionError as error:
        return Analysis(source=name, error=error), None
