import numpy as np
import pytest

from bgvision.engine.boards import new_move_buffer, replies, to_board, to_position
from bgvision.game.moves import legal_moves
from bgvision.game.position import Position
from bgvision.training.engine.teachers import gnubg_board


def moves(mover, opponent, dice):
    return {str(move) for move in legal_moves(Position.from_points(mover, opponent), dice)}


def random_cases(count):
    rng = np.random.default_rng(0)
    for _ in range(count):
        mover = rng.choice(rng.integers(1, rng.choice([7, 9, 26]), 6), rng.integers(1, 16)).tolist()
        free = [point for point in range(1, 26) if 25 - point not in mover]
        opponent = rng.choice(rng.choice(free, 8), rng.integers(1, 16)).tolist()
        sides = ({point: side.count(point) for point in side} for side in (mover, opponent))
        yield Position.from_points(*sides), tuple(rng.integers(1, 7, 2).tolist())


def test_the_start_has_167_pips_and_16_ways_to_play_31():
    assert Position.start().pips == 167
    assert len(legal_moves(Position.start(), (3, 1))) == 16


def test_both_dice_must_be_played_if_they_can():
    assert moves({24: 1, 13: 1}, {19: 2, 7: 2, 8: 2}, (6, 1)) == {"24/23 13/7"}
    assert moves({13: 1}, {18: 2}, (6, 1)) == {"13/6"}


def test_the_larger_die_is_played_when_only_one_can_be():
    assert moves({13: 1}, {23: 2}, (5, 6)) == {"13/7"}


def test_a_checker_on_the_bar_enters_first():
    assert moves({25: 1, 8: 1}, {6: 2}, (6, 1)) == {"bar/18", "bar/24 8/2"}
    assert moves({25: 2, 8: 1}, {6: 2}, (6, 1)) == {"bar/24"}


def test_a_double_is_played_four_times():
    assert moves({8: 4}, {1: 1}, (6, 6)) == {"8/2(4)"}


def test_a_high_die_bears_off_only_the_rearmost_checker():
    assert moves({4: 1, 2: 1}, {1: 1}, (6, 5)) == {"4/off 2/off"}
    assert moves({7: 1, 1: 1}, {1: 1}, (6, 5)) == {"7/off"}


def test_a_hit_on_the_way_is_written_once_where_it_happens():
    assert moves({13: 1}, {18: 1}, (6, 2)) == {"13/7*/5", "13/5"}
    assert "8/5*(2) 6/3(2)" in moves({8: 2, 6: 2}, {20: 1}, (3, 3))


def test_two_sides_cannot_share_a_point():
    with pytest.raises(ValueError, match="6 point"):
        Position.from_points({6: 1}, {19: 1})


def test_the_search_kernel_finds_the_same_positions():
    buffer = new_move_buffer()
    for position, dice in random_cases(1500):
        start, stop = replies(to_board(position), max(dice), min(dice), buffer)
        found = sorted(to_position(board).flipped().counts for board in buffer[start:stop])
        assert found == (sorted(move.result.counts for move in legal_moves(position, dice)) or [position.counts])


def test_gnubg_agrees_on_10000_random_positions_and_rolls():
    gnubg = pytest.importorskip("gnubg_nn", reason="needs the teachers extra")

    def board(position):
        return gnubg_board(np.array(position.counts)).tolist()

    for position, dice in random_cases(10_000):
        ours = [gnubg.key_of_board(board(move.result)) for move in legal_moves(position, dice)]
        assert sorted(ours) == sorted(gnubg.moves(board(position), *dice)), (position, dice)
