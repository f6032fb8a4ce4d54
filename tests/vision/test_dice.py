import numpy as np
import pytest

from bgvision.render.camera import aim_camera
from bgvision.render.library import RENDERERS, UNSEEN_SEEDS
from bgvision.render.stage import Stage
from bgvision.vision.graph import geometry
from bgvision.vision.graph.dice import centred_on_dice, face_chances
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import DIE_SIZE, Pyramid, die_view, facing, upright_enough
from bgvision.vision.models import load_model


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


def test_from_low_down_a_dies_view_holds_the_whole_of_its_top():
    tilt = np.radians(60)
    edges = np.diag([1, np.cos(tilt)])
    far_corner = np.array([0, -np.sin(tilt) / 2 - np.cos(tilt) / 2**0.5])
    rows = [
        geometry.apply(np.linalg.inv(die_view(np.zeros(2), e)), far_corner)[1] for e in (edges, upright_enough(edges))
    ]
    assert rows[0] < -10 and rows[1] > -2


def test_a_guess_on_a_dies_front_face_ends_on_its_top():
    model, right = load_model("dice"), []
    for render in map(RENDERERS["rolls"], range(UNSEEN_SEEDS, UNSEEN_SEEDS + 30)):
        photo, dice = (
            Pyramid(render.rgb()),
            render.dice[(render.dice[:, 6] > 0) & (render.dice[:, 6] <= 6)].astype(float),
        )
        edges = upright_enough(facing(dice[:, 2:6].reshape(-1, 2, 2), render.towards_camera()))
        on_fronts = Things(dice[:, :2] + 0.35 * edges[:, 1], edges, np.ones(len(dice)))
        right += list(face_chances(photo, model, centred_on_dice(photo, model, on_fronts)).argmax(1) == dice[:, 6])
    assert len(right) > 400 and np.mean(right) > 0.9
