"""Files of positions with probabilities: `.npz` with `format` 1, `counts` (N × 26) and `probabilities` (N × 5)."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from tqdm import tqdm

from bgvision.engine.encoding import cumulative, exclusive
from bgvision.errors import BgvisionError
from bgvision.system.checkpoints import save_arrays

FORMAT = 1
POSITIONS_A_FILE = 400_000
Labeller = Callable[[int, int], tuple[np.ndarray, np.ndarray]]
"""From a number of positions and a seed, to about so many counts and their six exclusive outcomes."""


def generate(folder: Path, positions: int, labeller: Labeller, seed: int = 0) -> None:
    """Label about `positions` positions. Files that exist are kept, so this resumes."""
    size = min(positions, POSITIONS_A_FILE)
    for index in tqdm(range(-(-positions // size)), desc="Labelling positions", unit="file"):
        path = folder / f"positions-{seed}-{index:04}.npz"
        if not path.exists():
            counts, outcomes = labeller(size, seed * 10_000 + index)
            save_arrays(
                path, False, format=FORMAT, counts=counts, probabilities=cumulative(outcomes).astype(np.float32)
            )


def load(*folders: Path) -> tuple[np.ndarray, np.ndarray]:
    """All counts in these folders, with their six exclusive outcomes."""
    counts, outcomes = [], []
    for path in sorted(path for folder in folders for path in folder.glob("*.npz")):
        try:
            with np.load(path) as saved:
                if saved["format"] != FORMAT:
                    raise ValueError
                counts.append(saved["counts"].astype(np.int8).reshape(-1, 26))
                outcomes.append(exclusive(saved["probabilities"].reshape(len(counts[-1]), 5)).astype(np.float32))
        except (KeyError, ValueError, OSError, EOFError):
            message = f"{path} is not a format {FORMAT} file of positions; move it out of the folder."
            raise BgvisionError("bad_data", message) from None
    if not counts:
        raise BgvisionError(
            "bad_data", f"{folders[0]} holds no positions; make some with `bgvision train engine-data`."
        )
    return np.concatenate(counts), np.concatenate(outcomes)
