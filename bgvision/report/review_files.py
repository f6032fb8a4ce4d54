"""What a review leaves for other programs: the match as `.mat` text, and the errors as XGIDs."""

from dataclasses import replace
from pathlib import Path

from bgvision.game.files.writing import format_for, match_text
from bgvision.game.match import Match
from bgvision.report import review_words as words
from bgvision.report.words import error_line
from bgvision.reviewing.result import Review
from bgvision.system.outputs import STAMP, write_output


def save_match(match: Match, path: Path, *, failed: bool = False) -> bool:
    """In the format that the name asks for. Returns whether it was written."""
    tags = (("Generator", STAMP), *(tag for tag in match.tags if tag[0] != "Generator"))
    return write_output(path, match_text(replace(match, tags=tags), format_for(path.name)), failed=failed)


class ErrorList:
    """The errors of several reviews, worst first. With `names`, a comment on each says whose it was, and where."""

    def __init__(self, names: bool) -> None:
        self.names = names
        self.lines: list[tuple[float, str]] = []

    def add(self, review: Review) -> None:
        if not (match := review.match):
            return
        for error in review.errors:
            source = f"{review.source}, {words.place(match, error.game, error.turn)}, {match.players[error.player]}"
            line = error_line(error.xgid, error.loss, error.played, error.best, source if self.names else None)
            self.lines.append((error.loss, line))

    def text(self) -> str:
        return "".join(f"{line}\n" for _, line in sorted(self.lines, key=lambda entry: -entry[0]))
