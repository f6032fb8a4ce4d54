"""Replay one game's cells. The rules say whose each is; the columns are asked only where the rules are silent."""

import re
from dataclasses import dataclass, replace

from bgvision.errors import BgvisionError
from bgvision.game.illegal import HOME_POINTS, why_illegal, why_impossible
from bgvision.game.mat.lines import Cell
from bgvision.game.mat.positions import illegal_move, with_set_position
from bgvision.game.match import SEATS, Game
from bgvision.game.moves import Dice, Move, legal_moves
from bgvision.game.notation import Play, parse_steps, play_of
from bgvision.game.position import BAR, Position
from bgvision.game.replay import OFFERED, Replay, bad_turn
from bgvision.game.state import GameState

TURN_KINDS = ("roll", "double", "beaver", "take", "pass")
UNPLAYED = re.compile(r"\?+|illegal play", re.I)
IDLE_DIE = re.compile(r"(?<!\S)0/0(?!\S)")
"""Some sites write this for a die that is left over when the last checker is off."""
BACKGAMMON = 3


@dataclass(frozen=True)
class GameRead:
    game: Game
    fault: tuple[int, str] | None = None
    """The line at which the replay stopped, and why."""
    winner_guessed: bool = False


def _closed_out(position: Position) -> bool:
    return position.counts[BAR] > 0 and max(position.counts[BAR - HOME_POINTS : BAR]) < -1


class _Reader:
    def __init__(self, start: GameState, cells: list[Cell], fill_forced: bool) -> None:
        self.replay = Replay(start)
        self.cells = cells
        self.fill_forced = fill_forced
        self.met_forced = False
        self.turn_known = False
        self.unplayed: Cell | None = None
        self.fault = self._read()

    def _read(self) -> tuple[int, str] | None:
        following = iter([cell for cell in self.cells if cell.kind in TURN_KINDS][1:])
        replay = self.replay
        for cell in self.cells:
            try:
                if cell.kind in TURN_KINDS:
                    self._turn(cell, next(following, None))
                elif cell.kind == "position":
                    self._settle_beaver()
                    replay.state, self.turn_known = with_set_position(replay.state, cell.text), False
                elif cell.kind == "comment" and replay.turns:
                    last = replay.turns[-1]
                    replay.turns[-1] = replace(last, comment=f"{last.comment or ''} {cell.text}".strip())
            except BgvisionError as error:
                return (self.unplayed or cell).line, error.message
        return None

    def _settle_beaver(self) -> None:
        """The take of a beaver often goes unwritten."""
        if self.replay.state.offer in ("B", "R") and self.replay.winner is None:
            self.replay.take()

    def _seat(self, cell: Cell, following: Cell | None) -> None:
        """Put the player who rolls or doubles on turn."""
        replay, state = self.replay, self.replay.state
        paired = not cell.opens_row or (following is not None and not following.opens_row)
        if not self.turn_known:
            # A first row of one turn, with more to come, is the right player's, however it is spaced.
            by_order = following and not paired and (cell.column is None or state.board == Position.start())
            replay.state = replace(state, turn=SEATS[1 if by_order else cell.column or 0])
            if not replay.turns:
                replay.start = replay.state
        elif (paired or cell.column == 1) and cell.column != replay.player and replay.winner is None:
            if _closed_out(state.position):
                replay.state = replace(state, turn=-state.turn)
            elif cell.kind == "roll" and not any(turn.redoubled for turn in replay.turns):
                raise bad_turn("The other player's turn is missing before this roll")
        self.turn_known = True

    def _turn(self, cell: Cell, following: Cell | None) -> None:
        replay = self.replay
        if self.unplayed:
            raise BgvisionError("bad_turn", "The play is not given, but the game goes on; write its moves.")
        if cell.kind == "roll":
            self._settle_beaver()
            if not replay.state.offer:
                self._seat(cell, following)
            self._roll(cell, last=following is None)
        elif cell.kind == "take":
            replay.take()
        elif cell.kind == "pass":
            replay.drop()
        elif cell.kind == "beaver" or replay.state.offer:
            replay.take(redoubled=True)
        else:
            self._seat(cell, following)
            self._double(cell.number)

    def _double(self, value: int | None) -> None:
        state = self.replay.state
        if value and value != 2 * state.cube:
            # In money play, tied opening rolls may have turned the cube, which no file records.
            if state.match_length or state.cube_owner or value.bit_count() != 1 or value < 2:
                raise bad_turn(f"The cube is on {state.cube}, so it cannot be doubled to {value}")
            self.replay.state = replace(state, cube=value // 2)
        self.replay.double()

    def _roll(self, cell: Cell, last: bool) -> None:
        if not cell.number or UNPLAYED.fullmatch(cell.text):
            self.unplayed = cell
            return
        position, dice = self.replay.state.position, divmod(cell.number, 10)
        if self.replay.winner is not None or self.replay.state.offer:
            self.replay.play(dice, Move((), position))  # Refused, with the reason.
        elif cell.text.lower().startswith("illegal"):
            self.replay.play(dice, _given_position(position, dice, cell.text))
        elif steps := parse_steps(IDLE_DIE.sub("", cell.text)):
            if reason := why_impossible(position, steps):
                raise bad_turn(f"{cell.text} cannot be played, as {reason}")
            self.replay.play(dice, play_of(position, dice, steps))
        else:
            legal = legal_moves(position, dice)
            self.met_forced |= len(legal) == 1
            if len(legal) == 1 and self.fill_forced:
                self.replay.play(dice, legal[0])
            elif legal and last:
                self.unplayed = cell
            else:
                self.replay.play(dice, play_of(position, dice, ()))

    def mishaps(self) -> tuple[bool, int]:
        return self.fault is not None, sum(bool(turn.illegal) for turn in self.replay.turns)

    def _winner(self) -> int | None:
        for kind, swap in (("wins", 0), ("loses", 1)):
            for cell in self.cells:
                if cell.kind == kind and cell.column is not None:
                    return cell.column ^ swap
        return 1 - self.replay.player if self.unplayed and self.unplayed.text else None

    def _likely_winner(self) -> int:
        """Had the right player won, most programs would have said so beside a last turn of the left player's."""
        board, last = self.replay.state.board, [cell for cell in self.cells if cell.kind in TURN_KINDS][-1:]
        return 0 if last and last[0].opens_row else int(board.pips > board.flipped().pips)

    def finish(self, next_score: tuple[int, int] | None) -> GameRead:
        replay = self.replay
        if self.fault:
            return GameRead(replay.game(), self.fault)
        endings = [cell for cell in self.cells if cell.kind in ("wins", "loses", "resigned")]
        score = replay.game().score_before
        gains = [after - before for before, after in zip(score, next_score or score, strict=True)]
        written = next((cell.number for cell in endings if cell.number), max(gains))
        scored, guessed = min(gains) == 0 < max(gains), False
        if replay.winner is None and (scored or endings):
            winner = gains.index(max(gains)) if scored else self._winner()
            if winner is None:
                winner, guessed = self._likely_winner(), True
            dice = divmod(self.unplayed.number, 10) if self.unplayed and self.unplayed.number else None
            replay.resign(1 - winner, _resigned_points(replay.state, winner, written), dice)
        # Some sites write only the points that the match needed, and one writes a code in the thousands.
        if replay.winner is not None and 0 < written <= BACKGAMMON * replay.state.cube * OFFERED[replay.state.offer]:
            replay.points = written
        return GameRead(replay.game(), winner_guessed=guessed)


def _given_position(position: Position, dice: Dice, text: str) -> Play:
    move, legal = illegal_move(position, text), legal_moves(position, dice) or [Move((), position)]
    same = next((other for other in legal if other.result == move.result), None)
    return Play(same) if same else Play(move, why_illegal(position, dice, move, legal))


def _resigned_points(state: GameState, winner: int, written: int) -> int:
    """For a number that cannot be believed: the least resignation that ends the match."""
    needed = state.away(SEATS[winner]) if written else 1
    return state.cube * min(BACKGAMMON, max(1, -(-needed // state.cube)))


def read_game(start: GameState, cells: list[Cell], next_score: tuple[int, int] | None) -> GameRead:
    """A roll with one legal move and none written was either left to the reader or overlooked: later turns tell."""
    reader = _Reader(start, cells, fill_forced=True)
    if reader.met_forced and any(reader.mishaps()):
        reader = min(reader, _Reader(start, cells, fill_forced=False), key=_Reader.mishaps)
    return reader.finish(next_score)
