"""Saving that an interruption cannot leave half done."""

from pathlib import Path
from typing import Any

import numpy as np


def save_arrays(path: Path, /, **arrays: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    with partial.open("wb") as file:
        np.savez_compressed(file, **arrays)
    partial.replace(path)
