import numpy as np
import pytest

from bgvision.render.emphasis import Emphasis
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_board
from bgvision.vision.graph import geometry
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.counting.evidence import GROUPS, Evidence
from bgvision.vision.graph.counting.layout import read_layout
from bgvision.vision.graph.counting.piles import add_piles, height_chances
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.models import load_model

HALVES = geometry.split_board(geometry.rectangle(0, 0, 256, 240))
START = [5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]
SPOTS = [(10 + 20 * (place % 12), 10 + 120 * (place // 12)) for place in range(24)]


def layout_with_a_marked_top(tops, marked_heights):
    """The model says `marked_heights` of the first checker on the first point, and that all the others lie alone."""
    rgb = np.zeros((240, 256, 3), np.uint8)
    rgb[5:15, 5:15] = 255

    def model(view):
        return {"heights": np.log([marked_heights if view[0, 26, 32, 0] > 128 else (0.997, 0.001, 0.001, 0.001)])}

    group = np.repeat(np.arange(24), np.abs(tops))
    centres = [(x, y + 20.0 * k) for (x, y), count in zip(SPOTS, tops, strict=True) for k in range(abs(count))]
    things = Things(np.array(centres), np.array([np.eye(2) * 20] * len(group)), np.ones(len(group)))
    signed = np.pad(tops, (0, GROUPS - 24))
    evidence = Evidence(things, group, np.eye(COUNTS)[np.abs(signed)] + 1e-6, None, None)
    counts = add_piles(Pyramid(rgb), model, HALVES, evidence).counts
    return np.abs(read_layout(counts, (signed > 0) * 1.0).counts[:24]).tolist()


@pytest.mark.parametrize(
    ("last_of_top_row", "heights", "first_point"),
    [
        (0, (0.05, 0.5, 0.35, 0.1), 7),  # The side's total settles an unclear height.
        (1, (0.05, 0.5, 0.35, 0.1), 6),
        (2, (0.05, 0.5, 0.35, 0.1), 5),  # A full side has no room for a pile.
        (1, (0.6, 0.3, 0.05, 0.05), 5),  # A missing checker is not invented on weak evidence.
    ],
)
def test_piles_and_the_fifteen_checkers_are_weighed_together(last_of_top_row, heights, first_point):
    tops = [*START[:11], last_of_top_row, *START[12:]]
    assert layout_with_a_marked_top(tops, heights) == [first_point, *np.abs(tops[1:])]


def test_the_model_tells_piles_from_lone_checkers_in_unseen_renders():
    model, piled, chances = load_model("piles"), [], []
    for seed in range(12):
        render = render_board(UNSEEN_SEEDS + seed, obstacles=False, emphasis=Emphasis.PILES)
        checkers = render.checkers[(render.checkers[:, 3] < 24) & (render.checkers[:, 4] > 0)].astype(float)
        tops = Things(checkers[:, :2], np.array([render.checker_axes(xy) for xy in checkers[:, :2]]), checkers[:, 4])
        piled += list(tops.score > 1)
        heights = height_chances(Pyramid(render.rgb()), model, tops, render.towards_camera(), tops.score > 0)
        chances += list(1 - heights[:, 0])
    piled, chances = np.array(piled), np.array(chances)
    ranked_right = (chances[piled, None] > chances[~piled]).mean()
    assert ranked_right > 0.88  # A model that guesses gets half.
    assert (chances[~piled] > 0.5).mean() < 0.14
