"""Phrases that the text, the picture and the page share."""

from bgvision.analysis.result import Analysis
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove
from bgvision.game.side import Side
from bgvision.game.state import BOTTOM, GameState
from bgvision.vision.reading import Layout, Slot

VERDICTS = {
    "no double": "no double",
    "double/take": "double, take",
    "double/pass": "double, pass",
    "too good": "too good to double, pass",
}
MOVE_HEADINGS = ("Move", "Equity", "Loss", "Win", "G", "BG", "Lose G", "BG", "Ply")


def printable(text: str) -> str:
    """A user's text with control characters and undecodable bytes spelt out, so that it stays text."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def board_of(analysis: Analysis) -> tuple[Layout, Viewpoint, Side] | None:
    """What a diagram needs: the layout, the direction of play, and whose numbering to show."""
    if not (analysis.light_home and analysis.on_roll):
        return None
    view = Viewpoint(analysis.light_home)
    layout = analysis.layout or (analysis.state and view.layout(analysis.state.board, analysis.bottom))
    return (layout, view, analysis.on_roll) if layout else None


def doubted_slots(analysis: Analysis) -> set[Slot]:
    hidden = analysis.reading.hidden if analysis.reading and any(d.kind == "hidden" for d in analysis.doubts) else ()
    return {*hidden, *(doubt.slot for doubt in analysis.doubts if doubt.slot)}


def stakes(state: GameState, bottom: Side) -> str:
    owner = bottom if state.cube_owner == BOTTOM else bottom.opponent
    cube = f"cube {state.cube}, " + (f"{owner}'s" if state.cube_owner else "centred")
    if not state.match_length:
        return f"Money{' with Jacoby' * state.jacoby}; {cube}"
    score = f"{bottom} {state.bottom_score}, {bottom.opponent} {state.top_score}"
    return f"Match to {state.match_length}: {score}{' (Crawford)' * state.crawford}; {cube}"


def cube_actions(analysis: Analysis) -> list[tuple[str, CubeAction]]:
    """Each cube action with its heading."""
    side = analysis.on_roll or Side.LIGHT
    both = any(note.kind == "turn" for note in analysis.assumptions)
    actions = ((side, analysis.cube_action), (side.opponent, analysis.opponent_cube_action))
    return [(f"If {s} is on roll" if both else f"{s.title()} on roll", action) for s, action in actions if action]


def headlines(analysis: Analysis) -> list[str]:
    mover = str(analysis.on_roll).title()
    roll = f"{mover} to play {analysis.dice[0]}{analysis.dice[1]}" if analysis.dice else None
    if analysis.moves:
        return [f"{roll}: {analysis.moves[0].notation}"]
    lines = [f"{roll}."] if roll and not analysis.error else []
    lines += [f"{heading}: {VERDICTS[action.verdict]}" for heading, action in cube_actions(analysis)]
    return lines + ([analysis.remark] if analysis.remark else [])


def percentages(chances: Probabilities) -> list[str]:
    values = (chances.win, chances.win_gammon, chances.win_backgammon, chances.lose_gammon, chances.lose_backgammon)
    return [f"{100 * value:.1f}" for value in values]


def move_table(moves: tuple[RankedMove, ...]) -> list[tuple[str, ...]]:
    """Headings, then a row for each move."""
    if moves[0].equity is None:
        return [("Move", "pubEval score"), *((move.notation, f"{move.score:.3f}") for move in moves)]
    rows = [
        (
            move.notation,
            f"{move.equity:+.3f}",
            f"{move.loss:.3f}" if rank else "",
            *percentages(move.probabilities),
            str(move.depth),
        )
        for rank, move in enumerate(moves)
        if move.probabilities
    ]
    return [MOVE_HEADINGS, *rows]


def cube_table(analysis: Analysis) -> list[tuple[str, ...]]:
    rows = [
        (
            heading,
            f"{a.no_double:+.3f}",
            f"{a.double_take:+.3f}",
            f"{a.double_pass:+.3f}",
            *percentages(a.probabilities),
            str(a.depth),
        )
        for heading, a in cube_actions(analysis)
    ]
    return [("Cube", "No double", "Take", "Pass", *MOVE_HEADINGS[3:]), *rows]


def advice_table(analysis: Analysis) -> list[tuple[str, ...]]:
    return move_table(analysis.moves) if analysis.moves else cube_table(analysis) if cube_actions(analysis) else []
