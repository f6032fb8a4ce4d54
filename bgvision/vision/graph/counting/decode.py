"""The most likely legal layout, by dynamic programming over how many checkers each side has used.

A table has a weight for each pair of totals, light's first, flattened.
"""

from dataclasses import dataclass

import numpy as np

from bgvision.game.position import CHECKERS_A_SIDE
from bgvision.vision.graph.arrays import rows_at

TOTALS = CHECKERS_A_SIDE + 1
SIGNED_COUNTS = np.arange(-CHECKERS_A_SIDE, TOTALS)
NEGLIGIBLE = 1e-7
_ADDED = np.maximum(np.outer([1, -1], SIGNED_COUNTS), 0)
_LIGHT, _DARK = np.indices((TOTALS, TOTALS)).reshape(2, 1, -1) - _ADDED[..., None]
BEFORE = np.where(np.minimum(_LIGHT, _DARK) < 0, TOTALS**2, _LIGHT * TOTALS + _DARK)
"""signed count × totals: the totals before that count was added, or one past the table's end if there are none."""


@dataclass(frozen=True)
class Decoded:
    counts: np.ndarray
    chance: np.ndarray
    """That every count is right."""
    marginals: np.ndarray
    """item × the chance of each signed count."""


def _steps(chances: np.ndarray, table: np.ndarray, best_only: bool = False) -> tuple[list[np.ndarray], np.ndarray]:
    """For each item, the weight of reaching each total by each count; and the log of the final table."""
    steps, log_scale = [], 0.0
    for item in chances:
        steps.append(np.concatenate([table, np.zeros(1)])[BEFORE] * item[:, None])
        table = steps[-1].max(0) if best_only else steps[-1].sum(0)
        table, log_scale = table / table.max(), log_scale + np.log(table.max())
    return steps, np.log(table + 1e-35) + log_scale


def decode(chances: np.ndarray, total_odds: np.ndarray) -> Decoded:
    """`chances` is item × signed count. `total_odds[light, dark]` weighs each pair of totals."""
    chances, nothing = np.maximum(chances, NEGLIGIBLE), np.eye(TOTALS**2)[0]
    total_odds = total_odds.reshape(-1)
    (sums, all_ways), (bests, best_ways) = _steps(chances, nothing), _steps(chances, nothing, best_only=True)
    endings = best_ways + np.log(total_odds)
    totals, counts, marginals = endings.argmax(), [], []
    # Counted down from 15 a side, what is still to come adds up just as what has gone before.
    later = _steps(chances[:0:-1], total_odds[::-1])[0]
    for best, reached, rest in zip(bests[::-1], sums[::-1], [None, *later], strict=True):
        counts.append(rows_at(totals, np.swapaxes(best, 0, 1)).argmax())
        totals = rows_at(counts[-1] * TOTALS**2 + totals, BEFORE.reshape(-1))
        marginals.append(reached @ (total_odds if rest is None else rest.sum(0)[::-1]))
    weights = np.stack(marginals[::-1]) + 1e-35
    chance = 1 / (np.exp(all_ways - endings.max()) @ total_odds)
    return Decoded(np.stack(counts[::-1]) - CHECKERS_A_SIDE, chance, weights / weights.sum(1, keepdims=True))
