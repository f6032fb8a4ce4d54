"""Put a noted turn or position among the events.

A turn takes the place of exactly one, and nothing before it changes. What follows is decoded again from there, until
it meets what was decoded before. If the pictures contradict the correction, it changes no later play.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from bgvision.errors import BgvisionError
from bgvision.film.decoding.corrections import Correction, NotedPosition, NotedTurn
from bgvision.film.decoding.moment import HOMES, Moment
from bgvision.film.decoding.plays import ROLLS, PlayFinder, Plays, board_of, counts_of, is_over, position_of
from bgvision.film.decoding.searching.beam import Beam, DiceTally
from bgvision.film.decoding.searching.guesses import Event, Found, Played, State
from bgvision.film.decoding.searching.step import first_guess
from bgvision.film.decoding.seeing.sightings import Sighting, Sightings
from bgvision.film.decoding.seeing.throws import REMEMBERED
from bgvision.film.decoding.seeing.views import View
from bgvision.film.decoding.timeline import Timeline
from bgvision.game.notation import play_of

CONTRADICTED = 12.0
"""How much worse the film must fit a correction than its own best account, in log likelihood."""
NEAR = 12
"""Moments within which two accounts of one turn are the same."""


def _leaves(event: Event) -> tuple[bytes, int]:
    """The board after it, and the side on turn."""
    gist = event.gist
    return (gist.after, -gist.side) if isinstance(gist, Played) else gist[:2] if gist else (b"", 0)


def _play(event: Event) -> object:
    """What a turn is, whatever lay elsewhere on the board."""
    gist = event.gist
    return isinstance(gist, Played) and (gist[1:3], (counts_of(gist.after) - counts_of(gist.before)).tobytes())


def _unlike(events: Sequence[Event], others: Sequence[Event]) -> list[Event]:
    """The turns among the first that the others lack."""

    def same(one: Event, other: Event) -> bool:
        return _play(one) == _play(other) and abs(one.moment - other.moment) <= NEAR

    return [event for event in events if _play(event) and not any(same(event, other) for other in others)]


@dataclass
class Amender:
    events: list[Event]
    moments: Sequence[Moment]
    timeline: Timeline
    learned: Sightings
    dice: DiceTally
    finder: PlayFinder

    def _sightings(self, first: int) -> Iterator[Sighting]:
        begin = max(0, first - REMEMBERED)
        reading = self.learned.rewound(begin)
        for number in range(begin, len(self.timeline) + 1):
            found = reading.add(self.moments[number]) if number < len(self.timeline) else reading.rest()
            yield from (sighting for sighting in found if sighting.number >= first)

    def _meets(self, event: Event, place: int) -> int | None:
        """Where the events from `place` on go on after one that leaves the same board."""
        for k, old in enumerate(self.events[place:], place):
            if event.gist and _leaves(old) == _leaves(event) and abs(old.moment - event.moment) <= NEAR:
                return k + 1
        return None

    def _again(self, beam: Beam, rival: Beam, span: range, place: int, pinned: Plays | None) -> tuple[int, bool]:
        """Run both from the start of the span, in which a pinned turn is made, and leave the new events in `settled`.

        Returns the place of the first old event that stays, and whether the film fits the rival far better.
        """
        meets = None
        for sighting in self._sightings(span[0]):
            beam.advance(sighting, self.finder, pinned)
            if sighting.number >= span[-1]:
                beam.guesses = [guess for guess in beam.guesses if not guess.state.pinned]
            rival.advance(sighting, self.finder)
            if beam.settled and (meets := self._meets(beam.settled[-1], place)):
                break
        else:
            beam.settled += beam.unsettled
        return meets or len(self.events), rival.guesses[0].score > beam.guesses[0].score + CONTRADICTED

    def _beam(self, board: bytes, side: int, views: Sequence[View], pinned: bool = False) -> Beam:
        return Beam([first_guess(State(board, side, 0, view, pinned)) for view in views], self.dice)

    def _views(self, place: int) -> list[View]:
        views = [event.gist.view for event in self.events if isinstance(event.gist, Found)]
        earlier = sum(isinstance(event.gist, Found) for event in self.events[:place])
        return [views[max(0, earlier - 1)]] if views else list(map(View, HOMES))

    def _splice(self, note: Correction, start: int, stop: int, new: list[Event]) -> Iterator[str]:
        """Put the events that follow from a note in place of those that did not."""
        old, when = self.events[start:stop], self.timeline.when(note.moment)
        changed, remark = _unlike(new, old), f"it changed with the correction at {when}"
        self.events[start:stop] = [event._replace(remark=remark) if event in changed else event for event in new]
        if moments := sorted({event.moment for event in changed + _unlike(old, new)}):
            turns = f"turn{'s' * (len(moments) > 1)} at {', '.join(map(self.timeline.when, moments))}"
            yield f"The correction at {when} also changes, adds or drops the {turns}."

    def _gap_at(self, note: NotedTurn) -> int | None:
        """The place for a turn that is noted where the film lost the game, or after its last."""
        place = max((k + 1 for k, e in enumerate(self.events) if e.gist and e.moment <= note.moment), default=0)
        if not place or any(event.gist for event in self.events[place : place + 1]):
            return None
        (board, side), since = _leaves(self.events[place - 1]), note.moment - self.events[place - 1].moment
        return place if not is_over(board) and (note.side == side and since > 0 if note.side else since > 1) else None

    def _turn_at(self, note: NotedTurn) -> int:
        events = self.events

        def distance(place: int) -> tuple[int, bool]:
            event = events[place]  # A turn lasts from the last that an earlier moment shows.
            since = max((e.moment + 1 for e in events[:place] if e.moment < event.moment), default=event.moment)
            other_roll = isinstance(event.gist, Played) and event.gist.dice != note.dice
            return max(0, since - note.moment, note.moment - event.moment), event.noted or other_roll

        places = [k for k, e in enumerate(events) if isinstance(e.gist, Played) and note.side in (None, e.gist.side)]
        if not places:
            raise note.refusal("no turn of that side is seen")
        if events[place := min(places, key=distance)].noted:
            raise note.refusal(f"another line gives the turn at {self.timeline.when(events[place].moment)} too")
        return place

    def _plays(self, note: NotedTurn, boards: Sequence[bytes], side: int) -> tuple[bytes, Plays]:
        """From the first board on which it can be made."""
        roll, refusal = ROLLS.index(note.dice), note.refusal()
        for board in boards:
            if note.steps is None:
                plays = self.finder.plays([(board, side)])[board, side]
                results, rolls, priors = (column[plays.rolls == roll] for column in plays)
                return board, Plays(results, rolls, priors)
            try:
                result = board_of(play_of(position_of(board, side), note.dice, note.steps).move.result, side)
            except BgvisionError as error:
                refusal = note.note.refusal(f"{error.message} If an earlier turn is wrong, correct that too.")
            else:
                return board, Plays(counts_of(result)[None], np.array([roll]), np.array([math.log(1 / 36)]))
        raise refusal

    def _turn(self, note: NotedTurn) -> Iterator[str]:
        place = (gap := self._gap_at(note)) or self._turn_at(note)
        earlier, old = self.events[place - 1], Event(note.moment, None) if gap else self.events[place]
        (left, side), seen = _leaves(earlier), [old.gist] if isinstance(old.gist, Played) else []
        board, plays = self._plays(note, [left, *(played.before for played in seen)], side)
        when = self.timeline.when(note.moment)
        if old.throw and old.throw.sure and not old.throw.shows(note.dice):
            yield "The correction at {} contradicts the pictures, whose dice show {}{}.".format(when, *old.throw.faces)
        if seen and board == seen[0].before and (plays.boards == counts_of(seen[0].after)).all(1).any():
            self.events[place] = old._replace(gist=seen[0]._replace(dice=note.dice), noted=True, remark="")
            return
        first, last = (max(moment, earlier.moment) for moment in sorted((note.moment, old.moment)))
        beam, rival = (self._beam(board, side, self._views(place), pinned) for pinned in (True, False))
        stop, contradicted = self._again(beam, rival, range(first, last + 1), place, plays)
        own, *new = beam.settled
        later, own = self.events[place + len(seen) : stop], own._replace(throw=old.throw, rivals=tuple(seen))
        if contradicted:
            own = own._replace(moment=old.moment, remark="it is noted so, but the pictures show another position")
            if len(new) != len(later) or _unlike(new, later):
                new = later
            yield f"The correction at {when} contradicts the pictures, so the later plays are left as they were."
        yield from self._splice(note, place + len(seen), stop, new)
        self.events[place : place + len(seen)] = [own]

    def _position(self, note: NotedPosition) -> Iterator[str]:
        place = sum(event.moment < note.moment + bool(_play(event)) for event in self.events)
        views, span = self._views(place), range(note.moment, note.moment + 1)
        beam, rival = self._beam(note.board, note.side, views), Beam([first_guess()], self.dice)
        stop, contradicted = self._again(beam, rival, span, place, None)
        own = Event(note.moment, Found(note.board, note.side, beam.guesses[0].state.view or views[0]), noted=True)
        if contradicted:
            own = own._replace(remark="the pictures show another position than the one noted before it")
            yield f"The position noted at {self.timeline.when(note.moment)} contradicts the pictures."
        yield from self._splice(note, place, stop, [own, *beam.settled])

    def amend(self, corrections: Sequence[Correction]) -> list[str]:
        """Changes `events`, and says what else changed."""
        remarks: list[str] = []
        for note in corrections:
            if isinstance(note, NotedTurn):
                remarks += self._turn(note)
            elif isinstance(note, NotedPosition):
                remarks += self._position(note)
        return remarks
