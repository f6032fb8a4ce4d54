from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bgvision.engine.boards import ROLL_CHANCES, to_board
from bgvision.engine.neural import NeuralEngine
from bgvision.engine.search.playout import dice_of
from bgvision.engine.search.rollout import Settings, Start, could_be_nothing, roll_out, standard_error
from bgvision.engine.worth.stakes import PRESENT, stakes_of
from bgvision.game.position import Position
from bgvision.game.state import BOTTOM, TOP, GameState

ENGINE = NeuralEngine()
RACE = GameState(Position.from_points({9: 1, 7: 1, 6: 2, 5: 2, 3: 2}, {10: 1, 8: 1, 6: 2, 5: 2, 2: 2}))
SHORT = Position.from_points({6: 2, 5: 1, 3: 2, 1: 1}, {6: 2, 5: 2, 3: 1, 2: 1})
LAST_SHOT = Position.from_points({6: 2, 5: 1, 2: 2, 1: 2}, {22: 1, 6: 3, 5: 3, 4: 2, 3: 2, 2: 2, 1: 2})


def games_of(state, games, **options):
    start = Start(to_board(state.position), 0, [PRESENT])
    return roll_out(lambda: ENGINE.search, stakes_of(state), [start], Settings(games, **options))


def test_the_first_two_rolls_are_stratified():
    dice = np.array([dice_of(3, game)[:2] for game in range(1296)])
    for ply in range(2):
        assert np.bincount(dice[36:72, ply]) == pytest.approx(36 * ROLL_CHANCES)
    pairs = Counter(map(tuple, dice.tolist()))
    assert all(count == round(1296 * ROLL_CHANCES[a] * ROLL_CHANCES[b]) for (a, b), count in pairs.items())


def test_a_seed_gives_the_same_games_on_any_number_of_cores():
    state = GameState(Position.start())
    one, three, other = (games_of(state, 8, cores=cores, seed=seed) for cores, seed in ((1, 1), (3, 1), (3, 2)))
    assert (one.equities == three.equities).all()
    assert (one.outcomes == three.outcomes).all()
    assert (one.equities != other.equities).all()


def test_the_stated_error_matches_the_spread_between_seeds_and_halves_with_four_times_the_games():
    runs = {games: [games_of(RACE, games, seed=seed).equities[0] for seed in range(40)] for games in (36, 144)}
    stated = {games: np.sqrt(np.mean([standard_error(run) ** 2 for run in runs[games]])) for games in runs}
    for games in runs:
        # 40 seeds give the spread to about 11%.
        assert np.std([run.mean() for run in runs[games]], ddof=1) == pytest.approx(stated[games], rel=0.3)
    assert stated[144] == pytest.approx(stated[36] / 2, rel=0.1)
    assert stated[36] < 0.5 / np.sqrt(36), "Plain games would have a deviation of over 1."


@pytest.mark.parametrize(
    "cube",
    [
        {},
        {"cube": 2, "cube_owner": BOTTOM},
        {"match_length": 7, "bottom_score": 2, "top_score": 4},
        {"match_length": 7, "bottom_score": 4, "top_score": 1, "turn": TOP},
    ],
)
def test_a_rollout_with_a_live_cube_finds_a_solved_bearoff(cube):
    state = GameState(SHORT, **cube)
    exact, rolled = ENGINE.cube_action(state, 2), ENGINE.roll_out_cube(state, ENGINE.cube_action(state, 0), 432)
    # The games' own cube decisions are not perfect, which the standard error doesn't cover.
    assert rolled.no_double == pytest.approx(exact.no_double, abs=0.01 + 3 * rolled.rollout.standard_error)
    assert rolled.double_take == pytest.approx(exact.double_take, abs=0.01 + 3 * rolled.rollout.take_standard_error)
    assert rolled.probabilities.win == pytest.approx(exact.probabilities.win, abs=0.005)  # The one-sided table.
    assert 0 < rolled.rollout.standard_error < 0.015
    assert ENGINE.roll_out_cube(state, exact, 432).no_double == exact.no_double


def test_the_chances_in_a_match_come_from_play_with_no_cube():
    state = GameState(LAST_SHOT, match_length=5, bottom_score=3, top_score=1)
    start = Start(to_board(state.position), 0, [PRESENT])
    without_cube = roll_out(lambda: ENGINE.search, stakes_of(state, cubeless=True), [start], Settings(72))
    assert games_of(state, 72).outcomes == pytest.approx(without_cube.outcomes, abs=0.002)


def test_the_best_few_moves_and_the_played_one_are_rolled_out():
    state = GameState(LAST_SHOT, dice=(3, 1))
    worst = ENGINE.rank_moves(state, 1)[-1].move
    ranked = ENGINE.rank_moves(state, 1, played=worst)
    moves = ENGINE.roll_out_moves(state, ranked, 72, played=worst)
    rolled = [move for move in moves if move.rollout]
    assert moves[: len(rolled)] == sorted(rolled, key=lambda move: -move.equity)
    assert sorted(move.xgid for move in moves) == sorted(move.xgid for move in ranked)
    assert (rolled[-1].move, rolled[-1].rollout.too_close) == (worst, False)
    assert rolled[-1].loss == rolled[0].equity - rolled[-1].equity > 0.1


def test_named_rivals_are_rolled_out_in_place_of_the_best_few():
    state = GameState(LAST_SHOT, dice=(3, 1))
    ranked = ENGINE.rank_moves(state, 0)
    rival, played = ranked[2].move, ranked[-1].move
    moves = ENGINE.roll_out_moves(state, ranked, 4, played=played, horizon=2, rivals=[rival.result.counts])
    assert {move.move for move in moves if move.rollout} == {rival, played}
    assert max(move.equity for move in moves) == moves[0].equity


def test_plays_with_the_same_future_are_too_close_to_tell_apart():
    state = replace(RACE, dice=(6, 5))
    best = ENGINE.rank_moves(state, 1)[0]
    first, second = ENGINE.roll_out_moves(state, [best, best], 12)
    assert first.equity == second.equity, "Each play gets the same dice."
    assert (first.rollout.too_close, second.rollout.too_close) == (False, True)


def test_few_games_need_a_wider_gap():
    differences = np.array([0.5, 1, 2.5])
    assert differences.mean() > 2 * standard_error(differences)
    assert could_be_nothing(differences)
    assert not could_be_nothing(np.tile(differences, 3))


def test_ctrl_c_gives_the_games_so_far():
    def interrupt(done, total):
        assert total == 10**6
        if done == stop_at:
            raise KeyboardInterrupt

    action, stop_at = ENGINE.cube_action(RACE, 0), 20
    cut, whole = ENGINE.roll_out_cube(RACE, action, 10**6, progress=interrupt), ENGINE.roll_out_cube(RACE, action, 20)
    assert cut == replace(whole, rollout=replace(whole.rollout, interrupted=True))
    stop_at = 1
    with pytest.raises(KeyboardInterrupt):
        ENGINE.roll_out_cube(RACE, action, 10**6, progress=interrupt)
