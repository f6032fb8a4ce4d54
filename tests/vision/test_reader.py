from pathlib import Path

import cv2
import numpy as np
import pytest

import bgvision
from bgvision.analysis.from_photo import interpret
from bgvision.analysis.options import Options
from bgvision.labeling.folder import load_folder
from bgvision.labeling.scoring import Tally, score_photo
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_board, render_no_board
from bgvision.training.labelled import labels_from
from bgvision.vision.graph import geometry
from bgvision.vision.graph.counting.colours import brighter_by
from bgvision.vision.graph.places import point_places
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.visibility import may_be_numbered
from bgvision.vision.models import load_models
from bgvision.vision.photo import Photo, load_photo


@pytest.fixture(scope="module")
def models():
    return load_models()


def test_every_sample_is_read_exactly(samples, models):
    for labelled in load_folder(samples):
        tally = score_photo(labelled.photo(), labelled.labels, models).tally
        assert (tally.exact, tally.right_dice, tally.right_cube) == (1, 1, 1), labelled.path.name
        assert tally.outline_error < 0.3


def test_unseen_renders_are_read_as_well_as_ever_and_none_is_sure_and_wrong(models):
    """The floor lies two boards under what the shipped models read."""
    tally, surely_wrong = Tally(), []
    for seed in range(40):
        render = render_board(UNSEEN_SEEDS + seed, obstacles=False)
        outcome = score_photo(Photo(render.rgb()), labels_from(render), models)
        tally += outcome.tally
        if outcome.wrong and interpret("", outcome.reading, Options(hint=False)).layout_sure:
            surely_wrong.append(seed)
    assert tally.exact >= 21
    assert not surely_wrong


@pytest.mark.parametrize(("degrees", "half_turn"), [(30, False), (-60, False), (180, True), (140, True)])
def test_the_layout_is_given_after_the_smallest_turn(degrees, half_turn, seat, seat_labels):
    rgb = np.pad(load_photo(seat).rgb, ((400, 400), (200, 200), (0, 0)))
    matrix = cv2.getRotationMatrix2D((rgb.shape[1] / 2, rgb.shape[0] / 2), degrees, 1)
    layout, truth = (
        bgvision.analyze(cv2.warpAffine(rgb, matrix, rgb.shape[1::-1]), hint=False).layout,
        seat_labels.layout(),
    )
    assert (layout.top, layout.bottom) == (
        (truth.bottom[::-1], truth.top[::-1]) if half_turn else (truth.top, truth.bottom)
    )


def test_photos_with_no_board_are_refused():
    noise = np.random.default_rng(0).integers(256, size=(600, 800, 3), dtype=np.uint8)
    for photo in (noise, noise * 0, *(render_no_board(UNSEEN_SEEDS + seed).rgb() for seed in range(4))):
        with pytest.raises(bgvision.BgvisionError, match="No backgammon board"):
            bgvision.analyze(photo)


def test_corners_may_come_in_any_order(seat, seat_labels):
    corners = geometry.outer_corners(seat_labels.halves)[[2, 0, 1, 3]] + 4
    assert bgvision.analyze(seat, corners=corners.tolist(), hint=False).layout == seat_labels.layout()


def test_corners_that_enclose_nothing_are_refused(seat):
    with pytest.raises(bgvision.BgvisionError, match="do not enclose"):
        bgvision.analyze(seat, corners=[(0, 0), (10, 10), (20, 20), (30, 30)])


def test_a_hand_over_the_points_is_named_and_never_sure():
    renders = (render_board(UNSEEN_SEEDS + seed) for seed in range(200))
    render = next(each for each in renders if (each.cover_classes() == 2).mean() > 0.08)
    analysis = bgvision.analyze(render.rgb(), hint=False)
    assert not analysis.layout_sure
    assert "hidden" in [doubt.kind for doubt in analysis.doubts]


def test_a_second_board_is_named_and_never_sure(seat):
    rgb = load_photo(seat).rgb
    analysis = bgvision.analyze(np.vstack([rgb, rgb]), hint=False)
    assert not analysis.layout_sure
    assert any("a second board" in doubt.message for doubt in analysis.doubts)


@pytest.mark.parametrize(
    ("drawn", "home", "doubted"),
    [(True, (5, 3, 2), True), (True, (5, 5, 5), False), (True, (3, 3, 2), False), (False, (5, 3), False)],
)
def test_a_short_sides_tall_stack_in_a_drawing_may_be_numbered(drawn, home, doubted):
    assert may_be_numbered(np.array(drawn), np.pad(home, (6, 20 - len(home)))) == doubted


@pytest.mark.parametrize("size", [(25, 1), (1, 25)])
def test_a_shake_in_one_direction_counts_as_blur(size, seat):
    rgb = load_photo(seat).rgb
    assert "blurred" not in bgvision.analyze(rgb, hint=False).reading.flaws
    assert "blurred" in bgvision.analyze(cv2.blur(rgb, size), hint=False).reading.flaws


def test_neighbours_tell_which_colour_is_lighter_under_a_shadow():
    centres = np.array([(0, 0), (2, 0), (0, 30), (2, 30), (4, 30), (4, 0)], float)
    light, lit = np.array([1, 0, 1, 0, 1, 0], bool), centres[:, 1] == 0
    faces = (np.where(light, 220, 150) * np.where(lit, 1, 0.3))[:, None] * np.ones(3)
    assert np.median(faces[light]) < np.median(faces[~light])
    tops = Things(centres, np.stack([np.eye(2)] * 6), np.ones(6))
    assert brighter_by(tops, faces, np.stack([light, ~light])) > 0.2


def test_a_long_row_that_passes_the_middle_stays_on_its_point():
    halves = geometry.split_board(geometry.rectangle(0, 0, 12.8, 12))
    centres = np.array([(0.5, 0.5 + k) for k in range(8)] + [(0.5, 11.5), (1.5, 11.5)])
    assert point_places(halves, centres).tolist() == [0] * 8 + [12, 13]


def with_patch_copied(rgb, centre, radius, targets):
    rgb, (x, y), inside = rgb.copy(), centre, np.hypot(*np.indices((2 * radius,) * 2) - radius) < radius
    patch = rgb[y - radius : y + radius, x - radius : x + radius].copy()
    for x, y in targets:
        rgb[y - radius : y + radius, x - radius : x + radius][inside] = patch[inside]
    return rgb


def test_round_inlays_in_mid_field_are_no_hit_checkers_when_none_is_missing(seat, seat_labels):
    checker = max((mark for mark in seat_labels.checkers if mark.name == "light"), key=lambda mark: mark.size)
    middles = [geometry.homography(geometry.UNIT_SQUARE, half) for half in seat_labels.halves]
    spots = np.vstack([geometry.apply(half, np.array([(0.3, 0.5), (0.55, 0.5)])) for half in middles]).astype(int)
    rgb = with_patch_copied(load_photo(seat).rgb, np.array(checker.centre_xy, int), int(checker.size / 2), spots)
    assert bgvision.analyze(rgb, hint=False).layout == seat_labels.layout()


def test_a_turned_cube_in_a_tray_is_read_and_two_tiny_dice_are_never_surely_wrong():
    """A render. Its dice are too near the limit of legibility for the corpus, on which every runtime must agree."""
    answer = bgvision.analyze(Path(__file__).with_name("turned-cube.jpg"), hint=False)
    assert answer.layout.top == (0, -1, -2, 0, 0, 0, -2, -2, 0, -2, -2, -2)
    assert answer.to_json()["cube"] == {"value": 4, "owner": "light"}
    assert "cube" not in [doubt.kind for doubt in answer.doubts]
    assert answer.dice == (4, 3) or not answer.dice_sure
