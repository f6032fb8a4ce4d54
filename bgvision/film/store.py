"""The moments of one film, kept in the user's cache folder so that no part of it is read twice."""

import hashlib
import io
import sqlite3
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import numpy as np
from platformdirs import user_cache_path

from bgvision import __version__
from bgvision.film.moment import Moment
from bgvision.model_files import find_model
from bgvision.vision.models import READER_MODELS

FORMAT = 1
UNUSED_DAYS = 30
SAMPLED_BYTES = 2**16
TABLES = """
    pragma synchronous = off;
    create table if not exists moments (time real primary key, arrays blob, picture blob);
    create table if not exists ending (note text);
"""


def _key(files: Iterable[Path], models: Path | None) -> str:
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


def _opened(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=60, isolation_level=None)
    try:
        database.executescript(TABLES)
        if database.execute("pragma quick_check").fetchone() != ("ok",):
            raise sqlite3.DatabaseError
    except sqlite3.DatabaseError:
        database.close()
        raise
    return database


def _in_cache(name: str) -> sqlite3.Connection:
    folder = user_cache_path("bgvision") / "films"
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / name).touch()
    for other in folder.glob("*.sqlite"):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > UNUSED_DAYS * 86400:
                other.unlink()
    try:
        return _opened(path)
    except sqlite3.DatabaseError:
        path.unlink()
        return _opened(path)


def _unpacked(arrays: bytes) -> Moment:
    with np.load(io.BytesIO(arrays)) as saved:
        return Moment(**{**saved, "time": float(saved["time"])})


class Store:
    def __init__(self, files: Iterable[Path], models: Path | None) -> None:
        name = f"{_key(files, models)}.sqlite"
        try:
            self.database = _in_cache(name)
        except (OSError, sqlite3.Error):
            self.spare = tempfile.TemporaryDirectory()
            self.database = _opened(Path(self.spare.name) / name)

    def close(self) -> None:
        self.database.close()

    def __len__(self) -> int:
        return int(self.database.execute("select count(*) from moments").fetchone()[0])

    def __iter__(self) -> Iterator[Moment]:
        return (_unpacked(arrays) for (arrays,) in self.database.execute("select arrays from moments order by time"))

    def backwards(self) -> Iterator[Moment]:
        rows = self.database.execute("select arrays from moments order by time desc")
        return (_unpacked(arrays) for (arrays,) in rows)

    def add(self, moment: Moment, jpeg: bytes) -> None:
        arrays = io.BytesIO()
        np.savez(arrays, **vars(moment))
        self.database.execute("insert or ignore into moments values (?, ?, ?)", (moment.time, arrays.getvalue(), jpeg))

    def picture(self, time: float) -> bytes:
        return bytes(self.database.execute("select picture from moments where time = ?", (time,)).fetchone()[0])

    def finish(self, notes: Iterable[str]) -> None:
        self.database.execute("insert into ending values (?)", ("\n".join(notes),))

    @property
    def notes(self) -> list[str] | None:
        """What could not be read. None until the whole film has been."""
        row = self.database.execute("select note from ending").fetchone()
        return row and row[0].splitlines()
