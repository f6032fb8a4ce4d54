"""What the windows and the column counts say about each point and the bar."""

from dataclasses import dataclass, replace

import numpy as np

from bgvision.vision.channels import COUNTS
from bgvision.vision.channels import WindowChannel as Channel
from bgvision.vision.clusters import Cluster, cluster_windows
from bgvision.vision.places import point_places
from bgvision.vision.windows import Scan

SAME_SPOT = 0.35
COLUMN_WEIGHT, WINDOW_WEIGHT, WINDOW_FLOOR = 0.9, 0.5, 0.01
"""The two counts of a point are multiplied with these exponents; windows alone can never rule a count out."""


@dataclass(frozen=True)
class Evidence:
    on_points: list[list[Cluster]]
    """Strongest first, for each of the 24 points."""
    point_counts: np.ndarray
    """24 × the chance of each count."""
    on_bar: list[Cluster]
    bar_counts: np.ndarray
    """For each cluster on the bar, the chance of each count."""
    embeddings: np.ndarray
    """A colour for each point, then for each cluster on the bar."""

    def clear_checkers(self) -> list[Cluster]:
        return [cluster for clusters in self.on_points for cluster in clusters if cluster.score > 0.8]


def count_chances(clusters: list[Cluster], threshold: float) -> np.ndarray:
    """The distribution of how many of these clusters are checkers."""
    chances = np.eye(COUNTS)[0]
    for cluster in clusters:
        present = cluster.chance(threshold)
        chances = np.convolve(chances, (1 - present, present))[:COUNTS]
    return chances


def by_point(halves: np.ndarray, clusters: list[Cluster]) -> list[list[Cluster]]:
    """Weak clusters join the nearer end of their column, so that they cannot bridge the gap between two rows."""
    centres = np.array([cluster.centre_xy for cluster in clusters]).reshape(-1, 2)
    strong = np.array([cluster.score > 0.5 for cluster in clusters], bool)
    places = np.zeros(len(clusters), int)
    places[strong] = point_places(halves, centres[strong])
    for weak in np.flatnonzero(~strong):
        places[weak] = point_places(halves, np.vstack([centres[strong], centres[weak]]))[-1]
    return [[clusters[k] for k in np.flatnonzero(places == place)] for place in range(24)]


def _ceded(clusters: list[Cluster], rivals: list[Cluster]) -> list[Cluster]:
    """Beside a narrow bar, one checker can pass for being on the point and on the bar. The stronger claim wins."""
    kept = []
    for cluster in clusters:
        claim = max((rival.score for rival in rivals if cluster.distance_to(rival) < SAME_SPOT), default=0)
        score = cluster.score * (1 - claim)
        kept.append(replace(cluster, score=score, peak=score) if claim > cluster.score else cluster)
    return kept


def gather_evidence(scan: Scan, halves: np.ndarray, threshold: float) -> Evidence:
    scales = len(scan.grids)
    anywhere, on_bar = (
        cluster_windows(scan.windows(channel), scales) for channel in (Channel.ON_POINT, Channel.ON_BAR)
    )
    on_points, on_bar = by_point(halves, _ceded(anywhere, on_bar)), _ceded(on_bar, anywhere)
    from_windows = np.array([count_chances(clusters, threshold) for clusters in on_points])
    from_columns = np.exp(scan.counts.astype(float)).mean(0)
    counts = from_columns**COLUMN_WEIGHT * (from_windows + WINDOW_FLOOR) ** WINDOW_WEIGHT

    bar_counts = np.array([count_chances([cluster], threshold) for cluster in on_bar]).reshape(-1, COUNTS)
    centres = np.array([cluster.centre_xy for cluster in on_bar]).reshape(-1, 2)
    from_halves = np.array([scan.at(half, centres) for half in range(2)])
    clearer = from_halves[..., Channel.ON_BAR].mean(1).argmax(0)
    bar_colours = np.where(clearer[:, None] == 0, *from_halves[..., Channel.COLOUR :])
    # Joined end to end, the passes give each pair its mean squared distance.
    embeddings = np.hstack(list(np.concatenate([scan.colours, bar_colours], 1))) / np.sqrt(scales)
    return Evidence(on_points, counts / counts.sum(1, keepdims=True), on_bar, bar_counts, embeddings)
