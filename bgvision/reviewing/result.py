"""What a review finds. Losses and luck are in normalised equity."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bgvision.engine.advice import CubeAction, RankedMove, Rollout
from bgvision.errors import BgvisionError
from bgvision.game.marks import Mark, mark_of
from bgvision.game.match import Match, Turn
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

PR_SCALE = 500


@dataclass(frozen=True, slots=True)
class Decision:
    """One graded choice: a play, or what was done with the cube."""

    game: int
    turn: int
    """Indices into the match's games and that game's turns."""
    player: int
    state: GameState = field(repr=False)
    played: str
    best: str
    loss: float
    counts: bool
    """Towards the PR: forced and obvious decisions do not."""
    moves: tuple[RankedMove, ...] = field(default=(), repr=False)
    """Of a play that is an error: the best few, and the one played."""
    cube_action: CubeAction | None = field(default=None, repr=False)

    @property
    def mark(self) -> Mark | None:
        return mark_of(self.loss)

    @property
    def played_move(self) -> RankedMove | None:
        return next((move for move in self.moves if move.notation == self.played), None)

    @property
    def basis(self) -> CubeAction | RankedMove | None:
        """The analysis whose depth or rollout the loss rests on, where it was kept."""
        return self.cube_action or next(iter(self.moves), None)

    @property
    def rollout(self) -> Rollout | None:
        return self.basis.rollout if self.basis else None

    @property
    def xgid(self) -> str:
        return to_xgid(self.state)


@dataclass(frozen=True, slots=True)
class GradedTurn:
    turn: Turn
    play: Decision | None = None
    cube: Decision | None = None
    """On a play, this is the choice not to double."""
    luck: float | None = None
    standing: float | None = None
    """Player 0's afterwards: the chance of winning the match, or for money the expected lead in points."""

    @property
    def decisions(self) -> tuple[Decision, ...]:
        return tuple(decision for decision in (self.cube, self.play) if decision)


@dataclass(frozen=True, slots=True)
class Rating:
    """Over some of one player's decisions."""

    decisions: int
    loss: float
    errors: tuple[int, int, int]
    """How many were doubtful, bad and very bad."""

    @classmethod
    def of(cls, decisions: list[Decision]) -> "Rating":
        marks = [decision.mark for decision in decisions]
        doubtful, bad, very_bad = map(marks.count, Mark)
        return cls(sum(d.counts for d in decisions), sum(d.loss for d in decisions), (doubtful, bad, very_bad))

    @classmethod
    def total(cls, parts: list["Rating"]) -> "Rating":
        doubtful, bad, very_bad = (sum(part.errors[k] for part in parts) for k in range(len(Mark)))
        return cls(sum(part.decisions for part in parts), sum(part.loss for part in parts), (doubtful, bad, very_bad))

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.loss / self.decisions if self.decisions else None


@dataclass(frozen=True, slots=True)
class Performance:
    name: str
    score: int
    overall: Rating
    checkers: Rating
    cube: Rating
    missed_doubles: int
    luck: float
    illegal: int

    @property
    def pr(self) -> float | None:
        return self.overall.pr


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

    def decisions(self) -> Iterator[Decision]:
        return (decision for game in self.games for graded in game for decision in graded.decisions)

    @property
    def errors(self) -> list[Decision]:
        """The marked decisions, worst first."""
        return sorted((decision for decision in self.decisions() if decision.mark), key=lambda d: -d.loss)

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
        from bgvision.reviewing.json_form import review_json

        return review_json(self)
