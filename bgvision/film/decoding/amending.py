"""Put a noted turn or position among the events.

A turn takes the place of exactly one, and nothing before it changes. What follows is decoded again from there, until
it meets what was decoded before. If the film cannot follow from the correction, the later turns stay as they were.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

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


def _same(one: Event, other: Event) -> bool:
    return _play(one) == _play(other) and abs(one.moment - other.moment) <= NEAR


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

    def _again(self, beam: Beam, rival: Beam | None, span: range, place: int, pinned: Plays | None) -> tuple[int, bool]:
        """Run both from the start of the span, in which a pinned turn is made, and leave the new events in `settled`.

        Returns the place of the first old event that stays, and whether the film fits the rival far better.
        """
        meets = None
        for sighting in self._sightings(span[0]):
            beam.advance(sighting, self.finder, pinned)
            if sighting.number >= span[-1]:
                beam.guesses = [guess for guess in beam.guesses if not guess.state.pinned]
            if rival:
                rival.advance(sighting, self.finder)
            if beam.settled and (meets := self._meets(beam.settled[-1], place)):
                break
        else:
            beam.settled += beam.unsettled
        return meets or len(self.events), bool(rival and rival.guesses[0].score > beam.guesses[0].score + CONTRADICTED)

    def _beam(self, board: bytes, side: int, views: Sequence[View], pinned: bool = False) -> Beam:
        return Beam([first_guess(State(board, side, 0, view, pinned)) for view in views], self.dice)

    def _views(self, place: int) -> list[View]:
        views = [event.gist.view for event in self.events if isinstance(event.gist, Found)]
        earlier = sum(isinstance(event.gist, Found) for event in self.events[:place])
        return [views[max(0, earlier - 1)]] if views else list(map(View, HOMES))

    def _splice(self, note: Correction, start: int, stop: int, new: list[Event], replaces: bool) -> Iterator[str]:
        """The first of `new` is the note's own."""
        old, when = self.events[start:stop], self.timeline.when(note.moment)
        replaced = [event for event in old if _play(event)][replaces:]
        changed = [event for event in new[1:] if _play(event) and not any(_same(event, other) for other in replaced)]
        dropped = [event for event in replaced if not any(_same(event, other) for other in new[1:])]
        remark = f"it changed with the correction at {when}"
        self.events[start:stop] = [event._replace(remark=remark) if event in changed else event for event in new]
        for verb, events in (("gives", changed), ("drops", dropped)):
            if times := [self.timeline.when(event.moment) for event in events]:
                yield f"The correction at {when} also {verb} the turn{'s' * (len(times) > 1)} at {', '.join(times)}."

    def _place_of(self, note: NotedTurn) -> tuple[int, bool]:
        """And whether a turn is there to be replaced. None is where the film lost the game, or after its last turn."""
        events = self.events
        turns = [(k, e) for k, e in enumerate(events) if isinstance(e.gist, Played)]
        behind = max((k for k, e in enumerate(events) if e.gist and e.moment < note.moment), default=None)
        if behind is not None and not any(e.gist and e.moment <= note.moment for e in events[behind + 1 :]):
            (board, side), lost = _leaves(events[behind]), not any(e.gist for e in events[behind + 1 : behind + 2])
            if (
                lost
                and not is_over(board)
                and (note.side == side if note.side else note.moment > events[behind].moment + 1)
            ):
                return behind + 1, False

        def distance(turn: tuple[int, Event]) -> tuple[float, bool, int]:
            k, event = turn  # A turn lasts from the one before it.
            since = min(events[k - 1].moment + 1, event.moment)
            other_roll = isinstance(event.gist, Played) and event.gist.dice != note.dice
            return max(0, since - note.moment, note.moment - event.moment), event.noted or other_roll, k

        place, event = min(
            (t for t in turns if note.side in (None, -_leaves(t[1])[1])), key=distance, default=(0, None)
        )
        if not event:
            raise note.refusal("no turn of that side is seen")
        if event.noted:
            raise note.refusal(f"another line gives the turn at {self.timeline.when(event.moment)} too")
        return place, True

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
        place, replaces = self._place_of(note)
        old, (left, side) = self.events[place] if replaces else None, _leaves(self.events[place - 1])
        seen = old.gist if old and isinstance(old.gist, Played) else None
        board, plays = self._plays(note, [left, *([seen.before] if seen else [])], side)
        if old and seen and board == seen.before and (plays.boards == counts_of(seen.after)).all(1).any():
            own, new, stop = old._replace(gist=seen._replace(dice=note.dice), noted=True, remark=""), [], place + 1
            contradicted = False
        else:
            first, last = sorted((note.moment, old.moment if old else note.moment))
            span = range(max(first, self.events[place - 1].moment), max(last, self.events[place - 1].moment) + 1)
            beam, rival = (self._beam(board, side, self._views(place), pinned) for pinned in (True, False))
            stop, contradicted = self._again(beam, rival, span, place, plays)
            own, *new = beam.settled
            own = own._replace(throw=old.throw if old else None)
        when = self.timeline.when(note.moment)
        if contradicted:
            own = own._replace(remark="the pictures show another position, and the later turns go on from that")
            own = own._replace(rivals=(seen,) if seen else (), moment=old.moment if old else own.moment)
            new, stop = [], place + replaces
            yield f"The correction at {when} contradicts the pictures, so the later turns are left as they were."
        elif own.throw and own.throw.sure and not own.throw.shows(note.dice):
            yield "The correction at {} contradicts the pictures, whose dice show {}{}.".format(when, *own.throw.faces)
        yield from self._splice(note, place, stop, [own, *new], replaces)

    def _position(self, note: NotedPosition) -> Iterator[str]:
        place = sum(
            event.moment <= note.moment if _play(event) else event.moment < note.moment for event in self.events
        )
        views, span = self._views(place), range(note.moment, note.moment + 1)
        beam, rival = self._beam(note.board, note.side, views), Beam([first_guess()], self.dice)
        stop, contradicted = self._again(beam, rival, span, place, None)
        own = Event(note.moment, Found(note.board, note.side, beam.guesses[0].state.view or views[0]), noted=True)
        if contradicted:
            own = own._replace(remark="the pictures show another position than the one noted before it")
            yield f"The position noted at {self.timeline.when(note.moment)} contradicts the pictures."
        yield from self._splice(note, place, stop, [own, *beam.settled], False)

    def amend(self, corrections: Sequence[Correction]) -> list[str]:
        """Changes `events`, and says what else changed."""
        return list(
            chain.from_iterable(
                self._turn(note) if isinstance(note, NotedTurn) else self._position(note)
                for note in corrections
                if isinstance(note, NotedTurn | NotedPosition)
            )
        )
