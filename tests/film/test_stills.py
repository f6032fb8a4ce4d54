"""Which frames are read, going by thumbnails of a checkered table."""

import numpy as np

from bgvision.film.watching.stills import StillChooser

TABLE = np.kron(np.random.default_rng(0).integers(20, 140, (9, 16, 3)), np.ones((20, 20, 1))).astype(np.uint8)


def with_things(*boxes):
    """Each is its left, top, width and height."""
    rgb = TABLE.copy()
    for left, top, width, height in boxes:
        rgb[top : top + height, left : left + width] = 230
    return rgb


def chosen(pictures, rate=30):
    """The numbers of the frames, but for the first, which is always read."""
    chooser = StillChooser()
    stills = (chooser.glance(number / rate, rgb, number) for number, rgb in enumerate(pictures))
    return [still.frame for still in stills if still][1:]


def test_half_a_second_at_rest_is_read_and_motion_is_not():
    (rest,) = chosen(with_things((60 + 4 * (min(k, 25) + max(0, k - 40)), 0, 30, 100)) for k in range(65))
    assert 25 <= rest <= 40


def test_a_hand_that_creeps_after_resting_is_not_read_at_every_frame():
    assert len(chosen(with_things((100, 0, 12, 60 + k // 2)) for k in range(30))) <= 1


def test_tumbling_dice_are_read_only_once_they_lie():
    assert chosen([TABLE] * 3 + [with_things((40 + 9 * min(k, 12), 80, 8, 8)) for k in range(25)]) in ([15], [21])


def test_each_change_in_a_time_lapse_is_read_though_none_rests():
    checkers = [(40 + 30 * k, 80, 14, 14) for k in range(6)]
    assert chosen([*(with_things(*checkers[:k]) for k in range(7)), with_things(*checkers)]) == [1, 2, 3, 4, 5, 6]


def test_a_board_at_rest_is_read_ever_more_seldom_through_shake_and_flicker():
    pictures = ((np.roll(TABLE, 3 * (k % 2), 1) * (1 + 0.3 * (k % 3 == 1))).astype(np.uint8) for k in range(140))
    assert chosen(pictures, rate=5) == [8, 16, 32, 64, 128]
