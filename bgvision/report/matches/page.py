"""`review --report`: one self-contained page for any number of matches."""

import io
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from html import escape
from itertools import chain
from pathlib import Path

from PIL import Image

from bgvision.analysis.notes.notes_file import NAME as NOTES_FILE
from bgvision.game.match import Match
from bgvision.report.matches import board, cards, words
from bgvision.report.matches.plot import match_plot
from bgvision.report.matches.stepper import SCRIPT, stepper, turn_id
from bgvision.report.shell import image_tag, write_page
from bgvision.report.words import printable
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.result import Review
from bgvision.system.outputs import claim

STYLE = Path(__file__).with_name("page.css")
SHOWN_TAGS = ("Event", "Round", "Site", "EventDate")
Extras = Mapping[tuple[int, int], str]
"""HTML for the cards of flagged turns, by game and turn."""


def _anchor(number: int, error: Decision) -> str:
    return f"{turn_id(number, error.game, error.turn)}-{'cube' if error.cube_action else 'play'}"


def _heading(number: int, match: Match, game: int, turn: int, badge: str) -> str:
    player = cards.player_label(words.names_of(match.players), match.games[game].turns[turn].player)
    return f'{player}, <a href="#{turn_id(number, game, turn)}">{words.place(match, game, turn)}</a> {badge}'


def _error_card(number: int, match: Match, error: Decision) -> str:
    names = words.names_of(match.players)
    attributes = f'id="{_anchor(number, error)}" class="by-{error.player} {cards.mark_style(error)}"'
    heading = _heading(number, match, error.game, error.turn, cards.badge(error))
    body = cards.explanation(error, names) + cards.comment(match.games[error.game].turns[error.turn])
    return cards.card(attributes, heading, names, error.state, cards.board_of(error, names), body)


def _flagged_cards(number: int, match: Match, extras: Extras) -> Iterator[str]:
    names = words.names_of(match.players)
    for game, place, turn, sentence in words.flagged_turns(match):
        badge = f'<span class="badge">{"illegal" if turn.illegal else "to check"}</span>'
        body = cards.paragraph(sentence) + cards.comment(turn) + extras.get((game, place), "")
        picture = board.board(turn.state, turn.player, names, worse=turn.move)
        yield cards.card(
            'class="flagged"', _heading(number, match, game, place, badge), names, turn.state, picture, body
        )


def _summary(review: Review, match: Match) -> str:
    names = "".join(f"<th>{cards.player_label(words.names_of(match.players), player)}</th>" for player in (0, 1))
    rows = "".join(
        f"<tr><th>{label}</th><td>{left}</td><td>{right}</td></tr>"
        for label, left, right in words.summary_rows(review.players)
    )
    return f'<table class="summary"><tr><td></td>{names}</tr>{rows}</table>'


def _filter(number: int, match: Match) -> str:
    names = map(cards.text, words.names_of(match.players))
    choices = zip(("both", "only-0", "only-1"), ("Both players", *names), strict=True)
    labels = (
        f'<label><input type="radio" name="m{number}" class="{kind}"{" checked" * (kind == "both")}> {text}</label>'
        for kind, text in choices
    )
    return f'<p class="filter">{"".join(labels)}</p>'


def _match_parts(number: int, review: Review, match: Match, extras: Extras) -> Iterator[str]:
    about = [value for name in SHOWN_TAGS for tag, value in match.tags if tag == name]
    yield cards.paragraph(words.outcome(match), "advice")
    yield from (f"<p>{cards.text(line)}</p>" for line in (", ".join(about), *match.comments) if line)
    yield f'<div class="overview">{_summary(review, match)}{match_plot(review, match, partial(_anchor, number))}</div>'
    yield from (cards.paragraph(sentence, "error") for sentence in words.assumed(review))
    yield stepper(number, review, match)
    yield from _flagged_cards(number, match, extras)
    if errors := review.errors:
        yield f"<h2>{words.counted(len(errors), 'error')}, worst first</h2>{cards.paragraph(words.method(review))}"
        yield _filter(number, match)
        yield from (_error_card(number, match, error) for error in errors)


def _filmed(jpeg: bytes, note: str | None) -> str:
    frame = image_tag(Image.open(io.BytesIO(jpeg)), "The film at that time")
    advice = f"<p>To settle it, put the right line in {NOTES_FILE} beside the film:</p>"
    return f"{frame}{advice}<pre>{escape(note)}</pre>" if note else frame


def _section(number: int, review: Review, extras: Extras) -> Iterator[str]:
    yield f"<section><h2>{cards.text(Path(review.source).name)}</h2>"
    yield from (cards.paragraph(printable(message), "error") for message in review.messages)
    if review.match and review.match.games:
        yield from _match_parts(number, review, review.match, extras)
    yield "</section>\n"


def write_with_boards(path: Path, title: str, body: Iterable[bytes | str], script: Path, *, failed: bool) -> None:
    style = "".join(file.read_text(encoding="utf-8") for file in (STYLE, board.STYLE))
    parts = chain(
        [board.shared_parts()], body, [f'<script type="module">{script.read_text(encoding="utf-8")}</script>']
    )
    if write_page(path, title, parts, style, failed=failed):
        print(f"Wrote {path}.", file=sys.stderr)


class ReviewPage:
    """Matches wait in a temporary file, so that many take no more memory than one."""

    def __init__(self, path: Path) -> None:
        claim(path)
        self.path = path
        self.count = 0
        self.spool = tempfile.TemporaryFile()  # noqa: SIM115

    def add(
        self,
        review: Review,
        frames: Mapping[tuple[int, int], bytes] | None = None,
        notes: Mapping[tuple[int, int], str] | None = None,
    ) -> None:
        """A filmed match has a frame for each flagged turn, and lines for the notes file, by game and turn."""
        extras = {place: _filmed(jpeg, (notes or {}).get(place)) for place, jpeg in (frames or {}).items()}
        self.count += 1
        self.spool.writelines(part.encode() for part in _section(self.count, review, extras))

    def write(self, *, failed: bool) -> None:
        with self.spool:
            self.spool.seek(0)
            write_with_boards(self.path, "Match review", self.spool, SCRIPT, failed=failed)
