"""A position with its turn, dice, cube and score."""

from dataclasses import dataclass, replace
from typing import Literal

from bgvision.errors import BgvisionError
from bgvision.game.moves import Dice, Move
from bgvision.game.position import CHECKERS_A_SIDE, Position

BOTTOM, TOP, CENTRE = 1, -1, 0
"""The two seats, numbered as an XGID numbers them, and the owner of a centred cube."""
LARGEST_CUBE_LOG = 15
LARGEST_SCORE = 32767


@dataclass(frozen=True)
class GameState:
    board: Position
    """From the bottom player's side, whoever is on roll."""
    turn: int = BOTTOM
    dice: Dice | None = None
    offer: Literal["D", "B", "R"] | None = None
    """A double, beaver or raccoon that awaits its answer."""
    cube: int = 1
    cube_owner: int = CENTRE
    match_length: int = 0
    """0 for money."""
    bottom_score: int = 0
    top_score: int = 0
    crawford: bool = False
    jacoby: bool = False
    beavers: bool = False
    largest_cube_log: int = 10
    resignation: int = 0
    """One that awaits its answer: 1 for a single game, up to 3 for a backgammon, times the seat that offers it."""

    @property
    def position(self) -> Position:
        """From the side of the player on roll."""
        return self.board if self.turn == BOTTOM else self.board.flipped()

    def away(self, seat: int) -> int:
        """The points that a player still needs to win the match."""
        return self.match_length - (self.bottom_score if seat == BOTTOM else self.top_score)

    def why_no_double(self) -> str | None:
        """The reason that the player on roll cannot double, if there is one."""
        if self.cube_owner == -self.turn:
            return "the opponent owns the cube"
        if self.crawford:
            return "this is the Crawford game"
        if self.match_length and self.away(self.turn) <= self.cube:
            return "the cube is dead at this score"
        if self.largest_cube_log and self.cube >= 2**self.largest_cube_log:
            return "the cube is at its limit"
        return None

    def with_position(self, position: Position) -> "GameState":
        """`position` is from the side of the player on roll."""
        return replace(self, board=position if self.turn == BOTTOM else position.flipped())

    def turned(self) -> "GameState":
        """With the two players in each other's seats."""
        swapped = replace(self, bottom_score=self.top_score, top_score=self.bottom_score, resignation=-self.resignation)
        return replace(swapped, board=self.board.flipped(), turn=-self.turn, cube_owner=-self.cube_owner)

    def after(self, move: Move) -> "GameState":
        return replace(self.with_position(move.result), turn=-self.turn, dice=None)

    def problems(self) -> list[str]:
        """Why no game could be in this state; each names its field."""
        found = []
        for name, side in (("bottom", self.board), ("top", self.board.flipped())):
            if side.off < 0:
                found.append(f"the board gives the {name} player {CHECKERS_A_SIDE - side.off} checkers, more than 15")
            if side.counts[0] > 0:
                found.append(f"the board puts the {name} player's checkers on the other's bar")
        if self.dice and not all(1 <= die <= 6 for die in self.dice):
            found.append(f"the dice are {self.dice[0]} and {self.dice[1]}, but a die shows 1 to 6")
        if self.cube.bit_count() != 1 or not 0 < self.cube <= 2**LARGEST_CUBE_LOG:
            found.append(f"the cube is {self.cube}, not a power of 2 up to {2**LARGEST_CUBE_LOG}")
        if not 0 <= self.match_length <= LARGEST_SCORE:
            found.append(f"the match length is not between 0 and {LARGEST_SCORE}")
        for score in (self.bottom_score, self.top_score):
            if not 0 <= score <= LARGEST_SCORE:
                found.append(f"a score is not between 0 and {LARGEST_SCORE}")
            elif 0 < self.match_length <= score:
                found.append(f"a score of {score} has already won a match to {self.match_length}")
        if self.crawford and 1 not in (self.away(BOTTOM), self.away(TOP)):
            found.append("the Crawford game is set, but neither player is one point from winning a match")
        elif self.crawford and self.cube > 1:
            found.append("the cube is turned in the Crawford game, which has no doubling")
        return found

    def checked(self, code: str, cure: str) -> "GameState":
        if problems := self.problems():
            raise BgvisionError(code, f"That state is impossible, because {problems[0]}; {cure}.")
        return self
