"""Read the pictures that GNU Backgammon exports, in each of its designs. They measure, and are never trained on.

gnubg_pictures.py [POSITIONS_A_DESIGN]
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from common import is_exact, print_table, share

import numpy as np

from bgvision import Options
from bgvision.analysis.from_photo import analyze_photo
from bgvision.engine.pubeval_games import pubeval_positions
from bgvision.game.state import BOTTOM, TOP
from bgvision.vision.graph.counting.colours import LUMA

CLOSE_LUMA = 40


def designs(gnubg: str) -> list[str]:
    boards = ElementTree.parse(Path(gnubg).parents[1] / "share" / "gnubg" / "boards.xml")
    return [" ".join((design.text or "").split()) for design in boards.iter("design")]


def truth_of(design: str, counts: np.ndarray) -> dict[str, Any]:
    """Player 1 is on roll, and bears off at the bottom right."""
    sides = re.findall(r"chequers[01]=#(\w{6});([\d.]+)", design)
    other, own = (np.array(list(bytes.fromhex(colour))) @ LUMA for colour, _ in sides)
    sign = 1 if own > other else -1
    top, bottom, (light, dark) = sign * counts[13:25], sign * counts[12:0:-1], np.abs(counts[[25, 0]])[::sign].tolist()
    tags = {
        "close-colours": abs(own - other) < CLOSE_LUMA,
        "clear": min(float(opacity) for _, opacity in sides) < 1,
        "numbered": np.abs(counts[1:25]).max() > 5 or max(light, dark) > 3,
    }
    layout = {"top": top.tolist(), "bottom": bottom.tolist(), "bar": {"light": light, "dark": dark}}
    return layout | {"tags": [tag for tag, holds in tags.items() if holds]}


def export(folder: Path, each: int) -> list[dict[str, Any]]:
    gnubg = shutil.which("gnubg") or sys.exit("This benchmark needs gnubg on the PATH.")
    rng, played, truths = np.random.default_rng(0), pubeval_positions(5000, seed=1).astype(int), []
    script = ["set player 0 human", "set player 1 human", "set automatic roll off", "new game"]
    for design in designs(gnubg):
        script.append(f"set appearance {design}")
        for counts in played[rng.integers(len(played), size=each)]:
            dice, cube, owner = rng.integers(1, 7, 2).tolist(), int(rng.choice([1, 1, 2, 4, 8])), int(rng.integers(2))
            name, board = f"{len(truths)}.png", " ".join(map(str, [counts[25], *counts[1:25], -counts[0]]))
            script += ["set turn 1", f"set board simple {board}", f"set cube value {cube}"]
            script += [f"set cube owner {owner}" if cube > 1 else "set cube centre", "set dice {} {}".format(*dice)]
            script.append(f"export position png {name}")
            end = "bottom" if owner else "top"
            truths.append(truth_of(design, counts) | {"file": name, "dice": dice, "cube": cube, "cube_end": end})
    subprocess.run(
        [gnubg, "-t", "-q", "-r"],
        input="\n".join([*script, ""]),
        text=True,
        cwd=folder,
        capture_output=True,
        check=True,
    )
    return truths


def measure(folder: Path, truths: list[dict[str, Any]]) -> None:
    rows = []
    for truth in truths:
        read = analyze_photo(folder / truth["file"], Options(hint=False))[0]
        exact, roll = is_exact(read.layout, truth), sorted(read.dice or ()) == sorted(truth["dice"])
        owner = BOTTOM if truth["cube_end"] == "bottom" else TOP
        cube = read.state is not None and (read.state.cube, read.state.cube_owner) == (truth["cube"], owner)
        rows.append((exact, exact < read.layout_sure, roll, roll < read.dice_sure, cube))
    exact, wrong_layout, roll, wrong_roll, cube = np.array(rows).T
    clear, numbered = (np.array([tag in truth["tags"] for truth in truths]) for tag in ("clear", "numbered"))
    turned = np.array([truth["cube"] > 1 for truth in truths])
    figures = {
        "Exact": exact,
        "Exact: opaque checkers": exact[~clear],
        "Exact: opaque checkers, no numbered stack": exact[~clear & ~numbered],
        "Exact: clear checkers, no numbered stack": exact[clear & ~numbered],
        "Exact: with a numbered stack": exact[numbered],
        "Rolls right": roll,
        "Turned cubes right": cube[turned],
        "Layouts sure but wrong": wrong_layout,
        "Rolls sure but wrong": wrong_roll,
    }
    print_table(("Pictures", "Result"), ((name, share(hits)) for name, hits in figures.items()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch), export(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 8))
