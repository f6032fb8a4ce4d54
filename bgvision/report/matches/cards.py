"""One decision as HTML, for the review's page, the record's page and the back of a drill."""

from html import escape

from bgvision.game.match import Turn
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.report.matches import words
from bgvision.report.matches.board import board
from bgvision.report.matches.words import Names
from bgvision.report.shell import id_line, table
from bgvision.report.tables import cube_table, move_table
from bgvision.report.words import printable, stakes
from bgvision.reviewing.grades import Decision


def text(words: str) -> str:
    """A user's, so that it stays text and its direction stays its own."""
    return f"<bdi>{escape(printable(words))}</bdi>"


def paragraph(sentences: str, style: str = "") -> str:
    attribute = f' class="{style}"' if style else ""
    return f"<p{attribute}>{escape(sentences)}</p>" if sentences else ""


def player_label(names: Names, player: int) -> str:
    return f'<span class="checker-{player}"></span>{text(names[player])}'


def mark_style(decision: Decision) -> str:
    return str(decision.mark or "").replace(" ", "-")


def badge(error: Decision) -> str:
    return f'<span class="badge {mark_style(error)}">{words.verdict(error)}, {error.loss:.3f}</span>'


def comment(turn: Turn) -> str:
    return f"<blockquote>{text(turn.comment)}</blockquote>" if turn.comment else ""


def board_of(decision: Decision, names: Names) -> str:
    """The best play is blue, and a worse one that was played is red."""
    best, played = decision.moves[0] if decision.moves else None, decision.played_move
    worse = played.move if played and played is not best else None
    return board(decision.state, decision.player, names, best.move if best else None, worse)


def figures(decision: Decision, names: Names) -> str:
    """The ranked plays or the cube's equities, and how they were found."""
    if cube := decision.cube_action:
        found = table(cube_table([("Doubler", cube)])) + paragraph(words.at_the_score(names, decision, cube), "small")
    else:
        found = table(move_table(decision.moves, decision.played_move)) if decision.moves else ""
    return found + paragraph(words.rollout_line(decision), "small")


def explanation(error: Decision, names: Names) -> str:
    roll = f" {words.roll(error.state)}" if error.state.dice else ": "
    return (
        paragraph(f"Played{roll}{words.choice(error.played)}", "made")
        + paragraph(f"{'Perhaps better' if error.too_close else 'Better'}{roll}{words.choice(error.best)}", "advice")
        + paragraph(words.why(names, error))
        + figures(error, names)
    )


def card(attributes: str, heading: str, names: Names, state: GameState, picture: str, body: str) -> str:
    footer = paragraph(stakes(state, *names), "small") + id_line(to_xgid(state))
    middle = f'<div class="pictures">{picture}<div>{body}</div></div>'
    return f"<article {attributes}><h3>{heading}</h3>{middle}{footer}</article>\n"
