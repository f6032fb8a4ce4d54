"""Corrections to the checkers, as `--set` gives them: in the numbering of the player on roll."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from bgvision.analysis.players import SIDE_WORDS, Players
from bgvision.game.position import BAR, CHECKERS_A_SIDE, Position
from bgvision.game.side import Side

ITEM = re.compile(rf"(bar|[0-9]{{1,2}})=(?:({'|'.join(SIDE_WORDS)}):?)?([0-9]{{1,2}})")


class Correction(NamedTuple):
    point: int | None
    """None is the bar."""
    side: str | None
    """None keeps the point's colour, or takes the mover's."""
    checkers: int

    def __str__(self) -> str:
        whose = f"{self.side}:" if self.side and (self.checkers or self.point is None) else ""
        return f"{self.point or 'bar'}={whose}{self.checkers}"


def parse_corrections(text: str) -> tuple[Correction, ...]:
    """Raises `ValueError` with the first item that is not a correction."""
    corrections = []
    typed = re.sub(r"\s*([=:])\s*", r"\1", unicodedata.normalize("NFKC", text).lower())
    for item in re.findall(r"[^,;\s]+", typed):
        found = ITEM.fullmatch(item)
        if not found or int(found[3]) > CHECKERS_A_SIDE:
            raise ValueError(item)
        point = None if found[1] == "bar" else int(found[1])
        if not (found[2] if point is None else 1 <= point <= 24):
            raise ValueError(item)
        corrections.append(Correction(point, found[2], int(found[3])))
    return tuple(corrections)


def corrected(
    position: Position, corrections: Iterable[Correction], players: Players, mover: Side
) -> tuple[Position, dict[int, Correction]]:
    """The mover's position afterwards, and by index into it, the last correction made there, with its colour."""
    counts, made = list(position.counts), {}
    for point, word, checkers in corrections:
        side = players.side(word) if word else mover.opponent if point and counts[point] < 0 else mover
        index = point or (BAR if side is mover else 0)
        counts[index] = checkers if side is mover else -checkers
        made[index] = Correction(point, side, checkers)
    return Position(tuple(counts)), made
