"""A `.bgfilm` file: what was seen in a film, its match, its doubts and their stills, so that it can be corrected.

It is a zip of `film.json`, `moments` (each after its length, as two bytes, the low one first) and `stills/N.jpg`.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.film.decoding.corrections import Note
from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.writing.record import Record, Stakes
from bgvision.game.match import Rules
from bgvision.game.record import record_of

SUFFIX, FORMAT, VERSION = ".bgfilm", "bgvision-film", 1
CONTENTS = "film.json"
MOST_BYTES = 500 * 10**6


@dataclass(frozen=True)
class Seen:
    """All that a match can be decoded from."""

    moments: Sequence[Moment]
    still: Callable[[int], bytes | None]
    """The JPEG of a moment, by its number."""
    photos: tuple[str, ...] = ()
    light_home: str | None = None
    """As the user gave it."""
    stakes: Stakes = Stakes()  # noqa: RUF009
    notes: tuple[Note, ...] = ()


def record_json(record: Record) -> dict[str, Any]:
    return {
        "match": record_of(record.match),
        "places": [[place._asdict() for place in game] for game in record.places],
        "light_homes": record.light_homes,
        "remarks": record.remarks,
    }


def stills_wanted(record: Record) -> list[int]:
    """Every turn's, since a correction may bring any into doubt."""
    return sorted({moment for game in record.places for place in game for moment in (place.before, place.after)})


def film_bytes(seen: Seen, record: Record, comment: str = "") -> bytes:
    facts = {"photos": seen.photos, "light_home": seen.light_home, "stakes": asdict(seen.stakes)}
    contents = {"format": FORMAT, "version": VERSION, **facts, "notes": [note[:2] for note in seen.notes]}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.comment = comment.encode()
        archive.writestr(CONTENTS, json.dumps(contents | {"record": record_json(record)}))
        packed = (moment.to_bytes() for moment in seen.moments)
        archive.writestr("moments", b"".join(len(data).to_bytes(2, "little") + data for data in packed))
        for number in stills_wanted(record):
            if jpeg := seen.still(number):
                archive.writestr(f"stills/{number}.jpg", jpeg, zipfile.ZIP_STORED)
    return file.getvalue()


def is_film_file(start: bytes) -> bool:
    """From its first 64 bytes."""
    return start.startswith(b"PK") and CONTENTS.encode() in start


def _moments(data: bytes) -> Iterator[Moment]:
    file = io.BytesIO(data)
    while length := file.read(2):
        yield Moment.from_bytes(file.read(int.from_bytes(length, "little")))


def read_film(data: bytes) -> tuple[Seen, dict[str, Any]]:
    """And the `record_json` that was decoded from it."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if sum(entry.file_size for entry in archive.infolist()) > MOST_BYTES:
            raise BgvisionError("bad_film", f"It holds over {MOST_BYTES // 10**6} MB; transcribe the match in parts.")
        files = {name: archive.read(name) for name in archive.namelist()}
        contents = json.loads(files[CONTENTS])
        if (contents["format"], contents["version"]) != (FORMAT, VERSION):
            raise BgvisionError("bad_film", "A later release of bgvision wrote this film; upgrade to open it.")
        given = contents["stakes"]
        (light, dark), (won, lost) = map(str, given["players"]), map(int, given["score"])
        stakes = Stakes((light, dark), Rules(**given["rules"]), (won, lost), given["crawford"])
        notes = tuple(Note(key, value, f"Its note {key} = {value}") for key, value in contents["notes"])
        moments, photos = list(_moments(files["moments"])), tuple(contents["photos"])
        seen = Seen(moments, lambda k: files.get(f"stills/{k}.jpg"), photos, contents["light_home"], stakes, notes)
        return seen, contents["record"]
    except (zipfile.BadZipFile, zlib.error, LookupError, TypeError, ValueError, RuntimeError, EOFError):
        raise BgvisionError("bad_film", f"This {SUFFIX} file is damaged; copy it again, or save it anew.") from None
