"""The engine's answers about each match, kept in the user's cache folder so that a match is paid for once."""

import hashlib
import logging
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from diskcache import Cache, JSONDisk, Timeout
from platformdirs import user_cache_path

from bgvision.game.files.reading import fingerprint
from bgvision.game.match import Match
from bgvision.model_files import find_model
from bgvision.reviewing.questions import Answer

PACKAGE = Path(__file__).parents[2]
ANSWERING_CODE = ("engine/**/*.py", "reviewing/questions.py", "reviewing/host/answering.py")
WEIGHTS = ("engine.npz", "bearoff.npz")
LARGEST = 2**28
"""Bytes: a few thousand matches."""


def folder() -> Path:
    return user_cache_path("bgvision") / "reviews"


def _engine_key(models: Path | None) -> str:
    code = sorted(path for pattern in ANSWERING_CODE for path in PACKAGE.glob(pattern))
    files = [*code, *(find_model(name, models) for name in WEIGHTS)]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


@contextmanager
def _cache() -> Iterator[Cache]:
    with Cache(folder(), disk=JSONDisk, size_limit=LARGEST, eviction_policy="least-recently-used") as cache:
        yield cache


@contextmanager
def _unless_broken() -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, Timeout, zlib.error, ValueError) as error:
        cure = "delete that folder, or add --no-cache"
        logging.getLogger("bgvision").warning(f"Reviews cannot be kept in {folder()} ({error}); {cure}.")


@contextmanager
def kept_answers(match: Match, models: Path | None) -> Iterator[dict[str, Answer]]:
    """Those that are added are kept, however the block ends. Each one's key holds its settings and the rules."""
    key, answers = f"{fingerprint(match)} {_engine_key(models)}", dict[str, Answer]()
    with _unless_broken(), _cache() as cache:
        answers = cache.get(key, answers)
    known = len(answers)
    try:
        yield answers
    finally:
        if len(answers) > known:
            with _unless_broken(), _cache() as cache:
                cache.set(key, answers)
