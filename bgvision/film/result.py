"""What a transcription finds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bgvision.film.decoding.writing.record import Place
from bgvision.game.match import Match
from bgvision.reviewing.result import Review


@dataclass(frozen=True)
class Transcript:
    review: Review
    places: tuple[tuple[Place, ...], ...] = field(default=(), repr=False)
    """Turn for turn with the match's."""
    light_home: str | None = None
    """In the first game."""
    frames: Mapping[tuple[int, int], bytes] = field(default_factory=dict, repr=False)
    """The JPEG of each doubted or illegal turn, by game and turn."""

    @property
    def match(self) -> Match | None:
        """Player 0 has the lighter checkers."""
        return self.review.match

    def to_json(self) -> dict[str, Any]:
        record: dict[str, Any] = self.review.to_json() | {"light_home": self.light_home}
        for game, places in zip(record["games"], self.places, strict=True):
            for turn, place in zip(game["turns"], places, strict=True):
                turn.update(time=place.when, alternatives=list(place.alternatives))
        return record
