"""Build a game turn by turn, by the rules."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.game.illegal import HOME_POINTS
from bgvision.game.match import SEATS, Action, Game, Rules, Turn
from bgvision.game.moves import Dice, Move
from bgvision.game.notation import Play
from bgvision.game.position import BAR, CHECKERS_A_SIDE, Position
from bgvision.game.state import LARGEST_CUBE_LOG, GameState

OFFERED = {None: 1, "D": 2, "B": 4, "R": 8}
"""How many times the cube's value each offer asks for."""
BACKGAMMON = 3


def opening_state(rules: Rules, score: tuple[int, int], earlier: Sequence[Game] = ()) -> GameState:
    """The start of the game that follows `earlier`, with player 0 on turn."""

    def at_match_point(points: tuple[int, int]) -> int:
        return points.count(rules.length - 1)

    first_time = not any(at_match_point(game.score_before) for game in earlier[-1:])
    return GameState(
        Position.start(),
        match_length=rules.length,
        bottom_score=score[0],
        top_score=score[1],
        crawford=rules.crawford and at_match_point(score) == 1 and first_time,
        jacoby=rules.jacoby and not rules.length,
        beavers=rules.beavers and not rules.length,
        largest_cube_log=rules.largest_cube_log,
    )


def state_after(turn: Turn) -> GameState:
    state = turn.state
    if turn.move:
        return state.after(turn.move)
    if turn.action == "double":
        return replace(state, offer="D")
    if turn.redoubled:
        return replace(state, offer="B" if state.offer == "D" else "R")
    if turn.action == "take":
        # The player who was first doubled keeps the cube through a beaver or a raccoon.
        cube = state.cube * OFFERED[state.offer]
        return replace(state, offer=None, cube=cube, cube_owner=-state.turn, crawford=False)
    return state


def stakes_lost(loser: Position, checkers: int) -> int:
    """1, or 2 for a gammon and 3 for a backgammon."""
    if CHECKERS_A_SIDE - loser.off < checkers:
        return 1
    return BACKGAMMON if loser.rearmost >= BAR - HOME_POINTS else 2


def same_setting(one: GameState, other: GameState) -> bool:
    """Whether a game can pass from the one to the other with nothing set up by hand."""
    return (one.board, one.turn, one.cube, one.cube_owner) == (other.board, other.turn, other.cube, other.cube_owner)


def why_double_is_illegal(state: GameState) -> str | None:
    """Turning a dead cube is pointless, but allowed."""
    return replace(state, match_length=0).why_no_double()


def bad_turn(cause: str) -> BgvisionError:
    return BgvisionError("bad_turn", f"{cause}; check the turns before it.")


class Replay:
    """A game in progress. Each action is that of the player whose turn it is, and takes a `doubt` for its turn."""

    def __init__(self, start: GameState, checkers: int = CHECKERS_A_SIDE) -> None:
        self.start = start
        self.checkers = checkers
        self.state = start
        """Set it to go on from elsewhere after a gap."""
        self.turns: list[Turn] = []
        self.winner: int | None = None
        self.points = 0

    @property
    def player(self) -> int:
        """Who acts next."""
        return SEATS.index(-self.state.turn if self.state.offer in ("D", "R") else self.state.turn)

    def game(self) -> Game:
        return Game(self.start, tuple(self.turns), self.winner, self.points, self.checkers)

    def set_up(self, **setting: Any) -> None:
        """Change the state's `board`, `turn`, `cube` or `cube_owner` by hand."""
        state = replace(self.state, **setting)
        state = replace(state, crawford=state.crawford and state.cube == 1).checked("bad_turn", "correct the position")
        if state.board.is_finished:
            raise BgvisionError("bad_turn", "The position leaves a side with no checkers; correct it.")
        self.state = state
        if not self.turns:
            self.start = state

    def may_skip(self) -> bool:
        """Whether the player on turn is closed out, so that their roll may go unwritten."""
        counts = self.state.position.counts
        return counts[BAR] > 0 and max(counts[BAR - HOME_POINTS : BAR]) < -1

    def check(self, action: Action) -> None:
        """Refuse an action that cannot come next."""
        if self.winner is not None:
            raise bad_turn("The game is already over")
        if action in ("play", "double") and self.state.offer:
            raise bad_turn("The double has not been answered")
        if action in ("take", "pass") and not self.state.offer:
            raise bad_turn("There is no double to answer")

    def _add(self, action: Action, state: GameState, **details: Any) -> None:
        self.check(action)
        turn = replace(Turn(self.player, action, state), **details)
        after = state_after(turn)
        if after.cube * OFFERED[after.offer] > 2**LARGEST_CUBE_LOG:
            raise bad_turn(f"The cube cannot pass {2**LARGEST_CUBE_LOG}")
        self.turns.append(turn)
        self.state = after

    def undo(self) -> Turn:
        turn = self.turns.pop()
        self.state, self.winner, self.points = replace(turn.state, dice=None), None, 0
        return turn

    def play(self, dice: Dice, play: Play | Move, doubt: str | None = None) -> None:
        """A `Move` is taken to be legal; `notation.play_of` judges one."""
        move, illegal = (play, None) if isinstance(play, Move) else (play.move, play.illegal)
        mover, rolled = self.player, replace(self.state, dice=(max(dice), min(dice)))
        self._add("play", rolled, move=move, illegal=illegal, doubt=doubt)
        if not move.result.rearmost:
            single = self.state.jacoby and not self.state.cube_owner
            stakes = 1 if single else stakes_lost(self.state.position, self.checkers)
            self.winner, self.points = mover, self.state.cube * stakes

    def double(self, doubt: str | None = None) -> None:
        self._add("double", self.state, illegal=why_double_is_illegal(self.state), doubt=doubt)

    def take(self, doubt: str | None = None, redoubled: bool = False) -> None:
        if redoubled and self.state.offer == "R":
            raise bad_turn("A raccoon cannot be redoubled")
        illegal = "beavers are for money play" if redoubled and self.state.match_length else None
        self._add("take", self.state, redoubled=redoubled, illegal=illegal, doubt=doubt)

    def drop(self, doubt: str | None = None) -> None:
        self._add("pass", self.state, doubt=doubt)
        self.winner, self.points = 1 - self.player, self.state.cube * OFFERED[self.state.offer] // 2

    def resign(self, player: int, points: int, dice: Dice | None = None, doubt: str | None = None) -> None:
        """Either player may. `dice` is a last roll that was not played."""
        rolled = replace(self.state, dice=dice and (max(dice), min(dice)))
        self._add("resign", rolled, player=player, doubt=doubt)
        self.winner, self.points = 1 - player, points
