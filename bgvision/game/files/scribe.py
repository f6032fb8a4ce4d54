"""Replay what a file says of one game, whatever its format. Real exports end a game untidily."""

from dataclasses import dataclass, replace
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.game.files.limits import LONGEST_COMMENT, MOST_TURNS
from bgvision.game.illegal import UNFINISHED, why_impossible
from bgvision.game.match import SEATS, Game
from bgvision.game.moves import Dice, Move, Step, legal_moves
from bgvision.game.notation import play_between, play_of
from bgvision.game.position import Position
from bgvision.game.replay import BACKGAMMON, OFFERED, Replay, bad_turn
from bgvision.game.state import GameState

Score = tuple[int, int]


@dataclass(frozen=True)
class GameRead:
    game: Game
    end: GameState
    """Where it stops, with a roll that was not played."""
    fault: tuple[str, str] | None = None
    """The place at which the replay stopped, such as `line 12`, and why."""
    notes: tuple[str, ...] = ()
    """Each goes on from the game's name."""
    comments: tuple[str, ...] = ()
    """Those that come before any turn."""


def winner_by_score(before: Score, after: Score | None) -> tuple[int, int] | None:
    """The winner and the points, if just one player's score has risen."""
    gains = [new - old for old, new in zip(before, after or before, strict=True)]
    return (gains.index(max(gains)), max(gains)) if min(gains) == 0 < max(gains) else None


class Scribe(Replay):
    """As a context, it keeps an error as the game's fault."""

    def __init__(self, start: GameState, checkers: int) -> None:
        super().__init__(start, checkers)
        self.turn_known = False
        self.line: int | None = None
        """Of what is being read, in a format that has lines."""
        self.unplayed: Dice | None = None
        self.held: tuple[str, str] | None = None
        """The fault if the game goes on, since only its last roll may lack a play."""
        self.fault: tuple[str, str] | None = None
        self.notes: list[str] = []
        self.comments: list[str] = []

    def __enter__(self) -> "Scribe":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, BgvisionError):
            self.fault = self.held or (self._place(), error.message)
        return isinstance(error, BgvisionError)

    def _place(self) -> str:
        return f"line {self.line}" if self.line else f"turn {len(self.turns) + 1}"

    def go_on(self) -> None:
        if self.held:
            raise BgvisionError("bad_turn", self.held[1])

    def settle_beaver(self) -> None:
        """The take of a beaver often goes unwritten."""
        if self.state.offer in ("B", "R") and self.winner is None:
            self.take()

    def jump(self, **setting: Any) -> None:
        """Go on from a position that was set up, with either player on turn."""
        self.settle_beaver()
        if self.winner is None:
            self.check("play")
            self.set_up(**setting)
            self.turn_known = False

    def seat(self, player: int) -> None:
        """Put the player who rolls or doubles on turn."""
        self.go_on()
        if len(self.turns) > MOST_TURNS:
            raise BgvisionError("too_large", f"It has more than {MOST_TURNS:,} turns; save the match again.")
        if self.winner is None and not self.state.offer and player != self.player:
            if self.turn_known and not self.may_skip():
                raise bad_turn("The other player's turn is missing")
            self.set_up(turn=SEATS[player])
        self.turn_known = True

    def hold(self, dice: Dice | None, junk: BgvisionError | None = None) -> None:
        """A roll whose play is not given, or is `junk`."""
        self.unplayed = dice
        self.held = self._place(), junk.message if junk else "The play is not given, but the game goes on; write it."
        if junk and self.winner is None:
            self.notes.append(f"ends with a play that cannot be read, at {self._place()}, which is left out.")

    def roll(self, dice: Dice, steps: tuple[Step, ...]) -> None:
        if self.winner is not None and not steps:
            return
        self.check("play")
        if reason := why_impossible(self.state.position, steps):
            self.hold(dice, bad_turn(f"{Move(steps, self.state.position)} cannot be played, as {reason}"))
        else:
            self.play(dice, play_of(self.state.position, dice, steps))

    def roll_to(self, dice: Dice, after: Position) -> None:
        """`after` is from the mover's side."""
        self.check("play")
        GameState(after).checked("bad_turn", "correct the play")
        self.play(dice, play_between(self.state.position, dice, after))

    def turn_cube(self, player: int) -> None:
        """A double, or in answer to one a beaver."""
        self.seat(player)
        if self.state.offer:
            self.take(redoubled=True)
        else:
            self.double()

    def answer(self, takes: bool) -> None:
        self.go_on()
        if takes:
            self.take()
        else:
            self.drop()

    def remark(self, comment: str | None, k: int = -1) -> None:
        if comment and self.turns:
            turn = self.turns[k]
            if len(turn.comment or "") > LONGEST_COMMENT:
                raise BgvisionError("too_large", f"A turn's comments pass {LONGEST_COMMENT:,} letters; shorten them.")
            self.turns[k] = replace(turn, comment=f"{turn.comment or ''} {comment}".strip())
        elif comment:
            self.comments.append(comment)

    def last_bear_off(self) -> Move | None:
        """The move with which a roll that was not played would end the game."""
        moves = legal_moves(self.state.position, self.unplayed) if self.unplayed and not self.state.offer else []
        return next((move for move in moves if not move.result.rearmost), None)

    def _take_back_half_play(self) -> None:
        """A game may be given up in the middle of a play. A forced play often goes unwritten."""
        last = self.turns[-1] if self.turns and not self.held else None
        if last and last.move and last.dice and (last.illegal or "").startswith(UNFINISHED):
            self.undo()
            legal = legal_moves(self.state.position, last.dice)
            if len(legal) == 1 and not last.move.steps:
                self.play(last.dice, legal[0])
            else:
                self.unplayed = last.dice
            self.remark(last.comment)

    def _close(self, winner: int, written: int) -> None:
        self._take_back_half_play()
        if winner == self.player and self.unplayed and (move := self.last_bear_off()):
            self.play(self.unplayed, move)
        if self.winner is None:
            # For a number that cannot be believed: the least resignation that ends the match.
            needed = self.state.away(SEATS[winner]) if written else 1
            level = min(BACKGAMMON, max(1, -(-needed // self.state.cube)))
            self.resign(1 - winner, self.state.cube * level, self.unplayed)

    def finish(self, winner: int | None, written: int, next_score: Score | None) -> GameRead:
        """With the result as the file gives it. The next game's score is believed before that."""
        if scored := winner_by_score(self.game().score_before, next_score):
            if self.winner is None and winner not in (None, scored[0]):
                self.notes.append("is said to be won by one player, but the next score gives it to the other.")
            winner, written = scored[0], written or scored[1]
        if self.fault and self.winner is None and winner is not None:
            self.winner, self.points = winner, scored[1] if scored else self.state.cube
        elif self.winner is None and winner is not None:
            self._close(winner, written)
        # Some sites write only the points that the match needed, and one writes a code in the thousands.
        if self.winner is not None and 0 < written <= BACKGAMMON * self.state.cube * OFFERED[self.state.offer]:
            by_jacoby = not self.state.match_length and not self.state.cube_owner and self.state.board.is_finished
            ends_match = 0 < self.state.away(SEATS[self.winner]) <= min(written, self.points)
            if written != self.points and not (
                self.fault or self.turns[-1].action == "resign" or by_jacoby or ends_match
            ):
                self.notes.append(f"is scored as {written}, although its play gives {self.points}.")
            self.points = written
        notes = () if self.fault else tuple(self.notes)
        return GameRead(self.game(), replace(self.state, dice=self.unplayed), self.fault, notes, tuple(self.comments))
