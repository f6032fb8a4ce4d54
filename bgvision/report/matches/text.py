"""A review and a record for the terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from bgvision.game.match import Match
from bgvision.report.matches import record_words, words
from bgvision.report.text import PROSE_WIDTH, aligned
from bgvision.report.words import error_line, printable
from bgvision.reviewing.record import Record, names_in, record_of
from bgvision.reviewing.result import Review
from bgvision.reviewing.summary import Mistake, Summary, move_number


def _text(*blocks: Iterable[str]) -> str:
    """With a blank line between those that have any."""
    return "\n\n".join(filter(None, ("\n".join(line.rstrip() for line in block) for block in blocks))) + "\n"


def _wrapped(*sentences: str) -> list[str]:
    return [line for sentence in sentences for line in textwrap.wrap(sentence, PROSE_WIDTH, break_on_hyphens=False)]


def _error_lines(review: Review, match: Match, top: int) -> list[str]:
    errors = review.errors
    rows = [
        (
            f"{error.loss:.3f}",
            words.verdict(error),
            words.shown_name(match.players[error.player]),
            words.place(match, error.game, error.turn),
            words.roll(error.state) + words.choice(error.played),
            words.choice(error.best),
        )
        for error in errors[: top or None]
    ]
    if not rows:
        return ["No errors."] * any(review.decisions())
    lines = aligned([("Loss", "Mark", "Player", "Where", "Played", "Best"), *rows], to_the_left=6)
    return lines + [f"--top 0 lists all {len(errors)} errors, and --report shows them."] * (len(rows) < len(errors))


def _game_lines(review: Review, match: Match, game: int) -> Iterator[str]:
    rows = [
        (
            str(move_number(match, game, k)),
            words.shown_name(match.players[graded.turn.player]),
            words.action(graded.turn),
            "" if graded.luck is None else f"{graded.luck:+z.3f}",
            words.signs(graded),
            ", ".join(words.choice(error.best) for error in graded.decisions if error.mark),
        )
        for k, graded in enumerate(review.games[game])
    ]
    yield words.game_heading(match, game)
    yield from aligned([("Move", "Player", "Played", "Luck", "Error", "Best"), *rows], to_the_left=6)


def review_text(review: Review, top: int, turns: bool = False) -> str:
    """With the worst `top` errors, or all of them for 0, and with every turn if `turns`."""
    match = review.match
    if not match or not any(turns or graded.decisions or graded.luck for game in review.games for graded in game):
        return ""
    return _text(
        [printable(review.source), words.outcome(match), *_wrapped(words.method(review))],
        *(_game_lines(review, match, game) for game in range(len(match.games) if turns else 0)),
        aligned([("", *words.names_of(match.players)), *words.summary_rows(review.players)]),
        _wrapped(*words.assumed(review)),
        _error_lines(review, match, top),
        [sentence for *_, sentence in words.flagged_turns(match)],
    )


def totals_text(summaries: Sequence[Summary]) -> str:
    """The PR over several matches, for each player who is in more than one."""
    totals = [(name, n, record_of([name], summaries)["parts"]["overall"]) for name, n in names_in(summaries) if n > 1]
    rows = [
        (words.shown_name(name), str(n), str(all_["decisions"]), words.pr_text(all_["pr"])) for name, n, all_ in totals
    ]
    advice = "--player NAME gives a player's record; repeat it for other spellings of the name."
    return _text(aligned([("In all", "Matches", "Decisions", "PR"), *rows]), [advice]) if rows else ""


def record_text(record: Record) -> str:

    return _text(
        [record_words.title(record), record_words.results(record)],
        aligned([record_words.MATCH_HEADINGS, *map(record_words.match_row, record["matches"])], to_the_left=4),
        _wrapped(*record_words.assumed(record)),
        *(aligned([headings, *(row for row, _ in rows)]) for headings, rows in record_words.figure_tables(record)),
        ["--errors --kind KIND lists the positions behind a row, and --record shows them."],
    )


def mistakes_text(mistakes: Iterable[Mistake], sources: dict[str, str] | None) -> str:
    """One XGID a line. With the `sources` of the matches, a comment on each says whose it was, and where."""

    def line(mistake: Mistake) -> str:
        player = mistake["players"][mistake["player"]]
        source = sources and f"{sources[mistake['match']]}, {record_words.place(mistake)}, {player}"
        return error_line(mistake["xgid"], mistake["loss"], mistake["played"], mistake["best"], source or None)

    return "".join(f"{line(mistake)}\n" for mistake in mistakes)
