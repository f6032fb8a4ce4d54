"""OpenGammon's ID: `white:black:cube:dice:who acted last:phase:scores:length`. White is the bottom player."""

from bgvision.errors import BgvisionError
from bgvision.game.position import CHECKERS_A_SIDE, Position
from bgvision.game.state import BOTTOM, CENTRE, TOP, GameState

CURE = "copy the whole ID again"
ENDED = ("P", "G", "M", "F", "RG", "RM", "FF")
"""The phases after a pass, the last bear-off, a resignation or a forfeit."""


def from_opengammon_id(text: str) -> GameState:
    from gvformat.ogid import parse_ogid

    try:
        given = parse_ogid(text)
    except ValueError:
        raise BgvisionError("bad_id", f"The OpenGammon ID is cut short or garbled; {CURE}.") from None
    white, black, *_ = text.split(":")
    if set(white) & set(black):
        raise BgvisionError("bad_id", f"The OpenGammon ID has both players on one point; {CURE}.")
    if given.game_state in ENDED or given.cube_action == "P":
        cure = "copy the ID from before the game's last action"
        raise BgvisionError("game_over", f"The OpenGammon ID is of a game that is over; {cure}.")
    if given.nrof_checkers != CHECKERS_A_SIDE:
        variant = f"a game with {given.nrof_checkers} checkers a side, such as hypergammon"
        raise BgvisionError("unsupported", f"The OpenGammon ID is of {variant}; give one of backgammon.")
    offered = given.cube_action == "O"
    given = given.flipped() if offered else given  # The turn stays the doubler's.
    turn = BOTTOM if given.mover_is_white else TOP
    position = Position((-given.board[0], *given.board[1:]))
    return GameState(
        board=position if turn == BOTTOM else position.flipped(),
        turn=turn,
        dice=(given.die1, given.die2) if given.die1 and not offered else None,
        offer="D" if offered else None,
        cube=given.cube_value,
        cube_owner={"player": turn, "opponent": -turn}.get(given.cube_owner, CENTRE),
        match_length=given.match_length,
        bottom_score=given.score_white,
        top_score=given.score_black,
        crawford=given.crawford,
    ).checked("bad_id", CURE)
