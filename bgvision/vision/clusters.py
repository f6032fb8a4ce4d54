"""Stage 3: windows from all scales that point at the same spot become one thing."""

from dataclasses import dataclass

import numpy as np

from bgvision.vision import geometry
from bgvision.vision.windows import Windows

SAME_THING = 0.48
"""Windows whose centres are closer than this share of the thing's size belong together."""


@dataclass(frozen=True)
class Cluster:
    centre_xy: np.ndarray
    axes: np.ndarray
    score: float
    """The mean, over the scales, of each scale's best window."""
    peak: float
    heights: tuple[float, ...] = (1.0,)
    """The chances that it lies alone, tops a pile of 2, and so on."""

    @property
    def size_px(self) -> float:
        return float(np.sqrt(abs(np.linalg.det(self.axes))))

    def distance_to(self, other: "Cluster") -> float:
        """In this thing's own sizes."""
        return float(np.linalg.norm((other.centre_xy - self.centre_xy) @ np.linalg.inv(self.axes)))

    def board_shares(self, halves: np.ndarray) -> np.ndarray:
        """Its width and height as shares of the board's."""
        to_unit = geometry.homography(geometry.outer_corners(halves), geometry.UNIT_SQUARE)
        return np.linalg.norm(self.axes @ geometry.local_axes(to_unit, self.centre_xy), axis=1)

    def chance(self, threshold: float) -> float:
        """A window over the threshold settles it. Weaker scores are squared, since training favours recall."""
        return max(self.score, (1 + threshold) / 2) if self.peak >= threshold else self.score**2


def cluster_windows(windows: Windows, scales: int, reach: float = SAME_THING) -> list[Cluster]:
    """Strongest first."""
    free, clusters = np.ones(len(windows.score), bool), []
    inverses, lengths = np.linalg.inv(windows.axes), np.linalg.norm(windows.axes, axis=2)
    for seed in np.argsort(-windows.score, kind="stable"):
        if not free[seed]:
            continue
        offsets = (windows.centre_xy - windows.centre_xy[seed]) @ inverses[seed]
        members = np.flatnonzero(free & (np.hypot(offsets[:, 0], offsets[:, 1]) < reach))
        free[members] = False
        scores, best = windows.score[members], np.zeros(scales)
        np.maximum.at(best, windows.scale[members], scores)
        weights = scores**2 / (scores @ scores)
        centre = weights @ windows.centre_xy[members]
        axes = windows.axes[seed] * (weights @ lengths[members] / lengths[seed])[:, None]
        clusters.append(Cluster(centre, axes, float(best.mean()), float(scores.max())))
    return sorted(clusters, key=lambda cluster: -cluster.score)
