"""The answer for an XGID or a gnubg ID. Light is its bottom player."""

from dataclasses import replace

from bgvision.analysis.advising import advised
from bgvision.analysis.options import Options
from bgvision.analysis.overrides import corrected_counts, with_flags
from bgvision.analysis.result import Analysis, Notes
from bgvision.analysis.viewpoint import Viewpoint, with_counts
from bgvision.errors import BgvisionError
from bgvision.game.ids import parse_id
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM


def analyze_id(text: str, options: Options) -> Analysis:
    """Bad input is reported in the result's `error`."""
    analysis, notes = Analysis(source=text), Notes()
    try:
        state = with_flags(parse_id(text), Side.LIGHT, options, notes)
        view, on_roll = (
            Viewpoint(options.light_home or "bottom-right"),
            Side.LIGHT if state.turn == BOTTOM else Side.DARK,
        )
        layout = view.layout(state.board, Side.LIGHT)
        layout = with_counts(layout, corrected_counts(layout, view, on_roll, options.set))
        state = replace(state, board=view.position(layout, Side.LIGHT)).checked("bad_state", "check --set")
        analysis = replace(analysis, state=state, light_home=view.light_home, on_roll=on_roll, dice=state.dice)
        analysis = replace(analysis, layout_sure=True, dice_sure=True, assumptions=tuple(notes.assumptions))
        if state.board.is_finished:
            raise BgvisionError(
                "game_over", "The game is over, as one side has no checkers left; give an earlier position."
            )
        if state.offer in ("B", "R"):
            cure = "put D in the dice field, with the cube as it was, to judge the double"
            raise BgvisionError("unsupported", f"Beavers and raccoons are not analysed; {cure}.")
        return advised(analysis, state, options)
    except BgvisionError as error:
        return replace(analysis, error=error)
