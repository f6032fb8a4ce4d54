from dataclasses import replace

import numpy as np
import pytest

from bgvision.render.emphasis import Emphasis
from bgvision.render.examples import encode_picture
from bgvision.render.scene import render_board
from bgvision.vision.graph.windows import by_point

samples = pytest.importorskip("bgvision.training.vision.strip_samples", reason="needs the adapt extra")


@pytest.mark.parametrize("seed", range(6))
def test_a_sample_holds_every_checker_buried_or_not(seed):
    render = render_board(seed, pixels=40_000, emphasis=Emphasis.PILES | Emphasis.BAR)
    sample, truth = samples.sample(np.random.default_rng(seed), render), render.counts()
    either_way = [by_point(sample.points[..., None], upside_down)[:, 0].tolist() for upside_down in (False, True)]
    assert truth[:24].tolist() in either_way
    assert sample.beside[0].tolist() == truth[24:].tolist()


def test_borne_off_checkers_count_only_where_the_picture_shows_them():
    render = render_board(0, pixels=40_000, emphasis=Emphasis.PILES)
    right_edge = int(render.halves[..., 0].max())
    cut = replace(render, picture=encode_picture(render.rgb()[:, :right_edge]))
    hidden = replace(render, borne_off=np.zeros(2, int))
    whole, part, none = (
        samples.sample(np.random.default_rng(0), each).beside[1].sum() for each in (render, cut, hidden)
    )
    assert whole > part > none == 0
