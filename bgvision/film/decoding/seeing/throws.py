"""From the dice in each moment to throws. Dice that lie where they lay before are no new throw."""

import math
from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.moment import BOARD_SIZE, Moment
from bgvision.film.decoding.plays import ROLLS
from bgvision.game.moves import Dice

SAME_PLACE, TOUCHING = 0.25, 0.45
"""In point widths."""
BEHIND_A_DIE = 2.2
"""Of two dice that touch, one may hide the other's pips, so each one's confidence is taken to this power."""
REMEMBERED, JOINS_WITHIN = 6, 3
"""Moments: for which a covered die is still known, and in which a second die completes a throw."""
MISREAD, CLEAR_FACE = 0.008, 0.9
LEGIBLE, SURE = 0.25, 0.025
BESIDE_A_HAND = 0.85
"""The most confidence in a face while something covers part of the board, and so perhaps part of the die."""
MODESTY = 2.0
"""On films, the reader's doubt about a face to this power is how often the face is wrong."""
STRAY_PAIR, STRAY_DIE, STRAY_REPEAT = 0.04, 0.4, 1.5
"""How often, for each turn, such a throw is seen that is no turn's roll: a cocked die, an ornament, a nudged pair."""
ORNAMENT_TIMES, SPOTS_KEPT = 3, 200
"""What is unclearly seen so many separate times, on one spot and with one face, is part of the board or a checker."""
OUTLASTED = 5
"""So is what stays there through so many throws, however clear."""
TRUST_AFTER, LEAST_DOUBT, MOST_DOUBT = 1.5, 0.1, 1.5
"""The film's own rate of misread faces has half its weight once so many were due, and scales a doubt so far."""
LAIN_LONG = 2
"""What has looked the same for so many moments was not just thrown, though the reader may only now see a die there."""
OTHER_HALF, THROWN_AGAIN = 0.03, 2.5
"""The least chance that a player throws on their less usual half; and the log odds that of two throws in a row on one
half the second counts, since the first was cocked."""
LOOKS_KEPT, THROWS_KEPT = 12, 8


@dataclass(eq=False)
class _Die:
    xy: np.ndarray
    last_seen: int
    looks: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=LOOKS_KEPT))
    """The face, and the reader's confidence."""

    def chances(self, doubt: float = 1) -> np.ndarray:
        """Looks at one die mostly share their mistakes, so several count little more than one."""
        faces, confidences = np.array(self.looks).T[..., None]
        right = np.maximum((1 - doubt * (1 - confidences) ** MODESTY) * (1 - MISREAD), 0.25)
        logs = np.log(np.where(faces == np.arange(1, 7), right, (1 - right) / 5)).mean(0)
        chances = np.exp(logs * min(len(self.looks), 4) ** 0.15)
        return np.asarray(chances / chances.sum())

    @property
    def face(self) -> int:
        return int(self.chances().argmax()) + 1

    @property
    def confidence(self) -> float:
        return max(confidence for _, confidence in self.looks)

    def may_be(self, row: np.ndarray, number: int) -> bool:
        contradicts = row[2] != self.face and (min(row[3], self.confidence) > CLEAR_FACE or number - self.last_seen > 2)
        return bool(np.hypot(*(row[:2] - self.xy)) < SAME_PLACE and not contradicts)


class Throw(NamedTuple):
    first: int
    """The moment that first shows it."""
    faces: tuple[int, ...]
    """One or two, the higher first."""
    repeats: bool
    """It may be the last throw, nudged or seen again."""
    misreads_due: float = 0
    """How many of its faces would be wrong, in a usual film."""
    half: int = 0
    """-1 for the left and 1 for the right, or 0 with a die on each."""
    borrows: bool = False
    """One of its dice lay there before, and may be an ornament beside which the true one is missed."""

    @property
    def sure(self) -> bool:
        return len(self.faces) == 2 and self.misreads_due < SURE and not self.borrows

    @property
    def legible(self) -> bool:
        """Then a play that it does not fit may well be illegal."""
        return len(self.faces) == 2 and self.misreads_due < LEGIBLE

    def speaks_against(self, dice: Dice) -> bool:
        """Two unclear faces are seldom both misread."""
        return not self.shows(dice) and (self.legible or (len(self.faces) == 2 and not {*dice} & {*self.faces}))

    def is_new_at(self, moment: int) -> bool:
        return self.first == moment and len(self.faces) == 2 and not self.repeats

    def shows(self, dice: Dice) -> bool:
        return self.faces == dice or (len(self.faces) == 1 and self.faces[0] in dice)


class Option(NamedTuple):
    """A throw that a turn may be."""

    number: int
    throw: Throw
    odds: np.ndarray
    """For each of `ROLLS`: the log odds of seeing this if that was rolled, against its being a stray."""
    by_seat: dict[int, float]
    """What its half adds to those, for the bottom seat (1) and the top one (-1)."""
    again: bool
    """It lies on the same half as the throw before."""

    def odds_for(self, seat: int, thrown: int) -> np.ndarray:
        """When so many of the film's throws are behind."""
        return self.odds + self.by_seat[seat] + THROWN_AGAIN * (self.again and self.number > thrown)


def _half(dice: list[_Die]) -> int:
    return int(np.sign(sum(np.sign(die.xy[0] - BOARD_SIZE[0] / 2) for die in dice)))


def _option(number: int, first: int, dice: list[_Die], before: list[_Die], habits: "DiceHabits") -> Option:
    one, other = [*(die.chances(habits.doubt) @ habits.meant for die in dice), np.full(6, 1 / 6)][:2]
    high, low = np.transpose(ROLLS) - 1
    faces, earlier = ([die.face for die in pair] for pair in (dice, before))
    half = _half(dice)
    same_half = half * _half(before)
    repeats = same_half >= 0 and (sorted(faces) == sorted(earlier) or (len(faces) == 1 and faces[0] in earlier))
    borrows = bool({*dice} & {*before})
    stray = STRAY_REPEAT if repeats else STRAY_DIE if len(dice) == 1 or borrows else STRAY_PAIR
    odds = np.log((one[high] * other[low] + one[low] * other[high]) * 18 / stray)
    due = sum(1 - float((die.chances() @ habits.meant)[die.face - 1]) for die in dice)
    throw = Throw(first, tuple(sorted(faces, reverse=True)), repeats, due, half, borrows)
    by_seat = {seat: habits.odds_of_half(seat * half) for seat in (1, -1)}
    return Option(number, throw, odds, by_seat, same_half > 0 and stray == STRAY_PAIR)


@dataclass(eq=False)
class _Spot:
    row: np.ndarray
    last_seen: int
    since_throw: int
    times: int = 0
    lasting: bool = False


@dataclass
class DiceHabits:
    """What this film has taught about its dice: what only looks like one, and which faces are misread."""

    spots: deque[_Spot] = field(default_factory=lambda: deque(maxlen=SPOTS_KEPT))
    misread: int = 0
    misreads_due: float = 0
    faces: np.ndarray = field(default_factory=lambda: np.zeros((6, 6)))
    """How often each face was read × each true face."""
    meant: np.ndarray = field(default_factory=lambda: np.eye(6))
    """face read × the chance of each true face. Once is chance, but a set's 3 may always look like a 5."""
    hands: Counter[int] = field(default_factory=Counter)
    """How often a roll lay on its thrower's right (1) and left (-1)."""

    def is_ornament(self, row: np.ndarray, number: int, throws: int) -> bool:
        """At that moment, after so many of the film's throws."""
        alike = (s for s in self.spots if s.row[2] == row[2] and math.dist(s.row[:2], row[:2]) < SAME_PLACE)
        if spot := next(alike, None):
            self.spots.remove(spot)
        anew = not spot or abs(number - spot.last_seen) > JOINS_WITHIN
        spot = spot or _Spot(row, number, throws)
        if anew:
            spot.since_throw, spot.times = throws, spot.times + (row[3] < CLEAR_FACE)
        spot.last_seen, spot.lasting = number, spot.lasting or throws - spot.since_throw >= OUTLASTED
        self.spots.append(spot)
        return spot.lasting or bool(row[3] < CLEAR_FACE and spot.times >= ORNAMENT_TIMES)

    def learn(self, throw: Throw, dice: Dice, seat: int) -> None:
        """From a turn whose play fits no other roll."""
        self.hands[seat * throw.half] += 1
        self.misread += not throw.shows(dice)
        self.misreads_due += throw.misreads_due
        if len(throw.faces) == 2 and {*throw.faces} & {*dice}:
            paired = dice if np.equal(throw.faces, dice).any() else dice[::-1]
            np.add.at(self.faces, (np.subtract(throw.faces, 1), np.subtract(paired, 1)), 1)
        habits = np.maximum(self.faces - 1, 0) * (1 - np.eye(6)) / (self.faces.sum(1, keepdims=True) + 2)
        self.meant = habits + np.diag(1 - habits.sum(1))

    def odds_of_half(self, hand: int) -> float:
        """Most players throw on their own right, but some pairs share one half."""
        share = (self.hands[hand] + 1) / (self.hands[hand] + self.hands[-hand] + 2)
        return math.log(2 * max(share, OTHER_HALF))

    @property
    def doubt(self) -> float:
        return min(MOST_DOUBT, max(LEAST_DOUBT, (self.misread + TRUST_AFTER) / (self.misreads_due + TRUST_AFTER)))


def _as_far_as_seen(moment: Moment) -> np.ndarray:
    """Its dice, with less confidence in those that something may partly hide."""
    rows = moment.dice.astype(float)
    touching = (np.linalg.norm(rows[:, None, :2] - rows[:, :2], axis=2) < TOUCHING).sum(1) > 1
    rows[touching, 3] **= BEHIND_A_DIE
    return np.minimum(rows, (np.inf, np.inf, np.inf, BESIDE_A_HAND if moment.hidden.any() else 1))


class ThrowFinder:
    def __init__(self, habits: DiceHabits) -> None:
        self.habits, self.known, self.last_clear = habits, list[_Die](), -1
        self.found = deque[tuple[int, int, list[_Die], list[_Die]]](maxlen=THROWS_KEPT)
        """Each one's number, its first moment, its dice, and those of the one before."""

    def _new_and_returned(self, number: int, rows: np.ndarray, lain: np.ndarray) -> tuple[list[_Die], list[_Die]]:
        self.known = known = [die for die in self.known if number - die.last_seen <= REMEMBERED]
        new, returned = list[_Die](), list[_Die]()
        for row, fresh in zip(rows, lain < LAIN_LONG, strict=False):
            if self.habits.is_ornament(row, number, self.found[-1][0] if self.found else -1):
                continue
            die = next((die for die in reversed(known) if die.last_seen < number and die.may_be(row, number)), None)
            seen_twice = any(d.last_seen == number and math.dist(d.xy, row[:2]) < SAME_PLACE / 2 for d in known)
            if seen_twice or (die is None and not fresh):
                continue
            if die is None:
                known.append(die := _Die(row[:2], number))
                new.append(die)
            elif die.last_seen < self.last_clear and fresh:
                returned.append(die)
            die.xy, die.last_seen = row[:2], number
            die.looks.append((int(row[2]), float(row[3])))
        return new, returned

    def add(self, number: int, moment: Moment) -> None:
        new, returned = self._new_and_returned(number, _as_far_as_seen(moment), moment.lain)
        count, began, latest, _ = self.found[-1] if self.found else (-1, 0, [], [])
        lying, thrown = [die for die in latest if die.last_seen == number], list[_Die]()
        if len(new) == len(latest) == len(lying) == 1 and number - began <= JOINS_WITHIN:
            latest += new
        elif len(new) == 1:
            thrown = new + (lying if len(lying) == 1 else returned[:1])
        elif new:
            thrown = new[:2]  # The reader lists the likeliest dice first.
        elif len(returned) == 2:
            thrown = returned
        if thrown:
            self.found.append((count + 1, number, thrown, latest))
        self.last_clear = self.last_clear if moment.hidden.any() else number

    def until(self, number: int, most: int) -> list[Option]:
        """The last few throws up to that moment, going by every look at their dice so far."""
        found = [each for each in self.found if each[1] <= number][-most:]
        return [_option(*each, self.habits) for each in found]
