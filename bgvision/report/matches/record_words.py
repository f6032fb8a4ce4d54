"""Phrases and tables that a record's text and its page share."""

from pathlib import PurePath
from typing import NamedTuple

from bgvision.report.matches.words import Row, counted, pr_text, shown_name
from bgvision.reviewing.kinds import CubeError
from bgvision.reviewing.record import Entry, Figure, Record
from bgvision.reviewing.summary import Mistake

MATCH_HEADINGS = ("Match", "Date", "Opponent", "Result", "PR", "Checkers", "Cube", "Luck", "Errors")
BEAVERS = (CubeError.MISSED_BEAVER, CubeError.WRONG_BEAVER)


class Table(NamedTuple):
    headings: Row
    rows: list[tuple[Row, Figure]]


def title(record: Record) -> str:
    return f"{shown_name(record['name'])}'s record"


def results(record: Record) -> str:
    facts = [counted(len(record["matches"]), "match")]
    if any(entry["length"] for entry in record["matches"]):
        facts.append(f"{record['won']} won, {record['lost']} lost")
    if record["money"] is not None:
        facts.append(f"{record['money']:+} in money play")
    return f"PR {pr_text(record['parts']['overall']['pr'])} over {'; '.join(facts)}. Luck {record['luck']:+z.3f}."


def match_name(entry: Entry) -> str:
    return shown_name(PurePath(entry["source"]).name)


def match_row(entry: Entry) -> Row:
    verb = {True: "won ", False: "lost ", None: ""}[entry["won"]]
    result = "{}{}-{} {}".format(verb, *entry["score"], f"to {entry['length']}" if entry["length"] else "for money")
    figures = (*map(pr_text, entry["pr"].values()), f"{entry['luck']:+z.3f}", str(len(entry["mistakes"])))
    return match_name(entry), entry["date"] or "", shown_name(entry["opponent"]), result, *figures


def assumed(record: Record) -> list[str]:
    return [f"{match_name(entry)}: {message}" for entry in record["matches"] for message in entry["assumed"]]


def _table(heading: str, figures: dict[str, Figure], rated: bool = True) -> Table:
    def row(kind: str, figure: Figure) -> Row:
        rating = (pr_text(figure["pr"]), str(figure["decisions"])) if rated else ()
        return kind, f"{figure['share']:.0%}", f"{figure['loss']:.3f}", str(len(figure["mistakes"])), *rating

    headings = (heading, "Share", "Lost", "Errors", *("PR", "Decisions") * rated)
    return Table(headings, [(row(kind, figure), figure) for kind, figure in figures.items()])


def figure_tables(record: Record) -> list[Table]:
    """A PR over nothing but errors would say nothing, and beavers have rows only where one went wrong."""
    cube = {kind: each for kind, each in record["cube_errors"].items() if each["decisions"] or kind not in BEAVERS}
    return [
        _table("Decision", record["parts"]),
        _table("Position", record["positions"]),
        _table("Cube error", cube, rated=False),
    ]


def place(mistake: Mistake) -> str:
    return f"game {mistake['game'] + 1}, move {mistake['move']}"
