import numpy as np
import pytest
from PIL import Image

from bgvision.report.canvas import WHITE, Canvas


def ink(place):
    canvas = Canvas(Image.new("RGB", (200, 100)))
    canvas.text(place, "cube 64", 18, WHITE)
    return np.asarray(canvas.finished()).sum()


@pytest.mark.parametrize("place", [(2, 50), (199, 50), (100, -8), (0, 100)])
def test_a_label_near_the_edge_is_drawn_whole(place):
    assert ink(place) == pytest.approx(ink((100, 50)), rel=0.02)
