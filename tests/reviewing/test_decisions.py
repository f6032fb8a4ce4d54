from dataclasses import replace

import pytest

from bgvision.engine.advice import CubeAction, Probabilities, RankedMove, Rollout
from bgvision.game.match import Turn
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import GameState
from bgvision.reviewing.decisions import Place, cube_decision, play_decision
from bgvision.reviewing.grades import Rating

STATE = GameState(Position.start(), dice=(3, 1))
MOVES = legal_moves(STATE.position, STATE.dice)


def cube(action, no_double, take, redoubled=False):
    answer = CubeAction(no_double, take, 1.0, Probabilities(0.7, 0.1, 0, 0.05, 0), 2)
    return cube_decision(Place(0, 5, Turn(0, action, STATE, redoubled=redoubled)), answer)


def play(*losses):
    """The last move is the one played."""
    ranked = [RankedMove(move, "", 2, -loss, loss) for move, loss in zip(MOVES, losses, strict=False)]
    return play_decision(Place(0, 5, Turn(0, "play", STATE, ranked[-1].move)), ranked)


@pytest.mark.parametrize(
    ("action", "no_double", "take", "loss", "counts"),
    [
        pytest.param("play", 0.6, 0.7, 0.1, True, id="a missed double"),
        pytest.param("play", 0.9, 1.4, 0.1, True, id="a missed cash"),
        pytest.param("play", 0.6, 0.5, 0, True, id="a close no double"),
        pytest.param("play", 0.3, 0.05, 0, False, id="an obvious no double"),
        pytest.param("play", 1.3, 2.4, 0, False, id="far too good"),
        pytest.param("play", -0.95, -1.0, 0, False, id="hopeless"),
        pytest.param("double", 1.0, 1.9, 0, False, id="a cash that could have waited"),
        pytest.param("double", 0.3, 0.05, 0.25, True, id="a wrong double always counts"),
        pytest.param("double", 1.3, 2.4, 0.3, True, id="a double when too good"),
        pytest.param("take", 0.9, 1.2, 0.2, True, id="a wrong take"),
        pytest.param("pass", 0.6, 0.7, 0.3, True, id="a wrong pass"),
        pytest.param("take", 0.9, 0.9995, 0, False, id="take and pass alike"),
    ],
)
def test_a_cube_decision_has_its_loss_and_counts_unless_obvious(action, no_double, take, loss, counts):
    decision = cube(action, no_double, take)
    assert (decision.loss, decision.counts) == (pytest.approx(loss), counts)
    assert decision.state == replace(STATE, dice=None)


def test_a_beaver_is_right_only_when_the_doubler_is_behind():
    assert cube("take", 0.1, -0.1, redoubled=True).loss == 0
    assert cube("take", 0.4, 0.3, redoubled=True).loss == pytest.approx(0.3)


def test_a_rollout_leaves_open_only_the_half_of_the_cube_action_that_is_close():
    rollout = Rollout(72, 0.01, too_close=True, take_too_close=True)
    action = CubeAction(1.3, 1.005, 1.0, Probabilities(0.7, 0.1, 0, 0.05, 0), 2, rollout=rollout)
    turns = Turn(0, "double", STATE), Turn(1, "take", replace(STATE, offer="D"))
    assert [cube_decision(Place(0, 5, turn), action).too_close for turn in turns] == [False, True]


def test_a_play_counts_only_when_there_is_a_real_choice():
    assert [play(*losses).counts for losses in ([0], [0, 0.00005], [0, 0.0002])] == [False, False, True]


def test_pr_is_500_times_the_loss_a_counted_decision():
    rating = Rating.of([play(0), play(0, 0.01), play(0, 0.03), play(0, 0.2)])
    assert (rating.pr, rating.errors) == (pytest.approx(500 * 0.24 / 3), (1, 0, 1))
    assert Rating.of([play(0)]).pr is None
