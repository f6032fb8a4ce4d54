"""A match's course and a player's PR as SVG. Places are percentages, so a plot fits any width at one size of text."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape

from bgvision.game.match import Match
from bgvision.report.matches import cards, record_words, words
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.record import RECENT_MATCHES, Record
from bgvision.reviewing.result import Review

NARROWEST_LABEL = 4
"""Per cent of the plot: a shorter game goes unnumbered."""


@dataclass(frozen=True)
class _Axes:
    count: int
    low: float
    high: float

    def x(self, index: float) -> float:
        return round(100 * index / (self.count - 1), 2) if self.count > 1 else 50

    def y(self, value: float) -> float:
        return round(100 * (self.high - value) / (self.high - self.low), 2)

    def line(self, values: Iterable[float | None]) -> str:
        return " ".join(f"{self.x(k)},{self.y(value)}" for k, value in enumerate(values) if value is not None)

    def grid(self, label: Callable[[float], str]) -> str:
        return "".join(
            f'<line x2="100%" y1="{self.y(value)}%" y2="{self.y(value)}%"/>'
            f'<text dx="-8" dy="4" y="{self.y(value)}%" text-anchor="end">{label(value)}</text>'
            for value in (self.low, (self.low + self.high) / 2, self.high)
        )

    def below(self, index: float, label: object, anchor: str = "middle") -> str:
        return f'<text x="{self.x(index)}%" y="100%" dy="18" text-anchor="{anchor}">{label}</text>'

    def dot(self, index: int, value: float, link: str, style: str, title: str) -> str:
        circle = f'<circle cx="{self.x(index)}%" cy="{self.y(value)}%" r="5"><title>{escape(title)}</title></circle>'
        return f'<a href="#{link}" class="{style}">{circle}</a>'


def _figure(curves: str, parts: list[str], caption: str) -> str:
    stretched = f'<svg viewBox="0 0 100 100" preserveAspectRatio="none">{curves}</svg>'
    return f'<figure><svg class="plot">{stretched}{"".join(parts)}</svg><figcaption>{caption}</figcaption></figure>'


def match_plot(review: Review, match: Match, anchor: Callable[[Decision], str]) -> str:
    """Each error is a dot that links to its `anchor`."""
    if not (course := review.course):
        return ""
    names = words.names_of(match.players)
    values = [value for game in course for value in game]
    reach = max(1, math.ceil(max(map(abs, values))))
    axes = _Axes(len(values), *((0, 1) if match.rules.length else (-reach, reach)))
    starts = [sum(map(len, course[:number])) for number in range(len(course))]
    parts = [axes.grid(lambda value: f"{value:.0%}" if match.rules.length else f"{value:+.0f}".replace("+0", "0"))]
    for number, (start, game) in enumerate(zip(starts, course, strict=True), 1):
        parts.append(f'<line x1="{axes.x(start)}%" x2="{axes.x(start)}%" y2="100%"/>')
        if axes.x(len(game)) >= NARROWEST_LABEL:
            parts.append(axes.below(start + (len(game) - 1) / 2, number))
    for error in reversed(review.errors):
        at = starts[error.game] + error.turn
        title = f"{names[error.player]}, {words.place(match, error.game, error.turn)}: {error.loss:.3f}"
        parts.append(axes.dot(at, values[at], anchor(error), f"by-{error.player} {cards.mark_style(error)}", title))
    line = axes.line(values)
    subject = "chance of winning the match" if match.rules.length else "expected lead in points"
    caption = f"{cards.text(names[0])}'s {subject}, game by game. Each dot leads to an error."
    return _figure(f'<polygon class="lead" points="0,50 {line} 100,50"/><polyline points="{line}"/>', parts, caption)


def record_plot(record: Record, part: str, anchor: Callable[[int], str]) -> str:
    """Of one of the record's parts. Each match is a dot that links to the `anchor` of its index."""
    entries = record["matches"]
    rated = {k: pr for k, entry in enumerate(entries) if (pr := entry["pr"][part]) is not None}
    axes = _Axes(len(entries), 0, max(10, 10 * math.ceil(max(rated.values(), default=0) / 10)))
    ends = {len(entries) - 1: "end", 0: "start"}
    parts = [axes.grid("{:.0f}".format), *(axes.below(k, entries[k]["date"] or k + 1, end) for k, end in ends.items())]
    for k, pr in rated.items():
        title = f"{record_words.match_name(entries[k])}, against {words.shown_name(entries[k]['opponent'])}: {pr:.1f}"
        parts.append(axes.dot(k, pr, anchor(k), "match", title))
    caption = f"<b>{part.capitalize()}: PR {words.pr_text(record['parts'][part]['pr'])}.</b>"
    if part == "overall":
        caption += f" Lower is better. A dot is a match, and the line is the PR over the last {RECENT_MATCHES}."
    return _figure(f'<polyline points="{axes.line(entry["recent_pr"][part] for entry in entries)}"/>', parts, caption)
