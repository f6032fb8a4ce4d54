"""Grade one decision from the engine's answer, and say whether it counts towards the PR.

XG does not publish which decisions count. The rules here are gammonview's reconstruction.
"""

from dataclasses import replace
from typing import NamedTuple

from bgvision.engine.advice import CubeAction, RankedMove
from bgvision.engine.worth.cube_choices import Choice, cube_loss, doubled_equity, right_choice
from bgvision.game.match import Turn
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.questions import BEST_PLAYS

PLAYS_ALIKE = 0.0001
CUBE_CHOICES_ALIKE = 0.001
OBVIOUS_NO_DOUBLE = 0.2
HOPELESS = -0.9
CUBE_CHOICES: dict[str, Choice] = {"play": "no-double", "double": "double", "take": "take", "pass": "pass"}


class Place(NamedTuple):
    """A turn, and where it stands in its match."""

    game: int
    number: int
    turn: Turn


def played_among(ranked: list[RankedMove], turn: Turn) -> RankedMove:
    return next(move for move in ranked if turn.move and move.move.result == turn.move.result)


def play_decision(place: Place, ranked: list[RankedMove]) -> Decision:
    """`ranked` ends with the worst legal move, and is empty for a dance."""
    turn = place.turn
    if not ranked:
        return Decision(place.game, place.number, turn.player, turn.state, "", "", 0.0, counts=False)
    played = played_among(ranked, turn)
    loss = played.loss or 0.0
    counts = max(move.loss or 0 for move in ranked) >= PLAYS_ALIKE
    moves = tuple(move for rank, move in enumerate(ranked) if rank < BEST_PLAYS or move is played)
    return Decision(
        place.game, place.number, turn.player, turn.state, played.notation, ranked[0].notation, loss, counts, moves
    )


def _counts(action: CubeAction, choice: Choice, loss: float) -> bool:
    if choice not in ("double", "no-double"):
        return abs(action.double_take - action.double_pass) >= CUBE_CHOICES_ALIKE
    doubled = doubled_equity(action)
    alike = abs(action.no_double - doubled) < CUBE_CHOICES_ALIKE
    obvious = action.no_double - doubled > OBVIOUS_NO_DOUBLE or max(action.no_double, doubled) < HOPELESS
    return loss >= CUBE_CHOICES_ALIKE or not (alike or obvious)


def cube_decision(place: Place, action: CubeAction) -> Decision:
    turn = place.turn
    choice = "beaver" if turn.redoubled else CUBE_CHOICES[turn.action]
    loss, best = cube_loss(action, choice), right_choice(action, choice)
    state = replace(turn.state, dice=None)
    counts = _counts(action, choice, loss)
    return Decision(place.game, place.number, turn.player, state, choice, best, loss, counts, (), action)
