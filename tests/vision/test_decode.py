from itertools import product

import numpy as np
import pytest

from bgvision.vision.graph.counting.colours import face_colours, hue_embeddings, split_colours
from bgvision.vision.graph.counting.decode import TOTALS, decode
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import Pyramid

FLAT = np.ones((TOTALS, TOTALS))


def table(*items):
    chances = np.zeros((len(items), 31))
    for row, item in zip(chances, items, strict=True):
        row[np.array(list(item)) + 15] = list(item.values())
    return chances


def test_a_sixteenth_checker_is_taken_from_the_least_certain_point():
    assert decode(table({8: 0.99, 7: 0.01}, {8: 0.7, 7: 0.3}, {-3: 1.0}), FLAT).counts.tolist() == [8, 7, -3]


def test_a_short_side_is_not_filled_up_against_the_evidence():
    odds = np.outer(*[np.r_[np.full(15, 0.1), 1]] * 2)
    assert decode(table({14: 0.99, 15: 0.01}), odds).counts.tolist() == [14]


@pytest.mark.parametrize("seed", range(10))
def test_decoding_equals_trying_every_layout(seed):
    rng = np.random.default_rng(seed)
    odds = rng.random((TOTALS, TOTALS))
    options = [[0, int(rng.integers(1, 9)), -int(rng.integers(1, 9))] for _ in range(6)]
    items = [dict(zip(each, rng.dirichlet(np.ones(3)), strict=True)) for each in options]
    weights = {}
    for layout in product(*options):
        totals = tuple(np.maximum(np.outer([1, -1], layout), 0).sum(1))
        if max(totals) < TOTALS:
            weights[layout] = np.prod([item[n] for item, n in zip(items, layout, strict=True)]) * odds[totals]
    best, total, decoded = max(weights, key=weights.get), sum(weights.values()), decode(table(*items), odds)
    assert (tuple(decoded.counts), decoded.chance) == (best, pytest.approx(weights[best] / total, rel=1e-3))
    for k in range(6):
        empty = sum(weight for layout, weight in weights.items() if layout[k] == 0)
        assert decoded.marginals[k, 15] == pytest.approx(empty / total, rel=1e-3)


def test_colours_split_in_two_and_an_item_between_them_is_doubtful():
    odds, close = split_colours(np.array([[2.0], [2.1], [-2.0], [-2.1], [0.0]]), np.array([5, 5, 5, 5, 0.2]))
    assert odds[0] * odds[2] < -25
    assert abs(odds[4]) < 0.1
    assert not close


def test_checkers_that_all_look_alike_are_one_colour_unless_there_are_too_many():
    alike = np.array([[0.1], [0.2], [-0.1], [-0.2]])
    assert (split_colours(alike, np.full(4, 3))[0] > 0).all()
    odds, close = split_colours(alike, np.full(4, 7))
    assert close
    assert odds[0] * odds[2] < 0


def test_two_hues_of_one_brightness_split_though_the_learned_embedding_is_blind_to_them():
    faces = np.array([(150, 40, 25), (50, 90, 25), (75, 20, 12), (25, 45, 12)])  # Lit, then in shadow.
    odds, close = split_colours(hue_embeddings(faces, np.eye(5, 4, dtype=bool)), np.array([5, 5, 5, 5, 0]))
    assert (odds[:4] * odds[0] > 0).tolist() == [True, False, True, False]
    assert not close


def test_a_dark_checker_with_a_white_inlay_is_dark():
    radius = np.hypot(*np.indices((60, 60)) - 30)
    rgb = np.select([radius < 10, radius < 20], [255, 30], 128).astype(np.uint8)[..., None].repeat(3, 2)
    checker = Things(np.array([[30.0, 30]]), np.eye(2)[None] * 40, np.ones(1))
    assert face_colours(Pyramid(rgb), checker).max() < 60
