import pytest

from bgvision.game.position import Position
from bgvision.reviewing.kinds import kind_of

CASES = [
    ("opening", {24: 2, 13: 5, 8: 2, 6: 4, 5: 2}, {24: 1, 23: 1, 13: 4, 11: 1, 8: 3, 6: 5}),
    ("opening", {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}, {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}),
    ("blitz", {24: 2, 13: 5, 8: 1, 6: 3, 3: 2, 1: 2}, {25: 2, 13: 5, 8: 3, 6: 5}),
    ("prime", {23: 2, 13: 1, 8: 2, 7: 2, 6: 3, 5: 3, 4: 2}, {24: 1, 22: 1, 13: 3, 8: 2, 7: 2, 6: 3, 5: 3}),
    ("prime", {13: 3, 9: 2, 8: 2, 7: 2, 6: 2, 5: 2, 4: 2}, {25: 1, 13: 3, 8: 3, 6: 4, 5: 2, 4: 2}),
    ("holding game", {20: 2, 13: 3, 8: 2, 6: 4, 5: 2, 4: 2}, {13: 3, 8: 3, 7: 2, 6: 3, 4: 2, 3: 2}),
    ("holding game", {20: 2, 13: 4, 8: 3, 6: 4, 4: 2}, {20: 2, 13: 3, 9: 2, 8: 2, 6: 4, 3: 2}),
    ("back game", {24: 2, 22: 2, 20: 1, 13: 2, 8: 2, 6: 4, 5: 2}, {13: 3, 8: 3, 7: 2, 6: 3, 4: 2, 2: 2}),
    ("middle game", {24: 1, 13: 1, 9: 2, 8: 3, 6: 4, 4: 2, 3: 2}, {23: 1, 13: 4, 9: 2, 8: 2, 6: 4, 5: 2}),
    ("race", {12: 2, 8: 3, 6: 5, 5: 3, 4: 2}, {11: 3, 8: 2, 6: 5, 5: 3, 4: 2}),
    ("bear-off", {6: 4, 5: 3, 2: 2}, {6: 5, 4: 3, 1: 2}),
]


@pytest.mark.parametrize(("kind", "mover", "opponent"), CASES, ids=[case[0] for case in CASES])
def test_a_textbook_position_has_its_kind_from_both_sides(kind, mover, opponent):
    position = Position.from_points(mover, opponent)
    assert kind_of(position) == kind_of(position.flipped()) == kind
