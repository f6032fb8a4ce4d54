import numpy as np
import pytest

pytest.importorskip("sklearn")
from bgvision.training.vision.calibration import fitted_weights


def test_fitting_finds_how_much_each_sign_matters():
    rng = np.random.default_rng(0)
    odds, short = rng.normal(2, 3, 4000), rng.random(4000) < 0.3
    exact = rng.logistic(size=4000) < 0.5 * odds - 2 * short
    trials = [({"odds": a, "short": b}, right) for a, b, right in zip(odds, short, exact, strict=True)]
    assert fitted_weights(trials) == pytest.approx({"odds": 0.5, "short": -2}, rel=0.15)
