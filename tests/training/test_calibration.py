import numpy as np
import pytest

from bgvision.errors import BgvisionError
from bgvision.vision.graph.counting.signs import Signs

pytest.importorskip("sklearn")
from bgvision.training.vision.calibration import fitted_weights


def test_fitting_finds_how_much_each_sign_matters():
    rng = np.random.default_rng(0)
    odds, short = rng.normal(2, 3, 4000), rng.random(4000) < 0.3
    exact = rng.logistic(size=4000) < 0.5 * odds - 2 * short
    nothing = Signs(*[0] * len(Signs._fields))
    signs = [nothing._replace(decoder_log_odds=a, short_side=b) for a, b in zip(odds, short, strict=True)]
    expected = nothing._replace(decoder_log_odds=0.5, short_side=-2)._asdict()
    assert fitted_weights(list(zip(signs, exact, strict=True))) == pytest.approx(expected, rel=0.15)


def test_readings_that_are_all_wrong_teach_nothing():
    with pytest.raises(BgvisionError, match="both right and wrong"):
        fitted_weights([([1.0] * len(Signs._fields), False)] * 5)
