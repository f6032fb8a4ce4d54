"""One step of a beam search for the likeliest run of legal turns. Costs are negative log chances."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from itertools import product

import numpy as np

from bgvision.film.decoding.plays import ROLL_CHANCES, ROLLS, START, PlayFinder, Plays, counts_of, is_over
from bgvision.film.decoding.searching.fit import POINTS, Fitter
from bgvision.film.decoding.searching.guesses import UNPAID, Event, Found, Guess, Played, State, join
from bgvision.film.decoding.searching.layouts import illegal_result, likely_boards
from bgvision.film.decoding.seeing.changes import staying
from bgvision.film.decoding.seeing.sightings import Sighting
from bgvision.film.decoding.seeing.throws import Option
from bgvision.film.decoding.seeing.views import OBSTRUCTED_A_MOMENT, View, slid_back
from bgvision.game.position import CHECKERS_A_SIDE

KEPT, NEW_FOR, BEAM, FAR_BEHIND = 40, 8, 20.0, 45.0
"""Guesses kept, and as many more that picked the game up in the last few moments, within so much of the best of their
like, and so much of the best of all."""
MOVERS, PLAYS_TRIED, PLAY_WITHIN = (20, 5, 2), 24, 14.0
"""How many guesses may make a first, a second and a third turn between two moments, and how many plays each tries."""
POOR_FIT, BAD_FIT, NEAR_START = 2.0, 5.0, 10.0
NOT_BEGUN, GAME_OVER, LOST = range(3)
LEAVING, AWAY = 7.0, 5.5
"""The cost of leaving an unfinished game, and of each moment that is put down to no position."""
TO_START, TO_ANYWHERE, OTHER_VIEW = (0.0, 0.0, 2.0), (6.0, 20.0, 20.0), 8.0
ILLEGAL, STALE = 13.0, 1.5
"""A play that fits no roll must cost more than a miscounted die with a step that is out of sight."""
UNSEEN_DANCE = 3.0
"""The cost of a turn that shows neither dice nor a move nor a pause. It would excuse a turn that was made too soon."""
Guesses = dict[State, Guess]


def first_guess(state: State | None = None) -> Guess:
    return Guess(state or State(b"", NOT_BEGUN, 0, None), 0.0, UNPAID, -NEW_FOR, (), (), {})


def _grouped(guesses: Iterable[Guess], key: Callable[[Guess], Hashable]) -> Iterable[list[Guess]]:
    groups = defaultdict[Hashable, list[Guess]](list)
    for guess in guesses:
        groups[key(guess)].append(guess)
    return groups.values()


def _costs(sighting: Sighting, best: State) -> np.ndarray:
    if best.board and best.view:
        layouts = [best.view.by_slot(counts_of(best.board))]
    else:
        layouts = [view.by_slot(counts_of(START)) for view in sighting.views]
    return slid_back(sighting.costs, layouts, sighting.odd_bar) if layouts else sighting.costs


def _odds(option: Option, state: State) -> np.ndarray:
    assert state.view
    return option.odds_for(state.view.seat_of(state.side), state.thrown)


class Step:
    """Takes the guesses, best first, past one moment. `unseen_roll` is the cost of a turn whose dice are not seen."""

    def __init__(
        self, guesses: list[Guess], sighting: Sighting, finder: PlayFinder, unseen_roll: float, pinned: Plays | None
    ) -> None:
        self.guesses, self.sighting, self.finder = guesses, sighting, finder
        self.unseen_roll, self.pinned, self.moment = unseen_roll, pinned, sighting.number
        self.costs, self.fitters = _costs(sighting, guesses[0].state), dict[View | None, Fitter]()
        self.change_odds = dict[tuple[int, View | None], np.ndarray]()
        throws = sighting.throws
        self.oldest, self.seen = (throws[0].number, throws[-1].number + 1) if throws else (0, 0)
        self.earlier = self.seen - sum(option.throw.first == self.moment for option in throws)
        stale = [sum(not o.throw.repeats for o in throws if one.number < o.number < self.earlier) for one in throws]
        self.throws = [one._replace(odds=one.odds - STALE * since) for one, since in zip(throws, stale, strict=True)]
        self.leaders = defaultdict[Hashable, float](lambda: -np.inf)

    def _fitter(self, view: View | None) -> Fitter:
        if view and view not in self.fitters:
            self.fitters[view] = Fitter(view.by_point(self.costs), self.sighting.news, self.sighting.last)
        return self.fitters[view]

    def _like(self, guess: Guess) -> Hashable:
        """Guesses compete only with their like, since the others have not yet paid for the same things."""
        state = guess.state
        return state.board and state.view, state.pinned, self.moment - guess.arrived < NEW_FOR

    def _move(self, into: Guesses, guess: Guess, after: bytes, roll: int, weight: float, seen: Option | None) -> None:
        """Dice that were seen before a turn was made are no later turn's."""
        board, side, thrown, view, pinned = guess.state
        event = Event(self.moment, Played(board, side, ROLLS[roll], after), seen and seen.throw, noted=pinned)
        state = State(after, -side, max(self.earlier, seen.number + 1 if seen else thrown), view)
        join(into, guess.then(state, weight, guess.paid * (counts_of(after) == counts_of(board)), event))

    def _seen_to_change(self, guess: Guess, boards: np.ndarray) -> np.ndarray:
        """For each board that may follow, the log odds that go by which points look as they did at the last turn."""
        view, counts = guess.state.view, counts_of(guess.state.board)
        since = next((event.moment for event in reversed(guess.events) if event.moment < self.moment), -1)
        if view and (since, view) not in self.change_odds:
            self.change_odds[since, view] = view.by_point(self.sighting.changes.odds(since, self.moment))
        odds = self.change_odds[since, view][POINTS, staying(counts, boards)]
        return np.asarray((odds * (boards != counts)).sum(1))

    def _try(self, into: Guesses, guess: Guess, plays: Plays) -> None:
        state, counts = guess.state, counts_of(guess.state.board)
        throws = [option for option in self.throws if option.number >= state.thrown]
        shut_out = len(plays.rolls) == len(ROLLS) and (plays.boards == counts).all()
        unseen = np.full(len(ROLLS), 0 if shut_out else -self.unseen_roll)
        odds = np.array([*(_odds(option, state) for option in throws), unseen])
        if state.pinned:  # The user's word outweighs the dice.
            odds = np.maximum(odds, odds.max(1, keepdims=True) - 1)
        weights = odds[:, plays.rolls] + plays.priors + self._seen_to_change(guess, plays.boards)
        if guess.events and guess.events[-1].moment == self.moment and not shut_out:
            weights[-1] -= UNSEEN_DANCE * (plays.boards == counts).all(1)
        misfits = self._fitter(state.view).after(counts, -state.side, guess.paid, plays.boards)
        merits, like = (guess.score + weights - misfits).ravel(), self._like(guess)
        self.leaders[like] = max(self.leaders[like], top := merits.max())
        tried = np.flatnonzero(merits > max(top - PLAY_WITHIN, -np.inf if state.pinned else self.leaders[like] - BEAM))
        for choice in tried[np.argsort(-merits[tried])[:PLAYS_TRIED]].tolist():
            option, row = divmod(choice, len(plays.rolls))
            after, seen = plays.boards[row].tobytes(), throws[option] if option < len(throws) else None
            self._move(into, guess, after, int(plays.rolls[row]), float(weights[option, row]), seen)

    def _illegal_turn(self, into: Guesses, guess: Guess) -> None:
        state = guess.state
        if self.seen > state.thrown and (after := illegal_result(*state[:2], self._fitter(state.view).costs)):
            seen_to_change = self._seen_to_change(guess, counts_of(after)[None])
            weights = _odds(self.throws[-1], state) + np.log(ROLL_CHANCES) + seen_to_change - ILLEGAL
            self._move(into, guess, after, int(weights.argmax()), float(weights.max()), self.throws[-1])

    def _departures(self) -> list[Guess]:
        gone: Guesses = {}
        for guess in self.guesses:
            board, side, _, view, pinned = guess.state
            why = side if not board else GAME_OVER if is_over(board) else LOST
            state, cost = State(b"", why, max(0, self.seen - 1), view), LEAVING if board and why == LOST else 0
            if not pinned:
                join(gone, guess.then(state, -cost, UNPAID, Event(self.moment, None) if board else None))
        return list(gone.values())

    def _boards(self, view: View, adrift: bool) -> list[bytes]:
        fitter, start = self._fitter(view), np.array([counts_of(START)] * 2)
        boards = likely_boards(fitter.costs, view.checkers) if adrift else []
        at_start = (
            view.checkers == CHECKERS_A_SIDE and fitter.of(start, np.array([1, -1]), UNPAID)[0].min() < NEAR_START
        )
        return list(dict.fromkeys(boards + [START] * bool(at_start)))

    def _arrivals(self, gone: list[Guess], adrift: bool) -> list[Guess]:
        """Between games the players may change seats, and in a gap the camera may be moved."""
        best, arrived = self.guesses[0].state, Guesses()
        views = ({best.view: 0.0} if best.view else {}) | self.sighting.views
        for view, view_cost in views.items():
            boards = self._boards(view, adrift and (view == best.view or not best.board))
            for guess, board, side in product(gone, boards, (1, -1)):
                state, found = guess.state, Found(board, side, view)
                cost = (TO_START if board == START else TO_ANYWHERE)[state.side]
                cost += 0 if view == state.view else view_cost + OTHER_VIEW * bool(state.view)
                join(
                    arrived,
                    guess.then(State(board, side, state.thrown, view), -cost, UNPAID, Event(self.moment, found)),
                )
        return list(arrived.values())

    def _look(self, into: Guesses, guesses: Iterable[Guess]) -> dict[Guess, float]:
        """Hold each guess against the moment."""
        fits = {}
        for group in _grouped(guesses, lambda guess: guess.state.board and guess.state.view):
            costs, paid = np.full(len(group), AWAY * self.sighting.clear), np.array([guess.paid for guess in group])
            if (first := group[0].state).board and first.view:
                boards = counts_of(b"".join(guess.state.board for guess in group)).reshape(paid.shape)
                costs, paid = self._fitter(first.view).of(boards, np.array([g.state.side for g in group]), paid)
                costs += OBSTRUCTED_A_MOMENT * abs(first.view.camera_side)
            for guess, cost, own in zip(group, costs.tolist(), paid, strict=True):
                state = guess.state if guess.state.thrown >= self.oldest else guess.state._replace(thrown=self.oldest)
                join(into, guess.then(state, -cost, own))
                fits[guess], like = cost, self._like(guess)
                self.leaders[like] = max(self.leaders[like], guess.score - cost)
        return fits

    def _turns(self, fits: dict[Guess, float], depth: int) -> list[Guess]:
        """`depth` turns have been made since the last moment."""
        moved, movers = Guesses(), list[Guess]()
        for group in _grouped((guess for guess in fits if guess.state.board), self._like):
            group.sort(key=lambda guess: (fits[guess] if depth else 0) - guess.score)
            for rank, guess in enumerate(group[: MOVERS[depth]]):
                if guess.state.pinned and self.pinned:
                    self._try(moved, guess, self.pinned)
                elif not is_over(guess.state.board) and (not depth or fits[guess] > POOR_FIT):
                    movers.append(guess)
                    if not depth and rank < 2 and fits[guess] > POOR_FIT:
                        self._illegal_turn(moved, guess)
        plays = self.finder.plays(guess.state[:2] for guess in movers)
        for guess in movers:
            self._try(moved, guess, plays[guess.state[:2]])
        return list(moved.values())

    def run(self) -> list[Guess]:
        looked: Guesses = {}
        fits, gone = self._look(looked, (guess for guess in self.guesses if guess.state.board)), self._departures()
        adrift = fits.get(self.guesses[0], BAD_FIT) >= BAD_FIT and self.sighting.clear > 0.5
        fits |= self._look(looked, gone + self._arrivals(gone, adrift))
        for depth in range(len(MOVERS)):
            floor = max(self.leaders.values()) - FAR_BEHIND
            fits = self._look(looked, self._turns({g: fit for g, fit in fits.items() if g.score > floor}, depth))
        ranked = sorted(looked.values(), key=lambda guess: -guess.score)
        floor, kept = next((g.score for g in ranked if not g.state.pinned), 0) - FAR_BEHIND, list[Guess]()
        for group in _grouped(ranked, self._like):
            # Guesses at the next turn would crowd out the one in which a play is only tried, and may be taken back.
            by_throw = [alike[0] for alike in _grouped(group, lambda guess: guess.state.thrown)]
            chosen = dict.fromkeys(group[:KEPT] + by_throw)
            kept += [guess for guess in chosen if guess.score > max(floor, group[0].score - BEAM)]
        return sorted(kept, key=lambda guess: -guess.score)
