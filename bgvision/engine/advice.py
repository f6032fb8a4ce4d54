"""What an engine answers."""

from dataclasses import dataclass, field

from bgvision.game.moves import Move


@dataclass(frozen=True)
class Probabilities:
    """Cubeless chances. `win` includes gammons, and gammons include backgammons."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float


@dataclass(frozen=True)
class Rollout:
    """How far to trust figures that come from playing games out."""

    games: int
    standard_error: float
    """Of a move's `equity`, or of the cube's `no_double`."""
    too_close: bool = False
    """The games can't tell this move from the best one, or this cube verdict from another."""
    take_standard_error: float | None = None
    """Of the cube's `double_take`."""
    interrupted: bool = False
    """It was stopped early."""
    seed: int = 0
    horizon: int | None = None
    """The plies after which the net judged each game; None when they were played to the end."""
    double_too_close: bool = False
    take_too_close: bool = False
    """Which of a cube verdict's two halves the games leave open."""

    @property
    def settings(self) -> str:
        length = f"cut off after {self.horizon} plies" if self.horizon else "played to the end"
        return (
            f"{self.games:,} games {length}, seed {self.seed}, "
            "with plays at 0 plies, cube decisions at 1, and variance reduction"
        )


@dataclass(frozen=True)
class RankedMove:
    """The neural engine fills `equity`, `loss` and `probabilities`, all the mover's; pubEval fills `score`."""

    move: Move = field(repr=False)
    """Internal; use `notation`."""
    xgid: str
    depth: int
    equity: float | None = None
    loss: float | None = None
    """The best move's equity minus this one's."""
    probabilities: Probabilities | None = None
    score: float | None = None
    exact: bool = False
    """A short bear-off, solved to the end."""
    rollout: Rollout | None = None

    @property
    def notation(self) -> str:
        return str(self.move)


@dataclass(frozen=True)
class CubeAction:
    """Normalised equities for the doubler."""

    no_double: float
    double_take: float
    """After a beaver, where that is allowed and right."""
    double_pass: float
    probabilities: Probabilities
    depth: int
    exact: bool = False
    """A short bear-off, solved to the end."""
    rollout: Rollout | None = None
    beavers: bool = False
    """The double may be beavered."""

    @property
    def double(self) -> bool:
        return min(self.double_take, self.double_pass) > self.no_double - 1e-6

    @property
    def take(self) -> bool:
        return self.double_take < self.double_pass

    @property
    def beaver(self) -> bool:
        return self.beavers and self.double_take < 0

    @property
    def verdict(self) -> str:
        if self.double:
            return "double/take" if self.take else "double/pass"
        return "too good" if self.no_double > self.double_pass else "no double"
