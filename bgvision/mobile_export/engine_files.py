"""What a port of the engine needs beside the bear-off table: both nets, the tuned numbers and the match equities."""

import json
from pathlib import Path

import numpy as np

from bgvision.engine import cube, lookahead, short_bearoff
from bgvision.engine.evaluator import NETS, load_layers
from bgvision.engine.kazaross import AFTER_CRAWFORD, BEFORE_CRAWFORD, NOTICE
from bgvision.engine.neural import MOVE_FILTERS
from bgvision.engine.reasons import NOTICEABLE
from bgvision.model_files import find_model
from bgvision.system.files import write_whole

SEARCH_FORMAT = 1
SEARCH_FILE, NETS_FILE = "search.json", "nets.bin"
SEARCH_LAYOUT = (
    "The nets' layer sizes, the search's filters and limits, and Neil Kazaross's match equity table with its notice, "
    "which must stay with it. The library's engine/tables.ts describes each field."
)
NETS_LAYOUT = (
    f"Little-endian float32. Each net begins at its start in {SEARCH_FILE}, and has for each layer its weights, "
    "inputs by outputs, and then its biases. The library's engine/encoding.ts makes the inputs."
)


def write_engine_files(folder: Path, models: Path | None = None) -> None:
    nets: dict[str, object] = {}
    parts: list[np.ndarray] = []
    for name in NETS:
        layers = load_layers(find_model("engine.npz", models), name)
        sizes = [len(layers[0][0]), *(len(bias) for _, bias in layers)]
        nets[name] = {"sizes": sizes, "start": sum(map(len, parts))}
        parts += [part.ravel() for layer in layers for part in layer]
    tables = {
        "format": SEARCH_FORMAT,
        "nets": nets,
        "moveFilters": MOVE_FILTERS,
        "pruning": {"width": lookahead.PRUNED_WIDTH, "margin": lookahead.PRUNED_MARGIN, "tie": lookahead.TIE},
        "cubeEfficiency": {
            "contact": cube.CONTACT_EFFICIENCY,
            "bearoff": cube.BEAROFF_EFFICIENCY,
            "race": cube.RACE_EFFICIENCY,
        },
        "shortBearoff": {
            "mostCheckers": short_bearoff.MOST_CHECKERS,
            "mostHomes": short_bearoff.MOST_HOMES,
            "mostLevels": short_bearoff.MOST_LEVELS,
        },
        "noticeable": NOTICEABLE,
        "matchEquities": {"notice": NOTICE, "preCrawford": BEFORE_CRAWFORD, "postCrawford": AFTER_CRAWFORD},
    }
    write_whole(folder / NETS_FILE, np.concatenate(parts).astype("<f4").tobytes())
    write_whole(folder / SEARCH_FILE, json.dumps(tables) + "\n")
