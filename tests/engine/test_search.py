"""The search and the short bear-offs, against plain recursions over the rules."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from bgvision.engine.boards import ROLL_CHANCES, ROLLS, to_board
from bgvision.engine.neural import NeuralEngine
from bgvision.engine.worth.cube import EQUITIES
from bgvision.engine.worth.match_equity import chance_after, chance_of_equity
from bgvision.engine.worth.stakes import PRESENT, doubled_state, stakes_of
from bgvision.game.ids import parse_id
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.game.state import BOTTOM, TOP, GameState

ENGINE = NeuralEngine()
START = Position.start()
CLOSE_TAKE = parse_id("XGID=-CDB------------------cdc-:0:0:1:00:0:0:0:0:10")
SHORT = Position.from_points({6: 1, 3: 1, 2: 1}, {4: 1, 2: 2, 1: 1})
CUBES = [
    {},
    {"cube": 2, "cube_owner": BOTTOM},
    {"largest_cube_log": 1},
    {"match_length": 7, "bottom_score": 2, "top_score": 4},
    {"match_length": 5, "bottom_score": 1, "top_score": 3},
    {"match_length": 11, "top_score": 5, "cube": 2, "cube_owner": BOTTOM},
]
CHANCES = list(zip(map(tuple, ROLLS.tolist()), ROLL_CHANCES, strict=True))


def won(state):
    """For the player on roll: points, or twice the match-winning chance less one."""
    return 2 * chance_after(state, state.cube) - 1 if state.match_length else state.cube


def taken(state):
    return replace(state, cube=2 * state.cube, cube_owner=-state.turn)


@cache
def results(position):
    return [[move.result for move in legal_moves(position, roll)] for roll, _ in CHANCES]


@cache
def played(state, result):
    if result.is_finished:
        return won(state)
    after = replace(state, board=result if state.turn == BOTTOM else result.flipped(), turn=-state.turn)
    return -(rolling(after) if after.why_no_double() else max(rolling(after), min(rolling(taken(after)), won(after))))


@cache
def rolling(state):
    stakes = replace(state, board=None)  # Plays from different boards then meet in the cache.
    return ROLL_CHANCES @ [max(played(stakes, result) for result in roll) for roll in results(state.position)]


def unnormalised(state, equity):
    return 2 * chance_of_equity(state, equity) - 1 if state.match_length else equity * state.cube


@pytest.mark.parametrize("cube", CUBES)
def test_a_short_bearoff_is_solved_exactly_with_its_plays(cube):
    state = GameState(SHORT, **cube)
    action, moves = ENGINE.cube_action(state, 2), ENGINE.rank_moves(replace(state, dice=(2, 1)), 2)
    found = [action.no_double, action.double_take, *(move.equity for move in moves)]
    expected = [rolling(state), rolling(taken(state)), *(played(state, move.move.result) for move in moves)]
    assert [unnormalised(state, equity) for equity in found] == pytest.approx(expected, abs=1e-5)
    assert 2 * action.probabilities.win - 1 == pytest.approx(rolling(GameState(SHORT, match_length=1)), abs=1e-5)
    assert all(answer.exact for answer in (action, *moves))
    assert not ENGINE.cube_action(state, 0).exact


@pytest.mark.parametrize("depth", [0, 1, 2, 3])
def test_replies_that_tie_because_the_next_player_cashes_spoil_neither_the_take_nor_the_chances(depth):
    value = ENGINE.search.before_roll(to_board(CLOSE_TAKE.position)[None], depth, stakes_of(CLOSE_TAKE))[0]
    assert value[:3].sum() == pytest.approx(0.765, abs=0.002)
    assert value[EQUITIES + doubled_state(stakes_of(CLOSE_TAKE), 0, PRESENT)] < 1


def test_many_checkers_on_low_points_are_solved_too_unless_a_gammon_is_possible():
    action = ENGINE.cube_action(CLOSE_TAKE, 2)
    assert (action.verdict, action.double_take) == ("double/take", pytest.approx(0.952, abs=0.0005))
    assert not ENGINE.cube_action(GameState(Position.from_points({1: 2}, {1: 15})), 2).exact


@pytest.mark.parametrize("cube", CUBES)
@pytest.mark.parametrize(
    "position",
    [
        Position.from_points({6: 3, 5: 3, 4: 2, 3: 2, 1: 1}, {6: 4, 5: 3, 4: 2, 3: 2, 1: 1}),
        Position.from_points({6: 3, 5: 3, 4: 3, 8: 3, 7: 2, 13: 1}, {25: 1, 24: 1, 13: 4, 8: 3, 6: 4, 4: 2}),
    ],
)
def test_each_cube_state_and_the_chances_are_what_a_search_of_their_own_finds(position, cube):
    engine, state = NeuralEngine(), GameState(position, **cube)
    engine.evaluator = engine.evaluator._replace(pruning_net=engine.evaluator.net)  # So that pruning loses nothing.
    action, board = engine.cube_action(state, 2), to_board(position)[None]
    doubled = engine.search.before_roll(board, 2, stakes_of(taken(state)))[0, EQUITIES]
    cubeless = engine.search.before_roll(board, 2, stakes_of(state, cubeless=True))[0]
    assert unnormalised(state, action.double_take) == pytest.approx(unnormalised(taken(state), doubled), abs=1e-4)
    assert action.probabilities.win == pytest.approx(cubeless[:3].sum(), abs=1e-6)


def test_a_played_move_is_searched_as_deeply_as_the_best():
    state = GameState(START, dice=(3, 1))
    worst = ENGINE.rank_moves(state, 2)[-1]
    moves = ENGINE.rank_moves(state, 2, played=worst.move)
    kept = next(move for move in moves if move.move == worst.move)
    assert (worst.depth, kept.depth, kept.loss) == (0, 2, moves[0].equity - kept.equity)
    assert len({move.xgid for move in moves}) == len(moves) == 16


def test_a_roll_that_cannot_be_played_has_no_moves():
    closed = Position.from_points({25: 1, 6: 14}, dict.fromkeys(range(1, 7), 2))
    assert ENGINE.rank_moves(GameState(closed, dice=(3, 1)), 2) == []


def test_luck_averages_to_nothing_and_an_opening_roll_is_weighed_against_both_players():
    lucks = {roll: ENGINE.luck(GameState(START, turn=TOP, dice=roll[::-1])) for roll, _ in CHANCES}
    assert np.dot(list(lucks.values()), ROLL_CHANCES) == pytest.approx(0, abs=1e-9)
    assert lucks[6, 6] > lucks[3, 1] > 0 > lucks[2, 1]
    opening = GameState(START, dice=(3, 1))
    assert ENGINE.luck(opening, opening=True) == pytest.approx(ENGINE.rank_moves(opening, 0)[0].equity)


def test_threads_may_share_an_engine():
    states = [GameState(START, dice=roll) for roll, _ in CHANCES]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(lambda state: ENGINE.rank_moves(state, 1), states))
    assert together == [ENGINE.rank_moves(state, 1) for state in states]
