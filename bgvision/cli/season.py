"""What `bgvision review` gives over all of its matches: totals, a player's record, drills and the list of errors."""

import argparse
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from bgvision.cli.parser import Parser
from bgvision.errors import BgvisionError

if TYPE_CHECKING:
    from bgvision.reviewing.result import Review
    from bgvision.reviewing.summary import Mistake, Summary

NAMES_LISTED = 8


def add_season_flags(parser: Parser) -> None:
    group = parser.add_argument_group("a player's record")
    group.add_argument(
        "--player", action="append", metavar="NAME", help="give this player's record; repeat it for other spellings"
    )
    group.add_argument("--record", type=Path, metavar="OUT.html", help="write the record, with its positions")
    group.add_argument("--anki", type=Path, metavar="OUT.apkg", help="write the blunders as an Anki deck")
    group.add_argument("--kind", metavar="KIND", help="only these in --errors and --anki: blitz, cube, wrong-take, ...")


def _kind(arguments: argparse.Namespace) -> str | None:
    from bgvision.reviewing.kinds import CubeError, Kind

    if arguments.kind is None:
        return None
    if not (arguments.errors or arguments.anki):
        raise BgvisionError("bad_option", "--kind chooses among the errors; add --errors or --anki.")
    kinds = {kind.replace(" ", "-"): str(kind) for kind in ("checkers", "cube", *Kind, *CubeError)}
    if kind := kinds.get(arguments.kind.lower().replace(" ", "-")):
        return kind
    raise BgvisionError("bad_option", f"--kind cannot be {arguments.kind!r}; choose from {', '.join(kinds)}.")


class Season:
    def __init__(self, arguments: argparse.Namespace) -> None:
        if arguments.record and not arguments.player:
            raise BgvisionError("bad_option", "--record is one player's; add --player NAME.")
        self._arguments, self._kind = arguments, _kind(arguments)
        self._summaries: dict[str, Summary] = {}

    def add(self, review: "Review") -> None:
        from bgvision.report.words import printable
        from bgvision.reviewing.record import seat_of
        from bgvision.reviewing.summary import summary_of

        arguments = self._arguments
        if not (summary := summary_of(review)):
            return
        if first := self._summaries.get(summary["id"]):
            note = f"{review.source}: This is the same match as {first['source']}, so it counts once."
            print(printable(note), file=sys.stderr)
            return
        # Only the positions that an output needs stay in memory.
        seats: tuple[int | None, ...] = (0, 1) if arguments.errors or arguments.anki else ()
        if arguments.player:
            seats = (seat_of(summary["players"], arguments.player),)
        summary["mistakes"] = [mistake for mistake in summary["mistakes"] if mistake["player"] in seats]
        self._summaries[summary["id"]] = summary

    def _mistakes(self) -> list["Mistake"]:
        mistakes = (mistake for summary in self._summaries.values() for mistake in summary["mistakes"])
        return sorted((each for each in mistakes if self._kind in (None, *each["kinds"])), key=lambda m: -m["loss"])

    def finish(self, *, failed: bool) -> bool:
        """Whether the player was found. `failed` is as in `write_output`."""
        from bgvision.report.matches import text, words
        from bgvision.reviewing.record import names_in, record_of

        arguments, summaries = self._arguments, list(self._summaries.values())
        if not summaries:
            return True
        record = record_of(arguments.player, summaries) if arguments.player else None
        if record and not record["matches"]:
            names = ", ".join(words.shown_name(name) for name, _ in names_in(summaries)[:NAMES_LISTED])
            cause = f"No match has a player named {words.shown_name(record['name'])}"
            print(f"bgvision: {cause}; give --player one of their names, such as {names}.", file=sys.stderr)
            return False
        if arguments.errors:
            sources = {summary["id"]: summary["source"] for summary in summaries}
            print(text.mistakes_text(self._mistakes(), sources if arguments.names else None), end="")
        elif not arguments.json:
            print(text.record_text(record) if record else text.totals_text(summaries), end="")
        if record and arguments.record:
            from bgvision.report.matches.record_page import write_record

            write_record(record, arguments.record, failed=failed)
        if arguments.anki:
            from bgvision.report.matches.deck import write_deck
            from bgvision.reviewing.drills import drills_of

            write_deck(drills_of(self._mistakes()), arguments.anki, failed=failed)
        return True
