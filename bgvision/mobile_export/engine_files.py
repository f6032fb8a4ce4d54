"""What a port of the engine needs beside the bear-off table: both nets, the tuned numbers and the match equities."""

import json
from pathlib import Path

import numpy as np

from bgvision.engine.evaluator import load_evaluator
from bgvision.engine.neural import ROLLOUT_FILTER
from bgvision.engine.reasons import NOTICEABLE
from bgvision.engine.search import lookahead, short_bearoff
from bgvision.engine.search.filters import MOVE_FILTERS
from bgvision.engine.worth import cube
from bgvision.engine.worth.kazaross import AFTER_CRAWFORD, BEFORE_CRAWFORD, NOTICE
from bgvision.system.files import write_whole

SEARCH_FORMAT = 2
SEARCH_FILE, NETS_FILE = "search.json", "nets.bin"
SEARCH_LAYOUT = (
    "Where each net starts, the search's filters and limits, and Neil Kazaross's match equity table with its notice, "
    "which must stay with it. The library's engine/tables.ts describes each field."
)
NETS_LAYOUT = (
    f"Little-endian int16. Each net begins at its start in {SEARCH_FILE}, and is laid out as bgvision's "
    "engine/nets/net.py describes. The library's kernels/encoding.ts and kernels/net.ts run it."
)


def write_engine_files(folder: Path, models: Path | None = None) -> None:
    main, pruning, _ = load_evaluator(models)
    main = np.pad(main, (0, -len(main) % 32))  # So that both start at a cache line.
    tables = {
        "format": SEARCH_FORMAT,
        "nets": {"main": 0, "pruning": len(main)},
        "moveFilters": MOVE_FILTERS,
        "rolloutFilter": ROLLOUT_FILTER,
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
    write_whole(folder / NETS_FILE, np.concatenate([main, pruning]).astype("<i2").tobytes())
    write_whole(folder / SEARCH_FILE, json.dumps(tables) + "\n")
