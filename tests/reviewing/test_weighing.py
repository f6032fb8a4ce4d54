from dataclasses import asdict

import pytest

from bgvision.engine.advice import Rollout
from bgvision.reviewing.questions import cube_action
from bgvision.reviewing.weighing import SEARCH_ERROR, weighed

CHANCES = [0.5, 0.1, 0.0, 0.1, 0.0]


def play(source, equity, loss=0.0, error=None):
    rollout = None if error is None else asdict(Rollout(36, error, too_close=True))
    return {"steps": [[source, 1, False]], "equity": equity, "loss": loss, "chances": CHANCES, "rollout": rollout}


def losses(answer):
    return [(each["steps"][0][0], round(each["loss"], 4)) for each in answer["plays"]]


SEARCHED = {"plays": [play(6, 0.3), play(5, 0.29, 0.01), play(4, 0.2, 0.1), play(3, -0.2, 0.5)]}


@pytest.mark.parametrize(("error", "loss"), [(0, 0.04), (SEARCH_ERROR, 0.07), (10, 0.1)])
def test_the_noisier_the_rollout_the_nearer_a_loss_stays_to_the_searchs(error, loss):
    rolled = {"plays": [play(6, 0.5, 0, error), play(4, 0.46, 0.04, error), play(5, 0.5)]}
    assert losses(weighed(SEARCHED, rolled)) == [(6, 0), (5, 0.01), (4, loss), (3, 0.5)]


def test_a_rollout_can_clear_an_error():
    rolled = {"plays": [play(4, 0.5, 0, SEARCH_ERROR), play(6, 0.3, 0.2, SEARCH_ERROR)]}
    assert losses(weighed(SEARCHED, rolled)) == [(4, 0), (6, 0.05), (5, 0.06), (3, 0.55)]


def test_a_cubes_equities_and_chances_are_mixed_and_a_pass_stays():
    searched = {"no_double": 0.6, "double_take": 0.8, "double_pass": 1.0, "chances": CHANCES, "depth": 2}
    rollout = asdict(Rollout(36, SEARCH_ERROR, True, SEARCH_ERROR, horizon=4))
    rolled = searched | {"no_double": 0.7, "double_take": 1.0, "chances": [0.6, *CHANCES[1:]], "rollout": rollout}
    action = cube_action(weighed(searched, rolled))
    figures = action.no_double, action.double_take, action.double_pass, action.probabilities.win
    assert figures == pytest.approx((0.65, 0.9, 1, 0.55))
    assert (action.rollout.weight, action.rollout.horizon, action.rollout.too_close) == (0.5, 4, False)
