import numpy as np
import pytest

from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.writing.cube import Chance, CubeWatch, SeenCube, cube_in, with_face_weights
from bgvision.film.decoding.writing.scribe import A_BAD_DOUBLE, A_DOUBLE
from bgvision.game.position import Position
from bgvision.render.films.script import Table, Thrown

from .scenes import moved

RACE = Position.from_points({12: 5, 11: 5, 8: 5}, {9: 3, 8: 4, 6: 4, 5: 4})
"""Light is far behind."""
RACE_TURNS = [
    ((6, 5), ((12, -1), (11, -1), (6, 2))),
    ((4, 3), ((16, 1), (17, 1), (20, -2))),
    ((6, 5), ((12, -1), (11, -1), (6, 2))),
    ((4, 3), ((16, 1), (17, 1), (20, -2))),
]


@pytest.mark.parametrize(
    ("x", "confidence", "counts"), [(3, 0.5, False), (3, 0.95, True), (6.5, 0.5, True), (-1, 0.5, True)]
)
def test_an_unclear_cube_counts_only_where_a_cube_rests(x, confidence, counts):
    assert (cube_in(x, 5, 2, confidence) is not None) == counts


def test_one_clear_look_at_an_offer_outweighs_the_engines_dislike():
    offer, worst = SeenCube(4.8, 5.9, 2, 0.9), A_DOUBLE + A_BAD_DOUBLE
    chances = [Chance(side, [seen], [None], worst) for side, seen in ((1, None), (-1, offer), (1, None))]
    assert CubeWatch([None], 1).cubes(chances, False, {}).doubles == [False, True, False]


def test_a_face_that_is_misread_all_game_makes_no_second_double():
    rest, offer, misread = SeenCube(14, 6, 64, 0.99), SeenCube(8, 6, 2, 0.99), SeenCube(14, 11, 4, 0.9)
    looks = with_face_weights([rest] * 6 + [offer] + [misread] * 81)
    chances = [Chance((-1) ** k, looks[2 * k : 2 * k + 1], looks[2 * k + 1 : 2 * k + 2], A_DOUBLE) for k in range(44)]
    assert np.flatnonzero(CubeWatch([rest], 1).cubes(chances, False, {}).doubles).tolist() == [3]


@pytest.mark.parametrize("behind", [False, True])
def test_a_game_that_ends_on_a_double_by_the_side_that_is_behind_is_doubted(behind, moments_of, engine):
    board = RACE
    tables = [Table(board)] * 4
    for number, (dice, changes) in enumerate(RACE_TURNS[: 3 + behind]):
        thrown, after = (Thrown(dice, 1, number),), moved(board, *changes)
        tables += [Table(board, thrown), Table(after, thrown), Table(board := after)]
    decoder = Decoder(engine, "bottom-right")
    for moment in moments_of([*tables, *[Table(board, cube=2, offered=True)] * 3]):
        decoder.add(moment)
    turns = decoder.final_record().match.games[0].turns
    assert turns[-1].action == "pass" and ("is behind" in (turns[-1].doubt or "")) == behind
