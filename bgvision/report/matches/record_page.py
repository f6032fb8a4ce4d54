"""`review --record`: a player's record, on which every figure leads to its positions. `record.js` shows them."""

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from bgvision.report.matches import cards, record_words, words
from bgvision.report.matches.page import write_with_boards
from bgvision.report.matches.plot import record_plot
from bgvision.reviewing.record import Entry, Figure, Record
from bgvision.reviewing.summary import Mistake, decision_of

SCRIPT = Path(__file__).with_name("record.js")


def _match_anchor(index: int) -> str:
    return f"match-{index + 1}"


def _row(anchor: str, cells: words.Row, mistakes: list[int], style: str = "") -> str:
    """Its first cell links to the positions."""
    first, *others = map(cards.text, cells)
    link = f'<a href="#{anchor}" data-positions="{" ".join(map(str, mistakes))}">{first}</a>'
    return f"<tr{style}>{''.join(f'<td>{cell}</td>' for cell in (link, *others))}</tr>"


def _table(headings: words.Row, rows: Iterable[str], style: str = "") -> str:
    top = "".join(f"<th>{heading}</th>" for heading in headings)
    return f'<div class="table {style}"><table><tr>{top}</tr>{"".join(rows)}</table></div>'


def _figure_row(cells: words.Row, figure: Figure) -> str:
    bar = f' class="share" style="--share: {figure["share"]:.0%}"'
    return _row(cells[0].replace(" ", "-"), cells, figure["mistakes"], bar)


def _card(mistake: Mistake, entry: Entry) -> str:
    error, names = decision_of(mistake), words.names_of(mistake["players"])
    where = ", ".join(filter(None, [record_words.match_name(entry), entry["date"], record_words.place(mistake)]))
    heading = f"{escape(where)}: {', '.join(mistake['kinds'][1:])} {cards.badge(error)}"
    picture, body = cards.board_of(error, names), cards.explanation(error, names)
    return cards.card(f'class="{cards.mark_style(error)}"', heading, names, error.state, picture, body)


def _parts(record: Record) -> Iterator[str]:
    entries = record["matches"]
    yield cards.paragraph(record_words.results(record), "advice")
    yield f'<div class="figures">{"".join(record_plot(record, part, _match_anchor) for part in record["parts"])}</div>'
    yield '<h2>Where the equity goes</h2><div class="figures">'
    for headings, figures in record_words.figure_tables(record):
        yield _table(headings, (_figure_row(*each) for each in figures))
    yield "</div><h2>Matches</h2>"
    rows = (_row(_match_anchor(k), record_words.match_row(each), each["mistakes"]) for k, each in enumerate(entries))
    yield _table(record_words.MATCH_HEADINGS, rows, "matches")
    yield from (cards.paragraph(sentence, "small") for sentence in record_words.assumed(record))
    yield '<section id="positions"><h2></h2><div></div><button type="button">Show more</button></section>'
    by_id = {entry["id"]: entry for entry in entries}
    yield from (f"<template>{_card(mistake, by_id[mistake['match']])}</template>" for mistake in record["mistakes"])


def write_record(record: Record, path: Path, *, failed: bool) -> None:
    write_with_boards(path, record_words.title(record), _parts(record), SCRIPT, failed=failed)
