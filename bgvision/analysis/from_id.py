"""The answer for an XGID or a gnubg ID."""

from dataclasses import replace

from bgvision.analysis.advising import Adviser, Progress
from bgvision.analysis.corrections import corrected
from bgvision.analysis.doubts.note import Change, Notes
from bgvision.analysis.options import Options
from bgvision.analysis.overrides import with_flags
from bgvision.analysis.players import OF_AN_ID
from bgvision.analysis.result import Analysis
from bgvision.errors import BgvisionError
from bgvision.game.ids import parse_id
from bgvision.game.side import Side
from bgvision.game.state import GameState

RESIGNED = {1: "a single game", 2: "a gammon", 3: "a backgammon"}


def _check_answerable(state: GameState) -> None:
    if state.board.is_finished:
        raise BgvisionError(
            "game_over", "The game is over, as one side has no checkers left; give an earlier position."
        )
    if state.offer in ("B", "R"):
        cause = f"This ID has a {'beaver' if state.offer == 'B' else 'raccoon'} on offer, which is not judged"
        cure = "to judge the double, add --dice none, and give the cube as it was with --cube and --cube-owner"
        raise BgvisionError("unsupported", f"{cause}; {cure}.")
    if state.resignation:
        who = OF_AN_ID.name(OF_AN_ID.at(1 if state.resignation > 0 else -1))
        cause = f"In this ID {who} offers to resign {RESIGNED[abs(state.resignation)]}"
        roll = "".join(map(str, state.dice or ["none"]))
        raise BgvisionError(
            "unsupported",
            f"{cause}, and a resignation is not judged; add --dice {roll} for the chances if play goes on.",
        )


def _assume_colours(options: Options, notes: Notes) -> None:
    """The XGID of a photo may have had dark as its bottom player."""
    swapped = {"light": "top", "dark": "bottom"}
    score = options.score or {}
    change = Change(
        on_roll=swapped.get(options.on_roll or ""),
        cube_owner=swapped.get(options.cube_owner or ""),
        score={swapped.get(side, side): points for side, points in score.items()} if score.keys() & set(Side) else None,
        corrections=tuple(
            item._replace(side=swapped[item.side]) for item in options.corrections if item.side in swapped
        ),
    )
    if change.flag:
        notes.assume("colours", "An ID has no colours, so light is taken as its bottom player.", change)


def analyze_id(text: str, options: Options, progress: Progress | None = None) -> Analysis:
    """Bad input is reported in the result's `error`."""
    analysis, notes = Analysis(source=text, comment=options.comment or None), Notes()
    try:
        state = parse_id(text)
        _assume_colours(options, notes)
        if options.on_roll:
            state = replace(state, turn=OF_AN_ID.seat(options.on_roll))
        mover = OF_AN_ID.at(state.turn)
        position, _ = corrected(state.position, options.corrections, OF_AN_ID, mover)
        state = with_flags(state.with_position(position).checked("bad_state", "check --set"), OF_AN_ID, options, notes)
        analysis = replace(
            analysis,
            layout_sure=True,
            light_home=options.light_home or "bottom-right",
            on_roll=mover,
            dice=state.dice,
            dice_sure=True,
            assumptions=tuple(notes.assumptions),
            state=state,
        )
        _check_answerable(state)
        return Adviser(state, OF_AN_ID, options, progress).advised(analysis)
    except BgvisionError as error:
        return replace(analysis, error=error)
