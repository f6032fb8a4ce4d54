"""What a review finds."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from bgvision.engine.worth.match_equity import chance_after
from bgvision.errors import BgvisionError
from bgvision.game.match import SEATS, Match
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.game.rules import assumptions
from bgvision.reviewing.grades import Decision, GradedTurn, Performance, Rating
from bgvision.reviewing.json_form import SCHEMA, player_form, turn_form


@dataclass(frozen=True)
class Assumed:
    """What the grades rest on although the match does not say it."""

    kind: str
    message: str
    flag: str | None = None
    """What says the opposite."""


@dataclass(frozen=True)
class Review:
    source: str
    match: Match | None = field(default=None, repr=False)
    """None when the source held no match."""
    games: tuple[tuple[GradedTurn, ...], ...] = field(default=(), repr=False)
    """Turn for turn with the match's."""
    error: BgvisionError | None = None
    """Why the match ends early, or is not graded."""
    notes: tuple[str, ...] = ()
    depth: int = 2
    """Of the search for every decision."""
    interrupted: bool = False
    """Ctrl-C ended the second look early."""

    @property
    def messages(self) -> tuple[str, ...]:
        return (*self.notes, self.error.message) if self.error else self.notes

    @property
    def assumptions(self) -> tuple[Assumed, ...]:
        if not self.match:
            return ()
        rules = ((each.rule.removesuffix("_game"), each) for each in assumptions(self.match))
        found = [Assumed(rule, each.message, f"--{'no-' * each.value}{rule}") for rule, each in rules]
        checkers = min((game.checkers for game in self.match.games), default=CHECKERS_A_SIDE)
        if missing := CHECKERS_A_SIDE - checkers:
            message = (
                f"This set has {checkers} checkers a side, and the engine knows only {CHECKERS_A_SIDE}. It takes the "
                f"other {missing} to be borne off, which rules out gammons, so the grades and the PR are rough."
            )
            found.append(Assumed("short_set", message))
        return tuple(found)

    def decisions(self) -> Iterator[Decision]:
        return (decision for game in self.games for graded in game for decision in graded.decisions)

    @property
    def errors(self) -> list[Decision]:
        """The marked decisions, worst first."""
        return sorted((decision for decision in self.decisions() if decision.mark), key=lambda d: -d.loss)

    @property
    def course(self) -> list[list[float]]:
        """Player 0's standing after each turn of each game, or nothing if none is known. Where a turn was not judged
        the one before stands, and a game's last turn stands at its result."""
        known = (graded.standing for game in self.games for graded in game if graded.standing is not None)
        if not self.match or (first := next(known, None)) is None:
            return []
        last, course = first, []
        for game, turns in zip(self.match.games, self.games, strict=True):
            values = [last := last if graded.standing is None else graded.standing for graded in turns]
            if values and game.winner is not None:
                left, right = game.score_after
                start, points = replace(game.start, turn=SEATS[0]), game.points * SEATS[game.winner]
                last = values[-1] = chance_after(start, points) if self.match.rules.length else left - right
            course.append(values)
        return course

    @property
    def players(self) -> tuple[Performance, ...]:
        return tuple(self._performance(self.match, player) for player in (0, 1)) if self.match else ()

    def _performance(self, match: Match, player: int) -> Performance:
        turns = [graded for game in self.games for graded in game if graded.turn.player == player]
        plays, cubes = [t.play for t in turns if t.play], [t.cube for t in turns if t.cube]
        return Performance(
            match.players[player],
            match.score[player],
            Rating.of(plays + cubes),
            Rating.of(plays),
            Rating.of(cubes),
            missed_doubles=sum(d.played == "no-double" and d.mark is not None for d in cubes),
            luck=sum(graded.luck or 0 for graded in turns),
            illegal=sum(graded.turn.illegal is not None for graded in turns),
        )

    def to_json(self) -> dict[str, Any]:
        games = zip(self.match.games if self.match else (), self.games, strict=True)
        return {
            "schema": SCHEMA,
            "source": self.source,
            "error": self.error and {"code": self.error.code, "message": self.error.message},
            "notes": list(self.notes),
            "assumptions": list(map(asdict, self.assumptions)),
            "match_length": self.match and self.match.rules.length,
            "players": list(map(player_form, self.players)),
            "games": [
                {"winner": game.winner, "points": game.points, "turns": list(map(turn_form, turns))}
                for game, turns in games
            ],
        }
