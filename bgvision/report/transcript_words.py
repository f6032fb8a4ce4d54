"""A transcript in words: its turns as a camera sees them made, and how to correct it."""

from collections.abc import Callable
from pathlib import Path

from bgvision.analysis.notes.notes_file import NAME
from bgvision.film.decoding.decoder import Decoder
from bgvision.film.decoding.writing.record import Record
from bgvision.film.result import Transcript
from bgvision.report.words import printable

STATUS = {
    "no_board": "No board is in view.",
    "waiting": "Waiting for a game to start.",
    "following": "Following the game.",
    "lost": "The game is lost from sight; it will be picked up from the board, and the gap marked.",
}


class Commentary:
    """Each turn once it is settled, with no advice, since the match is still being played."""

    def __init__(self, say: Callable[[str], None]) -> None:
        self.say, self.status, self.said = say, "", set[tuple[str, ...]]()

    def update(self, decoder: Decoder, record: Record) -> None:
        plays = 0
        for game, places in zip(record.match.games, record.places, strict=True):
            score = "{}-{}".format(*game.score_before)
            for turn, place in zip(game.turns, places, strict=True):
                plays += turn.action == "play"
                if plays <= decoder.settled and (said := (score, place.line)) not in self.said:
                    self.said.add(said)
                    self.say(f"{score}  {place.line.removeprefix('turn = ')}{'  (doubted)' * bool(turn.doubt)}")
        if self.status != decoder.status:
            self.status = decoder.status
            self.say(STATUS[self.status])


def correction_notes(transcript: Transcript) -> dict[tuple[int, int], str]:
    """For each doubted turn, by game and turn: lines for the notes file, the first of which confirms it."""
    heading, games = (
        f"[{Path(transcript.review.source).resolve().name}]",
        transcript.match.games if transcript.match else (),
    )
    return {
        (g, k): "\n".join(map(printable, (heading, place.line, *(f"# {line}" for line in place.alternatives))))
        for g, (game, places) in enumerate(zip(games, transcript.places, strict=True))
        for k, (turn, place) in enumerate(zip(game.turns, places, strict=True))
        if turn.doubt
    }


def how_to_correct(transcript: Transcript) -> list[str]:
    if not (notes := correction_notes(transcript)):
        return []
    example = next(iter(notes.values())).splitlines()[:2]
    advice = f"To confirm or correct a turn, write it in {NAME} beside the film, and run this again:"
    in_app = "Or add --save-film match.bgfilm, and open that in the app, which leads you through the doubts."
    return [advice, *(f"  {line}" for line in example), in_app, ""]
