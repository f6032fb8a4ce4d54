"""One player's figures over many matches, as JSON. Each figure has the mistakes behind it."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TypedDict

from bgvision.reviewing.grades import Rating
from bgvision.reviewing.kinds import CubeError, Kind
from bgvision.reviewing.summary import Mistake, Summary, rating_of

PARTS = {"overall": ("checkers", "cube"), "checkers": ("checkers",), "cube": ("cube",)}
RECENT_MATCHES = 10
"""One match's PR is mostly noise, so the trend is taken over so many."""


class Figure(TypedDict):
    decisions: int
    loss: float
    pr: float | None
    share: float
    """Of all the equity that the player lost."""
    mistakes: list[int]
    """Indices into the record's."""


class Entry(TypedDict):
    """One match, from the player's side."""

    id: str
    source: str
    date: str | None
    length: int
    opponent: str
    score: list[int]
    won: bool | None
    assumed: list[str]
    luck: float
    decisions: int
    pr: dict[str, float | None]
    """For each of `PARTS`."""
    recent_pr: dict[str, float | None]
    """The same, over this match and those just before it."""
    mistakes: list[int]


class Record(TypedDict):
    name: str
    matches: list[Entry]
    """Oldest first."""
    won: int
    lost: int
    """Matches, without money sessions."""
    money: int | None
    """The points won less those lost, if there was money play."""
    luck: float
    parts: dict[str, Figure]
    positions: dict[str, Figure]
    cube_errors: dict[str, Figure]
    """By each of `PARTS`, each `Kind` and each `CubeError`."""
    mistakes: list[Mistake]
    """Worst first."""


def name_key(name: str) -> str:
    """Names that differ only in case or spacing are one player's."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def seat_of(players: Sequence[str], spellings: Sequence[str]) -> int | None:
    """Where both players fit, as Ann and ann may, the exact spelling decides."""
    keys = set(map(name_key, spellings))
    fitting = [seat for seat, name in enumerate(players) if name_key(name) in keys]
    return min(fitting, key=lambda seat: players[seat] not in spellings, default=None)


def once_each(summaries: Iterable[Summary]) -> list[Summary]:
    """A match that was saved twice, or in two formats, counts once."""
    first: dict[str, Summary] = {}
    for summary in summaries:
        first.setdefault(summary["id"], summary)
    return list(first.values())


def names_in(summaries: Iterable[Summary]) -> list[tuple[str, int]]:
    """Each player's first spelling and number of matches, the most first."""
    spelt: dict[str, str] = {}
    names = (spelt.setdefault(name_key(name), name) for each in once_each(summaries) for name in each["players"])
    return Counter(names).most_common()


def _by_date(summaries: list[Summary]) -> list[Summary]:
    """A match with no date stays after the one that was given before it."""
    date = ""
    dates = {summary["id"]: (date := summary["date"] or date) for summary in summaries}
    return sorted(summaries, key=lambda summary: dates[summary["id"]])


def _rating(played: Sequence[tuple[Summary, int]], kinds: Sequence[str]) -> Rating:
    return Rating.total([rating_of(summary, seat, *kinds) for summary, seat in played])


def _entry(recent: Sequence[tuple[Summary, int]], mistakes: list[int]) -> Entry:
    """Of the last match in `recent`."""
    summary, seat = recent[-1]
    return Entry(
        id=summary["id"],
        source=summary["source"],
        date=summary["date"],
        length=summary["length"],
        opponent=summary["players"][1 - seat],
        score=[summary["score"][seat], summary["score"][1 - seat]],
        won=None if summary["winner"] is None else summary["winner"] == seat,
        assumed=summary["assumed"],
        luck=summary["luck"][seat],
        decisions=rating_of(summary, seat, *PARTS["overall"]).decisions,
        pr={part: rating_of(summary, seat, *kinds).pr for part, kinds in PARTS.items()},
        recent_pr={part: _rating(recent, kinds).pr for part, kinds in PARTS.items()},
        mistakes=mistakes,
    )


def record_of(spellings: Sequence[str], summaries: Iterable[Summary]) -> Record:
    """The first spelling is the record's name. Matches in which the player has no part are left out."""
    own = _by_date(once_each(each for each in summaries if seat_of(each["players"], spellings) is not None))
    played = [(summary, seat_of(summary["players"], spellings) or 0) for summary in own]
    mistakes = [each for summary, seat in played for each in summary["mistakes"] if each["player"] == seat]
    mistakes.sort(key=lambda mistake: -mistake["loss"])
    all_lost = _rating(played, PARTS["overall"]).loss

    def figure(*kinds: str) -> Figure:
        rating = _rating(played, kinds)
        behind = [k for k, mistake in enumerate(mistakes) if any(kind in mistake["kinds"] for kind in kinds)]
        share = rating.loss / all_lost if all_lost else 0.0
        return Figure(decisions=rating.decisions, loss=rating.loss, pr=rating.pr, share=share, mistakes=behind)

    by_match: dict[str, list[int]] = {summary["id"]: [] for summary in own}
    for k, mistake in enumerate(mistakes):
        by_match[mistake["match"]].append(k)
    entries = [
        _entry(played[max(0, end - RECENT_MATCHES) : end], behind) for end, behind in enumerate(by_match.values(), 1)
    ]
    results = [entry["won"] for entry in entries if entry["length"]]
    money = [entry["score"][0] - entry["score"][1] for entry in entries if not entry["length"]]
    return Record(
        name=spellings[0],
        matches=entries,
        won=results.count(True),
        lost=results.count(False),
        money=sum(money) if money else None,
        luck=sum(entry["luck"] for entry in entries),
        parts={part: figure(*kinds) for part, kinds in PARTS.items()},
        positions={str(kind): figure(kind) for kind in Kind},
        cube_errors={str(kind): figure(kind) for kind in CubeError},
        mistakes=mistakes,
    )
