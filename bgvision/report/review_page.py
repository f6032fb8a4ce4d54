"""`review --report`: one self-contained page for any number of matches."""

import io
import tempfile
from collections.abc import Iterator, Mapping
from functools import partial
from html import escape
from pathlib import Path

from PIL import Image

from bgvision.analysis.notes.notes_file import NAME as NOTES_FILE
from bgvision.game.match import Match, Turn
from bgvision.game.state import GameState
from bgvision.game.xgid import to_xgid
from bgvision.report import review_words as words
from bgvision.report.diagram import draw_state
from bgvision.report.files import claim
from bgvision.report.review_plot import plot
from bgvision.report.shell import id_line, image_tag, table, write_page
from bgvision.report.tables import cube_table, move_table
from bgvision.report.words import printable, stakes
from bgvision.reviewing.grades import Decision
from bgvision.reviewing.result import Review

STYLE = Path(__file__).with_name("review.css")
TOO_CLOSE = " The rollout cannot tell the choices apart; more games may settle it."
SHOWN_TAGS = ("Event", "Round", "Site", "EventDate")
Extras = Mapping[tuple[int, int], str]
"""HTML for the cards of flagged turns, by game and turn."""


def _player(match: Match, player: int) -> str:
    return f'<span class="checker-{player}"></span><bdi>{escape(words.name_of(match, player))}</bdi>'


def _anchor(number: int, error: Decision) -> str:
    return f"m{number}-g{error.game + 1}-t{error.turn + 1}-{'cube' if error.cube_action else 'play'}"


def _card(attributes: str, heading: str, match: Match, state: GameState, diagram: Image.Image, text: list[str]) -> str:
    picture = image_tag(diagram, "The position")
    score = stakes(state, words.name_of(match, 0), words.name_of(match, 1))
    footer = f'<p class="stakes">{escape(score)}</p>{id_line(to_xgid(state))}'
    body = f'<div class="pictures">{picture}<div>{"".join(text)}</div></div>'
    return f"<article {attributes}><h3>{heading}</h3>{body}{footer}</article>\n"


def _comment(turn: Turn) -> str:
    return f"<blockquote><bdi>{escape(printable(turn.comment))}</bdi></blockquote>" if turn.comment else ""


def _error_card(number: int, match: Match, error: Decision) -> str:
    mark, where = str(error.mark), words.place(match, error.game, error.turn)
    heading = f'{_player(match, error.player)}, {where} <span class="badge">{mark}, {error.loss:.3f}</span>'
    roll = f" {words.roll(error.state)}" if error.state.dice else ": "
    cube, played = error.cube_action, error.played_move
    text = [
        f'<p class="made">Played{roll}{escape(words.choice(error.played))}</p>',
        f'<p class="advice">Better{roll}{escape(words.choice(error.best))}</p>',
        f"<p>{escape(words.why(match, error))}{TOO_CLOSE * error.too_close}</p>",
        table(cube_table([("Doubler", cube)]) if cube else move_table(error.moves, played)),
        _comment(match.games[error.game].turns[error.turn]),
    ]
    attributes = f'id="{_anchor(number, error)}" class="by-{error.player} {mark.replace(" ", "-")}"'
    diagram = draw_state(error.state, error.moves[0].move, played.move) if played else draw_state(error.state)
    return _card(attributes, heading, match, error.state, diagram, text)


def _summary(review: Review, match: Match) -> str:
    names = "".join(f"<th>{_player(match, player)}</th>" for player in (0, 1))
    rows = "".join(
        f"<tr><th>{label}</th><td>{left}</td><td>{right}</td></tr>"
        for label, left, right in words.summary_rows(review.players)
    )
    return f'<table class="summary"><tr><td></td>{names}</tr>{rows}</table>'


def _filter(number: int, match: Match) -> str:
    names = (f"<bdi>{escape(words.name_of(match, player))}</bdi>" for player in (0, 1))
    choices = zip(("both", "only-0", "only-1"), ("Both players", *names), strict=True)
    labels = (
        f'<label><input type="radio" name="m{number}" class="{kind}"{" checked" * (kind == "both")}> {text}</label>'
        for kind, text in choices
    )
    return f'<p class="filter">{"".join(labels)}</p>'


def _match_parts(number: int, review: Review, match: Match, extras: Extras) -> Iterator[str]:
    about = [value for name in SHOWN_TAGS for tag, value in match.tags if tag == name]
    yield f'<p class="advice">{escape(words.outcome(match))}</p>'
    yield from (f"<p><bdi>{escape(printable(line))}</bdi></p>" for line in (", ".join(about), *match.comments) if line)
    yield f'<div class="overview">{_summary(review, match)}{plot(review, match, partial(_anchor, number))}</div>'
    for game, place, turn, sentence in words.flagged_turns(match):
        heading = (
            f'{_player(match, turn.player)} <span class="badge">{"illegal" if turn.illegal else "to check"}</span>'
        )
        text = [f"<p>{escape(sentence)}</p>", _comment(turn), extras.get((game, place), "")]
        yield _card('class="flagged"', heading, match, turn.state, draw_state(turn.state, played=turn.move), text)
    if errors := review.errors:
        yield f"<h2>{words.counted(len(errors), 'error')}, worst first</h2><p>{words.method(review)}</p>"
        yield _filter(number, match)
        yield from (_error_card(number, match, error) for error in errors)


def _filmed(jpeg: bytes, note: str | None) -> str:
    frame = image_tag(Image.open(io.BytesIO(jpeg)), "The film at that time")
    advice = f"<p>To settle it, put the right line in {NOTES_FILE} beside the film:</p>"
    return f"{frame}{advice}<pre>{escape(note)}</pre>" if note else frame


def _section(number: int, review: Review, extras: Extras) -> Iterator[str]:
    yield f"<section><h2><bdi>{escape(printable(Path(review.source).name))}</bdi></h2>"
    for message in review.messages:
        yield f'<p class="error">{escape(printable(message))}</p>'
    if review.match and review.match.games:
        yield from _match_parts(number, review, review.match, extras)
    yield "</section>\n"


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

    def write(self) -> None:
        with self.spool:
            self.spool.seek(0)
            write_page(self.path, "Match review", self.spool, STYLE.read_text(encoding="utf-8"))
