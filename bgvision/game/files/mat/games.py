"""Replay one game's cells. The rules say whose each is; the columns are asked only where the rules are silent."""

import re
from dataclasses import replace

from bgvision.errors import BgvisionError
from bgvision.game.files.mat.lines import Cell, GameText
from bgvision.game.files.mat.positions import position_after_illegal_play, set_position
from bgvision.game.files.scribe import GameRead, Score, Scribe, winner_by_score
from bgvision.game.moves import Dice, legal_moves
from bgvision.game.notation import parse_steps
from bgvision.game.position import Position
from bgvision.game.replay import bad_turn
from bgvision.game.state import GameState

TURN_KINDS = ("roll", "double", "beaver", "take", "pass")
ENDING_KINDS = ("wins", "loses", "resigned")
UNPLAYED = re.compile(r"\?.*|illegal play", re.I)
NO_STEP = re.compile(r"(?<!\S)0/0(?!\S)|^can ?not move.*", re.I)
"""Some sites write 0/0 for a die that is left over when the last checker is off."""


class _Reader(Scribe):
    def __init__(self, start: GameState, checkers: int, text: GameText, fill_forced: bool) -> None:
        super().__init__(start, checkers)
        self.cells = text.cells
        self.fill_forced = fill_forced
        self.met_forced = False
        following = iter([cell for cell in self.cells if cell.kind in TURN_KINDS][1:])
        with self:
            for cell in self.cells:
                self.line = cell.line
                if cell.kind in TURN_KINDS:
                    self._turn(cell, next(following, None))
                elif cell.kind == "position":
                    self.jump(**set_position(cell.text))
                elif cell.kind == "comment":
                    self.remark(cell.text)
            if text.fault:
                self.line, cause = text.fault
                raise BgvisionError("bad_line", f"{cause}; correct that line.")

    def _player(self, cell: Cell, following: Cell | None) -> int:
        """Who rolls or doubles."""
        paired = not cell.opens_row or (following is not None and not following.opens_row)
        if not self.turn_known:
            # A first row of one turn, with more to come, is the right player's, however it is spaced.
            by_order = following and not paired and (cell.column is None or self.state.board == Position.start())
            return 1 if by_order else cell.column or 0
        # Programs put a double, and the turns after a beaver, in either column.
        trusted = self.may_skip() or (cell.kind == "roll" and not any(turn.redoubled for turn in self.turns))
        return cell.column if trusted and cell.column is not None and (paired or cell.column) else self.player

    def _turn(self, cell: Cell, following: Cell | None) -> None:
        if cell.kind in ("take", "pass"):
            self.answer(cell.kind == "take")
        elif cell.kind == "roll":
            self.settle_beaver()
            self.seat(self._player(cell, following))
            self._roll(cell)
        else:
            self.seat(self._player(cell, following))
            if cell.kind == "beaver":
                self.check("take")
            elif not self.state.offer:
                self._check_value(cell.number)
            self.turn_cube(self.player)

    def _check_value(self, value: int | None) -> None:
        state = self.state
        if value and value != 2 * state.cube:
            # In money play, tied opening rolls may have turned the cube, which no file records.
            if state.match_length or state.cube_owner or value.bit_count() != 1 or value < 2:
                raise bad_turn(f"The cube is on {state.cube}, so it cannot be doubled to {value}")
            self.state = replace(state, cube=value // 2)

    def _roll(self, cell: Cell) -> None:
        dice = divmod(cell.number, 10) if cell.number else None
        if not dice or UNPLAYED.fullmatch(cell.text):
            self.hold(dice)
        elif cell.text.lower().startswith("illegal"):
            self.roll_to(dice, position_after_illegal_play(self.state.position, cell.text))
        else:
            self._steps(dice, cell.text)

    def _steps(self, dice: Dice, text: str) -> None:
        try:
            steps = parse_steps(NO_STEP.sub("", text))
        except BgvisionError as junk:
            self.hold(dice, junk)
            return
        if not steps and self.winner is None and len(legal := legal_moves(self.state.position, dice)) == 1:
            self.met_forced = True
            steps = legal[0].steps if self.fill_forced else ()
        self.roll(dice, steps)

    def mishaps(self) -> tuple[bool, int, int]:
        return self.fault is not None, len(self.notes), sum(bool(turn.illegal) for turn in self.turns)

    def _written_winner(self) -> int | None:
        for kind, swap in (("wins", 0), ("loses", 1)):
            for cell in self.cells:
                if cell.kind == kind and cell.column is not None:
                    return cell.column ^ swap
        return None

    def _likely_winner(self) -> int:
        last = [cell for cell in self.cells if cell.kind in TURN_KINDS][-1:]
        if self.held and last[0].text:
            return self.player if self.last_bear_off() else 1 - self.player
        self.notes.append("does not show by its spacing who won it, so that is a guess.")
        # Had the right player won, most programs would have said so beside a last turn of the left player's.
        return 0 if last and last[0].opens_row else int(self.state.board.pips > self.state.board.flipped().pips)

    def read(self, next_score: Score | None) -> GameRead:
        endings = [cell for cell in self.cells if cell.kind in ENDING_KINDS]
        written, winner = next((cell.number for cell in endings if cell.number), 0), self._written_winner()
        by_words = endings and self.winner is None and not winner_by_score(self.game().score_before, next_score)
        if by_words and not self.fault:
            winner = self._likely_winner() if winner is None else winner
            if not written and not self.last_bear_off():
                self.notes.append("is resigned without a number of points, so it counts as a single game.")
        return self.finish(winner, written, next_score)


def read_game(text: GameText, start: GameState, checkers: int, next_score: Score | None) -> GameRead:
    """A roll with one legal move and none written was either left to the reader or overlooked: later turns tell."""
    reader = _Reader(start, checkers, text, fill_forced=True)
    if reader.met_forced and any(reader.mishaps()):
        reader = min(reader, _Reader(start, checkers, text, fill_forced=False), key=_Reader.mishaps)
    return reader.read(next_score)
