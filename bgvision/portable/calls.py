"""All that the page can ask of Python, as JSON both ways. `web/app/matches/python/calls.ts` has the types."""

import json
import traceback
from collections.abc import Iterator
from typing import Any

from bgvision.errors import BgvisionError
from bgvision.game.files import writing
from bgvision.game.files.reading import Found, fingerprint, matches_in
from bgvision.game.record import record_of, replayed
from bgvision.portable import study
from bgvision.portable.match_review import MatchReview
from bgvision.portable.views import Json


def _error(error: BgvisionError | None) -> Json | None:
    return {"code": error.code, "message": error.message} if error else None


class Calls:
    """One file is read at a time, and one match reviewed."""

    player_record = staticmethod(study.player_record)
    due_drills = staticmethod(study.due_drills)
    answer_drill = staticmethod(study.answer_drill)
    _found: Iterator[Found]
    _review: MatchReview

    def open_file(self, name: str, data: bytes) -> None:
        self._found = matches_in(data, name)

    def next_match(self) -> Json | None:
        """One at a time, so that a season's matches are stored as they are read."""
        if not (found := next(self._found, None)):
            return None
        if not (read := found.read) or not read.match.games:
            return {"source": found.source, "error": _error(read.error if read else found.error)}
        return {
            "source": found.source,
            "error": _error(read.error),
            "notes": read.notes,
            "record": record_of(read.match),
            "fingerprint": fingerprint(read.match),
        }

    def replay(self, **stored: Any) -> Json:
        return MatchReview(**stored).view()

    def begin_review(self, **stored: Any) -> None:
        self._review = MatchReview(**stored)

    def advance_review(self, **step: Any) -> Json:
        return self._review.advance(**step)

    def finish_review(self) -> Json:
        return self._review.finish()

    def match_text(self, record: Json, form: writing.Format) -> str:
        return writing.match_text(replayed(record).match, form)


_calls = Calls()


def call(name: str, arguments: str, data: Any = None) -> str:
    """Gives `{"output"}` or `{"error"}`, a sentence. `data` is a file's bytes, as a JavaScript array."""
    try:
        given = json.loads(arguments) | ({} if data is None else {"data": data.to_bytes()})
        return json.dumps({"output": getattr(_calls, name)(**given)})
    except BgvisionError as error:
        return json.dumps({"error": error.message})
    except Exception as error:
        traceback.print_exc()
        cause = f"The app failed on this match ({type(error).__name__})"
        return json.dumps({"error": f"{cause}; please report it, with the match's file."})
