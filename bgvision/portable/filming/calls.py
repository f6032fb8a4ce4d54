"""One film in the page's film worker. `web/app/record/worker/protocol.ts` has the types of these calls.

Arguments and results are plain values and buffers. A match goes both ways as JSON text, which keeps its nulls.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.film.decoding.corrections import Note
from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.film_file import Seen, film_bytes, read_film, record_json
from bgvision.film.decoding.moment import Moment, moment_of
from bgvision.film.decoding.plays import Engine
from bgvision.film.decoding.writing.record import Record
from bgvision.film.watching.looks import Looks
from bgvision.film.watching.stills import GLANCE_SIDE, SETTLED, StillChooser
from bgvision.portable.filming.page_engine import PageEngine
from bgvision.portable.filming.views import Json, filmed_match, progress_of, stakes_of

AT_A_TIME = 4
"""Stored moments that one call decodes, so that a camera's frames get their turn."""
THUMBNAILS_KEPT = 100
"""Of stills that wait to be read. Without its thumbnail, one is decoded from the reading alone."""


class Film:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.begin()

    def call(self, name: str, arguments: Json) -> Json:
        """Gives `{"output"}` or `{"error"}`, a sentence."""
        try:
            return {"output": getattr(self, name)(**arguments)}
        except BgvisionError as error:
            return {"error": error.message}

    def begin(
        self,
        moments: Sequence[bytes] = (),
        checkpoint: bytes = b"",
        home: str | None = None,
        photos: Sequence[str] = (),
    ) -> Json:
        """With what was stored of the film so far."""
        self.moments, self.photos = [Moment.from_bytes(bytes(data)) for data in moments], tuple(photos)
        self.decoder = (
            Decoder.resumed(self.engine, bytes(checkpoint)) if checkpoint else Decoder(self.engine, home, photos)
        )
        self.chooser, self.shown = StillChooser[tuple[float, np.ndarray]](), tuple[object, ...]()
        self.looks, self.thumbnails = Looks(), dict[float, np.ndarray]()
        halves = next((moment.halves.tolist() for moment in reversed(self.moments) if moment.has_board), None)
        return {"time": float(self.moments[-1].time) if self.moments else None, "halves": halves}

    def catch_up(self) -> int:
        """How many of the stored moments are still to be decoded."""
        for moment in self.moments[len(self.decoder) :][:AT_A_TIME]:
            self.decoder.add(moment)
        return len(self.moments) - len(self.decoder)

    def glancing(self) -> Json:
        return {"side": GLANCE_SIDE, "settled": SETTLED}

    def glance(self, time: float, pixels: bytes, width: int, frame: float, anew: bool = False) -> Json:
        """`frame` names it, and comes back when it is chosen or held."""
        if anew:
            self.chooser = StillChooser()
        thumbnail = np.frombuffer(pixels, np.uint8).reshape(-1, width, 4)
        still = self.chooser.glance(time, thumbnail, (frame, thumbnail))
        if still and len(self.thumbnails) < THUMBNAILS_KEPT:
            self.thumbnails[still.time] = still.frame[1]
        return {
            "chosen": still and {"time": still.time, "frame": still.frame[0], "moving": still.moving.tolist()},
            "held": self.chooser.held and self.chooser.held.frame[0],
            "rested": time - self.chooser.rest_began,
            "every": self.chooser.glance_every,
        }

    def add(self, time: float, moving: Sequence[bool] = (), read: Json | None = None) -> bytes:
        """`read` has the reader's outputs and the frame's `size`. Gives the moment, to be stored."""
        moment, thumbnail = Moment(time), self.thumbnails.pop(time, None)
        if read:
            self.chooser.follow(np.divide(read["halves"], read["size"]))
            moment = moment_of(time, read)
            moment = moment._replace(hidden=moment.hidden | np.array(moving or False))
            if thumbnail is not None:
                moment = self.looks.added_to(moment, thumbnail, np.array(read["size"]))
        self.moments.append(moment)
        self.decoder.add(moment)
        return moment.to_bytes()

    def progress(self, match: str) -> str | None:
        """None while nothing has changed."""
        if self.shown == (shown := (self.decoder.status, match, *self.decoder.latest)):
            return None
        self.shown, record = shown, self.decoder.record(stakes_of(json.loads(match)))
        return json.dumps(progress_of(record) | {"status": self.decoder.status})

    def checkpoint(self) -> bytes:
        return self.decoder.checkpoint()

    def _seen(self, match: str, notes: Sequence[str], still: Callable[[int], bytes | None]) -> tuple[Seen, Record]:
        stakes, noted = stakes_of(json.loads(match)), tuple(Note(*line.split(" = ", 1)) for line in notes)
        seen = Seen(self.moments, still, self.photos, self.decoder.light_home, stakes, noted)
        return seen, self.decoder.final_record(stakes, noted, self.moments)

    def _decoded(self, record: Json) -> Json:
        return {"match": json.dumps(filmed_match(record, self.moments)), "remarks": list(record["remarks"])}

    def finish(self, match: str, notes: Sequence[str] = ()) -> Json:
        return self._decoded(record_json(self._seen(match, notes, lambda _: None)[1]))

    def saved(self, match: str, notes: Sequence[str], stills: dict[str, bytes]) -> bytes:
        """A `.bgfilm` file. The stills are by their numbers, as text."""
        return film_bytes(*self._seen(match, notes, lambda number: bytes(stills.get(str(number), b""))))

    def open_saved(self, data: bytes) -> Json:
        seen, record = read_film(bytes(data))
        self.moments = list(seen.moments)
        try:
            decoded = self._decoded(record)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise BgvisionError("bad_film", "This saved film is damaged; copy it again, or save it anew.") from None
        return decoded | {
            "moments": [moment.to_bytes() for moment in self.moments],
            "stills": {str(k): jpeg for k in range(len(self.moments)) if (jpeg := seen.still(k))},
            "notes": [f"{note.key} = {note.value}" for note in seen.notes],
            "home": seen.light_home,
            "photos": seen.photos,
        }


def page_film(plays: Callable[[bytes], Any], cube: Callable[[str], Any]) -> Film:
    return Film(PageEngine(plays, cube))
