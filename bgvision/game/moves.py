"""Legal moves and their notation."""

from collections import Counter
from dataclasses import dataclass

from bgvision.game.position import BAR, OFF, Position

Dice = tuple[int, int]
Counts = tuple[int, ...]


@dataclass(frozen=True)
class Step:
    """One die's worth of a move, in the mover's numbering: 25 is the bar and 0 is off."""

    source: int
    target: int
    hit: bool


@dataclass(frozen=True)
class Move:
    steps: tuple[Step, ...]
    result: Position
    """Still from the mover's side."""

    def paths(self) -> list[list[Step]]:
        """The steps, joined where one checker goes on."""
        paths: list[list[Step]] = []
        for step in sorted(self.steps, key=lambda step: (-step.source, not step.hit)):
            # Prefer to go on with a checker that has not hit, so that the hit is written at an end.
            arrivals = sorted((path for path in paths if path[-1].target == step.source), key=lambda path: path[-1].hit)
            if arrivals:
                arrivals[0].append(step)
            else:
                paths.append([step])
        return sorted(paths, key=lambda path: (-path[0].source, -path[-1].target))

    def __str__(self) -> str:
        """Standard notation, such as `bar/22 13/7*/5` or `8/5(2) 6/off(2)`."""
        hits = {step.target for step in self.steps if step.hit}
        routes = Counter(
            (path[0].source, *(step.target for step in path if step.hit or step is path[-1])) for path in self.paths()
        )
        parts = []
        for (source, *stops), times in routes.items():
            text = "/".join([_name(source), *(_name(stop) + "*" * (stop in hits) for stop in stops)])
            parts.append(text if times == 1 else f"{text}({times})")
            hits -= set(stops)
        return " ".join(parts)


def _name(point: int) -> str:
    return {BAR: "bar", OFF: "off"}.get(point, str(point))


def position_after(position: Position, steps: tuple[Step, ...]) -> Position:
    """Move the checkers, whatever the rules say. A blot is hit wherever a step lands."""
    own, others = [max(n, 0) for n in position.counts], [min(n, 0) for n in position.counts]
    for step in steps:
        own[step.source] -= 1
        if step.target != OFF:
            own[step.target] += 1
            if others[step.target] == -1:
                others[step.target], others[0] = 0, others[0] - 1
    return Position(tuple(map(sum, zip(own, others, strict=True))))


def steps_between(before: Position, after: Position) -> tuple[Step, ...]:
    """Some steps that make the one position of the other, whatever the rules say."""
    old, new = (Counter(dict(enumerate(position.counts))) for position in (before, after))
    sources, targets = (sorted((+one - +other).elements(), reverse=True) for one, other in ((old, new), (new, old)))
    targets += [OFF] * (len(sources) - len(targets))
    sources = [OFF] * (len(targets) - len(sources)) + sources
    return tuple(Step(source, target, old[target] == -1) for source, target in zip(sources, targets, strict=True))


def _steps(counts: Counts, die: int) -> list[tuple[Step, Counts]]:
    sources = [BAR] if counts[BAR] > 0 else [point for point in range(24, 0, -1) if counts[point] > 0]
    found = []
    for source in sources:
        target, after = source - die, list(counts)
        after[source] -= 1
        if target > OFF and counts[target] >= -1:
            hit = counts[target] == -1
            after[target] += 1 + hit
            after[0] -= hit
            found.append((Step(source, target, hit), tuple(after)))
        elif target <= OFF and sources[0] <= 6 and (target == OFF or source == sources[0]):
            found.append((Step(source, OFF, False), tuple(after)))
    return found


def _longest_plays(counts: Counts, dice: tuple[int, ...]) -> dict[Counts, tuple[Step, ...]]:
    plays: dict[Counts, tuple[Step, ...]] = {counts: ()}
    for die in dice:
        longer: dict[Counts, tuple[Step, ...]] = {}
        for before, steps in plays.items():
            for step, after in _steps(before, die):
                longer.setdefault(after, (*steps, step))
        if not longer:
            break
        plays = longer
    return plays


def legal_moves(position: Position, dice: Dice) -> list[Move]:
    """One move for each position that the roll can reach: both dice if possible, else the larger."""
    high, low = max(dice), min(dice)
    orders = [(high,) * 4] if high == low else [(high, low), (low, high)]
    options = [_longest_plays(position.counts, order) for order in orders]
    lengths = [len(next(iter(plays.values()))) for plays in options]
    longest = [plays for plays, length in zip(options, lengths, strict=True) if length == max(lengths)]
    plays = longest[-1] | longest[0] if max(lengths) > 1 else longest[0]
    return [Move(steps, Position(after)) for after, steps in plays.items() if steps]
