import json

import pytest

from bgvision.game.notation import parse_steps, play_of
from bgvision.game.position import Position
from bgvision.game.state import BOTTOM, CENTRE, TOP
from bgvision.render.films.film_set import FilmSet
from bgvision.render.films.script import Table, Thrown
from bgvision.render.films.shooting import SAMPLE_SEED, Shooting

PLAYS = [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 5), "24/13"), ((4, 1), "13/8"), ((6, 1), "13/7 8/7")]
UNSEEN = 3
"""That turn's dice are picked up at once, and a 32 would make its play too."""
LATER = Position((0, 0, 0, 2, 2, 2, 3, 2, 2, 0, 0, 0, -2, 2, 0, 0, 0, -2, -2, -3, -2, -2, -2, 0, 0, 0))
LATER_PLAYS = [((5, 4), "13/9 13/8"), ((6, 3), "13/10 13/7"), ((6, 2), "9/3 8/6"), ((5, 1), "10/5 7/6")]
SHOOTING = Shooting((1024, 576), 5)


def rendered_turns(position, plays):
    """Renders of each turn: its roll, and then its play. `plays` are by their turns' numbers."""
    film_set, turns = FilmSet(SAMPLE_SEED, SHOOTING.size, SHOOTING.tilts), []
    for number, (dice, play) in plays.items():
        seat = TOP if number % 2 else BOTTOM
        thrown = () if number == UNSEEN else (Thrown(dice, seat if number else CENTRE, number),)
        result = play_of(position, dice, parse_steps(play)).move.result
        boards = [board.flipped() if seat == TOP else board for board in (position, result)]
        turns.append([film_set.picture(Table(board, thrown)) for board in boards])
        position = result.flipped()
    return turns


@pytest.fixture(scope="session")
def pictures():
    return rendered_turns(Position.start(), dict(enumerate(PLAYS)))


@pytest.fixture(scope="session")
def much_later():
    """The pictures of some turns far on in the game, and their plays."""
    return rendered_turns(LATER, dict(enumerate(LATER_PLAYS, 20))), [play for _, play in LATER_PLAYS]


@pytest.fixture(scope="session")
def filmed():
    """What the pictures show, the shooting that fits them, and the turn that they leave open."""
    return [play for _, play in PLAYS], SHOOTING, UNSEEN


@pytest.fixture(scope="session")
def turns_on():
    def turns(page):
        record = json.loads(page.locator("#match[data-record]").get_attribute("data-record"))
        return [turn for game in record["games"] for turn in game["turns"]]

    return turns
