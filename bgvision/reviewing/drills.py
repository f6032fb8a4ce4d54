"""A player's blunders as exercises, and when each is due again. All of it is JSON."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Literal, TypedDict

from bgvision.game.marks import Mark, mark_of
from bgvision.game.state import BOTTOM
from bgvision.game.xgid import to_xgid
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.summary import Mistake, decision_of

MINUTE, DAY = 60, 24 * 60 * 60
WAITS = (10 * MINUTE, DAY, 3 * DAY, 8 * DAY, 21 * DAY, 55 * DAY, 150 * DAY)
"""Seconds until a drill is due again, by how many times running it was answered rightly."""


class Drill(TypedDict):
    id: str
    """The same whenever this choice comes up in this position, in any match and from either seat."""
    task: Literal["play", "double", "answer"]
    """To play the roll, to double or not, or to answer a double."""
    mistake: Mistake


class Card(TypedDict):
    """How far one drill has been learnt. Times are seconds since 1970."""

    streak: int
    misses: int
    due: float


def _drill(mistake: Mistake, decision: Decision) -> Drill:
    state, turn = decision.state, decision.state.turn
    task: Literal["play", "double", "answer"] = "play" if state.dice else "answer" if state.offer else "double"
    own, other = (state.match_length - state.away(seat) if state.match_length else 0 for seat in (turn, -turn))
    state = replace(state, board=state.position, turn=BOTTOM, cube_owner=state.cube_owner * turn)
    dice = state.dice and (max(state.dice), min(state.dice))
    state = replace(state, dice=dice, bottom_score=own, top_score=other, largest_cube_log=0)
    return Drill(id=hashlib.sha256(to_xgid(state).encode()).hexdigest()[:16], task=task, mistake=mistake)


def drills_of(mistakes: Iterable[Mistake]) -> list[Drill]:
    """The bad and very bad ones, worst first, each position once. One that a rollout left open is no drill."""
    drills: dict[str, Drill] = {}
    for mistake in sorted(mistakes, key=lambda mistake: -mistake["loss"]):
        if mistake["mark"] != Mark.DOUBTFUL and not mistake["too_close"]:
            drill = _drill(mistake, decision_of(mistake))
            drills.setdefault(drill["id"], drill)
    return list(drills.values())


def is_right(loss: float) -> bool:
    """An answer need not be the best, so long as it is no error."""
    return mark_of(loss) is None


def after_answer(card: Card | None, right: bool, now: float) -> Card:
    """`card` is None for a drill that was never tried. Practice before a drill is due does not lengthen its wait."""
    card = card or Card(streak=0, misses=0, due=now)
    if not right:
        return Card(streak=0, misses=card["misses"] + 1, due=now + WAITS[0])
    if now < card["due"] and card["streak"]:
        return card
    streak = card["streak"] + 1
    return Card(streak=streak, misses=card["misses"], due=now + WAITS[min(streak, len(WAITS) - 1)])


def due_drills(drills: Iterable[Drill], cards: Mapping[str, Card], now: float) -> list[Drill]:
    """`cards` is by each drill's `id`. The least well known come first, and new ones last."""
    due = [drill for drill in drills if drill["id"] not in cards or cards[drill["id"]]["due"] <= now]
    return sorted(due, key=lambda drill: cards[drill["id"]]["streak"] if drill["id"] in cards else float("inf"))
