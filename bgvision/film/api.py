"""From a film to its match and that match's review."""

import os
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from bgvision.analysis.advising import neural_engine
from bgvision.analysis.notes.notes_file import NotesFile, notes_in
from bgvision.analysis.options import Options
from bgvision.analysis.players import Players
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.errors import BgvisionError
from bgvision.film.corrections import NAMES, FilmNotes, NotedPosition, NotedTurn, film_notes
from bgvision.film.cube import cube_in
from bgvision.film.decoding import Decoded, decode_film
from bgvision.film.doubts import Doubter
from bgvision.film.film import Film, film_at
from bgvision.film.record import Mark, Scribe
from bgvision.film.result import Filmed, Transcript
from bgvision.film.store import Store
from bgvision.film.watching import watch
from bgvision.game.match import Match, MatchRead, Rules, Turn
from bgvision.game.side import Side
from bgvision.reviewing.api import review_read, silent
from bgvision.reviewing.grading import Progress
from bgvision.reviewing.result import Review
from bgvision.vision.models import load_model

Names = tuple[str | None, str | None]


@dataclass(frozen=True)
class _Marker:
    """Puts marks into words."""

    film: Film
    store: Store
    times: Sequence[float]

    def marked(self, turn: Turn, mark: Mark) -> tuple[Turn, Filmed]:
        time = self.times[mark.moment]
        when, jpeg = self.film.when(time), self.store.picture(time) if mark.doubt or turn.illegal else None
        if not mark.doubt:
            return turn, Filmed(when, jpeg=jpeg)
        others = " or ".join(mark.doubt.alternatives)
        text = f"at {when}, {'; '.join(mark.doubt.reasons)}." + f" It may be {others}." * bool(others)
        lines = tuple(f"turn = {when} {other}" for other in mark.doubt.alternatives)
        return replace(turn, doubt=text), Filmed(when, lines, jpeg)


def _score(options: Options, light_home: str) -> tuple[int, int]:
    players = Players(Viewpoint(light_home).bottom)
    points = {players.side(word): won for word, won in (options.score or {}).items()}
    return points.get(Side.LIGHT, 0), points.get(Side.DARK, 0)


def _remarks(decoded: Decoded, options: Options) -> list[str]:
    remarks = {
        "It is taken as money play; --match gives a match's length.": options.match is None,
        f"The set seems to have {decoded.checkers} checkers a side.": decoded.checkers < 15,
        "The rim and the bar seem to hide some points; film from higher up.": decoded.sight.camera_side,
    }
    return [remark for remark, holds in remarks.items() if holds]


def _from_store(
    film: Film, store: Store, notes: FilmNotes, options: Options, names: tuple[str, str], progress: Progress
) -> tuple[MatchRead, Transcript]:
    rows = [(moment.time, cube_in(moment)) for moment in store]
    if not rows:
        raise BgvisionError("not_a_video", "No picture in it can be decoded; copy it from the phone again.")
    times, cubes = zip(*rows, strict=True)
    corrections, engine = notes.corrections(times), neural_engine(options.models_folder)
    noted = [note for note in corrections if isinstance(note, NotedTurn | NotedPosition)]
    direction = load_model("direction", options.models_folder)
    decoded = decode_film(store, engine.evaluator, direction, options.light_home, noted, partial(progress, "moments"))
    rules = Rules(options.match or 0, jacoby=bool(options.jacoby))
    scribe, marker = Scribe(Doubter(decoded, film, times), cubes, engine), _Marker(film, store, times)
    games, marks = scribe.games(rules, _score(options, decoded.light_home), options.crawford, corrections)
    if not games:
        cure = "give a film of a game being played, or at least one photo for each turn"
        raise BgvisionError("no_turns", f"A board was found, but no turn could be followed on it; {cure}.")
    marked = [list(map(marker.marked, game.turns, own)) for game, own in zip(games, marks, strict=True)]
    games = [replace(game, turns=tuple(turn for turn, _ in own)) for game, own in zip(games, marked, strict=True)]
    read = MatchRead(Match(names, rules, tuple(games)), notes=(*(store.notes or ()), *_remarks(decoded, options)))
    filmed = tuple(tuple(place for _, place in own) for own in marked)
    return read, Transcript(Review(str(film.path)), filmed, decoded.light_home)


def _with_facts(options: Options, facts: Mapping[str, Any]) -> Options:
    """A flag beats the notes."""
    options = replace(options, **{k: v for k, v in facts.items() if k not in NAMES and getattr(options, k) is None})
    if options.match and max((options.score or {}).values(), default=0) >= options.match:
        raise BgvisionError(
            "bad_option", f"The score has already won a match to {options.match}; give the score so far."
        )
    return options


def transcribe_film(
    path: Path, options: Options, names: Names = (None, None), jobs: int | None = None, progress: Progress = silent
) -> Transcript:
    """A film that yields no match gives a transcript with only an error."""
    try:
        film, folder = film_at(path), path.resolve().parent if path.is_dir() else path.parent
        notes = film_notes(notes_in(folder) if options.notes else NotesFile(folder, ""), film)
        options = _with_facts(options, facts := notes.facts)
        light, dark = (name or facts.get(side) or side.title() for name, side in zip(names, NAMES, strict=True))
        with closing(Store(film.files, options.models_folder)) as store:
            watch(film, store, options.models_folder, jobs, progress)
            read, transcript = _from_store(film, store, notes, options, (light, dark), progress)
    except BgvisionError as error:
        return Transcript(Review(str(path), error=error))
    except OSError as error:
        cause = f"{error.filename or 'It'} cannot be opened ({error.strerror}); check its permissions."
        return Transcript(Review(str(path), error=BgvisionError("unreadable", cause)))
    return replace(transcript, review=review_read(str(path), read, options, jobs, progress))


def transcribe(
    film: str | os.PathLike[str],
    *,
    match: int | None = None,
    score: Mapping[str, int] | None = None,
    light_home: str | None = None,
    light: str | None = None,
    dark: str | None = None,
    depth: int = 2,
    models: str | Path | None = None,
) -> Transcript:
    """Turn a video, or a folder of photos in order, into a graded match. `light` and `dark` are the players' names.

    Raises `BgvisionError` when no turn can be followed.
    """
    options = Options(match=match, score=score, light_home=light_home, depth=depth, models=models)
    transcript = transcribe_film(Path(film), options, (light, dark))
    if transcript.review.error and not transcript.match:
        raise transcript.review.error
    return transcript
