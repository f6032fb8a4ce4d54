"""Saving that an interruption cannot leave half done."""

from pathlib import Path
from typing import Any

import numpy as np


def save_arrays(path: Path, /, compressed: bool = True, **arrays: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        (np.savez_compressed if compressed else np.savez)(file, **arrays)
    partial.replace(path)
