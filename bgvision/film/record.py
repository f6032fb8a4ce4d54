"""Write the decoded games down as a match: the plays, the cube, how each game ended, and the score."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bgvision.engine.cube_choices import doubled_equity
from bgvision.engine.neural import NeuralEngine
from bgvision.film.corrections import Correction, NotedCube, NotedResignation
from bgvision.film.cube import NEVER, Chance, Cubes, CubeWatch, SeenCube, with_face_weights
from bgvision.film.doubts import HIDDEN_BELOW, Doubt, Doubter, play_in, side_name
from bgvision.film.games import SeenGame, seen_games
from bgvision.film.plays import START, position_of
from bgvision.game.match import SEATS, Game, Rules
from bgvision.game.replay import Replay, opening_state
from bgvision.game.state import CENTRE, GameState

A_DOUBLE, A_BAD_DOUBLE, SURE_CUBE = 2.0, 3.0, 2.0
"""The cost of any double, at most so much more for one that the engine dislikes, and the margin that settles one."""
SURE_OFFER, CASHING, DECIDED = 0.5, 0.6, 0.97
"""A confidence; then chances of winning, from which a double may be passed, and from which a game is given up."""


@dataclass(frozen=True)
class Mark:
    """Where the film shows a turn."""

    moment: int
    doubt: Doubt | None = None


class _GameWriter:
    def __init__(self, scribe: "Scribe", seen: SeenGame, start: GameState, notes: Sequence[Correction]) -> None:
        self.scribe, self.seen, self.doubter, self.notes = scribe, seen, scribe.doubter, notes
        self.from_start = seen.arrivals[0].board == START
        self.replay = Replay(start, scribe.doubter.decoded.checkers)
        self.marks: list[Mark] = []
        begins = seen.arrivals[0].moment
        self.cubes = dict(enumerate(with_face_weights(scribe.cubes[begins : seen.until + 1]), begins))
        opening = self._cubes(begins, seen.moves[0].moment + 1) if self.from_start else []
        self.watch = CubeWatch(opening, 1 if self.doubter.decoded.light_home.startswith("bottom") else -1)

    def _cubes(self, first: int, stop: int) -> list[SeenCube | None]:
        clear = self.doubter.decoded.clear
        return [self.cubes[k] for k in range(first, stop) if self.cubes[k] or clear[k] > HIDDEN_BELOW]

    def _money_state(self, board: bytes, side: int) -> GameState:
        return GameState(position_of(board, 1), side)

    def _rolled_at(self, place: int) -> int:
        move = self.seen.moves[place]
        throw = self.doubter.throw_of(move)
        return max(throw.first, self._since(place)) if throw else move.moment

    def _since(self, place: int) -> int:
        return self.seen.moves[place - 1].moment + 1 if place else self.seen.arrivals[0].moment

    def _dislike(self, state: GameState) -> float:
        action = None if state.why_no_double() else self.scribe.engine.cube_action(state, 0)
        loss = action.no_double - doubled_equity(action) if action else 1
        return min(A_BAD_DOUBLE, max(0.0, 6 * loss))

    def _chance(self, place: int) -> Chance:
        move, rolled = self.seen.moves[place], self._rolled_at(place)
        money = self._money_state(*move.played[:2])
        at_score = replace(self.replay.state, board=money.board, turn=money.turn)
        cost = A_DOUBLE + min(map(self._dislike, {money, at_score}))
        forbidden = self.replay.state.crawford or (self.from_start and not place)
        looks = self._cubes(self._since(place), rolled), self._cubes(rolled, move.moment + 1)
        return Chance(move.played.side, *looks, NEVER if forbidden else cost)

    def _place_of(self, note: NotedCube) -> int:
        """The roll that the choice comes before."""
        if note.choice == "pass":
            return len(self.seen.moves)
        place = bisect_left([move.moment for move in self.seen.moves], note.moment)
        doubler = note.side and note.side * (-1 if note.choice == "take" else 1)
        return place + bool(doubler and place < len(self.seen.moves) and self.seen.moves[place].played.side != doubler)

    def _read_cube(self) -> Cubes:
        count = len(self.seen.moves)
        noted = {k: note for note in self.notes if isinstance(note, NotedCube) if (k := self._place_of(note)) < count}
        wanted = {place: note.choice != "no-double" for place, note in noted.items()}
        may_be_turned = not self.from_start and not self.replay.state.crawford
        cubes = self.watch.cubes([self._chance(place) for place in range(count)], may_be_turned, wanted)
        for place, note in noted.items():
            if cubes.doubles[place] != wanted[place]:
                raise note.refusal
        return cubes

    def _doubt_last_play(self, reason: str) -> None:
        last = max(k for k, turn in enumerate(self.replay.turns) if turn.action == "play")
        mark = self.marks[last]
        doubt = mark.doubt or Doubt(mark.moment, ())
        self.marks[last] = replace(mark, doubt=replace(doubt, reasons=(*doubt.reasons, reason)))

    def _plays(self) -> None:
        cubes, replay = self._read_cube(), self.replay
        replay.state = replace(replay.state, cube=cubes.first[0], cube_owner=cubes.first[1] or CENTRE)
        for place, move in enumerate(self.seen.moves):
            played, doubt = self.doubter.as_recorded(move), self.doubter.of_move(self.seen, place)
            replay.state = replace(replay.state, board=position_of(played.before, 1), turn=played.side)
            if not place:
                replay.start = replay.state
            unsure, name = cubes.margins[place] < SURE_CUBE, side_name(played.side)
            if cubes.doubles[place]:
                moment = min(self._since(place), move.moment)
                unclear = Doubt(moment, ("the cube is not clearly seen to be turned here",), (f"{name} no-double",))
                replay.double()
                replay.take()
                self.marks += [Mark(moment, unclear if unsure else None), Mark(min(moment + 1, move.moment))]
            elif unsure and not doubt and cubes.margins[place] == min(cubes.margins) and not any(cubes.doubles):
                doubt = Doubt(move.moment, ("the cube may have been turned before this roll",), (f"{name} double",))
            replay.play(played.dice, play_in(played))
            self.marks.append(Mark(move.moment, doubt))

    def _pass(self, moment: int, doubt: Doubt | None) -> None:
        self.replay.double()
        self.replay.drop()
        self.marks += [Mark(moment), Mark(moment, doubt)]

    def _resign(self, side: int, points: int, moment: int, doubt: Doubt | None) -> None:
        self.replay.resign(SEATS.index(side), points)
        self.marks.append(Mark(moment, doubt))

    def _noted_ending(self) -> bool:
        for note in self.notes:
            if isinstance(note, NotedResignation):
                self._resign(note.side, note.points, note.moment, None)
                return True
            if isinstance(note, NotedCube) and note.choice == "pass":
                if note.side == self.replay.state.turn or replace(self.replay.state, match_length=0).why_no_double():
                    raise note.refusal
                self._pass(note.moment, None)
                return True
        return False

    def _guess_ending(self) -> None:
        """The last checker was not borne off: the cube and the position say who gave up."""
        seen, state, clear = self.seen, self.replay.state, self.doubter.decoded.clear
        last, film_ends = seen.moves[-1], seen.until == len(clear)
        left = seen.departures.get(len(seen.moves), seen.until)
        action = self.scribe.engine.cube_action(self._money_state(last.played.after, state.turn), 1)
        assert action
        chances, may_double = action.probabilities, not state.why_no_double()
        offers = [self.watch.offer(cube, 2 * state.cube) for cube in self.scribe.cubes[last.moment : left + 1]]
        offered, decided = may_double and max(offers) > SURE_OFFER, max(chances.win, 1 - chances.win) > DECIDED
        loser, gammon = (-state.turn, chances.win_gammon) if chances.win > 0.5 else (state.turn, chances.lose_gammon)
        points = state.cube * (1 + (gammon > 0.5 and not (state.jacoby and not state.cube_owner)))
        moment = last.moment + offers.index(max(offers)) if offered else min(left, len(clear) - 1)
        resignations = tuple(f"{side_name(loser)} resigns {state.cube * k}" for k in (1, 2))
        passing = (f"{side_name(-state.turn)} pass",) * may_double
        later_throws = sum(last.moment < throw.first < seen.until for throw in self.doubter.decoded.throws)
        unseen = left < len(clear) and (not decided or self.doubter.hidden_between(last.moment, seen.until))
        if not offered and (unseen or later_throws > 1):
            self._doubt_last_play("the game is not seen to end after it, so later turns may be missing")
        if offered:
            doubt = Doubt(moment, ("the film ends before the double is seen to be answered",))
            self._pass(moment, doubt if film_ends and action.take and left == len(clear) else None)
        elif film_ends and not decided:
            return
        elif may_double and chances.win > CASHING and not decided:
            reason = "the game ends here with no cube seen, and a double and a pass fit the position"
            self._pass(moment, Doubt(moment, (reason,), resignations))
        else:
            reason = "the game's end is not seen, so the loser and the points go by the position"
            others = tuple(text for text in (*resignations, *passing) if not text.endswith(f" {points}"))
            self._resign(loser, points, moment, Doubt(moment, (reason,), others))

    def write(self) -> None:
        self._plays()
        if self.replay.winner is None and not self._noted_ending():
            self._guess_ending()


@dataclass(frozen=True)
class Scribe:
    doubter: Doubter
    cubes: Sequence[SeenCube | None]
    """For each moment."""
    engine: NeuralEngine

    def games(
        self, rules: Rules, score: tuple[int, int], crawford: bool | None, notes: Sequence[Correction]
    ) -> tuple[list[Game], list[list[Mark]]]:
        """The turns have no doubts yet: their marks do. `crawford` is of the first game."""
        games, marks, since = list[Game](), list[list[Mark]](), 0
        for seen in seen_games(self.doubter.decoded.events, len(self.cubes)):
            won = 0 < rules.length <= max(score)
            score = (min(score[0], rules.length - 1), min(score[1], rules.length - 1)) if won else score
            start = opening_state(rules, score, games)
            if not games and crawford is False:
                start = replace(start, crawford=False)
            own = [note for note in notes if since <= note.moment < seen.until]
            writer = _GameWriter(self, _cut_short(seen, own), start, own)
            writer.write()
            if won:
                reason = "the match was already won, so its length, the score or an earlier game's points are wrong"
                writer.marks[0] = Mark(writer.marks[0].moment, Doubt(writer.marks[0].moment, (reason,)))
            games.append(writer.replay.game())
            marks.append(writer.marks)
            score, since = games[-1].score_after, seen.until
        return games, marks


def _cut_short(seen: SeenGame, notes: Sequence[Correction]) -> SeenGame:
    """Whatever was moved after a noted pass or resignation is no turn."""
    ends = [
        n.moment for n in notes if isinstance(n, NotedResignation) or (isinstance(n, NotedCube) and n.choice == "pass")
    ]
    moves = [move for move in seen.moves if move.moment <= min(ends, default=seen.until)]
    return replace(seen, moves=moves or seen.moves[:1])
