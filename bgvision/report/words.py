"""Phrases that the text, the picture and the page share."""

from bgvision.analysis.result import Analysis
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove
from bgvision.game.marks import mark_of
from bgvision.game.side import Side
from bgvision.game.state import GameState
from bgvision.vision.reading import Layout

VERDICTS = {
    "no double": "no double",
    "double/take": "double, take",
    "double/pass": "double, pass",
    "too good": "too good to double, pass",
}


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


def stakes(state: GameState, bottom: str, top: str) -> str:
    """With the names of the bottom and the top player."""
    owner = "centred" if not state.cube_owner else f"{bottom if state.cube_owner > 0 else top}'s"
    if not state.match_length:
        rules = " and ".join(["Jacoby"] * state.jacoby + ["beavers"] * state.beavers)
        return f"Money{f' with {rules}' if rules else ''}; cube {state.cube}, {owner}"
    score = f"{bottom} {state.bottom_score}, {top} {state.top_score}"
    return f"Match to {state.match_length}: {score}{' (Crawford)' * state.crawford}; cube {state.cube}, {owner}"


def stakes_of(analysis: Analysis) -> str:
    name, bottom = analysis.players.name, analysis.bottom
    if not analysis.state:
        return ""
    played_for, cube = stakes(analysis.state, name(bottom), name(bottom.opponent)).split("; ")
    assumed = {note.kind for note in analysis.assumptions}
    unseen = "cube" in assumed and analysis.reading and not analysis.reading.cube and not analysis.state.cube_owner
    played_for += " (assumed: no score was given)" if "stakes" in assumed else ""
    return f"{played_for}; {cube}{' (assumed: none was seen)' if unseen else ''}"


def bottom_player(analysis: Analysis) -> str:
    """What to say beside a photo's XGID, which has no colours."""
    return f"bottom is {analysis.players.name(analysis.bottom)}" if analysis.layout else ""


def id_comment(analysis: Analysis) -> str:
    return ", ".join(filter(None, [printable(analysis.source), bottom_player(analysis)]))


def error_line(xgid: str, loss: float, played: str, best: str, source: str | None) -> str:
    """One line of `--errors`. With a source, a comment follows the XGID."""
    comment = f"  # {printable(source or '')}: played {played}, best {best}, loss {loss:.3f}, {mark_of(loss)}"
    return xgid if source is None else xgid + comment


def cube_actions(analysis: Analysis) -> list[tuple[str, CubeAction]]:
    """Each cube action with its heading."""
    side, name = analysis.on_roll or Side.LIGHT, analysis.players.name
    guessed = any(note.kind == "turn" for note in analysis.assumptions)
    actions = ((name(side), analysis.cube_action), (name(side.opponent), analysis.opponent_cube_action))
    return [(f"If {s} is on roll" if guessed else f"{s.title()} on roll", action) for s, action in actions if action]


def headlines(analysis: Analysis) -> list[str]:
    side, name = analysis.on_roll or Side.LIGHT, analysis.players.name
    mover = name(side).title()
    roll = f"{mover} to play {analysis.dice[0]}{analysis.dice[1]}" if analysis.dice else None
    if analysis.moves:
        return [f"{roll}: {analysis.moves[0].notation}"]
    if analysis.response and analysis.cube_action and analysis.state:
        response = "take, and beaver" if analysis.response == "beaver" else analysis.response
        right = VERDICTS[analysis.cube_action.verdict].partition(",")[0]
        return [
            f"{name(side.opponent).title()} should {response}",
            f"{mover} has offered the cube at {2 * analysis.state.cube}; the right action was: {right}",
        ]
    lines = [f"{roll}."] if roll and not analysis.error else []
    lines += [f"{heading}: {VERDICTS[action.verdict]}" for heading, action in cube_actions(analysis)]
    return lines + ([analysis.remark] if analysis.remark else [])


def played_lines(analysis: Analysis, drawn: bool = False) -> list[str]:
    """`drawn` says that a diagram with arrows stands beside them."""
    played = analysis.played
    if played is None:
        return []
    if played.rank == 1:
        return [f"Played {played.choice}: best"]
    facts = [played.mark, None if played.loss is None else f"loses {played.loss:.3f}"]
    facts.append(f"rank {played.rank}" if played.move else f"{played.best} was right")
    judged = played.move or analysis.cube_action
    if judged and judged.rollout and judged.rollout.too_close:
        facts.append("but the rollout is too close to be sure")
    return [f"Played {played.choice}{' (red arrow)' * bool(drawn and played.move)}: {', '.join(filter(None, facts))}"]


def comment_lines(analysis: Analysis) -> list[str]:
    return [f"Comment: {printable(analysis.comment)}"] if analysis.comment else []


def _rollout_lines(analysis: Analysis) -> list[str]:
    played = [analysis.played.move] if analysis.played and analysis.played.move else []
    answers: list[RankedMove | CubeAction] = [
        *analysis.moves,
        *played,
        *(action for _, action in cube_actions(analysis)),
    ]
    rollouts = [answer.rollout for answer in answers if answer.rollout and not answer.exact]
    if not rollouts:
        return []
    stopped = ", stopped early" * analysis.interrupted
    lines = [
        f"Rollout of {min(rollout.games for rollout in rollouts)} games{stopped}; standard errors are in brackets."
    ]
    if close := dict.fromkeys(m.notation for m in (*analysis.moves, *played) if m.rollout and m.rollout.too_close):
        lines.append(f"Too close to tell apart from {analysis.moves[0].notation}: {'; '.join(close)}.")
    elif any(rollout.too_close for rollout in rollouts):
        lines.append("The cube actions are too close to tell apart; more games may settle it.")
    return lines


def explanations(analysis: Analysis) -> list[str]:
    """How far to trust a rollout, and why the best move beats the one played, or else the next best."""
    why = (analysis.played and analysis.played.why) or analysis.why
    return _rollout_lines(analysis) + ([why] if why else [])


def percentages(chances: Probabilities) -> list[str]:
    values = (chances.win, chances.win_gammon, chances.win_backgammon, chances.lose_gammon, chances.lose_backgammon)
    return [f"{100 * value:.1f}" for value in values]
