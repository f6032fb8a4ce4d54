"""A beam search for the likeliest run of legal turns, one moment at a time. Costs are negative log chances."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import numpy as np

from bgvision.engine.boards import ROLL_CHANCES, ROLLS
from bgvision.errors import BgvisionError
from bgvision.film.corrections import NotedPosition, NotedTurn
from bgvision.film.fit import Fitter
from bgvision.film.lattice import Arrival, Departure, Move, Node, Played, State, join
from bgvision.film.layouts import illegal_result, likely_boards
from bgvision.film.plays import START, PlayFinder, Plays, board_of, position_of
from bgvision.film.sightings import Sighting
from bgvision.film.throws import Throw
from bgvision.game.notation import play_of
from bgvision.game.position import CHECKERS_A_SIDE

KEPT, NEW_FOR, BEAM = 40, 8, 20.0
"""Guesses kept, and as many more that picked the game up in the last few moments, within so much of the best."""
MOVERS, PLAYS_TRIED, PLAY_WITHIN = (20, 5, 2), 24, 14.0
"""How many guesses may make a first, a second and a third turn between two moments, and how many plays each tries."""
POOR_FIT, BAD_FIT, NEAR_START = 2.0, 5.0, 10.0
NOT_BEGUN, GAME_OVER, LOST = range(3)
LEAVING, AWAY = 7.0, 5.5
"""The cost of leaving an unfinished game, and of each moment that is put down to no position."""
TO_START, TO_ANYWHERE = (0.0, 0.0, 2.0), (6.0, 20.0, 20.0)
ILLEGAL = 11.0
THROWS_OPEN, STALE = 3, 1.5
NOTE_REACH, NOTE_OFF = 4, 0.7
"""A noted turn is made within so many moments of its time, at this cost for each."""
UNPAID = np.zeros(26, np.float32)
Guesses = dict[State, Node]
DICE = [(high, low) for high, low in ROLLS.tolist()]


@dataclass(frozen=True)
class Givens:
    """What every search of one film shares."""

    finder: PlayFinder
    throws: Sequence[Throw]
    unseen_roll: float
    """The cost of a turn whose dice are not seen."""
    notes: Sequence[NotedTurn | NotedPosition]


@lru_cache(maxsize=1024)
def _is_over(board: bytes) -> bool:
    return position_of(board, 1).is_finished


def _counts(board: bytes) -> np.ndarray:
    return np.frombuffer(board, np.int8)


class Search:
    """For one direction of play and one size of set. `slots` gives the slot of each of light's points."""

    def __init__(self, givens: Givens, slots: np.ndarray, checkers: int) -> None:
        self.givens, self.slots, self.checkers = givens, slots, checkers
        self.firsts = [throw.first for throw in givens.throws]
        self.nodes = [Node(State(b"", NOT_BEGUN, 0, 0), 0.0, UNPAID, -NEW_FOR)]
        """Best first."""
        self.moment = -1

    def _throws_open(self, state: State) -> list[tuple[int | None, np.ndarray]]:
        """Each throw that the next turn may be, with its log odds for each roll."""
        throws, opened = self.givens.throws, range(state.thrown, self.seen)
        stale = [sum(not later.repeats for later in throws[k + 1 : self.earlier]) for k in opened]
        return [(k, throws[k].odds - STALE * since) for k, since in zip(opened, stale, strict=True)]

    def _move(self, into: Guesses, node: Node, after: bytes, roll: int, weight: float, how: tuple) -> None:
        """Dice that were seen before a turn was made are no later turn's."""
        (throw, noted), state = how, node.state
        event = Move(self.moment, Played(state.board, state.side, DICE[roll], after), throw, noted)
        thrown = max(self.earlier, state.thrown if throw is None else throw + 1)
        following = State(after, -state.side, thrown, state.noted + noted)
        join(into, following, (node, weight, event), node.paid * (_counts(after) == _counts(state.board)))

    def _try(self, into: Guesses, node: Node, plays: Plays, unseen: float, noted: bool = False) -> None:
        state, throws = node.state, [*self._throws_open(node.state), (None, np.full(len(ROLLS), -unseen))]
        odds = np.array([odds for _, odds in throws])
        weights = (np.maximum(odds, odds.max(1, keepdims=True) - 1) if noted else odds)[:, plays.rolls] + plays.priors
        merits = (node.score + weights - self.fitter.after(state.board, -state.side, node.paid, plays.boards)).ravel()
        group = state.noted + noted, self._is_new(node)
        self.leaders[group] = max(self.leaders[group], merits.max())
        tried = np.flatnonzero(merits > max(merits.max() - PLAY_WITHIN, self.leaders[group] - BEAM))
        for choice in tried[np.argsort(-merits[tried])[:PLAYS_TRIED]].tolist():
            option, row = divmod(choice, len(plays.rolls))
            after, how = plays.boards[row].tobytes(), (throws[option][0], noted)
            self._move(into, node, after, int(plays.rolls[row]), float(weights[option, row]), how)

    def _legal_turns(self, into: Guesses, node: Node) -> None:
        plays = self.givens.finder.plays(node.state.board, node.state.side)
        shut_out = len(plays.rolls) == len(ROLLS) and (plays.boards == _counts(node.state.board)).all()
        self._try(into, node, plays, 0 if shut_out else self.givens.unseen_roll)

    def _illegal_turn(self, into: Guesses, node: Node) -> None:
        state, throws = node.state, self._throws_open(node.state)
        if throws and (after := illegal_result(state.board, state.side, self.fitter.costs)):
            throw, odds = throws[-1]
            weights = odds + np.log(ROLL_CHANCES) - ILLEGAL
            self._move(into, node, after, int(weights.argmax()), float(weights.max()), (throw, False))

    def _noted(self, into: Guesses, node: Node, note: NotedTurn | NotedPosition) -> None:
        state, off = node.state, NOTE_OFF * abs(note.moment - self.moment)
        if isinstance(note, NotedPosition):
            following = State(note.board, note.side, max(state.thrown, self.seen - 1), state.noted + 1)
            join(into, following, (node, -off, Arrival(self.moment, note.board, note.side, True)), UNPAID)
            return
        if not state.board or _is_over(state.board) or note.side not in (None, state.side):
            return
        roll = DICE.index(note.dice)
        if note.steps is None:
            plays = self.givens.finder.plays(state.board, state.side)
            boards, rolls, priors = (column[plays.rolls == roll] for column in plays)
            self._try(into, node, Plays(boards, rolls, priors - off), 0, noted=True)
            return
        with suppress(BgvisionError):  # It cannot be made in this guess's position.
            play = play_of(position_of(state.board, state.side), note.dice, note.steps)
            boards, cost = _counts(board_of(play.move.result, state.side))[None], off + ILLEGAL * bool(play.illegal)
            self._try(into, node, Plays(boards, np.array([roll]), np.array([-cost])), 0, noted=True)

    def _note_due(self, state: State) -> NotedTurn | NotedPosition | None:
        notes = self.givens.notes[state.noted : state.noted + 1]
        return notes[0] if notes and notes[0].moment - NOTE_REACH <= self.moment else None

    def _departures(self) -> list[Node]:
        gone: Guesses = {}
        for node in self.nodes:
            state = node.state._replace(board=b"", thrown=max(0, self.seen - 1))
            if not node.state.board:
                join(gone, state, (node, 0.0, None), UNPAID)
            elif _is_over(node.state.board):
                join(gone, state._replace(side=GAME_OVER), (node, 0.0, Departure(self.moment)), UNPAID)
            else:
                join(gone, state._replace(side=LOST), (node, -LEAVING, Departure(self.moment)), UNPAID)
        return list(gone.values())

    def _arrivals(self, gone: list[Node], adrift: bool) -> list[Node]:
        boards = likely_boards(self.fitter.costs, self.checkers) if adrift else []
        if self.checkers == CHECKERS_A_SIDE and min(self.fitter.of(START, s, UNPAID)[0] for s in (1, -1)) < NEAR_START:
            boards.append(START)
        arrived: Guesses = {}
        for node, board, side in product(gone, dict.fromkeys(boards), (1, -1)):
            cost = (TO_START if board == START else TO_ANYWHERE)[node.state.side]
            way = node, -cost, Arrival(self.moment, board, side)
            join(arrived, node.state._replace(board=board, side=side), way, UNPAID)
        return list(arrived.values())

    def _is_new(self, node: Node) -> bool:
        return self.moment - node.arrived < NEW_FOR

    def _look(self, into: Guesses, nodes: Iterable[Node]) -> dict[Node, float]:
        """Hold each guess against the moment."""
        fits = {}
        for node in nodes:
            board, side, thrown, noted = node.state
            fits[node], paid = self.fitter.of(board, side, node.paid) if board else (self.away, UNPAID)
            join(into, State(board, side, max(thrown, self.seen - THROWS_OPEN), noted), (node, -fits[node], None), paid)
            if board:
                group = noted, self._is_new(node)
                self.leaders[group] = max(self.leaders[group], node.score - fits[node])
        return fits

    def _groups(self, nodes: Iterable[Node]) -> Iterable[list[Node]]:
        """Guesses compete only with their like, since the others have not yet paid for the same things."""
        groups = defaultdict[tuple[int, bool, bool], list[Node]](list)
        for node in nodes:
            groups[node.state.noted, bool(node.state.board), self._is_new(node)].append(node)
        return groups.values()

    def _turns(self, fits: dict[Node, float], depth: int) -> list[Node]:
        """`depth` turns have been made since the last moment."""
        moved: Guesses = {}
        for group in self._groups(fits):
            group.sort(key=lambda node: (fits[node] if depth else 0) - node.score)
            note, most = self._note_due(group[0].state), MOVERS[min(depth, len(MOVERS) - 1)]
            for rank, node in enumerate(group[:most]):
                if note:
                    self._noted(moved, node, note)
                if not node.state.board or _is_over(node.state.board) or depth >= len(MOVERS):
                    continue
                if not depth or fits[node] > POOR_FIT:
                    self._legal_turns(moved, node)
                if not depth and rank < 2 and fits[node] > POOR_FIT:
                    self._illegal_turn(moved, node)
        return list(moved.values())

    def _kept(self, nodes: Iterable[Node], last: bool) -> list[Node]:
        def overdue(node: Node) -> bool:
            note = self._note_due(node.state)
            return bool(note and (last or self.moment >= note.moment + NOTE_REACH))

        ranked = sorted(nodes, key=lambda node: -node.score)
        if not (timely := [node for node in ranked if not overdue(node)]):
            raise self.givens.notes[max(node.state.noted for node in ranked)].refusal
        kept = (node for group in self._groups(timely) for node in group[:KEPT] if node.score > group[0].score - BEAM)
        return sorted(kept, key=lambda node: -node.score)

    def advance(self, sighting: Sighting, last: bool) -> None:
        self.moment += 1
        self.earlier, self.seen = bisect_left(self.firsts, self.moment), bisect_right(self.firsts, self.moment)
        self.fitter, self.away = Fitter(sighting.costs[self.slots], sighting.news, last), AWAY * sighting.clear
        self.leaders = defaultdict[tuple[int, bool], float](lambda: -np.inf)
        settled: Guesses = {}
        fits, gone = self._look(settled, (node for node in self.nodes if node.state.board)), self._departures()
        adrift = fits.get(self.nodes[0], BAD_FIT) >= BAD_FIT and sighting.clear > 0.5
        fits |= self._look(settled, gone + self._arrivals(gone, adrift))
        depth, spent = 0, list(fits)
        while fits := self._look(settled, self._turns(fits, depth)):
            depth, spent = depth + 1, spent + list(fits)
        for node in spent + self.nodes:
            node.paid = UNPAID  # Frees its memory.
        self.nodes = self._kept(settled.values(), last)
