"""What a transcription finds."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from bgvision.game.match import Match
from bgvision.reviewing.result import Review


@dataclass(frozen=True, slots=True)
class Filmed:
    """Where the film shows one turn."""

    when: str
    """A time, or a photo's name."""
    alternatives: tuple[str, ...] = ()
    """For a doubted turn: lines for the notes file."""
    jpeg: bytes | None = field(default=None, repr=False)
    """The frame of a doubted or illegal turn."""


@dataclass(frozen=True)
class Transcript:
    review: Review
    filmed: tuple[tuple[Filmed, ...], ...] = field(default=(), repr=False)
    """Turn for turn with the match's."""
    light_home: str | None = None

    @property
    def match(self) -> Match | None:
        """Player 0 has the lighter checkers."""
        return self.review.match

    def frames(self) -> Iterator[tuple[tuple[int, int], bytes]]:
        """By game and turn."""
        return (((g, k), turn.jpeg) for g, game in enumerate(self.filmed) for k, turn in enumerate(game) if turn.jpeg)

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = self.review.to_json() | {"light_home": self.light_home}
        for game, turns in zip(record["games"], self.filmed, strict=True):
            for turn, filmed in zip(game["turns"], turns, strict=True):
                turn.update(time=filmed.when, alternatives=list(filmed.alternatives))
        return record
