"""Chances of winning the match, from Neil Kazaross's table."""

from dataclasses import dataclass

from bgvision.engine.advice import CubeAction
from bgvision.engine.worth.kazaross import AFTER_CRAWFORD, BEFORE_CRAWFORD, NOTICE
from bgvision.errors import BgvisionError
from bgvision.game.state import GameState


@dataclass(frozen=True)
class AtScore:
    """A cube action as the doubler's chances of winning the match."""

    no_double: float
    double_take: float
    double_pass: float
    take_point: float
    """The least chance of winning the game with which to take: with no gammons, and with every redouble on time."""


def table_notice() -> str:
    """It must go wherever the table does."""
    return NOTICE


def match_winning_chance(away: int, opponent_away: int, crawford_played: bool) -> float:
    """At the start of a game. Unless `crawford_played`, a game in which one side is 1 away is the Crawford game."""
    before, after = BEFORE_CRAWFORD, AFTER_CRAWFORD
    if away <= 0 or opponent_away <= 0:
        return float(away <= 0)
    if max(away, opponent_away) > len(before):
        cause = f"The match equity table ends at {len(before)} away, and a player is {max(away, opponent_away)} away"
        raise BgvisionError("match_too_long", f"{cause}; such a score plays much like money, so use --match 0.")
    if crawford_played and 1 in (away, opponent_away):
        return after[away - 1] if opponent_away == 1 else 1 - after[opponent_away - 1]
    return before[away - 1][opponent_away - 1]


def chance_after(state: GameState, points: int) -> float:
    """The chance that the player on roll wins the match, once this game has given them `points`, or taken them."""
    away, other = state.away(state.turn), state.away(-state.turn)
    return match_winning_chance(away - max(points, 0), other + min(points, 0), 1 in (away, other))


def chance_of_equity(state: GameState, equity: float) -> float:
    """The match-winning chance that a normalised equity stands for. Both belong to the player on roll."""
    win, loss = chance_after(state, state.cube), chance_after(state, -state.cube)
    return loss + (win - loss) * (equity + 1) / 2


def _take_point(state: GameState, taker: int, cube: int) -> float:
    """For a double from `cube`. `taker` is 1 for the player on roll and -1 for the other."""
    lost, passed, won = (taker * chance_after(state, taker * n * cube) for n in (-2, -1, 2))
    may_redouble = state.away(taker * state.turn) > 2 * cube and 2 * cube != 2**state.largest_cube_log
    cash_point = 1 - _take_point(state, -taker, 2 * cube) if may_redouble else 1.0
    return cash_point * (passed - lost) / (won - lost)


def at_score(state: GameState, action: CubeAction) -> AtScore | None:
    """None for money. The player on roll is the doubler."""
    if not state.match_length:
        return None
    held, taken, passed = (
        min(1.0, max(0.0, chance_of_equity(state, equity)))
        for equity in (action.no_double, action.double_take, action.double_pass)
    )
    return AtScore(held, taken, passed, _take_point(state, -1, state.cube))
