import numpy as np
import pytest

from bgvision.render.camera import aim_camera
from bgvision.render.stage import Stage
from bgvision.vision.graph import geometry
from bgvision.vision.graph.views import DIE_SIZE, die_view, facing


@pytest.mark.parametrize("seed", range(12))
def test_a_dies_view_has_its_top_uppermost_however_the_photo_is_turned(seed):
    rng = np.random.default_rng(seed)
    corners = np.c_[geometry.split_board(geometry.rectangle(-6.4, -6, 12.8, 12)).reshape(-1, 2), np.zeros(8)]
    camera, photo_turn = aim_camera(rng, corners, 45, 0.1, 300_000), geometry.rotation(rng.uniform(0, 7))

    def seen(points):
        return Stage().project(camera, np.array(points, float)) @ photo_turn

    centre, *ends, top = seen([(0, 0, 0), (0.5, 0, 0), (0, 0.5, 0), (0, 0, 0.25)])
    edges = facing(ends - centre, geometry.towards_camera(seen(corners).reshape(2, 4, 2)))
    right, down = geometry.apply(np.linalg.inv(die_view(centre, edges)), top) - (DIE_SIZE - 1) / 2
    # A long lens shows little perspective, so its view leans towards the photo's own bottom edge.
    from_a_seat = np.linalg.norm(camera.eye) < 32
    assert down < -(4 if from_a_seat else 2) * abs(right)
