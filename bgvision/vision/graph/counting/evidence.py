"""What the windows and the column counts say about each point and the bar."""

from dataclasses import dataclass, replace

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.arrays import convolved, typical
from bgvision.vision.graph.channels import COUNTS
from bgvision.vision.graph.channels import WindowChannel as Channel
from bgvision.vision.graph.clusters import cluster_windows
from bgvision.vision.graph.places import POINTS, half_coordinates, point_places
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.windows import SCALES, Scan

POINT_TOPS, BAR_TOPS, WINDOWS_A_TOP = 44, 6, 16
"""The room for checkers in view, with faint false ones, and for the windows that find them."""
GROUPS = POINTS + BAR_TOPS
"""What has one count and one colour: each point, then each checker or pile on the bar."""
CLEAR_TOP = 0.5
SAME_SPOT = 0.35
LOOSE_CHANCE, LOOSE_FROM_BAR = 0.45, 0.2
"""A hit checker left this far into a half is rarer than a round inlay there, so it counts only if its side needs it."""
COLUMN_WEIGHT, WINDOW_WEIGHT, WINDOW_FLOOR = 0.9, 0.5, 0.01
"""The two counts of a point are multiplied with these exponents; windows alone can never rule a count out."""


@dataclass(frozen=True)
class Evidence:
    tops: Things
    """The checkers in view: those on points, strongest first, then those on the bar."""
    group: np.ndarray
    """For each top."""
    counts: np.ndarray
    """group × the chance of each count. A pile counts as one."""
    embeddings: np.ndarray
    """A colour for each group."""
    numbered: np.ndarray
    """For each group, the chance that its count is printed on it."""

    @property
    def clear(self) -> np.ndarray:
        return self.tops.score > CLEAR_TOP

    @property
    def roundness(self) -> np.ndarray:
        """Of a typical checker in the photo."""
        return typical(self.tops.roundness, self.clear, 1)


def members_of(group: np.ndarray) -> np.ndarray:
    """group × top: whether it belongs there."""
    return group == np.arange(GROUPS)[:, None]


def groups_of(halves: np.ndarray, on_points: Things) -> np.ndarray:
    places = point_places(halves, on_points.centre_xy, on_points.score > CLEAR_TOP)
    return np.concatenate([places, np.arange(POINTS, GROUPS)])


def with_added(counts: np.ndarray, group: np.ndarray, addends: np.ndarray) -> np.ndarray:
    """The chances of each group's count, once each of its tops adds 0, 1 or more with the chances in `addends`."""
    members = members_of(group).astype(float)
    ranks = members @ np.tri(len(group)).T * members
    kth = (ranks[:, None] == np.arange(1, CHECKERS_A_SIDE + 1)[:, None]).astype(float)
    return convolved(counts, kth @ addends + (1 - kth.sum(-1, keepdims=True)) * np.eye(addends.shape[1])[0])


def counts_of_tops(group: np.ndarray, chances: np.ndarray) -> np.ndarray:
    return with_added(np.eye(COUNTS)[[0] * GROUPS], group, np.stack([1 - chances, chances], 1))


def _share_kept(tops: Things, rivals: Things) -> np.ndarray:
    """Beside a narrow bar, one checker can pass for being on the point and on the bar. The stronger claim wins."""
    claim = ((tops.distances(rivals) < SAME_SPOT) * rivals.score).max(1)
    return np.where(claim > tops.score, 1 - claim, 1)


def _is_loose(halves: np.ndarray, on_bar: Things) -> np.ndarray:
    half, unit = half_coordinates(halves, on_bar.centre_xy)
    return np.where(half == 1, unit[:, 0], 1 - unit[:, 0]) > LOOSE_FROM_BAR


def _bar_colours(scan: Scan, on_bar: Things) -> np.ndarray:
    """pass × checker × embedding, from the half whose view shows it better."""
    cells = scan.at(on_bar.centre_xy)
    clarity, colours = cells[..., Channel.ON_BAR].mean(0), cells[..., Channel.COLOUR :]
    return np.where((clarity[0] >= clarity[1])[:, None], colours[:, 0], colours[:, 1])


def gather_evidence(scan: Scan, halves: np.ndarray, threshold: float) -> Evidence:
    (on_points, point_peaks), (on_bar, bar_peaks) = (
        cluster_windows(scan.windows(most * WINDOWS_A_TOP, channel), most)
        for most, channel in ((POINT_TOPS, Channel.ON_POINT), (BAR_TOPS, Channel.ON_BAR))
    )
    kept = np.concatenate([_share_kept(on_points, on_bar), _share_kept(on_bar, on_points)])
    tops = on_points + on_bar
    tops, peaks = replace(tops, score=tops.score * kept), np.concatenate([point_peaks, bar_peaks]) * kept
    group = groups_of(halves, tops[:POINT_TOPS])
    # A window over the threshold settles a checker. Weaker scores are squared, since training favours recall.
    chances = np.where(peaks >= threshold, np.maximum(tops.score, (1 + threshold) / 2), tops.score**2)
    chances = chances * np.concatenate([np.ones(POINT_TOPS), np.where(_is_loose(halves, on_bar), LOOSE_CHANCE, 1)])
    from_windows, from_columns = counts_of_tops(group, chances), np.exp(scan.counts).mean(0)
    on_each_point = from_columns**COLUMN_WEIGHT * (from_windows[:POINTS] + WINDOW_FLOOR) ** WINDOW_WEIGHT
    counts = np.concatenate([on_each_point / on_each_point.sum(1, keepdims=True), from_windows[POINTS:]])
    # Joined end to end, the passes give each pair its mean squared distance.
    colours = np.swapaxes(np.concatenate([scan.colours, _bar_colours(scan, on_bar)], 1), 0, 1)
    return Evidence(tops, group, counts, colours.reshape(GROUPS, -1) / len(SCALES) ** 0.5, np.zeros(GROUPS))
