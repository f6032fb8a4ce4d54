"""Stage 3: windows from all scales that point at the same spot become one thing."""

import numpy as np

from bgvision.vision.graph.arrays import length, strongest, unrivalled, weighted_mean
from bgvision.vision.graph.things import Things
from bgvision.vision.graph.windows import Windows

SAME_THING = 0.48
"""Windows whose centres are closer than this share of the thing's size belong together."""


def cluster_windows(windows: Windows, most: int, reach: float = SAME_THING) -> tuple[Things, np.ndarray]:
    """The things, strongest first, and each one's best window. A score is the mean of each scale's best."""
    found = windows.things
    close = found.distances(found) < reach
    is_seed = unrivalled(found.score > 0, close)
    seeds = strongest(found.score * is_seed, most)
    claims = close[seeds] & is_seed[seeds][:, None]
    first_claim = np.tri(most) @ claims.astype(float) < 1.5
    scores = found.score * (claims & first_claim)
    by_scale = np.stack([(scores * (windows.scale == scale)).max(1) for scale in range(windows.passes)])
    weights = scores**2 + 1e-6 * (seeds[:, None] == np.arange(len(found.score)))  # An empty row keeps a real shape.
    lengths = length(found.axes)
    axes = found.axes[seeds] * (weighted_mean(weights, lengths) / lengths[seeds])[..., None]
    things = Things(weighted_mean(weights, found.centre_xy), axes, by_scale.sum(0) / windows.passes)
    order = strongest(things.score, most)
    return things[order], by_scale.max(0)[order]
