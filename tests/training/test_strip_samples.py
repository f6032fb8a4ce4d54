import numpy as np
import pytest

from bgvision.render.emphasis import Emphasis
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
