"""The table of moves or of cube equities, as rows of text. The first row holds the headings."""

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


def _move_table(analysis: Analysis) -> list[Row]:
    """The play that was made has a row, however low it ranks."""
    played = analysis.played.move if analysis.played else None
    moves = [*analysis.moves, *([played] if played and played not in analysis.moves else [])]
    names = [move.notation + " (played)" * (move == played) for move in moves]
    if moves[0].equity is None:
        return [("Move", "pubEval score"), *((name, f"{m.score:.3f}") for name, m in zip(names, moves, strict=True))]
    rows = [
        (
            name,
            _equity(move.equity, move.rollout and move.rollout.standard_error),
            "" if move is moves[0] else f"{move.loss:.3f}",
            *_chances(move),
        )
        for name, move in zip(names, moves, strict=True)
    ]
    return [("Move", "Equity", "Loss", *CHANCES), *rows]


def _cube_table(analysis: Analysis) -> list[Row]:
    rows = [
        (
            heading,
            _equity(action.no_double, action.rollout and action.rollout.standard_error),
            _equity(action.double_take, action.rollout and action.rollout.take_standard_error),
            _equity(action.double_pass),
            *_chances(action),
        )
        for heading, action in cube_actions(analysis)
    ]
    return [("Cube", "No double", "Take", "Pass", *CHANCES), *rows] if rows else []


def advice_table(analysis: Analysis) -> list[Row]:
    return _move_table(analysis) if analysis.moves else _cube_table(analysis)
