"""The cases that hold a port's doubts, and its names for the sides, to ours.

`python -m bgvision.mobile_export.worded_cases` renews them. The readings are made up, so a new reader changes none.
"""

import json
import random
from typing import Any

from bgvision.analysis.doubts.layout_doubts import Wording, layout_doubts
from bgvision.analysis.doubts.note import Note
from bgvision.analysis.players import Players
from bgvision.analysis.side_names import colour_word
from bgvision.analysis.viewpoint import Viewpoint, with_counts
from bgvision.game.position import CHECKERS_A_SIDE, Position
from bgvision.game.side import Side
from bgvision.mobile_export.corpus import CORPUS
from bgvision.system.files import write_whole
from bgvision.vision.graph.counting.layout import is_confident
from bgvision.vision.reading import FLAWS, QUADRANTS, RGB, SLOTS, Alternative, Outline, Reading

FORMAT, DOUBT_CASES, COLOUR_PAIRS = 1, 160, 150
POSITIONS = (
    Position.start(),
    Position.from_points({25: 1, 21: 1, 13: 4, 8: 2, 6: 4, 5: 3}, {25: 2, 13: 3, 8: 3, 7: 2, 6: 3, 5: 2}),
    Position.from_points({24: 2, 13: 4, 8: 3, 6: 5}, {24: 2, 13: 5, 8: 3, 6: 5}),
    Position.from_points({20: 2, 8: 3, 6: 5, 4: 2}, {13: 3, 6: 4, 4: 4}),
    Position.from_points({6: 2, 4: 3, 1: 2}, {5: 4, 3: 3, 2: 2}),
    Position.from_points({6: 5, 5: 5, 2: 3}, {24: 2, 6: 5, 5: 4, 4: 4}),
)
COLOURS: tuple[tuple[RGB, RGB], ...] = (((235, 230, 220), (40, 36, 34)), ((76, 106, 44), (142, 35, 23)))
CONFIDENCES = (0.995, 0.98, 0.7, 0.3)
NOWHERE = ((0.0, 0.0),) * 4


def _other_count(rng: random.Random, place: int, count: int) -> int:
    others = [n for n in (count - 1, count + 1, -count) if n != count]
    return rng.choice([n for n in others if place < 24 or (n >= 0 if place == 24 else n <= 0)])


def _reading(rng: random.Random, view: Viewpoint) -> Reading:
    layout, confidence = view.layout(rng.choice(POSITIONS), rng.choice(list(Side))), rng.choice(CONFIDENCES)
    drawn = rng.random() < 0.2
    confident = bool(is_confident(confidence, drawn))
    places = [] if confident else rng.choices(range(26), k=rng.choice([0, 1, 2, 3, 7]))
    rivals = {(place, _other_count(rng, place, layout.counts[place])): None for place in places}
    chances = sorted(rng.sample([0.015, 0.02, 0.04, 0.07, 0.12, 0.2, 0.25, 0.3], len(rivals)), reverse=True)
    hidden = sorted(rng.sample(range(24), rng.choice([0, 0, 0, 0, 1, 3])))
    flaws = rng.sample(FLAWS, rng.choice([0, 0, 0, 1, 3]))
    light, dark = rng.choices(COLOURS, (3, 1))[0]
    return Reading(
        outline=Outline(NOWHERE, NOWHERE),
        layout=layout,
        confidence=confidence,
        sure=confident and not hidden,
        alternatives=tuple(Alternative(SLOTS[k], n, chance) for (k, n), chance in zip(rivals, chances, strict=True)),
        hidden=tuple(SLOTS[place] for place in hidden),
        flaws=tuple(flaw for flaw in FLAWS if flaw in flaws),
        checkers=(),
        dice=(),
        cube=None,
        light_colour=light,
        dark_colour=dark,
        surface_colour=(70, 122, 96),
        drawn=drawn,
        borne_off=tuple((CHECKERS_A_SIDE - layout.total(side)) * (rng.random() < 0.4) for side in Side),
    )


def _doubt_form(doubt: Note, wording: Wording) -> dict[str, Any]:
    counts = []
    for point, word, checkers in doubt.change.corrections if doubt.change else ():
        side = wording.players.side(str(word))
        slot = wording.view.slot(wording.on_roll, point) if point else wording.view.slot(side, 25)
        counts.append([SLOTS.index(slot), side.sign * checkers])
    place = SLOTS.index(doubt.slot) if doubt.slot else None
    return {"kind": doubt.kind, "place": place, "message": doubt.message, "counts": counts}


def _doubt_case(seed: int) -> dict[str, Any]:
    rng = random.Random(seed)
    view, on_roll = Viewpoint(rng.choice(QUADRANTS)), rng.choice(list(Side))
    reading = _reading(rng, view)
    corrected = {rival.slot: rival.count for rival in reading.alternatives if rng.random() < 0.15}
    layout = with_counts(reading.layout, corrected)
    if any(layout.total(side) > CHECKERS_A_SIDE for side in Side):
        layout = reading.layout  # They are confirmed as read.
    settled = {*corrected, *(slot for slot in reading.hidden if rng.random() < 0.2)}
    settled |= {view.slot(side, 4) for side in Side if rng.random() < 0.15}
    wording = Wording(view, on_roll, Players(view.bottom, colours=(reading.light_colour, reading.dark_colour)))
    return {
        "reading": {
            "layout": reading.layout.counts,
            "confidence": reading.confidence,
            "alternatives": [
                {"place": SLOTS.index(rival.slot), "count": rival.count, "chance": rival.probability}
                for rival in reading.alternatives
            ],
            "hidden": [SLOTS.index(slot) for slot in reading.hidden],
            "borneOff": dict(zip(Side, reading.borne_off, strict=True)),
            "drawn": reading.drawn,
            "flaws": reading.flaws,
            "colours": {"light": reading.light_colour, "dark": reading.dark_colour},
        },
        "lightHome": view.light_home,
        "onRoll": on_roll,
        "layout": layout.counts,
        "settled": sorted(map(SLOTS.index, settled)),
        "doubts": [_doubt_form(doubt, wording) for doubt in layout_doubts(reading, layout, settled, wording)],
    }


def _name_case(seed: int) -> dict[str, Any]:
    rng = random.Random(seed)

    def colour() -> RGB:
        spread, grey = rng.choice([20, 60, 160]), rng.randrange(256)
        red, green, blue = (min(255, max(0, grey + rng.randint(-spread, spread))) for _ in range(3))
        return red, green, blue

    players = Players(Side.LIGHT, colours=(pair := (colour(), colour())))
    return {"colours": pair, "words": [colour_word(each) for each in pair], "names": [players.name(s) for s in Side]}


def corpus_texts() -> dict[str, str]:
    """By file name."""
    files = {"doubts.json": map(_doubt_case, range(DOUBT_CASES)), "names.json": map(_name_case, range(COLOUR_PAIRS))}
    rows = {name: ",\n".join(map(json.dumps, cases)) for name, cases in files.items()}
    return {name: f'{{"format": {FORMAT}, "cases": [\n{text}\n]}}\n' for name, text in rows.items()}


if __name__ == "__main__":
    for file, content in corpus_texts().items():
        write_whole(CORPUS / file, content)
