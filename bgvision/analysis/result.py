"""The answer for one photo or ID."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from bgvision.analysis.corrections import Correction
from bgvision.analysis.doubts.note import Note
from bgvision.analysis.json_form import SCHEMA, colours_form, cube_form, layout_form, move_form, note_form, played_form
from bgvision.analysis.played import Played
from bgvision.analysis.players import OF_AN_ID, Players, players_in
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.engine.worth.cube_choices import right_choice
from bgvision.engine.worth.match_equity import AtScore, at_score
from bgvision.errors import BgvisionError
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.game.side import Side
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.vision.reading import Layout, Reading, Slot


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """The fields mean what the JSON's do. Those from `state` on are internal and may change."""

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
    why: str | None = None
    """What the best move gains over the next."""
    played: Played | None = None
    comment: str | None = None
    bottom: Side = field(default=Side.LIGHT, repr=False)
    """The XGID's bottom player."""
    state: GameState | None = field(default=None, repr=False)
    doubted_slots: frozenset[Slot] = field(default=frozenset(), repr=False)
    """Those that are unclear or hidden, and that no correction settled."""
    corrections: tuple[Correction, ...] = field(default=(), repr=False)
    """Those made to a photo's reading, each with its colour."""
    reading: Reading | None = field(default=None, repr=False)

    @property
    def players(self) -> Players:
        """Internal; use `names`."""
        return players_in(self.reading, self.bottom) if self.reading else OF_AN_ID

    @property
    def names(self) -> dict[str, str]:
        """What the messages call `light` and `dark`."""
        return {side.value: self.players.name(side) for side in Side}

    @property
    def xgid(self) -> str | None:
        return to_xgid(self.state) if self.state else None

    @property
    def gnubg_id(self) -> str | None:
        return to_gnubg_id(self.state) if self.state else None

    @property
    def response(self) -> str | None:
        """When a double awaits its answer: `take`, `pass` or `beaver`."""
        if not (self.state and self.state.offer and self.cube_action):
            return None
        return right_choice(self.cube_action, "take")

    @property
    def interrupted(self) -> bool:
        """Whether Ctrl-C cut a rollout short."""
        answers = (*self.moves, self.cube_action, self.opponent_cube_action)
        return any(answer and answer.rollout and answer.rollout.interrupted for answer in answers)

    def at_score(self, action: CubeAction) -> AtScore | None:
        """`cube_action` or `opponent_cube_action` as chances of winning the match. None for money."""
        if not self.state:
            return None
        theirs = action is self.opponent_cube_action
        return at_score(replace(self.state, turn=-self.state.turn) if theirs else self.state, action)

    def log_likelihood(self, layout: Layout) -> float | None:
        """The natural log of the chance of any layout, going by the photo alone. None when no photo was read."""
        if self.reading is None:
            return None
        possible = all(abs(count) <= CHECKERS_A_SIDE for count in layout.counts)
        return self.reading.log_likelihood(layout) if possible else -math.inf

    def to_json(self) -> dict[str, Any]:
        """The object that `--json` prints."""
        state, error, players = self.state, self.error, Players(self.bottom)
        owner = players.at(state.cube_owner).value if state and state.cube_owner else "centre"
        actions = self.cube_action, self.opponent_cube_action
        ours, theirs = (action and cube_form(action, self.at_score(action)) for action in actions)
        return {
            "schema": SCHEMA,
            "source": self.source,
            "error": {"code": error.code, "message": error.message} if error else None,
            "layout": self.layout and layout_form(self.layout),
            "layout_sure": self.layout_sure,
            "names": self.names if self.on_roll else None,
            "colours": self.reading and colours_form(self.reading),
            "light_home": self.light_home,
            "on_roll": self.on_roll and self.on_roll.value,
            "dice": list(self.dice) if self.dice else None,
            "dice_sure": self.dice_sure,
            "cube": state and {"value": state.cube, "owner": owner},
            "pips": state
            and {self.bottom.value: state.board.pips, self.bottom.opponent.value: state.board.flipped().pips},
            "doubts": [note_form(note) for note in self.doubts],
            "assumptions": [note_form(note) for note in self.assumptions],
            "xgid": self.xgid,
            "gnubg_id": self.gnubg_id,
            "bottom": state and self.bottom.value,
            "moves": [move_form(move) for move in self.moves],
            "why": self.why,
            "cube_action": ours,
            "opponent_cube_action": theirs,
            "response": self.response,
            "played": self.played and played_form(self.played),
            "remark": self.remark,
            "comment": self.comment,
        }
