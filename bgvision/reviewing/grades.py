"""The grades of decisions, turns and players. Losses and luck are in normalised equity."""

from dataclasses import dataclass, field

from bgvision.engine.advice import CubeAction, RankedMove, Rollout
from bgvision.game.marks import Mark, mark_of
from bgvision.game.match import Turn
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
    """Of a play: the best few, and the one played."""
    cube_action: CubeAction | None = field(default=None, repr=False)

    @property
    def mark(self) -> Mark | None:
        return mark_of(self.loss)

    @property
    def played_move(self) -> RankedMove | None:
        return next((move for move in self.moves if move.notation == self.played), None)

    @property
    def basis(self) -> CubeAction | RankedMove | None:
        """The analysis whose depth or rollout the loss rests on. A dance has none."""
        return self.cube_action or next(iter(self.moves), None)

    @property
    def rollout(self) -> Rollout | None:
        return self.basis.rollout if self.basis else None

    @property
    def too_close(self) -> bool:
        """A rollout could not tell this choice from the best."""
        made = self.cube_action or self.played_move
        if not (made and (rollout := made.rollout)):
            return False
        if not self.cube_action:
            return rollout.too_close
        return rollout.take_too_close if self.state.offer else rollout.double_too_close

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
