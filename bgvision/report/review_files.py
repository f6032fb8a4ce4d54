"""What a review leaves for other programs: the match as `.mat` text, and the errors as XGIDs."""

from dataclasses import replace
from pathlib import Path

from bgvision.game.files.writing import format_for, match_text
from bgvision.game.match import Match
from bgvision.system.outputs import STAMP, write_output


def save_match(match: Match, path: Path, *, failed: bool = False) -> bool:
    """In the format that the name asks for. Returns whether it was written."""
    tags = (("Generator", STAMP), *(tag for tag in match.tags if tag[0] != "Generator"))
    return write_output(path, match_text(replace(match, tags=tags), format_for(path.name)), failed=failed)
