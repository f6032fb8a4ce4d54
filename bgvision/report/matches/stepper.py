"""Every turn of a match, to step through. `stepper.js` shows the chosen one."""

import json
from html import escape
from pathlib import Path

from bgvision.game.match import Match
from bgvision.report.matches import cards, words
from bgvision.report.matches.board import board
from bgvision.report.matches.words import Names
from bgvision.reviewing.grades import GradedTurn
from bgvision.reviewing.result import Review
from bgvision.reviewing.summary import move_number

SCRIPT = Path(__file__).with_name("stepper.js")
KEYS = (
    "Left and Right step through the turns, with Shift from error to error. Blue is the best play, and red a worse one."
)
BUTTONS = (("-1", "Previous error", True), ("-1", "Back", False), ("1", "Forward", False), ("1", "Next error", True))


def turn_id(number: int, game: int, turn: int) -> str:
    return f"m{number}-g{game + 1}-t{turn + 1}"


def _panel(graded: GradedTurn, names: Names, where: str) -> str:
    turn, errors = graded.turn, [decision for decision in graded.decisions if decision.mark]
    heading = f"{cards.player_label(names, turn.player)}, {where}, {escape(words.action(turn))}"
    parts = [cards.paragraph(sentence, "error") for sentence in words.flags(turn)]
    # The play comes first, and a cube that was plainly right to leave alone needs no table.
    for decision in reversed(graded.decisions):
        if decision.mark:
            parts.append(cards.explanation(decision, names))
        elif decision.counts or decision is graded.decisions[-1]:
            parts.append(cards.figures(decision, names))
    parts += [cards.paragraph("" if graded.luck is None else f"Luck {graded.luck:+z.3f}", "small"), cards.comment(turn)]
    picture = (
        cards.board_of(graded.play, names) if graded.play else board(turn.state, turn.player, names, worse=turn.move)
    )
    return cards.card(
        'class="turn"', " ".join([heading, *map(cards.badge, errors)]), names, turn.state, picture, "".join(parts)
    )


def _option(identity: str, move: int, graded: GradedTurn, names: Names) -> str:
    turn, worst = graded.turn, max(graded.decisions, key=lambda decision: decision.loss, default=None)
    style = "flagged" if turn.illegal or turn.doubt else worst and cards.mark_style(worst)
    label = f"{move}. {names[turn.player][:12]} {words.action(turn)}"
    attribute = f' class="{style}"' if style else ""
    return f'<option value="{identity}"{attribute}>{escape(label)} {words.signs(graded)}</option>'


def stepper(number: int, review: Review, match: Match) -> str:
    """The turns wait as JSON, which costs a browser nothing until one is shown."""
    names, groups, panels = words.names_of(match.players), [], []
    for g, game in enumerate(review.games):
        options = (_option(turn_id(number, g, k), move_number(match, g, k), each, names) for k, each in enumerate(game))
        groups.append(f'<optgroup label="{escape(words.game_heading(match, g))}">{"".join(options)}</optgroup>')
        panels += [_panel(graded, names, words.place(match, g, k)) for k, graded in enumerate(game)]
    buttons = "".join(
        f'<button type="button" data-step="{step}"{" data-errors" * errors}>{label}</button>'
        for step, label, errors in BUTTONS
    )
    data = json.dumps(panels, ensure_ascii=False).replace("</", "<\\/")
    return (
        (
            f'<div class="stepper"><h2>Every turn</h2><p class="small">{KEYS}</p><nav>{buttons}</nav>'
            f'<select size="12" aria-label="Turns">{"".join(groups)}</select><div class="panel"></div>'
            f'<script type="application/json">{data}</script></div>'
        )
        if panels
        else ""
    )
