import numpy as np
import pytest

from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.evidence import GROUPS, Evidence
from bgvision.vision.graph.counting.layout import SURE_CONFIDENCE, read_layout
from bgvision.vision.graph.counting.strips import Strips
from bgvision.vision.graph.counting.witnesses import from_both, in_order_of_tops

BEARING_OFF = [5, 3, 2, *[0] * 9, -4, -4, -1, *[0] * 9]
IN_PLAY = [5, 0, 0, 0, 0, 5, 0, 5, *[0] * 4, -5, 0, 0, 0, 0, -5, 0, -5, *[0] * 4]


def chances(*counts):
    """A count, or a mapping from counts to their chances."""
    rows = np.full((len(counts), COUNTS), 1e-6)
    for row, count in zip(rows, counts, strict=True):
        for value, chance in count.items() if isinstance(count, dict) else [(abs(count), 1)]:
            row[value] = chance
    return rows


def read(tops, stacks=None, bar_tops=(), bar=(0, 0), off=(0, 0), numbered=(), first_is_light=True, drawn=False):
    """`stacks` has what the strips model says where it differs from the tops."""
    groups = np.pad([*tops, *bar_tops], (0, GROUPS - 24 - len(bar_tops)))
    evidence = Evidence(None, None, chances(*groups), None, np.isin(np.arange(GROUPS), numbered) * 1.0)
    points = chances(*((stacks or {}).get(point, count) for point, count in enumerate(tops)))
    strips = Strips(np.log(points), 8.0 * np.sign(tops), np.log(chances(*bar)), np.log(chances(*off)), np.zeros((2, 4)))
    strips = in_order_of_tops(evidence, odds := 8.0 * np.sign(groups), strips.swapped_if(not first_is_light))
    return read_layout(from_both(evidence, odds, strips, np.exp(strips.off), np.array(drawn)))


def with_count(tops, point, count):
    return [*tops[:point], count, *tops[point + 1 :]]


def test_a_plain_pile_is_counted_with_no_help_from_the_rule_of_fifteen():
    assert read(BEARING_OFF, {0: {5: 0.02, 7: 0.98}}).counts[0] == 7


def test_a_drawing_has_no_pile_under_its_tops():
    assert read(BEARING_OFF, {0: {5: 0.02, 7: 0.98}}, drawn=True).counts[0] == 5


@pytest.mark.parametrize(("off", "count"), [(5, 5), (4, 6)])
def test_the_tray_settles_an_unclear_pile(off, count):
    layout = read(BEARING_OFF, {0: {5: 0.4, 6: 0.6}}, off=(off, 6))
    assert (layout.counts[0], layout.borne_off.tolist(), layout.unaccounted.any()) == (count, [off, 6], False)


@pytest.mark.parametrize("off", [0, 4])
def test_a_tray_that_does_not_make_up_fifteen_accounts_for_nothing(off):
    layout = read(BEARING_OFF, off=(off, 6))
    assert (layout.counts[:24].tolist(), layout.unaccounted.tolist()) == (BEARING_OFF, [True, False])


def test_a_full_side_has_no_room_for_a_pile():
    assert read(IN_PLAY, {0: {5: 0.1, 6: 0.9}}).counts[:24].tolist() == IN_PLAY


def test_a_lost_checker_is_not_invented_beneath_a_short_row():
    short = with_count(BEARING_OFF, 2, 1)
    assert read(short, {2: {1: 0.5, 2: 0.5}}).counts[2] == 1


def test_witnesses_that_disagree_make_a_doubt():
    assert read(BEARING_OFF).confidence > SURE_CONFIDENCE > read(BEARING_OFF, {1: {2: 0.999, 3: 0.001}}).confidence


@pytest.mark.parametrize("first_is_light", [True, False])
def test_a_tower_on_the_bar_keeps_its_colour_whichever_the_strips_call_first(first_is_light):
    layout = read(with_count(IN_PLAY, 12, -2), bar_tops=[-1], bar=(0, 3), first_is_light=first_is_light)
    assert (layout.counts[12], layout.counts[24:].tolist()) == (-2, [0, -3])


def test_a_number_on_the_bar_counts_the_checkers_beside_it_too():
    layout = read(with_count(IN_PLAY, 12, -1), bar_tops=[-1, -1, -4], bar=(0, 3), numbered=[26])
    assert layout.counts[24:].tolist() == [0, -4]


def test_a_printed_number_outranks_the_strips():
    assert read(with_count(BEARING_OFF, 0, 8), {0: 5}, numbered=[0]).counts[0] == 8
