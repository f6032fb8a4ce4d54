"""From the dice in each moment to throws. Dice that lie where they lay before are no new throw."""

from collections import Counter, deque
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from bgvision.film.decoding.moment import Moment
from bgvision.film.decoding.plays import ROLLS
from bgvision.game.moves import Dice

SAME_PLACE = 0.25
"""In point widths."""
REMEMBERED, JOINS_WITHIN = 6, 3
"""Moments: for which a covered die is still known, and in which a second die completes a throw."""
MISREAD, CLEAR_FACE, SURE_FACE = 0.008, 0.9, 0.97
BESIDE_A_HAND = 0.85
"""The most confidence in a face while something covers part of the board, and so perhaps part of the die."""
MODESTY = 2.0
"""On films, the reader's doubt about a face to this power is how often the face is wrong."""
STRAY_PAIR, STRAY_DIE, STRAY_REPEAT = 0.04, 0.4, 1.5
"""How often, for each turn, such a throw is seen that is no turn's roll: a cocked die, an ornament, a nudged pair."""
FAINT, ORNAMENT_TIMES = 0.75, 4
"""What is faintly seen so many separate times, on one spot and with one face, is part of the board."""
LOOKS_KEPT, THROWS_KEPT = 12, 8


@dataclass(eq=False)
class _Die:
    xy: np.ndarray
    last_seen: int
    looks: deque[tuple[int, float]] = field(default_factory=lambda: deque(maxlen=LOOKS_KEPT))
    """The face, and the reader's confidence."""

    @property
    def chances(self) -> np.ndarray:
        """Looks at one die mostly share their mistakes, so several count little more than one."""
        faces, confidences = np.array(self.looks).T[..., None]
        right = np.maximum((1 - (1 - confidences) ** MODESTY) * (1 - MISREAD), 0.25)
        logs = np.log(np.where(faces == np.arange(1, 7), right, (1 - right) / 5)).mean(0)
        chances = np.exp(logs * min(len(self.looks), 4) ** 0.15)
        return np.asarray(chances / chances.sum())

    @property
    def face(self) -> int:
        return int(self.chances.argmax()) + 1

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
    sure: bool
    repeats: bool
    """It may be the last throw, nudged or seen again."""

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


def _option(number: int, first: int, dice: list[_Die], before: list[_Die]) -> Option:
    one, other = [*(die.chances for die in dice), np.full(6, 1 / 6)][:2]
    high, low = np.transpose(ROLLS) - 1
    faces, earlier = ([die.face for die in pair] for pair in (dice, before))
    repeats = sorted(faces) == sorted(earlier) or (len(faces) == 1 and faces[0] in earlier)
    stray = STRAY_REPEAT if repeats else STRAY_DIE if len(dice) == 1 or set(dice) & set(before) else STRAY_PAIR
    sure = len(dice) == 2 and all(face == die.face and trust > SURE_FACE for die in dice for face, trust in die.looks)
    odds = np.log((one[high] * other[low] + one[low] * other[high]) * 18 / stray)
    return Option(number, Throw(first, tuple(sorted(faces, reverse=True)), sure, repeats), odds)


@dataclass
class Ornaments:
    """What only looks like a die, by its spot and its face."""

    last_seen: dict[tuple[int, ...], int] = field(default_factory=dict)
    times: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Separate times at which it was faint, less those at which it was clear."""

    def is_one(self, row: np.ndarray, number: int) -> bool:
        key = (*(row[:2] // (2 * SAME_PLACE)).astype(int).tolist(), int(row[2]))
        if abs(number - self.last_seen.get(key, -JOINS_WITHIN - 1)) > JOINS_WITHIN:
            self.times[key] += 1 if row[3] < FAINT else -1
        self.last_seen[key] = number
        return bool(row[3] < CLEAR_FACE and self.times[key] >= ORNAMENT_TIMES)


class ThrowFinder:
    def __init__(self, ornaments: Ornaments) -> None:
        self.ornaments, self.known, self.last_clear = ornaments, list[_Die](), -1
        self.found = deque[tuple[int, int, list[_Die], list[_Die]]](maxlen=THROWS_KEPT)
        """Each one's number, its first moment, its dice, and those of the one before."""

    def _new_and_returned(self, number: int, rows: np.ndarray) -> tuple[list[_Die], list[_Die]]:
        self.known = known = [die for die in self.known if number - die.last_seen <= REMEMBERED]
        new, returned = list[_Die](), list[_Die]()
        for row in rows:
            if self.ornaments.is_one(row, number):
                continue
            die = next((die for die in reversed(known) if die.last_seen < number and die.may_be(row, number)), None)
            if die is None:
                known.append(die := _Die(row[:2], number))
                new.append(die)
            elif die.last_seen < self.last_clear:
                returned.append(die)
            die.xy, die.last_seen = row[:2], number
            die.looks.append((int(row[2]), float(row[3])))
        return new, returned

    def add(self, number: int, moment: Moment) -> None:
        rows = np.minimum(moment.dice, (np.inf, np.inf, np.inf, BESIDE_A_HAND if moment.hidden.any() else 1))
        new, returned = self._new_and_returned(number, rows)
        count, began, latest, _ = self.found[-1] if self.found else (-1, 0, [], [])
        lying, thrown = [die for die in latest if die.last_seen == number], list[_Die]()
        if len(new) == len(latest) == len(lying) == 1 and number - began <= JOINS_WITHIN:
            latest += new
        elif len(new) == 1:
            thrown = new + (lying if len(lying) == 1 else returned[:1])
        elif new:
            thrown = sorted(new, key=lambda die: -die.confidence)[:2]
        elif len(returned) == 2:
            thrown = returned
        if thrown:
            self.found.append((count + 1, number, thrown, latest))
        self.last_clear = self.last_clear if moment.hidden.any() else number

    def until(self, number: int, most: int) -> list[Option]:
        """The last few throws up to that moment, going by every look at their dice so far."""
        return [_option(*found) for found in [found for found in self.found if found[1] <= number][-most:]]
