"""What a review asks of an engine, and the answers. Both travel as JSON, so that any engine can serve.

| `kind` | The answer |
|---|---|
| `luck` | `{"luck"}`: what the roll gains over the mean roll, by the raw net |
| `cube` | The fields of `CubeAction`, with `chances` for its probabilities |
| `plays` | `{"plays": [...]}`, best first: the best `BEST_PLAYS`, the one played, and the last. Each has `steps`, as
            `[source, target, hit]`, and `equity`, `loss`, `chances`, `depth`, `exact` and `rollout`. |

`chances` is a list in the order of `Probabilities`, and `rollout` is null or the fields of `Rollout`.
"""

from dataclasses import asdict, astuple, dataclass
from functools import cached_property
from typing import Any, Literal

from bgvision.engine.advice import CubeAction, Probabilities, RankedMove, Rollout
from bgvision.game.moves import Move, Step, position_after
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid

Answer = dict[str, Any]
BEST_PLAYS = 3


@dataclass(frozen=True)
class Playout:
    """The settings of a rollout."""

    games: int
    horizon: int | None = None
    """The plies after which the net judges a game; None plays it to its end."""
    seed: int = 0
    rivals: tuple[tuple[int, ...], ...] = ()
    """The only plays to roll out beside the one played, by the counts of their results."""


@dataclass(frozen=True)
class WeighedRollout(Rollout):
    """Its figures are mixed with a search's, and its standard errors are what the dice add to the mixture."""

    weight: float = 1.0

    @property
    def settings(self) -> str:
        return f"{super().settings}, weighed against the search"


@dataclass(frozen=True)
class Question:
    kind: Literal["plays", "cube", "luck"]
    state: GameState
    depth: int = 0
    played: Move | None = None
    """It is searched as deeply as the best play."""
    opening: bool = False
    """Of luck: the roll is a game's first."""
    rollout: Playout | None = None
    """To follow the search."""

    @cached_property
    def key(self) -> str:
        """Equal for questions that have the same answer."""
        rollout = self.rollout and astuple(self.rollout)
        parts = (self.kind, to_xgid(self.state), self.depth, self.played, self.opening and "opening", rollout)
        return " ".join(str(part) for part in parts if part)

    def to_json(self) -> dict[str, Any]:
        return {
            "key": self.key,
            "kind": self.kind,
            "xgid": to_xgid(self.state),
            "depth": self.depth,
            "played": self.played and list(self.played.result.counts),
            "opening": self.opening,
            "rollout": self.rollout and asdict(self.rollout),
        }


def plays_answer(ranked: list[RankedMove], played: Move | None) -> Answer:
    return {
        "plays": [
            {
                "steps": [[step.source, step.target, step.hit] for step in play.move.steps],
                "equity": play.equity,
                "loss": play.loss,
                "chances": play.probabilities and list(astuple(play.probabilities)),
                "depth": play.depth,
                "exact": play.exact,
                "rollout": play.rollout and asdict(play.rollout),
            }
            for rank, play in enumerate(ranked, 1)
            if rank <= BEST_PLAYS or rank == len(ranked) or (played and play.move.result == played.result)
        ]
    }


def cube_answer(action: CubeAction) -> Answer:
    answer = asdict(action)
    return answer | {"chances": list(answer.pop("probabilities").values())}


def _fields(answer: Answer) -> dict[str, Any]:
    """The fields that a play and a cube action have alike are made into values, and the others are left."""
    fields = {name: value for name, value in answer.items() if name not in ("chances", "steps")}
    trust = answer["rollout"]
    rollout = trust and (WeighedRollout if "weight" in trust else Rollout)(**trust)
    return fields | {"probabilities": Probabilities(*answer["chances"]), "rollout": rollout}


def ranked_plays(state: GameState, answer: Answer) -> list[RankedMove]:
    ranked, position = [], state.position
    for play in answer["plays"]:
        steps = tuple(Step(*step) for step in play["steps"])
        move = Move(steps, position_after(position, steps))
        ranked.append(RankedMove(move, to_xgid(state.after(move)), **_fields(play)))
    return ranked


def cube_action(answer: Answer) -> CubeAction:
    return CubeAction(**_fields(answer))
