from dataclasses import replace

import numpy as np
import pytest

from bgvision.transcription.cube import cube_in
from bgvision.transcription.moment import blind_moment


@pytest.mark.parametrize(
    ("x", "confidence", "counts"), [(3, 0.5, False), (3, 0.95, True), (6.5, 0.5, True), (-1, 0.5, True)]
)
def test_an_unclear_cube_counts_only_where_a_cube_rests(x, confidence, counts):
    moment = replace(blind_moment(0), cube=np.array([[x, 5, 2, confidence]]))
    assert (cube_in(moment) is not None) == counts
