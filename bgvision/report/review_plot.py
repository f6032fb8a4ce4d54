"""The course of a match as SVG. Places are percentages, so the plot fits any width and its text keeps its size."""

import math
from collections.abc import Callable
from dataclasses import replace
from html import escape

from bgvision.engine.match_equity import chance_after
from bgvision.game.match import SEATS, Match
from bgvision.report import review_words as words
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.result import Review

NARROWEST_LABEL = 4
"""Per cent of the plot: a shorter game goes unnumbered."""


def _course(review: Review, match: Match) -> list[list[float]]:
    """Player 0's standing after each turn. Where it was not judged, the one before stands."""
    known = (graded.standing for game in review.games for graded in game if graded.standing is not None)
    last, course = next(known, 0.0), []
    for game, turns in zip(match.games, review.games, strict=True):
        values = [last := last if graded.standing is None else graded.standing for graded in turns]
        if values and game.winner is not None:
            left, right = game.score_after
            start, points = replace(game.start, turn=SEATS[0]), game.points * SEATS[game.winner]
            last = values[-1] = chance_after(start, points) if match.rules.length else left - right
        course.append(values)
    return course


def plot(review: Review, match: Match, anchor: Callable[[Decision], str]) -> str:
    """Each error is a dot that links to its `anchor`."""
    if not any(graded.standing is not None for game in review.games for graded in game):
        return ""
    course = _course(review, match)
    values = [value for game in course for value in game]
    reach = max(1, math.ceil(max(map(abs, values))))
    low, high = (0, 1) if match.rules.length else (-reach, reach)
    starts = [sum(map(len, course[:number])) for number in range(len(course))]

    def x(turn: float) -> float:
        return round(100 * turn / max(1, len(values) - 1), 2)

    def y(value: float) -> float:
        return round(100 * (high - value) / (high - low), 2)

    line = " ".join(f"{x(k)},{y(value)}" for k, value in enumerate(values))
    parts = [
        '<svg viewBox="0 0 100 100" preserveAspectRatio="none">'
        f'<polygon class="lead" points="0,50 {line} 100,50"/><polyline points="{line}"/></svg>'
    ]
    for value in (low, (low + high) / 2, high):
        label = f"{value:.0%}" if match.rules.length else f"{value:+.0f}".replace("+0", "0")
        parts.append(f'<line x2="100%" y1="{y(value)}%" y2="{y(value)}%"/>')
        parts.append(f'<text dx="-6" dy="4" y="{y(value)}%" text-anchor="end">{label}</text>')
    for number, (start, game) in enumerate(zip(starts, course, strict=True), 1):
        parts.append(f'<line x1="{x(start)}%" x2="{x(start)}%" y2="100%"/>')
        if x(len(game)) >= NARROWEST_LABEL:
            middle = x(start + (len(game) - 1) / 2)
            parts.append(f'<text x="{middle}%" y="100%" dy="18" text-anchor="middle">{number}</text>')
    for error in reversed(review.errors):
        at = starts[error.game] + error.turn
        title = f"{words.name_of(match, error.player)}, {words.place(match, error.game, error.turn)}: {error.loss:.3f}"
        parts.append(
            f'<a href="#{anchor(error)}" class="by-{error.player} {str(error.mark).replace(" ", "-")}">'
            f'<circle cx="{x(at)}%" cy="{y(values[at])}%" r="5"><title>{escape(title)}</title></circle></a>'
        )
    subject = "chance of winning the match" if match.rules.length else "expected lead in points"
    caption = f"<bdi>{escape(words.name_of(match, 0))}</bdi>'s {subject}, game by game. Each dot leads to an error."
    return f'<figure><svg class="plot">{"".join(parts)}</svg><figcaption>{caption}</figcaption></figure>'
