"""Why the rules forbid a play. Each reason is a clause, in the mover's numbering."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, permutations

from bgvision.game.moves import Dice, Move, Step
from bgvision.game.position import BAR, OFF, Position

HOME_POINTS = 6
UNFINISHED = "as much of the roll as possible must be played"


def _blocked(position: Position, point: int) -> bool:
    return point > OFF and position.counts[point] < -1


def why_impossible(position: Position, steps: tuple[Step, ...]) -> str | None:
    """Why the steps make no position at all."""
    arrivals = Counter(step.target for step in steps)
    arrivals.subtract(step.source for step in steps)
    for point, gain in arrivals.items():
        held, place = max(position.counts[point], 0), "the bar" if point == BAR else f"the {point} point"
        if held + gain < 0:
            return f"the mover has {f'only {held}' if held else 'no'} checker{'s' * (held > 1)} on {place}"
        if gain and _blocked(position, point):
            return f"the opponent holds {place}"
    return None


def _ways(step: Step, dice: tuple[int, ...]) -> set[tuple[int, ...]]:
    """The orders of dice that cover a step. Only the die that bears off may be too large."""
    pips = step.source - step.target
    orders = (order for count in range(1, len(dice) + 1) for order in permutations(dice, count))
    return {o for o in orders if sum(o) == pips or (step.target == OFF and sum(o[:-1]) < pips < sum(o))}


def _dice_spent(steps: tuple[Step, ...], dice: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    """For each way of sharing the dice among the steps, those that it uses."""
    if not steps:
        yield ()
        return
    for way in _ways(steps[0], dice):
        left = tuple((Counter(dice) - Counter(way)).elements())
        yield from (way + rest for rest in _dice_spent(steps[1:], left))


def _fault_of(step: Step, position: Position, dice: tuple[int, ...]) -> str | None:
    name, pips = Move((step,), position), step.source - step.target
    if pips < 0:
        return f"{name} moves backwards"
    if not (ways := _ways(step, dice)):
        return f"{name} is {pips} pip{'s' * (pips > 1)}, which the dice do not make"
    stops = [[step.source - gone for gone in accumulate(way) if gone <= pips] for way in ways]
    blocks = [[point for point in route if _blocked(position, point)] for route in stops]
    if all(blocks):
        points = sorted({route[0] for route in blocks}, reverse=True)
        return f"{name} is blocked on the {' and '.join(map(str, points))} point{'s' * (len(points) > 1)}"
    return None


def why_illegal(position: Position, dice: Dice, written: Move, legal: list[Move]) -> str:
    """The plainest fault of a play that reaches none of the `legal` moves' positions."""
    rolled = dice * 2 if dice[0] == dice[1] else dice
    steps, needed = written.steps, len(legal[0].steps)
    if fault := next(filter(None, (_fault_of(step, position, rolled) for step in steps)), None):
        return fault
    if written.result.counts[BAR] and any(step.source != BAR for step in steps):
        return "a checker on the bar must enter before any other moves"
    if written.result.rearmost > HOME_POINTS and any(step.target == OFF for step in steps):
        return "no checker may be borne off until all are home"
    if not (spent := list(_dice_spent(steps, rolled))):
        return "it uses a die more often than the roll allows"
    if max(map(len, spent)) < needed:
        return f"{UNFINISHED}, as in {legal[0]}"
    if needed == 1 and spent == [(min(dice),)] and len(rolled) == 2 and steps[0].target != OFF:
        return f"when only one die can be played, it must be the larger, as in {legal[0]}"
    if any(step.target == OFF and step.source < written.result.rearmost for step in steps):
        return "a die bears off from a lower point only when no checker is further back"
    return f"the dice cannot be played that way, but can as {legal[0]}" if needed else "the roll cannot be played"
