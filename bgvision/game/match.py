"""A match as games of turns. Player 0 is a match file's left column, and the bottom seat of every state."""

from dataclasses import dataclass
from typing import Literal

from bgvision.errors import BgvisionError
from bgvision.game.moves import Dice, Move
from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.game.state import BOTTOM, TOP, GameState

Action = Literal["play", "double", "take", "pass", "resign"]
Rule = Literal["jacoby", "beavers", "crawford_game"]
SEATS = (BOTTOM, TOP)
"""Of players 0 and 1."""


@dataclass(frozen=True, slots=True)
class Turn:
    player: int
    action: Action
    state: GameState
    """Before the action. A play's state has its dice, and that of a take or a pass has the offer."""
    move: Move | None = None
    """Of a play. It has no steps when no checker moved."""
    redoubled: bool = False
    """A take that is a beaver or a raccoon."""
    illegal: str | None = None
    """Why the rules forbid it."""
    doubt: str | None = None
    """Why it may be recorded wrongly."""
    comment: str | None = None

    @property
    def dice(self) -> Dice | None:
        return self.state.dice

    @property
    def played(self) -> str | None:
        return None if self.move is None else str(self.move)


@dataclass(frozen=True, slots=True)
class Game:
    start: GameState
    """With the score. Where part of a game is unknown, a turn's state need not follow from the turn before."""
    turns: tuple[Turn, ...] = ()
    winner: int | None = None
    points: int = 0
    checkers: int = CHECKERS_A_SIDE
    """How many each side has, counting those borne off."""

    @property
    def score_before(self) -> tuple[int, int]:
        return self.start.bottom_score, self.start.top_score

    @property
    def score_after(self) -> tuple[int, int]:
        left, right = self.score_before
        return left + self.points * (self.winner == 0), right + self.points * (self.winner == 1)


@dataclass(frozen=True, slots=True)
class Rules:
    length: int = 0
    """0 for money."""
    crawford: bool = True
    jacoby: bool = False
    beavers: bool = False
    largest_cube_log: int = 10


@dataclass(frozen=True, slots=True)
class Match:
    players: tuple[str, str]
    rules: Rules
    games: tuple[Game, ...] = ()
    tags: tuple[tuple[str, str], ...] = ()
    """What else a file's header says, such as `("Event", "Club night")`."""
    comments: tuple[str, ...] = ()
    assumed: tuple[Rule, ...] = ()
    """What its file neither states nor shows, although the grades depend on it. `rules.assumptions` words them."""

    @property
    def score(self) -> tuple[int, int]:
        return self.games[-1].score_after if self.games else (0, 0)


@dataclass(frozen=True)
class MatchRead:
    match: Match
    error: BgvisionError | None = None
    """Names the place at which a part of the match is missing."""
    notes: tuple[str, ...] = ()
    """What is odd in the file."""
