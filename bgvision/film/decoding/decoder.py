"""The one decoder, for a file, a camera and the app. It takes a moment at a time.

decoder = Decoder(engine)
for moment in moments:
    decoder.add(moment)
    decoder.record()            # The match so far.
decoder.finish()
decoder.record(stakes, notes, moments)
"""

import pickle
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Literal

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.film.decoding.amending import Amender
from bgvision.film.decoding.corrections import Note, corrections_in
from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.plays import Engine, PlayFinder, counts_of, is_over
from bgvision.film.decoding.searching.beam import Beam, DiceTally
from bgvision.film.decoding.searching.guesses import Event, Played
from bgvision.film.decoding.searching.step import LOST, first_guess
from bgvision.film.decoding.seeing.sightings import Sighting, Sightings
from bgvision.film.decoding.seeing.throws import Throw
from bgvision.film.decoding.seeing.views import View
from bgvision.film.decoding.timeline import Timeline
from bgvision.film.decoding.times import Times
from bgvision.film.decoding.writing.doubts import with_clarity
from bgvision.film.decoding.writing.games import seen_games
from bgvision.film.decoding.writing.record import Record, Recorder, Stakes
from bgvision.game.moves import Dice

Status = Literal["no_board", "waiting", "following", "lost"]
MONEY, LEARNED_FROM = Stakes(), 4


class Decoder:
    def __init__(self, engine: Engine, light_home: str | None = None, photos: Sequence[str] = ()) -> None:
        """With the names of `photos`, a moment's time is its photo's place among them."""
        self.finder, self.light_home, self.ended = PlayFinder(engine), light_home, False
        self.sightings, self.timeline = Sightings(), Timeline(Times(tuple(photos)))
        self.beam, self.recorder = Beam([first_guess()], DiceTally()), Recorder(self.timeline, engine)

    def __len__(self) -> int:
        """How many moments it has been given."""
        return len(self.timeline.times)

    def _take(self, sightings: Iterable[Sighting]) -> None:
        for sighting in sightings:
            views = {view: cost for view, cost in sighting.views.items() if self.light_home in (None, view.light_home)}
            self.timeline.add_sighting(sighting)
            self.beam.advance(replace(sighting, views=views), self.finder)
            self._learn()

    def _learn(self) -> None:
        """From the last boards of the best guess, but not its newest turn, which may be only half made."""
        best = self.beam.guesses[0]
        events = [Event(-1, None), *self.beam.settled[-LEARNED_FROM:], *best.events][-LEARNED_FROM - 1 : -1]
        for earlier, event in pairwise(events):
            if (gist := event.gist) and (view := best.state.view) and event.moment in self.sightings.readings:
                board, roll = view.by_slot(counts_of(gist.after if isinstance(gist, Played) else gist.board)), None
                if isinstance(gist, Played):
                    roll, before = self._proved_roll(gist, event.throw, view), view.by_slot(counts_of(gist.before))
                    self.sightings.changes.learn(earlier.moment, event.moment, before, board)
                self.sightings.learn(event.moment, board, roll)

    def _proved_roll(self, played: Played, throw: Throw | None, view: View) -> tuple[Throw, Dice, int] | None:
        plays = self.finder.plays([played[:2]])[played[:2]]
        rolls_that_fit = np.count_nonzero((plays.boards == counts_of(played.after)).all(1))
        return (throw, played.dice, view.seat_of(played.side)) if throw and rolls_that_fit == 1 else None

    def add(self, moment: Moment) -> None:
        """In order of time. Where the film was interrupted, first add `Moment(time)` for when that began."""
        self.ended = False
        self.timeline.add(moment)
        self._take(self.sightings.add(moment))

    def finish(self) -> None:
        self._take(self.sightings.rest())
        self.ended = True

    @property
    def status(self) -> Status:
        """`waiting` is before a game or after one, and `lost` within one."""
        state = self.beam.guesses[0].state
        if not any(moment.has_board for moment in self.sightings.waiting) and not any(self.timeline.clear[-1:]):
            return "no_board"
        if state.board:
            return "waiting" if is_over(state.board) else "following"
        return "lost" if state.side == LOST else "waiting"

    @property
    def settled(self) -> int:
        """How many plays no later moment can change."""
        return self.beam.dice.turns

    @property
    def latest(self) -> tuple[object, ...]:
        """It changes whenever the plays do, so a record need be asked for only then."""
        return self.settled, *(gist for gist in self.beam.guesses[0].story if isinstance(gist, Played))

    def record(self, stakes: Stakes = MONEY, notes: Iterable[Note] = (), moments: Sequence[Moment] = ()) -> Record:
        """The match so far. `notes` need the `moments` that were added, of which a few dozen each are read again.

        Raises `BgvisionError` for a note that cannot hold. Notes change nothing in the decoder.
        """
        events, corrections = self.beam.settled + self.beam.unsettled, corrections_in(notes, self.timeline)
        changes = Amender(events, moments, self.timeline, self.sightings, self.beam.dice, self.finder).amend(
            corrections
        )
        games = seen_games(events, len(self.timeline), self.beam.dice.trusted)
        games = with_clarity(games, self.timeline, self.sightings.mistakes.rare)
        record = self.recorder.record(games, stakes, corrections, self.ended)
        return replace(record, remarks=(*changes, *record.remarks))

    def final_record(
        self, stakes: Stakes = MONEY, notes: Iterable[Note] = (), moments: Sequence[Moment] = ()
    ) -> Record:
        """Finishes, and also raises `BgvisionError` when there is no match."""
        self.finish()
        if not len(self):
            raise BgvisionError("not_a_video", "No picture in it can be decoded; copy it from the phone again.")
        if not any(self.timeline.clear):
            cure = "film the whole board, from above or from up to 55° off"
            raise BgvisionError("no_board", f"No backgammon board was found; {cure}.")
        if not (record := self.record(stakes, notes, moments)).match.games:
            cure = "give a film of a game being played, at a frame every half second or more, or a photo for each turn"
            raise BgvisionError("no_turns", f"A board was found, but no turn could be followed on it; {cure}.")
        return record

    def checkpoint(self) -> bytes:
        """It saves adding the moments again, and only for the very code that made it: they are what lasts."""
        return pickle.dumps((self.light_home, self.ended, self.sightings, self.timeline, self.beam))

    @classmethod
    def resumed(cls, engine: Engine, checkpoint: bytes) -> "Decoder":
        """It is a pickle, so take none from a file that came from elsewhere."""
        decoder, state = cls(engine), pickle.loads(checkpoint)
        decoder.light_home, decoder.ended, decoder.sightings, decoder.timeline, decoder.beam = state
        decoder.recorder = Recorder(decoder.timeline, engine)
        return decoder
