"""Drills as an Anki deck. A note's identity is its drill's, so a later deck updates it and keeps its history."""

import io
import sys
import zipfile
from collections.abc import Iterable
from html import escape
from pathlib import Path

import genanki

from bgvision.report.matches import board, cards, record_words, words
from bgvision.report.words import stakes
from bgvision.reviewing.drills import Drill
from bgvision.reviewing.summary import decision_of
from bgvision.system.outputs import STAMP, write_output

MODEL_ID, DECK_ID = 1_748_302_611, 1_748_302_612
"""Anki knows a note type and a deck by these, so they never change."""
FIELDS = ("XGID", "Question", "Board", "Answer")
STYLE = """
.card { font: 17px/1.4 system-ui, sans-serif; max-width: 36rem; margin: auto; padding: .5rem; }
.advice { font-weight: 600; } .small, code { font-size: .8rem; opacity: .8; overflow-wrap: anywhere; }
.table { overflow-x: auto; } table { border-collapse: collapse; font-size: .85rem; white-space: nowrap; }
th, td { padding: .1rem .4rem; text-align: right; } tr > :first-child { text-align: left; padding-left: 0; }
"""


def _model() -> genanki.Model:
    front, back = "{{Question}}{{Board}}", "{{Question}}{{Answer}}<code>{{XGID}}</code>"
    return genanki.Model(
        MODEL_ID,
        "bgvision drill",
        fields=[{"name": name} for name in FIELDS],
        templates=[{"name": "Drill", "qfmt": board.shared_parts() + front, "afmt": board.shared_parts() + back}],
        css=STYLE + board.STYLE.read_text(encoding="utf-8"),
    )


def _note(model: genanki.Model, drill: Drill) -> genanki.Note:
    mistake = drill["mistake"]
    error, names = decision_of(mistake), words.names_of(mistake["players"])
    state = error.state
    tasks = {
        "play": f"to play {words.roll(state).rstrip(': ')}",
        "double": "on roll: double?",
        "answer": f"is doubled: take{', beaver' * state.beavers} or pass?",
    }
    question = cards.paragraph(f"{names[error.player]} {tasks[drill['task']]}", "advice")
    source = f"{names[0]} against {names[1]}, {record_words.place(mistake)}: {error.mark}, {error.loss:.3f}"
    fields = [
        escape(mistake["xgid"]),
        question + cards.paragraph(stakes(state, *names)),
        board.board(state, error.player, names),
        cards.board_of(error, names) + cards.explanation(error, names) + cards.paragraph(source, "small"),
    ]
    tags = [f"bgvision::{kind.replace(' ', '-')}" for kind in mistake["kinds"]]
    return genanki.Note(model, fields, tags=tags, guid=genanki.guid_for("bgvision", drill["id"]))


def write_deck(drills: Iterable[Drill], path: Path, *, failed: bool) -> None:
    model, deck = _model(), genanki.Deck(DECK_ID, "Backgammon blunders")
    for drill in drills:
        deck.add_note(_note(model, drill))
    package = io.BytesIO()
    genanki.Package(deck).write_to_file(package)
    with zipfile.ZipFile(package, "a") as archive:
        archive.comment = STAMP.encode()
    if write_output(path, package.getvalue(), failed=failed):
        print(f"Wrote {path}, with {words.counted(len(deck.notes), 'drill')}.", file=sys.stderr)
