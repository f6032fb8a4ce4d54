"""Saving that an interruption cannot leave half done."""

from pathlib import Path
from typing import Any

import numpy as np

from bgvision.system.files import whole_file


def save_arrays(path: Path, /, compressed: bool = True, **arrays: Any) -> None:
    with whole_file(path) as file:
        (np.savez_compressed if compressed else np.savez)(file, **arrays)
