"""How deeply a review looks: at every decision, and again at what seems an error."""

from dataclasses import dataclass, replace

from bgvision.reviewing.grades import Decision
from bgvision.reviewing.questions import Playout, Question

FIRST_LOOK = 2
"""The deepest search that every decision gets."""
SHORT_ROLLOUT = Playout(144, horizon=4)
"""Two plies would tell nothing that the search did not."""
DEEP_ROLLOUT = Playout(576, horizon=7)


@dataclass(frozen=True)
class Effort:
    depth: int = FIRST_LOOK
    rollout: int | None = None
    seed: int = 0
    short_rollout: bool = False
    """As the second look, unless the depth or the rollout asks for another."""

    @property
    def first_depth(self) -> int:
        return min(self.depth, FIRST_LOOK)

    @property
    def weighs(self) -> bool:
        """The second look is too short to stand alone, so it is weighed against the first."""
        return self.short_rollout and self.depth <= FIRST_LOOK and not self.rollout

    def second_look(self, first: Question, error: Decision) -> Question | None:
        if self.weighs:
            return only_rollout(first, error, replace(SHORT_ROLLOUT, seed=self.seed))
        if self.rollout or self.depth > FIRST_LOOK:
            playout = Playout(self.rollout) if self.rollout else DEEP_ROLLOUT
            return replace(first, depth=self.depth, rollout=replace(playout, seed=self.seed))
        return None


def only_rollout(first: Question, error: Decision, playout: Playout) -> Question:
    """Of the choice that was made and the best one, with no search before it."""
    best = tuple(play.move.result.counts for play in error.moves[:1])
    return replace(first, depth=0, rollout=replace(playout, rivals=best))
