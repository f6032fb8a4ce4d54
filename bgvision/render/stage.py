"""The solids and textures of one scene, and their picture through a camera."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from bgvision.render.raycast import RELIEF_STEPS, SOLID, SPHERE, shade, trace

Vector = tuple[float, float, float]
UNIT_CORNERS = np.array([(*corner, 1) for corner in product((-1, 1), repeat=3)]).T
MAP_SIZE = (300, 240)
MAP_FRAME = (13.0, MAP_SIZE[0] / 2, MAP_SIZE[1] / 2)
MAP_DISTANCE = 300.0


@dataclass(frozen=True)
class Finish:
    """How a solid looks. `textures` holds one for all faces, the top and the sides, or all six."""

    textures: tuple[int, ...]
    gloss: float = 0.1
    sharpness: float = 30.0
    bevel: float = 0.04
    relief: int = 0
    glow: float = 0.0
    tile: float | None = None
    """The length that the texture covers before it repeats; None stretches it over each face."""
    clarity: float = 0.0
    """The share of what lies behind that shows through."""
    barrel: float = 0.0
    """A cylinder's faces have this share less area than its middle, as a checker with a rounded edge has."""


@dataclass(frozen=True)
class Camera:
    projection: np.ndarray
    eye: np.ndarray
    size: tuple[int, int]


def turn(axis: int, angle: float) -> np.ndarray:
    return cv2.Rodrigues(np.eye(3)[axis] * angle)[0]


class Stage:
    def __init__(self, fold: float = 0.0) -> None:
        self.solids: list[tuple] = []
        self.textures: list[np.ndarray] = []
        self.clarities: list[float] = []
        self.reliefs = [np.zeros(RELIEF_STEPS)]
        self.folds = np.tile(np.eye(4), (3, 1, 1))
        self.folds[1, :3, :3], self.folds[-1, :3, :3] = turn(1, -fold), turn(1, fold)

    def copy(self) -> "Stage":
        """What is added to the copy stays out of this one."""
        other = Stage()
        vars(other).update({name: part.copy() for name, part in vars(self).items()})
        return other

    def texture(self, image: np.ndarray) -> int:
        self.textures.append(image)
        return len(self.textures) - 1

    def relief(self, slopes: np.ndarray) -> int:
        """Register the outward slope of a checker's face, from its centre to its edge."""
        self.reliefs.append(slopes)
        return len(self.reliefs) - 1

    def add(
        self,
        shape: int,
        centre: Vector,
        half_size: Vector,
        finish: Finish,
        *,
        rotation: np.ndarray | None = None,
        on_board: bool = True,
        corner_radius: float = 2.0,
        cover: int = 0,
    ) -> int:
        to_world = np.empty((3, 4))
        to_world[:, :3] = np.diag(half_size) if rotation is None else rotation * half_size
        to_world[:, 3] = centre
        faces = finish.textures
        faces = faces if len(faces) == 6 else (faces[0], faces[0], *[faces[-1]] * 4)
        repeat = (1, 1, 1) if finish.tile is None else [2 * half / finish.tile for half in half_size]
        side = (1 if centre[0] > 0 else -1) if on_board else 0
        radius = 1.0 if shape == SPHERE else corner_radius
        look = (finish.relief, finish.bevel, finish.gloss, finish.sharpness, finish.glow, finish.barrel)
        self.solids.append((shape, side, to_world, radius, faces, repeat, *look, cover))
        self.clarities.append(finish.clarity)
        return len(self.solids) - 1

    def colour_of(self, solid: int) -> np.ndarray:
        return self.textures[self.solids[solid][4][0]].mean((0, 1))

    def to_world(self, solid: int) -> np.ndarray:
        """The affine map from a solid's unit space."""
        return self.solids[solid][2]

    def project(self, camera: Camera, points: np.ndarray, sides: np.ndarray | None = None) -> np.ndarray:
        """Pixels of points that fold with the board."""
        sides = np.where(points[:, 0] > 0, 1, -1) if sides is None else sides
        seen = np.einsum("nij,nj->ni", camera.projection @ self.folds[sides], np.c_[points, np.ones(len(points))])
        return seen[:, :2] / seen[:, 2:]

    def photograph(self, camera: Camera, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The RGB picture, the solid at each pixel, and that solid's cover class."""
        solids = np.array(self.solids, SOLID)
        lamps = _random_lamps(rng, camera)
        heights = np.stack(
            [
                _height_map(solids, np.array([0, 0, 1.0]), rng.uniform(1, 2.6)),
                _height_map(solids, lamps[0], rng.uniform(0.5, 2.2)),
            ]
        )
        sizes = np.array([(t.shape[1], t.shape[0]) for t in self.textures])
        spans = np.c_[np.cumsum(sizes.prod(1)) - sizes.prod(1), sizes]
        texels = np.concatenate([t.reshape(-1, 3) for t in self.textures])
        ambient = rng.uniform(0.25, 0.95)
        mix = (ambient, (1.05 - ambient) / max(0.6, lamps[0, 2]), rng.uniform(0.15, 0.8), rng.uniform(0, 0.6))
        materials, sky = (texels, spans, np.array(self.reliefs)), rng.integers(256)

        def picture(shown: np.ndarray, heights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            to_local, depth, hit = _trace(shown, camera.projection @ self.folds[shown["hinge_side"]], camera.size)
            half_sizes = np.linalg.norm(shown["to_world"][:, :, :3], axis=1)
            image = np.full((*hit.shape, 3), sky, np.uint8)
            shade(
                shown, to_local, half_sizes, depth, hit, *materials, heights, MAP_FRAME, camera.eye, lamps, mix, image
            )
            return image, hit

        (image, hit), clarities = picture(solids, heights), np.array(self.clarities, np.float32)
        if clarities.any():
            behind = cv2.GaussianBlur(picture(solids[clarities == 0], heights - 9)[0], (0, 0), rng.uniform(0.3, 2))
            through = np.append(clarities, np.float32(0))[hit]
            image = cv2.blendLinear(image, behind, 1 - through, through)
        return image, hit, solids["cover"].astype(np.uint8)[hit[::4, ::4]]


def _random_lamps(rng: np.random.Generator, camera: Camera) -> np.ndarray:
    tilt, bearing = np.radians(rng.uniform((10, 25), (62, 75))), rng.uniform(0, 2 * np.pi, 2)
    lamps = np.stack([np.sin(tilt) * np.cos(bearing), np.sin(tilt) * np.sin(bearing), np.cos(tilt)], 1)
    if rng.random() < 0.25:  # Glare: the lamp is mirrored in the board.
        mirrored = (np.array([rng.uniform(-7, 7), rng.uniform(-6, 6), 0]) - camera.eye) * (1, 1, -1)
        lamps[0] = mirrored / np.linalg.norm(mirrored)
    return lamps


def _trace(
    solids: np.ndarray, projections: np.ndarray, size: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    last_row = np.broadcast_to([0, 0, 0, 1.0], (len(solids), 1, 4))
    to_screen = projections @ np.concatenate([solids["to_world"], last_row], 1)
    corners = to_screen @ UNIT_CORNERS
    pixels = corners[:, :2] / np.maximum(corners[:, 2:], 1e-3)
    bounds = np.c_[np.floor(pixels.min(2)), np.ceil(pixels.max(2)) + 1].clip(0, size * 2).astype(np.int64)
    bounds[(corners[:, 2] < 0.1).any(1)] = (0, 0, *size)
    to_local = np.linalg.inv(np.concatenate([to_screen, last_row], 1))
    depth, hit = np.full(size[::-1], 1e9), np.full(size[::-1], -1, np.int32)
    trace(solids, to_local, bounds, depth, hit)
    return to_local, depth, hit


def _height_map(solids: np.ndarray, direction: np.ndarray, blur: float) -> np.ndarray:
    """The height of the first thing that light from `direction` meets on its way to each spot of the floor."""
    scale, centre_x, centre_y = MAP_FRAME
    focal, (lean_x, lean_y) = scale * MAP_DISTANCE, direction[:2] / direction[2]
    lens = np.array([[focal, 0, centre_x], [0, focal, centre_y], [0, 0, 1]])
    pose = np.array([[1, 0, -lean_x, 0], [0, 1, -lean_y, 0], [0, 0, -1, MAP_DISTANCE]])
    depth = _trace(solids, lens @ pose, MAP_SIZE)[1]
    return cv2.GaussianBlur(np.maximum(MAP_DISTANCE - depth, -3).astype(np.float32), (0, 0), blur)
