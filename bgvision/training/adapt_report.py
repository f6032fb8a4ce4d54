"""What adapting changed, in the user's words."""

from dataclasses import dataclass
from pathlib import Path

from bgvision.labeling.scoring import Tally

ROWS = {"exact boards": "exact", "wrong points": "wrong_slots", "right dice": "right_dice"}


@dataclass(frozen=True)
class Change:
    before: Tally
    after: Tally


def _compare(title: str, change: Change) -> list[str]:
    rows = (
        f"  {name:13} {getattr(change.before, field)} before, {getattr(change.after, field)} after"
        for name, field in ROWS.items()
    )
    return [f"{title} ({change.before.photos}):", *rows] if change.before.photos else []


def _errors(tally: Tally) -> int:
    return tally.wrong_slots + tally.photos - tally.right_dice


def _verdict(before: Tally, after: Tally, out: Path) -> str:
    if not before.photos:
        return "With one photo none could be held back, so it is not known whether this helped; label a few more."
    if _errors(after) < _errors(before):
        return f"It helped. Use it with `bgvision analyze --models {out}`."
    if _errors(before) == 0 == _errors(after):
        return "It did not help on the photos held back, which were already read right; try it on one that is misread."
    return "It did not help on the photos held back; keep the shipped models, or check the labels and add more."


def report(held_back: Change, own: Change, others: Change, out: Path) -> str:
    return "\n".join(
        [
            *_compare("Your photos that were held back, before it learned from them too", held_back),
            *_compare("All your photos, which it has now seen", own),
            *_compare("Renders of other boards", others),
            _verdict(held_back.before, held_back.after, out),
        ]
    )
