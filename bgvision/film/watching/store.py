"""The moments of one film, kept in the user's cache folder so that no part of it is read twice."""

import hashlib
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from diskcache import Cache
from platformdirs import user_cache_path

from bgvision import __version__
from bgvision.film.decoding.moment import FORMAT, Moment
from bgvision.model_files import find_model
from bgvision.vision.models import READER_MODELS

KEPT_SECONDS, MOST_BYTES = 30 * 86400, 4 * 10**9
SAMPLED_BYTES = 2**16


def _digest(files: Iterable[Path], models: Path | None) -> str:
    """Of the models, and of each file's size, time, start and end. A film may be moved or renamed."""
    digest = hashlib.sha256(f"{FORMAT} {__version__}".encode())
    for name in READER_MODELS:
        digest.update(find_model(f"{name}.tflite", models).read_bytes())
    for path in files:
        with path.open("rb") as file:
            facts = path.stat()
            digest.update(f"{facts.st_size} {facts.st_mtime_ns}".encode() + file.read(SAMPLED_BYTES))
            file.seek(max(0, facts.st_size - SAMPLED_BYTES))
            digest.update(file.read(SAMPLED_BYTES))
    return digest.hexdigest()[:24]


class Store(Sequence[Moment]):
    """It holds the moments up to the first that has expired. With no files, as for a camera, it lasts for this run."""

    def __init__(self, files: Sequence[Path], models: Path | None) -> None:
        self.digest, self.spare = _digest(files, models), tempfile.TemporaryDirectory()
        try:
            self.cache = Cache(
                user_cache_path("bgvision") / "films" if files else self.spare.name, size_limit=MOST_BYTES
            )
        except (OSError, sqlite3.Error):
            self.cache = Cache(self.spare.name, size_limit=MOST_BYTES)
        self.length = 0
        while self._key("moment", self.length) in self.cache:
            self.length += 1

    def _key(self, *name: object) -> str:
        return " ".join(map(str, (self.digest, *name)))

    def close(self) -> None:
        self.cache.close()
        self.spare.cleanup()

    def fact(self, *name: object) -> Any:
        return self.cache.get(self._key(*name))

    def keep(self, value: object, *name: object) -> None:
        self.cache.set(self._key(*name), value, KEPT_SECONDS)

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, number: Any) -> Any:
        return Moment.from_bytes(self.fact("moment", range(self.length)[number]))

    def __iter__(self) -> Iterator[Moment]:
        return map(self.__getitem__, range(self.length))

    def add(self, moment: Moment, jpeg: bytes) -> None:
        self.keep(moment.to_bytes(), "moment", self.length)
        self.keep(jpeg, "still", self.length)
        self.length += 1

    def still(self, number: int) -> bytes | None:
        return self.fact("still", number)
