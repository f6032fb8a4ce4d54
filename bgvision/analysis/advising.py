"""Add the engine's advice to an analysis that has a state."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.analysis.corrections import corrected
from bgvision.analysis.doubts.note import Note
from bgvision.analysis.options import Options
from bgvision.analysis.played import NO_MOVE, graded_cube_choice, graded_move, only_choice, why_better
from bgvision.analysis.players import Players
from bgvision.analysis.result import Analysis
from bgvision.engine import pubeval
from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.errors import BgvisionError
from bgvision.game.moves import Move
from bgvision.game.notation import legal_play
from bgvision.game.state import GameState

if TYPE_CHECKING:
    from bgvision.engine.neural import NeuralEngine

Progress = Callable[[int, int], None]
"""Called with a rollout's games so far and in all."""


@lru_cache(maxsize=2)
def neural_engine(models: Path | None) -> "NeuralEngine":
    from bgvision.engine.neural import NeuralEngine

    return NeuralEngine(models)


@dataclass(frozen=True)
class Adviser:
    state: GameState
    players: Players
    options: Options
    progress: Progress | None = None

    def advised(self, analysis: Analysis, turn_known: bool = True, no_dice_seen: bool = True) -> Analysis:
        """A choice that cannot have been played is an error, beside the advice."""
        played = None
        try:
            played = self._played_move()
        except BgvisionError as error:
            analysis = replace(analysis, error=error)
        if not self.options.hint:
            return analysis
        if self.state.dice:
            return self._with_moves(analysis, played)
        if not no_dice_seen:
            return replace(analysis, remark="There is no advice until the roll is known; give it with --dice.")
        if self.options.engine == "pubeval" or self.options.cubeless:
            cause = "--cubeless leaves the cube out" if self.options.cubeless else "pubEval cannot judge the cube"
            return replace(analysis, remark=f"There is no roll, and {cause}; give the roll with --dice.")
        return self._with_cube_action(analysis, turn_known)

    @property
    def _engine(self) -> "NeuralEngine":
        return neural_engine(self.options.models_folder)

    def _barred_double(self) -> str | None:
        reason, mover = self.state.why_no_double(), self.players.name(self.players.at(self.state.turn))
        return reason and f"{mover.title()} cannot double: {reason}"

    def _played_move(self) -> Move | None:
        state, text, choice = self.state, self.options.played, self.options.cube_choice
        if choice and choice != "no-double" and (barred := self._barred_double()):
            cure = "give the doubler with --on-roll, and the cube as it was before the double with --cube"
            raise BgvisionError("illegal_play", f"{barred}; {cure}.")
        if choice == "beaver" and not state.beavers:
            raise BgvisionError("illegal_play", "A beaver needs money play that allows it; add --beavers.")
        if text is None or choice:
            return None
        if not state.dice:
            raise BgvisionError("bad_play", "A play cannot be judged without its roll; give it, as in --dice 31.")
        try:
            return legal_play(state.position, state.dice, text)
        except BgvisionError as error:
            message = error.message
            with suppress(BgvisionError):
                if legal_play(state.position.flipped(), state.dice, text).steps:
                    other = self.players.name(self.players.at(-state.turn))
                    message = f"{message.rpartition(';')[0]}; if {other} played it, add --on-roll {other}."
            raise BgvisionError(error.code, message) from None

    def _ranked(self, state: GameState, played: Move | None = None) -> list[RankedMove]:
        if self.options.engine == "pubeval":
            return pubeval.rank_moves(state)
        return self._engine.rank_moves(state, self.options.depth, self.options.cubeless, played)

    def _with_moves(self, analysis: Analysis, played: Move | None) -> Analysis:
        state, options = self.state, self.options
        ranked = self._ranked(state, played)
        analysis = self._weighed(analysis, "best move", _best(ranked), lambda other: _best(self._ranked(other)))
        if options.rollout and ranked:
            ranked = self._engine.roll_out_moves(
                state, ranked, options.rollout, options.cubeless, played, options.seed, self.progress
            )
        # However few are asked for, a play that a rollout cannot tell from the best is listed.
        close = max((rank for rank, move in enumerate(ranked, 1) if move.rollout and move.rollout.too_close), default=0)
        return replace(
            analysis,
            moves=tuple(ranked[: max(options.top, close) if options.top else None]),
            why=why_better(state, ranked[0], ranked[1]) if len(ranked) > 1 else None,
            played=graded_move(state, ranked, played) if played else None,
            remark=None if ranked else "There is no legal move.",
        )

    def _cube_action(self, state: GameState) -> CubeAction | None:
        return self._engine.cube_action(state, self.options.depth)

    def _verdict(self, state: GameState) -> str:
        action = self._cube_action(state)
        return action.verdict if action else "no double"

    def _rolled_out(self, state: GameState, action: CubeAction | None) -> CubeAction | None:
        if not (action and self.options.rollout):
            return action
        return self._engine.roll_out_cube(state, action, self.options.rollout, self.options.seed, self.progress)

    def _with_cube_action(self, analysis: Analysis, turn_known: bool) -> Analysis:
        action, barred, choice = self._cube_action(self.state), self._barred_double(), self.options.cube_choice
        if action:
            analysis = self._weighed(analysis, "cube action", action.verdict, self._verdict)
        action = self._rolled_out(self.state, action)
        analysis = replace(analysis, cube_action=action, remark=barred and f"{barred}.")
        if choice and not analysis.error:
            analysis = replace(analysis, played=graded_cube_choice(action, choice) if action else only_choice(choice))
        if turn_known or choice:
            return analysis
        other = replace(self.state, turn=-self.state.turn)
        theirs = self._cube_action(other)
        return replace(
            analysis, opponent_cube_action=theirs if analysis.interrupted else self._rolled_out(other, theirs)
        )

    def _weighed(self, analysis: Analysis, subject: str, ours: str, advice: Callable[[GameState], str]) -> Analysis:
        """Each doubt about a point says whether its alternative would change the search's advice."""

        def weighed(doubt: Note) -> Note:
            if doubt.kind != "point" or not doubt.change:
                return doubt
            mover = self.players.at(self.state.turn)
            position, _ = corrected(self.state.position, doubt.change.corrections, self.players, mover)
            if position.is_finished:
                return doubt
            theirs = advice(self.state.with_position(position))
            verdict = "is the same either way" if ours == theirs else f"would then be {theirs}"
            return replace(doubt, message=f"{doubt.message} The {subject} {verdict}.", same_best_move=ours == theirs)

        return replace(analysis, doubts=tuple(map(weighed, analysis.doubts)))


def _best(ranked: list[RankedMove]) -> str:
    return ranked[0].notation if ranked else NO_MOVE
