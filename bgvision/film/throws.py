"""From the dice in each moment to throws. Dice that lie where they lay before are no new throw."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from bgvision.engine.boards import ROLLS
from bgvision.film.moment import Moment
from bgvision.game.moves import Dice

SAME_PLACE = 0.25
"""In point widths."""
REMEMBERED, JOINS_WITHIN = 6, 3
"""Moments: for which a covered die is still known, and in which a second die completes a throw."""
MISREAD, CLEAR_FACE, SURE_FACE = 0.008, 0.9, 0.97
MODESTY = 2.0
"""On films, the reader's doubt about a face to this power is how often the face is wrong."""
STRAY_PAIR, STRAY_DIE, STRAY_REPEAT = 0.06, 0.4, 1.5
"""How often, for each turn, such a throw is seen that is no turn's roll: a cocked die, an ornament, a nudged pair."""

FAINT, ORNAMENT_TIMES = 0.75, 4
"""What is faintly seen so many separate times, on one spot and with one face, is part of the board."""


@dataclass(eq=False)
class _Die:
    xy: np.ndarray
    last_seen: int
    looks: list[tuple[int, float]] = field(default_factory=list)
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


@dataclass(frozen=True)
class Throw:
    first: int
    """The moment that first shows it."""
    faces: tuple[int, ...]
    """One or two, the higher first."""
    sure: bool
    repeats: bool
    """It may be the last throw, nudged or seen again."""
    odds: np.ndarray
    """For each of `ROLLS`: the log odds of seeing this if that was rolled, against its being a stray."""

    def shows(self, dice: Dice) -> bool:
        return self.faces == dice or (len(self.faces) == 1 and self.faces[0] in dice)


def _throw(first: int, dice: list[_Die], before: list[_Die]) -> Throw:
    one, other = [*(die.chances for die in dice), np.full(6, 1 / 6)][:2]
    high, low = ROLLS.T - 1
    faces, earlier = ([die.face for die in pair] for pair in (dice, before))
    repeats = sorted(faces) == sorted(earlier) or (len(faces) == 1 and faces[0] in earlier)
    stray = STRAY_REPEAT if repeats else STRAY_DIE if len(dice) == 1 or set(dice) & set(before) else STRAY_PAIR
    sure = len(dice) == 2 and all(face == die.face and trust > SURE_FACE for die in dice for face, trust in die.looks)
    odds = np.log((one[high] * other[low] + one[low] * other[high]) * 18 / stray)
    return Throw(first, tuple(sorted(faces, reverse=True)), sure, repeats, odds)


def _ornaments(dice: Sequence[np.ndarray]) -> np.ndarray:
    """From each moment's dice, the x, y and face of whatever only looks like one."""
    spots = defaultdict[tuple[float, ...], list[np.ndarray]](list)
    for number, rows in enumerate(dice):
        for row in rows:
            spots[tuple(row[:2] // (2 * SAME_PLACE))].append(np.r_[row, number])
    found = []
    for rows in map(np.array, spots.values()):
        alike = rows[rows[:, 2] == np.median(rows[:, 2])]
        times = 1 + np.count_nonzero(np.diff(alike[:, 4]) > JOINS_WITHIN)
        if times >= ORNAMENT_TIMES and len(alike) > 0.6 * len(rows) and np.median(alike[:, 3]) < FAINT:
            found.append(np.median(alike[:, :3], 0))
    return np.reshape(found, (-1, 3))


def find_throws(moments: Iterable[Moment]) -> list[Throw]:
    dice, covered = zip(*((moment.dice, moment.hidden.any()) for moment in moments), strict=True)
    ornaments = _ornaments(dice)
    known: list[_Die] = []
    found: list[tuple[int, list[_Die]]] = []
    last_clear = -1
    for number, rows in enumerate(dice):
        known = [die for die in known if number - die.last_seen <= REMEMBERED]
        new, returned = list[_Die](), list[_Die]()
        for row in rows:
            if row[3] < CLEAR_FACE and (np.abs(ornaments - row[:3]).max(1) < SAME_PLACE).any():
                continue
            die = next((die for die in reversed(known) if die.last_seen < number and die.may_be(row, number)), None)
            if die is None:
                known.append(die := _Die(row[:2], number))
                new.append(die)
            elif die.last_seen < last_clear:
                returned.append(die)
            die.xy, die.last_seen = row[:2], number
            die.looks.append((int(row[2]), float(row[3])))
        began, latest = found[-1] if found else (0, [])
        lying = [die for die in latest if die.last_seen == number]
        if len(new) == len(latest) == len(lying) == 1 and number - began <= JOINS_WITHIN:
            latest += new
        elif len(new) == 1:
            found.append((number, new + (lying if len(lying) == 1 else returned[:1])))
        elif new:
            found.append((number, sorted(new, key=lambda die: -die.confidence)[:2]))
        elif len(returned) == 2:
            found.append((number, returned))
        last_clear = last_clear if covered[number] else number
    return [_throw(first, pair, found[k - 1][1] if k else []) for k, (first, pair) in enumerate(found)]
