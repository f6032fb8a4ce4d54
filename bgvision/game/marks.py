"""How large an error is. The thresholds are GNU Backgammon's."""

from enum import StrEnum


class Mark(StrEnum):
    DOUBTFUL = "doubtful"
    BAD = "bad"
    VERY_BAD = "very bad"


THRESHOLDS = {Mark.DOUBTFUL: 0.03, Mark.BAD: 0.06, Mark.VERY_BAD: 0.12}


def mark_of(loss: float | None) -> Mark | None:
    """For a loss in normalised equity, judged as it is printed: to three places."""
    reached = [mark for mark, threshold in THRESHOLDS.items() if round(loss or 0, 3) >= threshold]
    return reached[-1] if reached else None
