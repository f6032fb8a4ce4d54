"""What looks as it did, going by thumbnails of a drawn board, and what the decoder makes of that."""

import cv2
import numpy as np
import pytest

from bgvision.film.decoding.moment import FIELDS, Moment
from bgvision.film.decoding.seeing.changes import Changes
from bgvision.film.decoding.seeing.throws import DiceHabits, ThrowFinder
from bgvision.film.decoding.seeing.views import SLOT_OF_POINT
from bgvision.film.watching.looks import Looks
from bgvision.render.films.script import Table
from bgvision.vision.graph import geometry

from .conftest import HOME
from .scenes import START, game_of, moved

SIZE, PITCH, CORNER = (1280, 720), 50, np.array([315, 60])
HALVES = np.stack([geometry.rectangle(CORNER[0] + left, CORNER[1], 6 * PITCH, 12 * PITCH) for left in (0, 7 * PITCH)])


def still(*discs, arm=False, shift=(0, 0), light=1):
    """Discs are x and y in point widths."""
    rgb = cv2.resize(np.random.default_rng(0).integers(60, 110, (18, 32, 3)).astype(np.uint8), SIZE)
    for k in set(range(13)) - {6}:
        for base, tip in ((0, 5), (12, 7)):
            cv2.fillPoly(
                rgb, [np.int32(CORNER + PITCH * np.array([(k, base), (k + 1, base), (k + 0.5, tip)]))], (150, 30, 30)
            )
    for disc in discs:
        cv2.circle(rgb, np.int32(CORNER + PITCH * np.array(disc)), 22, (200, 200, 190), -1)
    if arm:
        rgb[:400, 360:520] = 190, 140, 110
    rgb = cv2.warpAffine(rgb, np.c_[np.eye(2), shift], SIZE, borderMode=cv2.BORDER_REPLICATE)
    return (cv2.resize(rgb, (320, 180), interpolation=cv2.INTER_AREA) * light).astype(np.uint8)


def seen(*stills, halves=None, dice=None):
    looks, plain = Looks(), Moment(0, HALVES)
    changes = [{"time": k, "halves": (halves or {}).get(k, HALVES)} for k in range(len(stills))]
    moments = [plain._replace(**own, dice=np.reshape((dice or {}).get(own["time"], []), (-1, 4))) for own in changes]
    return [looks.added_to(moment, rgb, np.array(SIZE)) for moment, rgb in zip(moments, stills, strict=True)]


def changed(one, other):
    return np.flatnonzero(one.looks != other.looks).tolist()


@pytest.mark.parametrize(("shift", "light", "slip"), [((0, 0), 1, 0), ((5, -3), 0.7, 6), ((-30, 24), 1, (-28, 27))])
def test_only_the_points_of_a_move_change_through_drift_a_bump_dim_light_and_a_wavering_outline(shift, light, slip):
    before, after = still((2.5, 0.5), (9.5, 0.5)), still((2.5, 0.5), (11.5, 11.5), shift=shift, light=light)
    assert changed(*seen(before, after, halves={1: HALVES + slip})) == [8, 22]


def test_one_more_layer_of_a_pile_is_a_change():
    assert changed(*seen(still((3.5, 0.5)), still((3.5, 0.5), (3.5, 0.25)))) == [3]


def test_a_point_looks_as_before_once_an_arm_has_gone():
    first, covered, last = seen(still((2.5, 0.5)), still((2.5, 0.5), arm=True), still((2.5, 0.5)))
    assert 2 in changed(first, covered) and not changed(first, last)


def test_a_die_on_a_point_is_no_change_and_is_known_to_be_new():
    die, pattern = (4.5, 3.5, 5, 1), (2.5, 0.5, 4, 1)
    *_, before, thrown = seen(*[still(pattern[:2])] * 3, still(pattern[:2], die[:2]), dice={3: [die, pattern]})
    assert not changed(before, thrown) and thrown.lain[:2].tolist() == [0, 3]


def test_a_blank_picture_changes_everything_and_the_next_is_followed_again():
    *_, blank, last = moments = seen(still((2.5, 0.5)), 0 * still(), still((2.5, 0.5)))
    assert len(changed(moments[0], blank)) == 24 and not changed(moments[0], last)


def test_what_has_long_lain_there_is_no_throw_however_clear():
    finder = ThrowFinder(DiceHabits())
    moment = Moment(0, dice=np.array([(2.7, 10.6, 4, 0.99), (5, 6, 3, 0.99), (6, 6, 1, 0.9)]))
    finder.add(0, moment._replace(lain=np.array([4, 0, 0])))
    assert [option.throw.faces for option in finder.until(0, 3)] == [(3, 1)]


def test_points_that_cannot_be_counted_are_told_apart_by_which_one_changed(moments_of, decoded):
    """Both plays leave from piles that no reading counts, and end behind the rim."""
    for source, target in ((13, 8), (8, 3)):
        after = moved(START, (source, -1), (target, 1))
        tables, moments = [*game_of(((4, 1), after)), Table(after)], []
        for moment, table in zip(moments_of(tables), tables, strict=True):
            costs, made = moment.costs.copy(), table.board == after
            costs[SLOT_OF_POINT[HOME][[13, 8, 3]], 15:] *= moment.time < 2
            looks = np.isin(np.arange(24), SLOT_OF_POINT[HOME][[source, target]]) * made * 1.0
            moments.append(moment._replace(costs=costs, looks=looks))
        assert decoded(moments).record().match.games[0].turns[0].move.result == after


def test_a_point_whose_changes_never_show_is_no_longer_held_against_a_play():
    changes, clear, first = (
        Changes(),
        Moment(0, hidden=np.zeros(26, bool), looks=np.zeros(24)),
        np.eye(26, dtype=int)[14],
    )
    changes.add(0, clear)
    changes.add(1, clear)
    for _ in range(12):
        changes.learn(0, 1, 0 * first, first)
    odds = changes.odds(0, 1)
    assert odds[14, 0] > -0.2 and odds[20, 0] > -0.6 and max(odds[14, 3], odds[3, 0]) < -2.5


def test_a_moment_of_the_first_format_opens_with_no_looks():
    moment = Moment(2.5, HALVES, cube=np.arange(4), dice=np.array([(1, 2, 3, 0.5)]))
    data = moment.to_bytes()
    old = Moment.from_bytes(b"\1" + data[1 : 1 + FIELDS[1].itemsize] + data[-16:])
    assert FIELDS[1].itemsize == 960 and old.to_bytes() == data and np.isnan(old.looks).all()
