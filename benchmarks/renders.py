"""Exact boards on renders from unseen seeds, by view angle, piles and bar, and how well confidence is calibrated."""

import sys
from functools import cache
from itertools import pairwise

import numpy as np
from common import print_table, share

from bgvision.analysis.batch import default_workers, run_in_order
from bgvision.analysis.from_photo import interpret
from bgvision.analysis.options import Options
from bgvision.labeling.scoring import score_photo
from bgvision.training.labelled import labels_from
from bgvision.training.render.library import UNSEEN_SEEDS
from bgvision.training.render.scene import render_board
from bgvision.vision.models import load_models
from bgvision.vision.photo import Photo

models = cache(load_models)


def measure(seed: int) -> tuple[float, ...]:
    render = render_board(UNSEEN_SEEDS + 10_000 + seed, obstacles=False)
    outcome = score_photo(Photo(render.rgb()), labels_from(render), models())
    on_points, tilt = render.checkers[render.checkers[:, 3] < 24], render.measures[2]
    piled = (on_points[:, 4] != 1).any()
    tall = np.abs(render.counts()[:24]).max() > 5
    confidence = outcome.reading.confidence if outcome.reading else 0
    sure = bool(outcome.reading and interpret("", outcome.reading, Options(hint=False)).layout_sure)
    return outcome.tally.exact, sure, confidence, tilt, piled, tall, render.counts()[24:].sum()


if __name__ == "__main__":
    seeds = range(int(sys.argv[1]) if sys.argv[1:] else 1000)
    results = np.array(list(run_in_order(measure, seeds, default_workers(), on_crash=measure)))
    exact, sure, confidence, tilt, piled, tall, on_bar = results.T
    groups = {"All": tilt >= 0}
    groups |= {
        f"{low}° to {high}° from vertical": (tilt >= low) & (tilt < high) for low, high in pairwise((0, 15, 30, 45, 57))
    }
    groups |= {
        "At most five on a point, no pile": tall + piled == 0,
        "More than five, in a row or nested": tall > piled,
    }
    groups |= {"With piles": piled > 0, "One on the bar": on_bar == 1, "Several on the bar": on_bar > 1}
    rows = [(name, share(exact[group]), int((sure > exact)[group].sum())) for name, group in groups.items()]
    print_table(("Renders", "Exact", "Sure but wrong"), rows)
    print(f"Sure: {share(sure)}")
    bands = pairwise((0, 0.5, 0.8, 0.9, 0.99, 1))
    print_table(
        ("Confidence", "Exact"), ((f"{a} to {b}", share(exact[(confidence > a) & (confidence <= b)])) for a, b in bands)
    )
