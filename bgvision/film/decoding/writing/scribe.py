"""Write one decoded game down: the plays, the cube, and how it ended."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bgvision.engine.worth.cube_choices import doubled_equity
from bgvision.film.decoding.corrections import Correction, NotedCube, NotedResignation
from bgvision.film.decoding.plays import START, Engine, position_of
from bgvision.film.decoding.timeline import Timeline
from bgvision.film.decoding.writing.cube import NEVER, Chance, Cubes, CubeWatch, SeenCube, with_face_weights
from bgvision.film.decoding.writing.doubts import Doubt, as_recorded, doubt_of, play_in, side_name
from bgvision.film.decoding.writing.games import SeenGame, SeenTurn
from bgvision.game.match import SEATS, Game
from bgvision.game.replay import Replay
from bgvision.game.state import CENTRE, GameState

A_DOUBLE, A_BAD_DOUBLE, SURE_CUBE = 2.0, 3.0, 2.0
"""The cost of any double, at most so much more for one that the engine dislikes, and the margin that settles one."""
PLAIN_CUBE = 12.0
"""A margin that no dislike of a double makes alone."""
SURE_OFFER, CASHING, DECIDED = 0.5, 0.6, 0.97
"""A confidence; then chances of winning, from which a double may be passed, and from which a game is given up."""


class Mark(NamedTuple):
    """The moments that show the board before and after a turn."""

    before: int
    after: int
    doubt: Doubt | None = None
    gap: bool = False


class Written(NamedTuple):
    game: Game
    """Its turns have no doubts yet: their marks do."""
    marks: list[Mark]
    remarks: list[str]


@lru_cache(maxsize=512)
def _dislike(engine: Engine, state: GameState) -> float:
    action = None if state.why_no_double() else engine.cube_action(state, 0)
    loss = action.no_double - doubled_equity(action) if action else 1
    return min(A_BAD_DOUBLE, max(0.0, 6 * loss))


def _ends_game(note: Correction) -> bool:
    return isinstance(note, NotedResignation) or (isinstance(note, NotedCube) and note.choice == "pass")


class Scribe:
    def __init__(
        self, timeline: Timeline, engine: Engine, seen: SeenGame, start: GameState, notes: Sequence[Correction]
    ) -> None:
        self.timeline, self.engine, first = timeline, engine, seen.turns[0]
        self.endings = list(filter(_ends_game, notes))
        ends = self.endings[0].moment if self.endings else seen.until
        self.seen = replace(seen, turns=tuple(turn for turn in seen.turns if turn.moment <= ends) or (first,))
        self.turns, self.dropped = self.seen.turns, seen.turns[len(self.seen.turns) :]
        self.noted = {self._place_of(n): n for n in notes if isinstance(n, NotedCube) and not _ends_game(n)}
        self.from_start, self.replay = first.played.before == START, Replay(start, first.view.checkers)
        self.marks, self.remarks = list[Mark](), list[str]()
        cubes = [timeline.cube(moment) for moment in range(first.since, seen.until + 1) if moment < len(timeline)]
        self.cubes = dict(enumerate(with_face_weights(cubes), first.since))
        opening = self._cubes(first.since, first.moment + 1) if self.from_start else []
        self.watch = CubeWatch(opening, first.view.seat_of(1))

    def _cubes(self, first: int, stop: int) -> list[SeenCube | None]:
        return [self.cubes[k] for k in range(first, stop) if self.cubes[k] or self.timeline.in_view(k)]

    def _begins(self, turn: SeenTurn) -> int:
        return turn.since + (not turn.arrival)

    def _chance(self, turn: SeenTurn) -> Chance:
        begins, throw = self._begins(turn), turn.event.throw
        rolled = max(throw.first, begins) if throw else turn.moment
        money = GameState(position_of(turn.played.before, 1), turn.played.side)
        at_score = replace(self.replay.state, board=money.board, turn=money.turn)
        cost = A_DOUBLE + min(_dislike(self.engine, state) for state in (money, at_score))
        forbidden = self.replay.state.crawford or (self.from_start and turn is self.turns[0])
        looks = self._cubes(begins, rolled), self._cubes(rolled, turn.moment + 1)
        return Chance(turn.played.side, *looks, NEVER if forbidden else cost)

    def _place_of(self, note: NotedCube) -> int:
        """The roll that the choice comes before."""
        place = bisect_left([turn.moment for turn in self.turns], note.moment)
        doubler = note.side and note.side * (-1 if note.choice == "take" else 1)
        return place + bool(doubler and place < len(self.turns) and self.turns[place].played.side != doubler)

    def _read_cube(self) -> Cubes:
        wanted = {k: note.choice != "no-double" for k, note in self.noted.items() if k < len(self.turns)}
        may_be_turned = not self.from_start and not self.replay.state.crawford
        chances = list(map(self._chance, self.turns))
        seen = self.watch.cubes(chances, may_be_turned, {})
        cubes = self.watch.cubes(chances, may_be_turned, wanted) if wanted else seen
        for place, doubled in wanted.items():
            if cubes.doubles[place] != doubled:
                raise self.noted[place].refusal()
            if seen.doubles[place] != doubled and seen.margins[place] > PLAIN_CUBE:
                when = self.timeline.when(self.noted[place].moment)
                self.remarks.append(f"The correction at {when} contradicts the cube in the pictures.")
        for place, turn in enumerate(self.turns):
            if seen.doubles[place] != cubes.doubles[place] and place not in wanted:
                cubes.margins[place], when = 0, self.timeline.when(turn.moment)
                self.remarks.append(f"A correction of the cube also changes the cube before the roll at {when}.")
        return cubes

    def _plays(self) -> None:
        cubes, replay = self._read_cube(), self.replay
        replay.state = replace(replay.state, cube=cubes.first[0], cube_owner=cubes.first[1] or CENTRE)
        for place, turn in enumerate(self.turns):
            played, doubt = as_recorded(turn), doubt_of(self.seen, place, self.timeline)
            replay.state = replace(replay.state, board=position_of(played.before, 1), turn=played.side)
            if not place:
                replay.start = replay.state
            unsure, name = cubes.margins[place] < SURE_CUBE, side_name(played.side)
            if cubes.doubles[place]:
                moment = min(self._begins(turn), turn.moment)
                unclear = Doubt(("the cube is not clearly seen to be turned here",), (f"{name} no-double",))
                replay.double()
                replay.take()
                self.marks += [Mark(turn.since, moment, unclear if unsure else None)]
                self.marks += [Mark(moment, min(moment + 1, turn.moment))]
            elif unsure and not doubt and cubes.margins[place] == min(cubes.margins) and not any(cubes.doubles):
                doubt = Doubt(("the cube may have been turned before this roll",), (f"{name} double",))
            replay.play(played.dice, play_in(played))
            gap = bool(place and turn.arrival and not turn.arrival.noted)
            self.marks.append(Mark(turn.since, turn.moment, doubt, gap))

    def _double(self, answer: str, moment: int, doubt: Doubt | None = None) -> None:
        self.replay.double()
        (self.replay.take if answer == "take" else self.replay.drop)()
        self.marks += [Mark(self.turns[-1].moment, moment), Mark(self.turns[-1].moment, moment, doubt)]

    def _resign(self, side: int, points: int, moment: int, doubt: Doubt | None) -> None:
        self.replay.resign(SEATS.index(side), points)
        self.marks.append(Mark(self.turns[-1].moment, moment, doubt))

    def _check_double(self, note: NotedCube) -> None:
        state = self.replay.state
        doubler = note.side and note.side * (1 if note.choice == "double" else -1)
        if doubler == -state.turn or replace(state, match_length=0).why_no_double():
            raise note.refusal()

    def _noted_ending(self, note: Correction) -> None:
        state, doubt = self.replay.state, None
        if self.dropped:
            count, first = len(self.dropped), self.timeline.when(self.dropped[0].moment)
            left_out = f"leaves out {count} later turn{'s' * (count > 1)} that the film shows, from {first}"
            self.remarks.append(f"The game's end noted at {self.timeline.when(note.moment)} {left_out}.")
            doubt = Doubt((f"this {left_out}",))
        if isinstance(note, NotedResignation):
            worth = [state.cube * k for k in (1, 2, 3)]
            if note.points not in worth and not (note.points == state.away(-note.side) < worth[-1]):
                cause = "with the cube on {0}, a resignation gives up {0}, {1} or {2} points".format(*worth)
                raise note.refusal(cause)
            self._resign(note.side, note.points, note.moment, doubt)
        elif isinstance(note, NotedCube):
            self._check_double(note)
            self._double("pass", note.moment, doubt)

    def _doubt_last_play(self, reason: str) -> None:
        last = max(k for k, turn in enumerate(self.replay.turns) if turn.action == "play")
        doubt = self.marks[last].doubt or Doubt(())
        self.marks[last] = self.marks[last]._replace(doubt=replace(doubt, reasons=(*doubt.reasons, reason)))

    def _guess_ending(self, noted: NotedCube | None) -> None:
        """The last checker was not borne off: the cube and the position say who gave up."""
        timeline, state, last, until = self.timeline, self.replay.state, self.turns[-1], self.seen.until
        film_ends, left = until == len(timeline), until if last.left is None else last.left
        action = self.engine.cube_action(GameState(state.board, state.turn), 0)
        assert action
        chances, may_double = (
            action.probabilities,
            not state.why_no_double() and (not noted or noted.choice == "double"),
        )
        offers = [self.watch.offer(self.cubes.get(k), 2 * state.cube) for k in range(last.moment, left + 1)]
        offered = may_double and (noted is not None or max(offers) > SURE_OFFER)
        decided = max(chances.win, 1 - chances.win) > DECIDED
        loser, gammon = (-state.turn, chances.win_gammon) if chances.win > 0.5 else (state.turn, chances.lose_gammon)
        points = state.cube * (1 + (gammon > 0.5 and not (state.jacoby and not state.cube_owner)))
        moment = last.moment + offers.index(max(offers)) if offered else min(left, len(timeline) - 1)
        resignations = tuple(f"{side_name(loser)} resigns {state.cube * k}" for k in (1, 2))
        passing = (f"{side_name(-state.turn)} pass",) * may_double
        unseen = left < len(timeline) and (not decided or timeline.hidden_between(last.moment, until))
        if not offered and (unseen or sum(timeline.thrown[last.moment + 1 : until]) > 1):
            self._doubt_last_play("the game is not seen to end after it, so later turns may be missing")
        if offered and not noted and loser == state.turn:
            reason = "the side that seems to double is behind, so a turn may be missing and the double the other's"
            self._double("pass", moment, Doubt((reason,), resignations[:1]))
        elif offered:
            doubt = Doubt(("the film ends before the double is seen to be answered",))
            self._double("pass", moment, doubt if film_ends and action.take and left == len(timeline) else None)
        elif film_ends and not decided:
            return
        elif may_double and chances.win > CASHING and not decided:
            reason = "the game ends here with no cube seen, and a double and a pass fit the position"
            self._double("pass", moment, Doubt((reason,), resignations))
        else:
            reason = "the game's end is not seen, so the loser and the points go by the position"
            others = tuple(text for text in (*resignations, *passing) if not text.endswith(f" {points}"))
            self._resign(loser, points, moment, Doubt((reason,), others))

    def write(self, over: bool) -> Written:
        """Unless it is `over`, no ending is guessed."""
        self._plays()
        last = self.noted.get(len(self.turns))
        unplayed = [*self.endings, *filter(None, [last])] if self.replay.winner is not None else self.endings[1:]
        if unplayed:
            raise unplayed[0].refusal("the game is over by then")
        if last and last.choice != "no-double":
            self._check_double(last)
        if last and last.choice == "take":
            self._double("take", last.moment)
        if self.endings:
            self._noted_ending(self.endings[0])
        elif over and self.replay.winner is None:
            self._guess_ending(last)
        return Written(self.replay.game(), self.marks, self.remarks)
