"""The dice model on crops of real dice, and on close renders from unseen seeds by face and by colour."""

import colorsys

from common import print_table, share, shared

import cv2
import numpy as np

from bgvision.labeling.labels import FACE_NAMES
from bgvision.render.library import UNSEEN_SEEDS
from bgvision.render.scene import render_dice
from bgvision.vision.graph.dice import centred_on_dice, face_chances
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.views import DIE_EDGES, DIE_SIZE, Pyramid, die_view, facing, upright_enough
from bgvision.vision.models import load_model

SCENES = 600
HUES = ("red", "yellow", "green", "cyan", "blue", "purple")


def colour_name(photo: Pyramid, centre: np.ndarray, edges: np.ndarray) -> str:
    body = np.median(photo.warp(die_view(centre, edges * 0.35), (DIE_SIZE, DIE_SIZE)).reshape(-1, 3), 0)
    hue, saturation, value = colorsys.rgb_to_hsv(*body / 255)
    return "black" if value < 0.28 else "white or grey" if saturation < 0.3 else HUES[round(hue * 6) % 6]


if __name__ == "__main__":
    model, real, centred, rendered = load_model("dice"), [], [], []
    for path in sorted((shared() / "dice").glob("[1-6]*")):
        crop = Pyramid(cv2.imread(str(path))[..., ::-1].copy())
        guess = Things(crop.extent[None] / 2, np.eye(2)[None] * crop.size[1] / DIE_EDGES, np.ones(1))
        centred.append(face_chances(crop, model, centred_on_dice(crop, model, guess)).argmax() == int(path.name[0]))
        view = cv2.resize(crop.levels[0], (DIE_SIZE, DIE_SIZE), interpolation=cv2.INTER_AREA)
        real.append(model(np.stack([view]))["faces"][0].argmax() == int(path.name[0]))
    for seed in range(SCENES):
        render = render_dice(UNSEEN_SEEDS + seed)
        photo = Pyramid(render.rgb())
        for die in render.dice[render.dice[:, 6] > 0].astype(float):
            centre, face = die[:2], int(die[6])
            edges = upright_enough(facing(die[2:6].reshape(2, 2), render.towards_camera()))
            groups = ("dice", FACE_NAMES[face - 1], colour_name(photo, centre, edges)) if face <= 6 else ("cubes",)
            chances = face_chances(photo, model, Things(centre[None], edges[None], np.ones(1)))
            rendered.append((groups, chances.argmax() == face))
    names = sorted({name for groups, _ in rendered for name in groups})
    rows = [(f"Rendered: {name}", share([right for groups, right in rendered if name in groups])) for name in names]
    print_table(("Crops", "Right"), [("Real, one look", share(real)), ("Real, centred", share(centred)), *rows])
