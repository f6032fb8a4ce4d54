from dataclasses import replace
from itertools import product

import pytest

import bgvision
from bgvision.analysis.advising import neural_engine
from bgvision.analysis.options import QUADRANTS
from bgvision.engine.worth.cube_choices import cube_loss, right_choice
from bgvision.engine.worth.match_equity import at_score, match_winning_chance
from bgvision.game.ids import parse_id
from bgvision.game.position import Position
from bgvision.game.state import BOTTOM, CENTRE, TOP, GameState
from bgvision.game.xgid import to_xgid

START = Position.start()
CLOSED_OUT = Position.from_points({6: 3, 5: 3, 4: 3, 3: 2, 2: 2, 1: 2}, {25: 4, 13: 5, 8: 3, 6: 3})
LAST_ROLL = Position.from_points({5: 1, 2: 1}, {1: 1})


def action(position, depth=2, **state):
    return neural_engine(None).cube_action(GameState(position, **state), depth)


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize(
    ("dice", "best"), [((3, 1), "8/5 6/5"), ((4, 2), "8/4 6/4"), ((6, 1), "13/7 8/7"), ((6, 5), "24/13")]
)
def test_the_book_openings_are_found(dice, best, depth):
    moves = neural_engine(None).rank_moves(GameState(START, dice=dice), depth)
    assert (moves[0].notation, moves[0].loss, moves[0].depth) == (best, 0, depth)
    assert moves[1].depth == depth


def test_all_four_cube_actions_occur():
    assert action(START).verdict == "no double"
    assert action(LAST_ROLL).verdict == "double/take"
    assert action(Position.from_points({1: 4}, {1: 4})).verdict == "double/pass"
    assert action(CLOSED_OUT).verdict == "too good"


def test_a_last_roll_double_has_exact_equities():
    found = action(LAST_ROLL)
    assert (found.no_double, found.double_take) == pytest.approx((2 / 36, 4 / 36), abs=1e-4)


def test_under_the_jacoby_rule_nothing_is_too_good_until_the_cube_is_turned():
    assert action(CLOSED_OUT, jacoby=True).verdict == "double/pass"
    assert action(CLOSED_OUT, jacoby=True, cube=2, cube_owner=BOTTOM).verdict == "too good"


def test_there_is_no_double_in_the_crawford_game_or_with_a_dead_cube():
    assert action(START, match_length=7, top_score=6, crawford=True) is None
    assert action(START, match_length=7, bottom_score=6) is None
    assert action(START, match_length=7, bottom_score=5, cube=2, cube_owner=BOTTOM) is None


@pytest.mark.parametrize("depth", [0, 1, 2])
@pytest.mark.parametrize("score", range(6))
def test_after_crawford_the_trailer_doubles_at_once(score, depth):
    found = action(START, depth, match_length=7, top_score=6, bottom_score=score)
    assert found.double
    assert found.take or score % 2, "Only an even score away gives the leader a free drop."


def test_at_double_match_point_equity_is_the_winning_chance():
    best = neural_engine(None).rank_moves(GameState(START, dice=(6, 4), match_length=1), 1)[0]
    assert best.equity == pytest.approx(2 * best.probabilities.win - 1, abs=1e-4)


def test_cubeless_equity_is_the_sum_of_the_chances():
    best = neural_engine(None).rank_moves(GameState(START, dice=(3, 1)), 1, cubeless=True)[0]
    p = best.probabilities
    assert best.equity == pytest.approx(
        2 * p.win - 1 + p.win_gammon + p.win_backgammon - p.lose_gammon - p.lose_backgammon, abs=1e-4
    )


def test_the_match_table_is_read_from_the_right_side():
    assert match_winning_chance(1, 2, crawford_played=False) == 0.67736
    assert match_winning_chance(2, 1, crawford_played=True) == pytest.approx(0.488, abs=0.001)
    assert match_winning_chance(1, 2, crawford_played=True) == pytest.approx(0.512, abs=0.001)


def test_a_score_beyond_the_table_is_refused_clearly():
    with pytest.raises(bgvision.BgvisionError, match="--match 0"):
        action(START, match_length=27)
    assert action(START, match_length=27, bottom_score=5, top_score=2).verdict == "no double"


@pytest.mark.parametrize(("turn", "owner", "home"), list(product((BOTTOM, TOP), (BOTTOM, TOP, CENTRE), QUADRANTS)))
def test_advice_depends_only_on_the_movers_side_of_things(turn, owner, home):
    position = Position.from_points({6: 4, 5: 3, 4: 3, 8: 2}, {6: 5, 5: 3, 4: 2, 9: 3})
    cube = 2 if owner else 1
    seen_by_mover = GameState(position, cube=cube, cube_owner=owner * turn, match_length=9, bottom_score=4, top_score=1)
    state = seen_by_mover
    if turn == TOP:
        state = replace(state, board=position.flipped(), turn=TOP, cube_owner=owner, bottom_score=1, top_score=4)
    answer = bgvision.hint(to_xgid(state), light_home=home, depth=1)
    assert answer.cube_action == neural_engine(None).cube_action(seen_by_mover, 1)
    assert (answer.cube_action is None) == (owner == -turn)
    moves = bgvision.hint(to_xgid(state), light_home=home, depth=1, dice=(5, 2)).moves
    assert moves[0].equity == neural_engine(None).rank_moves(replace(seen_by_mover, dice=(5, 2)), 1)[0].equity


def test_owning_the_cube_is_worth_more_than_the_opponent_owning_it():
    states = [GameState(START, dice=(3, 1), cube=2, cube_owner=owner) for owner in (BOTTOM, CENTRE, TOP)]
    owned, centred, unavailable = (neural_engine(None).rank_moves(state, 0)[0].equity for state in states)
    assert owned > centred > unavailable


@pytest.mark.parametrize("games", [0, 4])
def test_every_loss_is_the_best_equity_minus_the_rows(games):
    engine, state = neural_engine(None), parse_id("XGID=-D----B--c--CC-d----b---c-:0:0:-1:66:0:0:0:0:10")
    for rolled in (state, replace(state, dice=(2, 1)), GameState(START, dice=(2, 2))):
        moves = engine.rank_moves(rolled, 2, played=engine.rank_moves(rolled, 0)[-1].move)
        assert [move.loss for move in moves] == sorted(move.loss for move in moves)
        moves = engine.roll_out_moves(rolled, moves, games, horizon=2) if games else moves
        assert [move.loss for move in moves] == pytest.approx([moves[0].equity - move.equity for move in moves])


def test_a_beaver_doubles_a_bad_doubles_loss_and_a_plain_take_gives_half_of_it_back():
    plain, beavered = action(START), action(START, beavers=True)
    assert beavered.double_take == pytest.approx(2 * plain.double_take, abs=1e-3)
    assert (right_choice(plain, "take"), right_choice(beavered, "take")) == ("take", "beaver")
    assert cube_loss(beavered, "take") == pytest.approx(-plain.double_take, abs=1e-3)
    assert cube_loss(beavered, "double") == pytest.approx(beavered.no_double - beavered.double_take)
    assert cube_loss(beavered, "beaver") == 0


def test_a_good_double_or_one_that_reaches_the_cubes_limit_is_not_beavered():
    good = action(LAST_ROLL, beavers=True)
    assert (good.beaver, cube_loss(good, "beaver")) == (False, pytest.approx(4 / 36, abs=1e-4))
    assert not action(START, beavers=True, largest_cube_log=1).beaver


@pytest.mark.parametrize(("away", "taker_away", "take_point"), [(2, 2, 0.323), (2, 4, 0.186), (25, 25, 0.21)])
def test_the_take_point_counts_the_takers_redouble(away, taker_away, take_point):
    state = GameState(LAST_ROLL, match_length=25, bottom_score=25 - away, top_score=25 - taker_away)
    found = at_score(state, neural_engine(None).cube_action(state, 2))
    assert found.take_point == pytest.approx(take_point, abs=0.001 if away < 25 else 0.01)
    assert found.double_pass == pytest.approx(match_winning_chance(away - 1, taker_away, crawford_played=False))
