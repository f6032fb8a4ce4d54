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
    """Ctrl-C ended it early."""


@dataclass(frozen=True)
class RankedMove:
    """The neural engine fills `equity`, `loss` and `probabilities`, all the mover's; pubEval fills `score`."""

    move: Move = field(repr=False)
    """Internal; use `notation`."""
    xgid: str
    depth: int
    equity: float | None = None
    loss: float | None = None
    """Against the best move, with both at this move's depth."""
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
    double_pass: float
    probabilities: Probabilities
    depth: int
    exact: bool = False
    """A short bear-off, solved to the end."""
    rollout: Rollout | None = None

    @property
    def double(self) -> bool:
        return min(self.double_take, self.double_pass) > self.no_double - 1e-6

    @property
    def take(self) -> bool:
        return self.double_take < self.double_pass

    @property
    def verdict(self) -> str:
        if self.double:
            return "double/take" if self.take else "double/pass"
        return "too good" if self.no_double > self.double_pass else "no double"
