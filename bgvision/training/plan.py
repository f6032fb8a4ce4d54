"""What `bgvision train` was asked for."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bgvision.errors import BgvisionError
from bgvision.model_files import ADAPTATION_REPORT, INDEX, record_models

SEARCHED_POSITIONS, TAUGHT_POSITIONS = 4_000_000, 70_000_000


class Budget(NamedTuple):
    """Steps give the same model on any machine; minutes fit the time that someone has."""

    steps: int | None = None
    minutes: float | None = None

    def share_spent(self, steps: int, seconds: float) -> float:
        return seconds / (60 * self.minutes) if self.minutes else steps / self.steps if self.steps else 1


@dataclass(frozen=True)
class Plan:
    out: Path
    work: Path
    teacher: str
    steps: int | None = None
    minutes: float | None = None
    from_shipped: bool = False
    bfloat16: bool = False
    scenes: int = 18_000
    positions: int | None = None
    rounds: int | None = None
    teacher_net: Path | None = None
    data: Path | None = None
    games: int = 600_000
    hidden: int | None = None

    def __post_init__(self) -> None:
        ours = (self.out / INDEX).exists() and not (self.out / ADAPTATION_REPORT).exists()
        if self.out.exists() and not ours and any(self.out.iterdir()):
            raise BgvisionError(
                "cannot_write", f"{self.out} holds files that `bgvision train` did not write; name another with --out."
            )

    @property
    def round_positions(self) -> int:
        return self.positions or (SEARCHED_POSITIONS if self.teacher == "search" else TAUGHT_POSITIONS)

    def budget(self, usual_steps: int, shared_by: int = 1) -> Budget:
        """For one of the fits that share a model's minutes."""
        return Budget(minutes=self.minutes / shared_by) if self.minutes else Budget(self.steps or usual_steps)

    def output(self, name: str) -> Path:
        self.out.mkdir(parents=True, exist_ok=True)
        record_models(self.out)
        return self.out / name

    def checkpoint(self, name: str) -> Path:
        return self.work / f"{name}{'-from-shipped' * self.from_shipped}.npz"

    def done(self, *names: str) -> str:
        record_models(self.out, *names)
        return f"Wrote {' and '.join(names)} in {self.out}."
