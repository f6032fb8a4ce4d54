"""The page's TypeScript engine, as the decoder asks for it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from bgvision.engine.advice import CubeAction, Probabilities
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid


@dataclass(frozen=True, eq=False)
class PageEngine:
    """Its two functions are JavaScript's."""

    plays: Callable[[bytes], Any]
    cube: Callable[[str], Any]

    def every_play(self, boards: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        found = self.plays(boards.astype(np.int8).tobytes()).to_py()
        sizes, results, equities = (np.asarray(found[name]) for name in ("sizes", "results", "equities"))
        return sizes.reshape(len(boards), -1), results.reshape(-1, boards.shape[1]), equities

    def cube_action(self, state: GameState, depth: int) -> CubeAction | None:
        """The decoder asks only at depth 0."""
        if not (answer := self.cube(to_xgid(state))):
            return None
        found = answer.to_py()
        equities = found["noDouble"], found["doubleTake"], found["doublePass"]
        return CubeAction(*equities, Probabilities(*found["chances"]), depth=0)
