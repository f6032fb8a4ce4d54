"""A review for the terminal."""

from collections.abc import Sequence

from bgvision.report import review_words as words
from bgvision.report.text import aligned
from bgvision.report.words import printable
from bgvision.reviewing.grades import Performance, Rating
from bgvision.reviewing.result import Review


def _summary_lines(players: Sequence[Performance]) -> list[str]:
    names = (printable(player.name[: words.LONGEST_NAME]) for player in players)
    return aligned([("", *names), *words.summary_rows(players)])


def totals_text(players: Sequence[Performance]) -> str:
    """The PR over several matches, for each name that is in more than one."""
    ratings: dict[str, list[Rating]] = {}
    for player in players:
        ratings.setdefault(printable(player.name[: words.LONGEST_NAME]), []).append(player.overall)
    totals = [(name, len(own), Rating.total(own)) for name, own in ratings.items() if len(own) > 1]
    rows = [(name, str(matches), str(total.decisions), words.pr_text(total)) for name, matches, total in totals]
    lines = aligned([("In all", "Matches", "Decisions", "PR"), *rows])
    return "\n".join(["", *lines, ""]) if rows else ""


def review_text(review: Review, top: int) -> str:
    """With the worst `top` errors, or all of them for 0."""
    match, errors = review.match, review.errors
    if not match or not any(graded.decisions or graded.luck for game in review.games for graded in game):
        return ""
    lines = [
        printable(review.source),
        words.outcome(match),
        words.method(review),
        "",
        *_summary_lines(review.players),
        "",
    ]
    rows = [
        (
            f"{error.loss:.3f}",
            str(error.mark) + " (too close to tell)" * error.too_close,
            words.name_of(match, error.player),
            words.place(match, error.game, error.turn),
            words.roll(error.state) + words.choice(error.played),
            words.choice(error.best),
        )
        for error in errors[: top or None]
    ]
    if rows:
        lines += aligned([("Loss", "Mark", "Player", "Where", "Played", "Best"), *rows], to_the_left=6)
    if len(rows) < len(errors):
        lines.append(f"--top 0 lists all {len(errors)} errors, and --report shows them.")
    elif not errors and any(review.decisions()):
        lines.append("No errors.")
    if flagged := [sentence for *_, sentence in words.flagged_turns(match)]:
        lines += ["", *flagged]
    return "\n".join(line.rstrip() for line in lines).rstrip() + "\n"
