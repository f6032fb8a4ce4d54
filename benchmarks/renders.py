"""Exact boards on renders from unseen seeds, by view angle, piles and bar, and how well confidence is calibrated."""

import sys
from dataclasses import replace
from itertools import pairwise

from common import print_table, share

import numpy as np

from bgvision.analysis import from_photo
from bgvision.analysis.options import Options
from bgvision.labeling.scoring import Outcome, score_photo
from bgvision.render.examples import Example
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_board
from bgvision.system.processes import default_workers, run_in_order
from bgvision.training.labelled import labels_from
from bgvision.vision.graph.places import OFF_BOARD
from bgvision.vision.photo import Photo
from bgvision.vision.reading import Slot


def wrong_only_where_unseen_and_doubted(render: Example, outcome: Outcome, doubted: set[Slot]) -> bool:
    if not (len(render.unseen) and outcome.wrong and doubted >= set(outcome.wrong)):
        return False
    visible = labels_from(replace(render, checkers=np.delete(render.checkers, render.unseen, 0)))
    against_visible = score_photo(Photo(render.rgb()), visible, from_photo.vision_models()).wrong
    return all(against_visible.get(slot) != count for slot, count in outcome.wrong.items())


def measure(seed: int) -> tuple[float, ...]:
    render = render_board(UNSEEN_SEEDS + 10_000 + seed, obstacles=False)
    outcome = score_photo(Photo(render.rgb()), labels_from(render), from_photo.vision_models())
    on_points, tilt = render.checkers[render.checkers[:, 3] < 24], render.measures[2]
    piled = (on_points[:, 4] != 1).any()
    tall = np.abs(render.counts()[:24]).max() > 5
    sure, confidence, excused = False, 0.0, False
    if reading := outcome.reading:
        analysis = from_photo.interpret("", reading, Options(hint=False))
        doubted = {*reading.hidden, *(doubt.slot for doubt in analysis.doubts if doubt.slot)}
        sure, confidence = analysis.layout_sure, reading.confidence
        excused = wrong_only_where_unseen_and_doubted(render, outcome, doubted)
    on_bar, unseen = render.counts()[24:].sum(), (render.checkers[render.unseen, 3] != OFF_BOARD).any()
    return outcome.tally.exact, sure, confidence, tilt, piled, tall, on_bar, unseen, excused


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 1000)
    results = np.array(list(run_in_order(measure, seeds, default_workers(), on_crash=measure)))
    exact, sure, confidence, tilt, piled, tall, on_bar, unseen, excused = results.T
    groups = {"All": tilt >= 0}
    groups |= {
        f"{low}° to {high}° from vertical": (tilt >= low) & (tilt < high) for low, high in pairwise((0, 15, 30, 45, 60))
    }
    groups |= {
        "At most five on a point, no pile": tall + piled == 0,
        "More than five, in a row or nested": tall > piled,
    }
    groups |= {"With piles": piled > 0, "One on the bar": on_bar == 1, "Several on the bar": on_bar > 1}
    groups |= {"With a checker that shows no pixel": unseen > 0}
    rows = [(name, share(exact[group]), int((sure > exact)[group].sum())) for name, group in groups.items()]
    print_table(("Renders", "Exact", "Sure but wrong"), rows)
    print(f"Wrong only where a checker shows no pixel, and doubted there: {share(excused)}")
    print(f"Sure when right: {share(sure[exact > 0])}; wrong when sure: {share(1 - exact[sure > 0])}")
    bands = pairwise((0, 0.5, 0.8, 0.965, 0.99, 1))
    print_table(
        ("Confidence", "Exact"), ((f"{a} to {b}", share(exact[(confidence > a) & (confidence <= b)])) for a, b in bands)
    )
