import numpy as np

from bgvision.render.library import RENDERERS
from bgvision.training.vision import decoys


def test_decoys_lie_clear_of_every_die_and_are_searched_for_once(tmp_path, monkeypatch):
    renders = [RENDERERS["rolls"](seed) for seed in range(4)]
    found = decoys.decoys_in(renders, tmp_path)
    assert found
    for render, things in found:
        edges = np.linalg.norm(render.dice[:, 2:6].reshape(-1, 2, 2), axis=2).min(1)
        assert (np.linalg.norm(things.centre_xy[:, None] - render.dice[:, :2], axis=2) > edges / 2).all()
    monkeypatch.setattr(decoys, "_decoys", None)
    assert [len(things.score) for _, things in decoys.decoys_in(renders, tmp_path)] == [len(t.score) for _, t in found]
