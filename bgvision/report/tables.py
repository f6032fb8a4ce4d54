"""The table of moves or of cube equities, as rows of text. The first row holds the headings."""

from collections.abc import Sequence

from bgvision.analysis.result import Analysis
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.report.words import cube_actions, percentages

Row = tuple[str, ...]
CHANCES = ("Win", "G", "BG", "Lose G", "BG", "Ply")


def _chances(found: RankedMove | CubeAction) -> Row:
    method = "exact" if found.exact else "rollout" if found.rollout else str(found.depth)
    return (*percentages(found.probabilities), method) if found.probabilities else ()


def _equity(value: float | None, error: float | None = None) -> str:
    return f"{value:+.3f}" + (f" ({error:.3f})" if error else "")


def move_table(listed: Sequence[RankedMove], played: RankedMove | None = None) -> list[Row]:
    """The play that was made has a row, however low it ranks."""
    moves = [*listed, *([played] if played and played not in listed else [])]
    names = [move.notation + " (played)" * (move == played) for move in moves]
    if moves[0].equity is None:
        return [("Move", "pubEval score"), *((name, f"{m.score:.3f}") for name, m in zip(names, moves, strict=True))]
    rows = [
        (
            name,
            _equity(move.equity, move.rollout.standard_error if move.rollout else None),
            "" if move is moves[0] else f"{move.loss:.3f}",
            *_chances(move),
        )
        for name, move in zip(names, moves, strict=True)
    ]
    return [("Move", "Equity", "Loss", *CHANCES), *rows]


def cube_table(actions: Sequence[tuple[str, CubeAction]]) -> list[Row]:
    """Each action comes with its heading."""
    rows = [
        (
            heading,
            _equity(action.no_double, action.rollout.standard_error if action.rollout else None),
            "beaver " * action.beaver
            + _equity(action.double_take, action.rollout.take_standard_error if action.rollout else None),
            _equity(action.double_pass),
            *_chances(action),
        )
        for heading, action in actions
    ]
    return [("Cube", "No double", "Take", "Pass", *CHANCES), *rows] if rows else []


def advice_table(analysis: Analysis) -> list[Row]:
    if analysis.moves:
        return move_table(analysis.moves, analysis.played.move if analysis.played else None)
    return cube_table(cube_actions(analysis))
