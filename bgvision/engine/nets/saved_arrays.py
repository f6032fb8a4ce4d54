"""Opening the engine's `.npz` files."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.model_files import SHIPPED_MODELS, bad_models


@contextmanager
def saved_arrays(path: Path) -> Iterator[Mapping[str, np.ndarray]]:
    """The file's arrays by name. A missing name or a ValueError in the block also means that the file is damaged."""
    try:
        with path.open("rb") as file, np.load(file) as saved:
            yield saved
    except (OSError, EOFError, ValueError, KeyError, TypeError, RuntimeError, BadZipFile, zlib.error):
        if path.parent == SHIPPED_MODELS:
            raise BgvisionError("bad_models", f"{path} is missing or damaged; install bgvision again.") from None
        raise bad_models(path.parent, f"has a damaged {path.name}") from None
