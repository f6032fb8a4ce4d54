"""How to correct a transcript, in the terminal and on the page."""

from pathlib import Path

from bgvision.analysis.notes.notes_file import NAME
from bgvision.film.result import Transcript
from bgvision.report.matches import words
from bgvision.report.words import printable


def _heading(transcript: Transcript) -> str:
    return f"[{Path(transcript.review.source).resolve().name}]"


def correction_notes(transcript: Transcript) -> dict[tuple[int, int], str]:
    """For each doubted turn, by game and turn: lines for the notes file, the first of which confirms it."""
    notes = {}
    for game, place, turn, _ in words.flagged_turns(transcript.match) if transcript.match else ():
        filmed, side = transcript.filmed[game][place], ("light", "dark")[turn.player]
        made = words.action(turn).replace(":", "")
        if turn.action == "resign" and transcript.match:
            made = f"resigns {transcript.match.games[game].points}"
        if turn.doubt:
            lines = [
                _heading(transcript),
                f"turn = {filmed.when} {side} {made}",
                *(f"# {x}" for x in filmed.alternatives),
            ]
            notes[game, place] = "\n".join(map(printable, lines))
    return notes


def how_to_correct(transcript: Transcript) -> list[str]:
    if not (notes := correction_notes(transcript)):
        return []
    example = next(iter(notes.values())).splitlines()[:2]
    advice = f"To confirm or correct a turn, write it in {NAME} beside the film, and run this again:"
    return [advice, *(f"  {line}" for line in example), ""]
