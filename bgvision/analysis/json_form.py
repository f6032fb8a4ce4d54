"""Schema 1 of the JSON answer. Fields may be added, never changed or removed."""

from dataclasses import asdict
from typing import Any

from bgvision.analysis.result import Analysis, Note
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove
from bgvision.game.state import BOTTOM, CENTRE, TOP

SCHEMA = 1


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 5) + 0.0


def _chances(probabilities: Probabilities | None) -> dict[str, float | None] | None:
    return None if probabilities is None else {name: _rounded(p) for name, p in asdict(probabilities).items()}


def _note(note: Note) -> dict[str, Any]:
    fields = {**asdict(note), "slot": list(note.slot) if note.slot else None}
    return {name: value for name, value in fields.items() if value is not None}


def _move(ranked: RankedMove) -> dict[str, Any]:
    form = {
        "move": ranked.notation,
        "xgid": ranked.xgid,
        "equity": _rounded(ranked.equity),
        "loss": _rounded(ranked.loss),
    }
    form_of_search = {"probabilities": _chances(ranked.probabilities), "depth": ranked.depth}
    return {**form, **form_of_search, **({} if ranked.score is None else {"score": _rounded(ranked.score)})}


def _cube_action(action: CubeAction | None) -> dict[str, Any] | None:
    if action is None:
        return None
    equities = {name: _rounded(getattr(action, name)) for name in ("no_double", "double_take", "double_pass")}
    verdict = {"double": action.double, "take": action.take, "verdict": action.verdict}
    return {**verdict, **equities, "probabilities": _chances(action.probabilities), "depth": action.depth}


def json_form(analysis: Analysis) -> dict[str, Any]:
    layout, state, error, bottom = analysis.layout, analysis.state, analysis.error, analysis.bottom
    owners = {BOTTOM: bottom.value, TOP: bottom.opponent.value, CENTRE: "centre"}
    return {
        "schema": SCHEMA,
        "source": analysis.source,
        "error": {"code": error.code, "message": error.message} if error else None,
        "layout": layout
        and {
            "top": list(layout.top),
            "bottom": list(layout.bottom),
            "bar": {"light": layout.bar_light, "dark": layout.bar_dark},
        },
        "layout_sure": analysis.layout_sure,
        "light_home": analysis.light_home,
        "on_roll": analysis.on_roll and analysis.on_roll.value,
        "dice": list(analysis.dice) if analysis.dice else None,
        "dice_sure": analysis.dice_sure,
        "cube": state and {"value": state.cube, "owner": owners[state.cube_owner]},
        "pips": state and {owners[BOTTOM]: state.board.pips, owners[TOP]: state.board.flipped().pips},
        "doubts": [_note(note) for note in analysis.doubts],
        "assumptions": [_note(note) for note in analysis.assumptions],
        "xgid": analysis.xgid,
        "gnubg_id": analysis.gnubg_id,
        "moves": [_move(move) for move in analysis.moves],
        "cube_action": _cube_action(analysis.cube_action),
        "opponent_cube_action": _cube_action(analysis.opponent_cube_action),
        "remark": analysis.remark,
    }
