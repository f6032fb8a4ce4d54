"""What adapting changed, in the user's words."""

from dataclasses import dataclass
from pathlib import Path

from bgvision.labeling.scoring import Tally

ROWS = {"exact boards": "exact", "wrong points": "wrong_slots", "right dice": "right_dice", "right cube": "right_cube"}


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


def _verdict(held_back: Change, own: Change, out: Path) -> str:
    if not own.before.mistakes and not own.after.mistakes:
        return "It could not help, as your photos were all read right; label some that are misread."
    if own.after.mistakes >= own.before.mistakes:
        return "It did not help; keep the shipped models."
    use = f"Use it with `bgvision analyze --models {out}`."
    if held_back.after.mistakes < held_back.before.mistakes:
        return f"It helped, also on photos that it had not seen. {use}"
    return f"It helped on the photos that it learned from; to know about others, label more that are misread. {use}"


def report(held_back: Change, own: Change, others: Change, misread: list[str], out: Path) -> str:
    cure = "Check their labels with `bgvision evaluate`, or give more --minutes."
    return "\n".join(
        [
            *_compare("Your photos that were held back, before it learned from them too", held_back),
            *_compare("All your photos, which it has now seen", own),
            *_compare("Renders of other boards", others),
            *([f"Still misread: {', '.join(misread)}. {cure}"] if misread else []),
            _verdict(held_back, own, out),
        ]
    )
