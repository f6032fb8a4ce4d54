"""Neil Kazaross's match equity table (Kazaross-XG2); its notice is in the table's file."""

from functools import cache
from xml.etree import ElementTree

from bgvision.errors import BgvisionError
from bgvision.game.state import GameState
from bgvision.model_files import SHIPPED_MODELS

TABLE = SHIPPED_MODELS / "Kazaross-XG2.xml"


def table_notice() -> str:
    return TABLE.read_text(encoding="utf-8").partition("<!--")[2].partition("-->")[0]


@cache
def match_equity_tables() -> tuple[list[list[float]], list[float]]:
    root = ElementTree.parse(TABLE).getroot()
    before, after = (
        [[float(entry.text or "") for entry in row] for row in root.findall(f"{name}-crawford-table/row")]
        for name in ("pre", "post")
    )
    return before, after[0]


def match_winning_chance(away: int, opponent_away: int, crawford_played: bool) -> float:
    """At the start of a game. Unless `crawford_played`, a game in which one side is 1 away is the Crawford game."""
    before, after = match_equity_tables()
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
