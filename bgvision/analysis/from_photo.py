"""The answer for a photo."""

import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from bgvision.analysis.advising import Adviser, Progress
from bgvision.analysis.corrections import Correction, corrected
from bgvision.analysis.doubts import guesses
from bgvision.analysis.doubts.layout_doubts import Wording, layout_doubts
from bgvision.analysis.doubts.note import Change, Note, Notes
from bgvision.analysis.notes.noted import Noted, noted_for
from bgvision.analysis.options import Options
from bgvision.analysis.overrides import with_flags
from bgvision.analysis.players import Players, players_in
from bgvision.analysis.result import Analysis
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.errors import BgvisionError
from bgvision.game.side import Side
from bgvision.game.state import CENTRE, GameState
from bgvision.vision.models import load_model, load_models
from bgvision.vision.photo import PhotoSource, load_photo
from bgvision.vision.reader import Stages, reading_of, run_stages
from bgvision.vision.reading import Layout, Reading

vision_models = lru_cache(maxsize=2)(load_models)
_model = lru_cache(maxsize=2)(load_model)


def _check_playable(layout: Layout, players: Players) -> None:
    if not any(layout.total(side) for side in Side):
        raise BgvisionError("no_checkers", "The board has no checkers on it; photograph it during a game.")
    for side in Side:
        name = players.name(side)
        if not layout.total(side):
            cure = "if some were missed, add them with --set"
            raise BgvisionError("game_over", f"The game is over, as {name} has no checkers on the board; {cure}.")
        if layout.total(side) > 15:
            cure = "take one off another point in the same --set"
            raise BgvisionError("bad_state", f"--set gives {name} {layout.total(side)} checkers, more than 15; {cure}.")


def _direction_and_turn(reading: Reading, options: Options, notes: Notes) -> tuple[Viewpoint, Side, bool]:
    """Also whether the turn is known."""
    view = Viewpoint(
        options.light_home or guesses.guess_direction(reading, _model("direction", options.models_folder), notes)
    )
    if options.on_roll:
        return view, players_in(reading, view.bottom).side(options.on_roll), True
    mover, shown = guesses.guess_turn(reading, view, notes)
    if options.played is not None and not shown and not any(doubt.kind == "turn" for doubt in notes.doubts):
        other = players_in(reading, view.bottom).name(mover.opponent)
        notes.doubt("turn", "The photo doesn't show whose decision it was.", Change(on_roll=other))
    return view, mover, shown


def _noted_corrections(reading: Reading, noted: Noted, options: Options, home: str) -> list[Correction]:
    """Numbered from `home`, so that they stay on their points when a flag changes the turn or the direction."""
    if not noted.options.corrections:
        return []
    numbered_from = noted.numbered_from
    if numbered_from is None:
        view, mover, _ = _direction_and_turn(reading, replace(noted.options, models=options.models), Notes())
        numbered_from = view.home(mover)
    old, new = Viewpoint(numbered_from), Viewpoint(home)
    return [
        item._replace(point=item.point and new.point(Side.LIGHT, old.slot(Side.LIGHT, item.point)))
        for item in noted.options.corrections
    ]


def _assume_stakes(options: Options, players: Players, notes: Notes) -> None:
    light, dark = map(players.name, Side)
    if options.match is None and options.jacoby is None:
        match = Change(match=7, score={light: 0, dark: 0})
        notes.assume("stakes", "No score was given, so money play is assumed, without the Jacoby rule.", match)
    elif options.match and options.score is None:
        notes.assume("stakes", "No score was given, so 0-0 is assumed.", Change(score={light: 0, dark: 1}))


def interpret(
    source: str, reading: Reading, options: Options, noted: Noted | None = None, progress: Progress | None = None
) -> Analysis:
    """Guess what the photo doesn't say, apply the notes and then the flags, and advise."""
    notes = Notes()
    if noted:
        options = noted.under(options)
        notes.assumptions.append(Note("notes", noted.summary, "--no-notes"))
    view, mover, turn_known = _direction_and_turn(reading, options, notes)
    players, roll_given = players_in(reading, view.bottom), options.dice is not None or options.cube_choice
    dice, dice_sure, none_seen = guesses.GuessedRoll() if roll_given else guesses.guess_roll(reading, notes)
    cube, owner = guesses.guess_cube(reading, view, options, notes)
    _assume_stakes(options, players, notes)
    earlier = _noted_corrections(reading, noted, options, view.home(mover)) if noted else []
    position, made = corrected(view.position(reading.layout, mover), (*earlier, *options.corrections), players, mover)
    layout = view.layout(position, mover)
    wording = Wording(view, mover, players)
    settled = {view.slot(mover, index) for index in made}
    doubts = layout_doubts(reading, layout, settled, wording)
    analysis = Analysis(
        source=source,
        layout=layout,
        layout_sure=not doubts,
        light_home=view.light_home,
        on_roll=mover,
        dice=dice,
        dice_sure=dice_sure,
        doubts=(*doubts, *notes.doubts),
        assumptions=tuple(notes.assumptions),
        comment=options.comment or None,
        bottom=view.bottom,
        doubted_slots=frozenset({*reading.hidden, *(doubt.slot for doubt in doubts if doubt.slot)} - settled),
        corrections=tuple(made.values()),
        reading=reading,
    )
    try:
        _check_playable(layout, players)
        seen = GameState(position, players.seat(mover), dice, None, cube, players.seat(owner) if owner else CENTRE)
        state = with_flags(seen.with_position(position), players, options, notes)
        analysis = replace(analysis, state=state, dice=state.dice, assumptions=tuple(notes.assumptions))
        return Adviser(state, players, options, progress).advised(analysis, turn_known, none_seen)
    except BgvisionError as error:
        return replace(analysis, error=error)


def analyze_photo(
    source: PhotoSource, options: Options, noted: Noted | None = None, progress: Progress | None = None
) -> tuple[Analysis, Stages | None]:
    """Bad input is reported in the result's `error`. The stages are for drawing. A path brings its own notes."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else "<image>"
    try:
        photo = load_photo(source)
        if options.notes and isinstance(source, str | os.PathLike):
            noted = noted_for(Path(source))
        given = noted.under(options).corners if noted else options.corners
        corners = None if given is None else np.array(given, float)
        stages = run_stages(photo, vision_models(options.models_folder, options.classifier), options.threshold, corners)
        return interpret(name, reading_of(stages), options, noted, progress), stages
    except BgvisionError as error:
        return Analysis(source=name, error=error), None
