"""Short games, as the tables that a camera would see."""

from bgvision.game.position import Position
from bgvision.render.films.script import Table, Thrown

START = Position.start()


def moved(board, *changes):
    counts = list(board.counts)
    for point, change in changes:
        counts[point] += change
    return Position(tuple(counts))


def game_of(*turns):
    """Each turn is light's or dark's in turn: the roll that is seen, if any, and the board that follows."""
    tables, board = [Table(START)] * 2, START
    for number, (dice, after) in enumerate(turns):
        thrown = (Thrown(dice, 1, number),) if dice else ()
        tables += [Table(board, thrown), Table(after, thrown), Table(after)]
        board = after
    return tables


FIVE_POINT = moved(START, (8, -1), (6, -1), (5, 2))
THEIR_BAR_POINT = moved(FIVE_POINT, (12, 1), (17, 1), (18, -2))
TWO_TURNS = game_of(((3, 1), FIVE_POINT), ((6, 1), THEIR_BAR_POINT))
