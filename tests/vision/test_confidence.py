import json

import cv2
import numpy as np
import pytest

from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.confidence import WEIGHTS, calibrated
from bgvision.vision.graph.counting.evidence import GROUPS
from bgvision.vision.graph.counting.layout import SURE_CONFIDENCE, read_layout
from bgvision.vision.models import load_models
from bgvision.vision.photo import Photo, load_photo
from bgvision.vision.reader import run_stages


@pytest.fixture(scope="module")
def signs(seat):
    return run_stages(load_photo(seat), load_models()).board.signs


def test_the_shipped_weights_are_for_todays_signs(signs):
    assert list(json.loads(WEIGHTS.read_text())["weights"]) == list(signs)


@pytest.mark.parametrize("worse", [{"decoder_log_odds": 0.0}, {"equal_brightness": 9.0}, {"on_the_bar": 1.0}])
def test_a_bad_sign_lowers_the_confidence(signs, worse):
    assert calibrated(signs | {name: np.array(value) for name, value in worse.items()}, 0) < calibrated(signs, 0)


def test_a_ruined_photo_is_less_sure_than_a_clear_one(seat, signs):
    ruined = run_stages(Photo(cv2.blur(load_photo(seat).rgb, (31, 31))), load_models()).board
    assert ruined.layout.confidence < calibrated(signs, 0)


def test_a_layout_is_unsure_when_the_rules_overruled_a_plain_colour(signs):
    counts = np.eye(COUNTS)[np.pad([5] * 6, (0, GROUPS - 6))] + 1e-9
    three_each, four_light = (np.where(np.arange(GROUPS) < points, 0.9999, 0.0001) for points in (3, 4))
    four_light[3] = 0.9995
    assert calibrated(signs, read_layout(counts, three_each).overruled) > SURE_CONFIDENCE
    assert calibrated(signs, read_layout(counts, four_light).overruled) < SURE_CONFIDENCE
