import numpy as np
import pytest

from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.trays import render_trays
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.layout import COUNTED
from bgvision.vision.graph.counting.strips import Strips
from bgvision.vision.graph.counting.trays import by_colour, count_off
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import load_model

CERTAIN = np.eye(COUNTS)


def strips_seeing(corners, off=(0, 0), on_board=20):
    points = np.log(CERTAIN[[1] * min(on_board, 24) + [0] * (24 - on_board)] + 1e-9)
    bar = np.log(CERTAIN[[max(0, on_board - 24), 0]] + 1e-9)
    return Strips(points, np.zeros(24), bar, np.log(CERTAIN[list(off)] + 1e-9), np.array(corners, float))


def test_each_corners_count_goes_to_the_colour_that_lies_there():
    strips = strips_seeing([(6, 0, 0, 2.5), (0.1, 4, 0, 0)])
    off = by_colour(CERTAIN[[5, 3, 0, 2]], strips)
    assert off.argmax(1).tolist() == [7, 3] and off.max(1).min() > 0.95


def test_what_only_the_close_look_sees_is_no_checker():
    assert by_colour(CERTAIN[[5, 0, 1, 0]], strips_seeing([(6, 0, 0.02, 0), (0, 0, 0, 0)]))[0, 5] > 0.95


def test_the_count_of_a_corner_with_both_colours_is_given_to_neither():
    assert by_colour(CERTAIN[[9, 0, 0, 0]], strips_seeing([(5, 0, 0, 0), (4, 0, 0, 0)], off=(5, 4)))[:, 9].max() < 0.5


def test_towers_elsewhere_keep_their_rough_count():
    assert by_colour(CERTAIN[[0, 0, 0, 0]], strips_seeing(np.zeros((2, 4)), off=(6, 0))).argmax(1).tolist() == [6, 0]


@pytest.mark.parametrize(("on_board", "drawn"), [(30, False), (20, True)])
def test_a_full_board_or_a_drawing_gets_no_close_look(on_board, drawn):
    render, strips = render_trays(UNSEEN_SEEDS), strips_seeing(np.ones((2, 4)), on_board=on_board)
    off = count_off(Pyramid(render.rgb()), pytest.fail, render.halves, strips, np.array(drawn))
    assert off.argmax(1).tolist() == [0, 0]


def test_a_render_of_trays_is_the_same_whatever_was_rendered_before():
    first = render_trays(3).picture
    render_trays(2), render_trays(99)
    assert np.array_equal(render_trays(3).picture, first)


def test_a_count_that_the_shipped_model_finds_likelier_than_not_is_mostly_right():
    model, sure = load_model("trays"), []
    for render in map(render_trays, range(UNSEEN_SEEDS, UNSEEN_SEEDS + 1000)):
        photo = Pyramid(render.rgb())
        side = np.linalg.norm(render.halves.mean(1) - photo.extent / 2, axis=1).argmin()
        strips = strips_seeing([np.eye(2)[side].repeat(2) * 9, np.zeros(4)])
        chances = count_off(photo, model, render.halves, strips, np.array(False))[0]
        if chances.max() > COUNTED:
            sure.append(chances.argmax() == len(render.checkers) - len(render.unseen))
    assert len(sure) >= 67 and np.mean(sure) >= 0.75, sure
