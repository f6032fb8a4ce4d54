from itertools import product

import numpy as np
import pytest

from bgvision.vision.clusters import Cluster
from bgvision.vision.colours import hue_embeddings, split_colours
from bgvision.vision.decode import TOTALS, decode
from bgvision.vision.views import Pyramid

FLAT = np.ones((TOTALS, TOTALS))


def test_a_sixteenth_checker_is_taken_from_the_least_certain_point():
    choices = [{(8, 0): 0.99, (7, 0): 0.01}, {(8, 0): 0.7, (7, 0): 0.3}, {(0, 3): 1.0}]
    assert decode(choices, FLAT).options == [(8, 0), (7, 0), (0, 3)]


def test_a_short_side_is_not_filled_up_against_the_evidence():
    odds = np.outer(*[np.r_[np.full(15, 0.1), 1]] * 2)
    assert decode([{(14, 0): 0.99, (15, 0): 0.01}], odds).options == [(14, 0)]


@pytest.mark.parametrize("seed", range(10))
def test_decoding_equals_trying_every_layout(seed):
    rng = np.random.default_rng(seed)
    odds = rng.random((TOTALS, TOTALS))
    options = [[(0, 0), (int(rng.integers(1, 9)), 0), (0, int(rng.integers(1, 9)))] for _ in range(6)]
    choices = [dict(zip(each, rng.dirichlet(np.ones(3)), strict=True)) for each in options]
    weights = {
        layout: np.prod([choice[option] for choice, option in zip(choices, layout, strict=True)])
        * odds[tuple(np.sum(layout, 0))]
        for layout in product(*options)
        if np.sum(layout, 0).max() < TOTALS
    }
    best, total, decoded = max(weights, key=weights.get), sum(weights.values()), decode(choices, odds)
    assert (tuple(decoded.options), decoded.chance) == (best, pytest.approx(weights[best] / total))
    empty_third = sum(weight for layout, weight in weights.items() if layout[2] == (0, 0))
    assert decoded.marginals[2][0, 0] == pytest.approx(empty_third / total)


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
    faces = np.array([(150, 40, 25), (50, 90, 25), (75, 20, 12), (25, 45, 12)], np.uint8)  # Lit, then in shadow.
    photo = Pyramid(faces[None].repeat(20, 0).repeat(20, 1))
    groups = [[Cluster(np.array([10.0 + 20 * k, 10]), np.eye(2) * 16, 1, 1)] for k in range(4)]
    odds, close = split_colours(hue_embeddings(photo, [*groups, []]), np.array([5, 5, 5, 5, 0]))
    assert (odds[:4] * odds[0] > 0).tolist() == [True, False, True, False]
    assert not close
