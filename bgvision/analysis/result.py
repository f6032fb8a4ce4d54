"""The answer for one photo or ID."""

from dataclasses import dataclass, field
from typing import Any

from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.side import Side
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.vision.reading import Layout, Reading, Slot


@dataclass(frozen=True)
class Note:
    """A doubt or an assumption. `flag` is the command-line text that would override it."""

    kind: str
    message: str
    flag: str
    slot: Slot | None = None
    alternative: int | None = None
    same_best_move: bool | None = None
    """Whether the advice would be the same with the alternative; None when that wasn't tried."""


@dataclass
class Notes:
    doubts: list[Note] = field(default_factory=list)
    assumptions: list[Note] = field(default_factory=list)

    def doubt(self, kind: str, message: str, flag: str) -> None:
        self.doubts.append(Note(kind, message, flag))

    def assume(self, kind: str, message: str, flag: str) -> None:
        self.assumptions.append(Note(kind, message, flag))


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """The fields mean what the JSON's do. `state`, `bottom` and `reading` are internal and may change."""

    source: str
    error: BgvisionError | None = None
    layout: Layout | None = None
    layout_sure: bool = False
    light_home: str | None = None
    on_roll: Side | None = None
    dice: tuple[int, int] | None = None
    dice_sure: bool = False
    doubts: tuple[Note, ...] = ()
    assumptions: tuple[Note, ...] = ()
    moves: tuple[RankedMove, ...] = ()
    cube_action: CubeAction | None = None
    opponent_cube_action: CubeAction | None = None
    """When a photo doesn't show who is on roll: the action if it is the other side."""
    remark: str | None = None
    """Why there is no move or cube action."""
    state: GameState | None = field(default=None, repr=False)
    bottom: Side = field(default=Side.LIGHT, repr=False)
    """The XGID's bottom player."""
    reading: Reading | None = field(default=None, repr=False)

    @property
    def xgid(self) -> str | None:
        return to_xgid(self.state) if self.state else None

    @property
    def gnubg_id(self) -> str | None:
        return to_gnubg_id(self.state) if self.state else None

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        from bgvision.analysis.json_form import json_form

        return json_form(self)
