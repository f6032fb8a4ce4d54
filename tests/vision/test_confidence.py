import cv2
import numpy as np
import pytest

from bgvision.errors import BgvisionError
from bgvision.model_files import record_models
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting import confidence
from bgvision.vision.graph.counting.layout import SURE_CONFIDENCE, is_confident, read_layout
from bgvision.vision.graph.counting.witnesses import Counts
from bgvision.vision.models import CONFIDENCE, load_confidence, load_models
from bgvision.vision.photo import Photo, load_photo
from bgvision.vision.reader import run_stages


@pytest.fixture(scope="module")
def signs(seat):
    return run_stages(load_photo(seat), load_models()).board.signs


def calibrated(signs, overruled=0):
    return confidence.calibrated(signs, load_confidence(), overruled)


def test_weights_for_other_signs_are_refused(tmp_path):
    (tmp_path / CONFIDENCE).write_text('{"format": 1, "weights": {"always": 1}}')
    record_models(tmp_path, CONFIDENCE)
    with pytest.raises(BgvisionError, match="not this reader's"):
        load_confidence(tmp_path)


@pytest.mark.parametrize("worse", [{"decoder_log_odds": 0.0}, {"equal_brightness": 9.0}, {"loose_outline": 0.5}])
def test_a_bad_sign_lowers_the_confidence(signs, worse):
    assert calibrated(signs._replace(**worse)) < calibrated(signs)


def test_a_photo_needs_more_confidence_than_a_drawing():
    assert is_confident(0.98, drawn=True) and not is_confident(0.98, drawn=False) and is_confident(0.995, drawn=False)


def test_a_ruined_photo_is_less_sure_than_a_clear_one(seat, signs):
    ruined = run_stages(Photo(cv2.blur(load_photo(seat).rgb, (31, 31))), load_models()).board
    assert ruined.layout.confidence < calibrated(signs)


def test_a_layout_is_unsure_when_the_rules_overruled_a_plain_colour(signs):
    points, none = np.eye(COUNTS)[np.pad([5] * 6, (0, 18))] + 1e-9, np.eye(COUNTS)[[0, 0]]
    three_each, four_light = (np.where(np.arange(24) < light, 0.9999, 0.0001) for light in (3, 4))
    four_light[3] = 0.9995
    assert calibrated(signs, read_layout(Counts(points, three_each, none, none)).overruled) > SURE_CONFIDENCE
    assert calibrated(signs, read_layout(Counts(points, four_light, none, none)).overruled) < SURE_CONFIDENCE
