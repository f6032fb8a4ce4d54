"""Phrases that the text, the picture and the page share."""

from bgvision.analysis.result import Analysis
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.engine.advice import CubeAction, Probabilities, RankedMove
from bgvision.game.marks import mark_of
from bgvision.game.side import Side
from bgvision.game.state import GameState
from bgvision.vision.reading import Layout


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


def _double_or_not(action: CubeAction) -> str:
    if action.rollout and action.rollout.double_too_close:
        return "double or no double is too close to call"
    return "double" if action.double else "too good to double" if action.verdict == "too good" else "no double"


def _answer(action: CubeAction) -> str:
    if action.rollout and action.rollout.take_too_close:
        return "take or pass is too close to call"
    return "beaver" if action.beaver else "take" if action.take else "pass"


def verdict(action: CubeAction) -> str:
    """A half of it that a rollout left open is not stated."""
    if action.rollout and action.rollout.too_close:
        return f"{_double_or_not(action)}; if doubled, {_answer(action)}"
    unasked = action.verdict == "no double" and not action.beaver
    return _double_or_not(action) if unasked else f"{_double_or_not(action)}, {_answer(action)}"


def headlines(analysis: Analysis) -> list[str]:
    side, name, action = analysis.on_roll or Side.LIGHT, analysis.players.name, analysis.cube_action
    mover, opponent = name(side).title(), name(side.opponent).title()
    roll = f"{mover} to play {analysis.dice[0]}{analysis.dice[1]}" if analysis.dice else None
    if analysis.moves:
        close = [move.notation for move in analysis.moves if move.rollout and move.rollout.too_close]
        return [f"{roll}: {' or '.join([analysis.moves[0].notation, *close])}{', too close to call' * bool(close)}"]
    if analysis.response and action and analysis.state:
        response = "take, and beaver" if action.beaver else analysis.response
        unsettled, offered = action.rollout and action.rollout.take_too_close, 2 * analysis.state.cube
        return [
            f"For {name(side.opponent)}, {_answer(action)}" if unsettled else f"{opponent} should {response}",
            f"{mover} has offered the cube at {offered}; the right action was: {_double_or_not(action)}",
        ]
    lines = [f"{roll}."] if roll and not analysis.error else []
    if cube_actions(analysis) and not analysis.dice_sure:
        lines.append("There may be a roll that was not read; give it with --dice. If there is none:")
    lines += [f"{heading}: {verdict(action)}" for heading, action in cube_actions(analysis)]
    return lines + ([analysis.remark] if analysis.remark else [])


def played_lines(analysis: Analysis, drawn: bool = False) -> list[str]:
    """`drawn` says that a diagram with arrows stands beside them."""
    played = analysis.played
    if played is None:
        return []
    arrow = " (red arrow)" * bool(drawn and played.move and played.rank > 1)
    if played.too_close:
        return [f"Played {played.choice}{arrow}: too close to call"]
    if played.rank == 1:
        return [f"Played {played.choice}: best"]
    facts = [played.mark, None if played.loss is None else f"loses {played.loss:.3f}"]
    facts.append(f"rank {played.rank}" if played.move else f"{played.best} was right")
    return [f"Played {played.choice}{arrow}: {', '.join(filter(None, facts))}"]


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
    settings = min(rollouts, key=lambda rollout: rollout.games).settings
    lines = [f"Rollout{stopped}: {settings}. Standard errors are in brackets."]
    return lines + ["More games may settle what is too close to call."] * any(each.too_close for each in rollouts)


def _score_lines(analysis: Analysis) -> list[str]:
    lines, side = [], analysis.on_roll or Side.LIGHT
    for doubler, action in ((side, analysis.cube_action), (side.opponent, analysis.opponent_cube_action)):
        if action and (score := analysis.at_score(action)):
            name, taker = (analysis.players.name(each).title() for each in (doubler, doubler.opponent))
            lines.append(
                f"{name} wins the match {score.no_double:.1%} of the time with no double, {score.double_take:.1%} "
                f"after a take and {score.double_pass:.1%} after a pass. "
                f"{taker}'s take point is {score.take_point:.1%}, without gammons."
            )
    return lines


def explanations(analysis: Analysis) -> list[str]:
    """How far to trust a rollout, what a cube means at the score, and why the best move beats another."""
    why = (analysis.played and analysis.played.why) or analysis.why
    return _rollout_lines(analysis) + _score_lines(analysis) + ([why] if why else [])


def percentages(chances: Probabilities) -> list[str]:
    values = (chances.win, chances.win_gammon, chances.win_backgammon, chances.lose_gammon, chances.lose_backgammon)
    return [f"{100 * value:.1f}" for value in values]
