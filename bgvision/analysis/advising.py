"""Add the engine's advice to an analysis that has a state."""

import logging
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.analysis.options import Options
from bgvision.analysis.overrides import corrected_counts
from bgvision.analysis.result import Analysis, Note
from bgvision.analysis.viewpoint import Viewpoint, with_counts
from bgvision.engine import pubeval
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.game.state import GameState

if TYPE_CHECKING:
    from bgvision.engine.neural import NeuralEngine


@lru_cache(maxsize=2)
def neural_engine(models: Path | None) -> "NeuralEngine":
    from bgvision.engine.jit import announce_compiling
    from bgvision.engine.neural import NeuralEngine

    notice = "Compiling the engine for this computer, which takes up to 30 seconds, once."
    announce_compiling(lambda: logging.getLogger("bgvision").warning(notice))
    return NeuralEngine(models)


def _moves(state: GameState, options: Options) -> list[RankedMove]:
    if options.engine == "pubeval":
        return pubeval.rank_moves(state)
    return neural_engine(options.models_folder).rank_moves(state, options.depth, options.cubeless)


def _cube_action(state: GameState, options: Options) -> CubeAction | None:
    return neural_engine(options.models_folder).cube_action(state, options.depth)


def _weighed(doubt: Note, analysis: Analysis, options: Options) -> Note:
    """Say whether the advice would change if a doubted point held its alternative."""
    layout, state, on_roll = analysis.layout, analysis.state, analysis.on_roll
    if doubt.kind != "point" or not (layout and state and on_roll and analysis.light_home):
        return doubt
    view = Viewpoint(analysis.light_home)
    other = with_counts(layout, corrected_counts(layout, view, on_roll, doubt.flag.removeprefix("--set ")))
    state = replace(state, board=view.position(other, view.bottom))
    if state.board.is_finished:
        return doubt
    if analysis.moves:
        subject, ours = "best move", analysis.moves[0].notation
        theirs = next((move.notation for move in _moves(state, options)), "no move")
    elif analysis.cube_action and (action := _cube_action(state, options)):
        subject, ours, theirs = "cube action", analysis.cube_action.verdict, action.verdict
    else:
        return doubt
    verdict = f"The {subject} is the same either way." if ours == theirs else f"The {subject} would then be {theirs}."
    return replace(doubt, message=f"{doubt.message} {verdict}", same_best_move=ours == theirs)


def advised(analysis: Analysis, state: GameState, options: Options, turn_known: bool = True) -> Analysis:
    if not options.hint:
        return analysis
    if state.dice:
        moves = tuple(_moves(state, options)[: options.top or None])
        analysis = replace(analysis, moves=moves, remark=None if moves else "There is no legal move.")
    elif not analysis.dice_sure:
        return replace(analysis, remark="There is no advice until the roll is known; give it with --dice.")
    elif options.engine == "pubeval" or options.cubeless:
        cause = "--cubeless leaves the cube out" if options.cubeless else "pubEval cannot judge the cube"
        return replace(analysis, remark=f"There is no roll, and {cause}; give the roll with --dice.")
    else:
        barred = state.why_no_double()
        analysis = replace(
            analysis,
            cube_action=_cube_action(state, options),
            opponent_cube_action=None if turn_known else _cube_action(replace(state, turn=-state.turn), options),
            remark=f"{str(analysis.on_roll).title()} cannot double: {barred}." if barred else None,
        )
    return replace(analysis, doubts=tuple(_weighed(doubt, analysis, options) for doubt in analysis.doubts))
