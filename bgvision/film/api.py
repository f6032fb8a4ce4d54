"""From a film to its match and that match's review: watching, then decoding, then grading."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from bgvision.analysis.advising import neural_engine
from bgvision.analysis.options import Options
from bgvision.analysis.players import Players
from bgvision.analysis.viewpoint import Viewpoint
from bgvision.errors import BgvisionError
from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.film_file import Seen, film_bytes, is_film_file, read_film
from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.times import Times
from bgvision.film.decoding.writing.record import Record, Stakes
from bgvision.film.notes import FACTS, NAMES, FilmNotes, film_notes
from bgvision.film.result import Transcript
from bgvision.film.watching.source import Film, film_at
from bgvision.film.watching.store import Store
from bgvision.film.watching.video import Frame
from bgvision.film.watching.watch import Progress, Watcher
from bgvision.game.match import MatchRead
from bgvision.game.side import Side
from bgvision.reviewing.api import review_read, silent
from bgvision.reviewing.result import Review
from bgvision.system.outputs import STAMP

SAVE_EVERY = 30
"""Seconds of a camera's film."""


@dataclass(frozen=True)
class Request:
    options: Options
    names: tuple[str | None, str | None] = (None, None)
    jobs: int | None = None
    progress: Progress = silent
    save: Callable[[bytes], object] | None = None
    """Takes the `.bgfilm` file, and from a camera takes it anew as the match goes on."""
    show: Callable[[Decoder, Record], None] | None = None
    """Called whenever the turns so far change, or the game is lost or found."""


def _stakes(request: Request, saved: Stakes, light_home: str) -> Stakes:
    options, players = request.options, Players(Viewpoint(light_home).bottom)
    points = dict(zip(Side, saved.score, strict=True)) | {players.side(w): n for w, n in (options.score or {}).items()}
    rules = replace(saved.rules, length=saved.rules.length if options.match is None else options.match)
    if 0 < rules.length <= max(points.values()):
        raise BgvisionError(
            "bad_option", f"The score has already won a match to {rules.length}; give the score so far."
        )
    return Stakes(
        (request.names[0] or saved.players[0], request.names[1] or saved.players[1]),
        rules if options.jacoby is None else replace(rules, jacoby=options.jacoby),
        (points[Side.LIGHT], points[Side.DARK]),
        saved.crawford if options.crawford is None else options.crawford,
    )


def _with_notes(request: Request, seen: Seen, paths: Sequence[Path]) -> tuple[Request, Seen, list[str]]:
    """A flag beats the notes, and they beat what a saved film says."""
    names = Times(seen.photos)
    noted = film_notes(paths, names) if paths and request.options.notes else FilmNotes()
    options, facts = request.options, noted.facts
    options = replace(options, **{k: facts[k] for k in FACTS if k in facts and getattr(options, k) is None})
    light, dark = (name or facts.get(side) for name, side in zip(request.names, NAMES, strict=True))
    anew = [note.value.split()[:2] for note in noted.notes]
    notes = *(note for note in seen.notes if note.value.split()[:2] not in anew), *noted.notes
    seen = replace(seen, light_home=options.light_home or seen.light_home, notes=notes)
    return replace(request, options=options, names=(light, dark)), seen, noted.remarks


def _record(decoder: Decoder, seen: Seen, request: Request, write: Callable[..., Record]) -> tuple[Seen, Record]:
    by_seat = (request.options.score or {}).keys() - set(Side)
    home = next(iter(decoder.record().light_homes if by_seat else ()), "bottom-right")
    seen = replace(seen, stakes=_stakes(request, seen.stakes, home))
    return seen, write(seen.stakes, seen.notes, seen.moments)


def _decoded(moments: Iterable[Moment], seen: Seen, request: Request) -> tuple[Seen, Record]:
    _stakes(request, seen.stakes, "bottom-right")  # Wrong stakes are refused before the work.
    decoder = Decoder(neural_engine(request.options.models_folder), seen.light_home, seen.photos)
    shown, saved_at = None, 0.0
    for moment in moments:
        decoder.add(moment)
        if request.show and shown != (shown := (decoder.status, decoder.latest)):
            so_far = _record(decoder, seen, request, decoder.record)
            request.show(decoder, so_far[1])
            if request.save and so_far[1].match.games and moment.time > saved_at + SAVE_EVERY:
                saved_at = moment.time
                request.save(film_bytes(*so_far, STAMP))
    decoder.finish()
    seen, record = _record(decoder, seen, request, decoder.final_record)
    if request.save:
        request.save(film_bytes(seen, record, STAMP))
    return seen, record


def _transcript(source: Path, seen: Seen, record: Record, remarks: Sequence[str], request: Request) -> Transcript:
    money = not record.match.rules.length and request.options.match is None
    notes = *remarks, *record.remarks, *["It is taken as money play; --match gives a match's length."] * money
    frames = {
        (g, k): jpeg
        for g, (game, places) in enumerate(zip(record.match.games, record.places, strict=True))
        for k, (turn, place) in enumerate(zip(game.turns, places, strict=True))
        if (turn.doubt or turn.illegal) and (jpeg := seen.still(place.after))
    }
    review = review_read(
        str(source), MatchRead(record.match, notes=notes), request.options, request.jobs, request.progress
    )
    return Transcript(review, record.places, record.light_homes[0], frames)


def _watched(film: Film, paths: Sequence[Path], request: Request, remarks: list[str]) -> Transcript:
    with closing(Store(film.files, request.options.models_folder)) as store:
        seen = Seen(store, store.still, tuple(photo.name for photo in film.photos))
        request, seen, remarks[:] = _with_notes(request, seen, paths)
        watcher = Watcher(film, store, request.options.models_folder, request.progress)
        with closing(watcher.moments(request.jobs)) as moments:
            seen, record = _decoded(moments, seen, request)
        return _transcript(film.path, seen, record, remarks + watcher.problems, request)


def _reopened(path: Path, request: Request, remarks: list[str]) -> Transcript:
    request, seen, remarks[:] = _with_notes(request, read_film(path.read_bytes())[0], [path])
    return _transcript(path, *_decoded(seen.moments, seen, request), remarks, request)


def _is_saved(path: Path) -> bool:
    with path.open("rb") as file:
        return is_film_file(file.read(64))


def transcribe_film(paths: Sequence[Path], request: Request, camera: Iterator[Frame] | None = None) -> Transcript:
    """Several paths are the parts of one match; with a camera, one names it. No match gives only an error."""
    remarks: list[str] = []
    try:
        if camera:
            return _watched(Film(paths[0], camera=camera), (), request, remarks)
        film = film_at(paths)
        if len(film.videos) == 1 and _is_saved(film.videos[0]):
            return _reopened(film.videos[0], request, remarks)
        return _watched(film, paths, request, remarks)
    except BgvisionError as error:
        return Transcript(Review(str(paths[0]), error=error, notes=tuple(remarks)))
    except OSError as error:
        cause = f"{error.filename or 'It'} cannot be opened ({error.strerror}); check its permissions."
        return Transcript(Review(str(paths[0]), error=BgvisionError("unreadable", cause)))


def transcribe(
    film: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    *,
    match: int | None = None,
    score: Mapping[str, int] | None = None,
    light_home: str | None = None,
    light: str | None = None,
    dark: str | None = None,
    depth: int = 2,
    models: str | Path | None = None,
) -> Transcript:
    """Turn a video, a list of one match's videos, or a folder of photos in order, into a graded match.

    `light` and `dark` are the players' names. Raises `BgvisionError` when no turn can be followed.
    """
    options = Options(match=match, score=score, light_home=light_home, depth=depth, models=models)
    if not (paths := [Path(film)] if isinstance(film, str | os.PathLike) else list(map(Path, film))):
        raise BgvisionError("not_found", "The list of videos is empty; name at least one.")
    transcript = transcribe_film(paths, Request(options, (light, dark)))
    if transcript.review.error and not transcript.match:
        raise transcript.review.error
    return transcript
