"""How the choice that was made compares with the best one."""

from collections.abc import Sequence
from dataclasses import dataclass

from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.engine.reasons import compare, reason_line
from bgvision.engine.worth.cube_choices import Choice, cube_loss, right_choice
from bgvision.game.marks import Mark, mark_of
from bgvision.game.moves import Move
from bgvision.game.state import GameState

NO_MOVE = "no move"


@dataclass(frozen=True)
class Played:
    """`choice` and `best` are plays in standard notation, or `double`, `no-double`, `take`, `pass` or `beaver`."""

    choice: str
    best: str
    rank: int
    """From 1."""
    loss: float | None
    """In normalised equity; None under pubEval."""
    move: RankedMove | None = None
    why: str | None = None
    """What the best play gains over this one."""
    too_close: bool = False
    """A rollout cannot tell it from its alternative, so it gets no mark."""

    @property
    def mark(self) -> Mark | None:
        return None if self.too_close else mark_of(self.loss)


def only_choice(choice: str) -> Played:
    return Played(choice, choice, 1, 0.0)


def why_better(state: GameState, best: RankedMove, other: RankedMove) -> str | None:
    reasons = compare(state, best, other)
    return reason_line(reasons) if reasons else None


def _index_of(move: Move, ranked: Sequence[RankedMove]) -> int:
    return next(k for k, other in enumerate(ranked) if other.move.result == move.result)


def graded_move(state: GameState, ranked: Sequence[RankedMove], move: Move) -> Played:
    if not ranked:
        return only_choice(NO_MOVE)
    rank = _index_of(move, ranked) + 1
    found = ranked[rank - 1]
    why = why_better(state, ranked[0], found) if rank > 1 else None
    close = bool(found.rollout and found.rollout.too_close)
    return Played(found.notation, ranked[0].notation, rank, found.loss, found, why, close)


def graded_cube_choice(action: CubeAction, choice: Choice) -> Played:
    best = right_choice(action, choice)
    rollout, answers = action.rollout, choice not in ("double", "no-double")
    close = bool(rollout and choice != "beaver" and (rollout.take_too_close if answers else rollout.double_too_close))
    return Played(choice, best, 1 if choice == best else 2, cube_loss(action, choice), too_close=close)
