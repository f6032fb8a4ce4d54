"""A film's match, with the place in the film of each turn."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bgvision.film.decoding.corrections import Correction
from bgvision.film.decoding.plays import Engine
from bgvision.film.decoding.timeline import Timeline
from bgvision.film.decoding.writing.doubts import UNCLEAR_SHARE, Doubt, side_name
from bgvision.film.decoding.writing.games import SeenGame
from bgvision.film.decoding.writing.scribe import Mark, Scribe, Written
from bgvision.game.match import SEATS, Game, Match, Rules, Turn
from bgvision.game.replay import opening_state

LEAST_SECONDS_A_TURN = 2.0


@dataclass(frozen=True)
class Stakes:
    """How the match stands when the film starts. Light comes first."""

    players: tuple[str, str] = ("Light", "Dark")
    rules: Rules = Rules()  # noqa: RUF009
    score: tuple[int, int] = (0, 0)
    crawford: bool | None = None
    """False when a side needs one point and the Crawford game is over."""


class Place(NamedTuple):
    """Where the film shows one turn."""

    when: str
    """A time, or a photo's name."""
    before: int
    after: int
    """The numbers of the moments that show the board before and after it."""
    line: str
    """The note that confirms it."""
    alternatives: tuple[str, ...] = ()
    """For a doubted turn: other notes."""
    gap: bool = False
    """The game was lost from sight just before it."""


@dataclass(frozen=True)
class Record:
    match: Match
    """Player 0 has the lighter checkers."""
    places: tuple[tuple[Place, ...], ...]
    """Turn for turn with the match's."""
    light_homes: tuple[str, ...]
    """For each game."""
    remarks: tuple[str, ...]


def _in_words(game: Game, turn: Turn, mark: Mark, timeline: Timeline) -> tuple[Turn, Place]:
    when, made = timeline.when(mark.after), str(turn.action)
    if turn.action == "play" and turn.dice:
        made = "{}{} {}".format(*turn.dice, turn.played or "cannot move")
    elif turn.action == "resign":
        made = f"resigns {game.points}"
    others = mark.doubt.alternatives if mark.doubt else ()
    line, *lines = (f"turn = {when} {text}" for text in (f"{side_name(SEATS[turn.player])} {made}", *others))
    if mark.doubt:
        text = f"at {when}, {'; '.join(mark.doubt.reasons)}." + f" It may be {' or '.join(others)}." * bool(others)
        turn = replace(turn, doubt=text)
    return turn, Place(when, mark.before, mark.after, line, tuple(lines), mark.gap)


def _too_fast(seen: Sequence[SeenGame], games: Sequence[Game], timeline: Timeline) -> bool:
    turns = [turn for game in games for turn in game.turns]
    spans = sorted(timeline.times[turn.moment] - timeline.times[turn.since] for game in seen for turn in game.turns)
    doubted = sum(turn.doubt is not None for turn in turns) > UNCLEAR_SHARE * len(turns)
    return doubted and not timeline.names.photos and spans[len(spans) // 2] < LEAST_SECONDS_A_TURN


@dataclass
class Recorder:
    """Writes records of one film. A game that is over is not written again until something about it changes."""

    timeline: Timeline
    engine: Engine
    written: dict[object, Written] = field(default_factory=dict)

    def record(self, seen: Sequence[SeenGame], stakes: Stakes, notes: Sequence[Correction], ended: bool) -> Record:
        games, places, remarks = list[Game](), list[tuple[Place, ...]](), list[str]()
        rules, score, since, earlier, self.written = stakes.rules, stakes.score, 0, self.written, {}
        for game in seen:
            won = 0 < rules.length <= max(score)
            score = (min(score[0], rules.length - 1), min(score[1], rules.length - 1)) if won else score
            start = opening_state(rules, score, games)
            start = replace(start, crawford=False) if not games and stakes.crawford is False else start
            own = tuple(note for note in notes if since <= note.moment < game.until)
            key = game, start, own, ended or game is not seen[-1]
            self.written[key] = earlier.get(key) or Scribe(self.timeline, self.engine, *key[:3]).write(key[3])
            made, (first, *marks), own_remarks = self.written[key]
            if won:
                reason = "the match was already won, so its length, the score or an earlier game's points are wrong"
                first = first._replace(doubt=Doubt((reason,)))
            worded = [_in_words(made, *pair, self.timeline) for pair in zip(made.turns, (first, *marks), strict=True)]
            games.append(replace(made, turns=tuple(turn for turn, _ in worded)))
            places.append(tuple(place for _, place in worded))
            score, since, remarks = made.score_after, game.until, [*remarks, *own_remarks]
        views = [game.turns[0].view for game in seen]
        if any(view.camera_side for view in views):
            remarks.append("The rim and the bar seem to hide some points; film from higher up.")
        if _too_fast(seen, games, self.timeline):
            remarks.append("The film seems too fast to follow; a time-lapse needs a frame every half second of play.")
        homes = tuple(view.light_home for view in views)
        return Record(Match(stakes.players, rules, tuple(games)), tuple(places), homes, tuple(remarks))
