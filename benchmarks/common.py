"""What the benchmarks share. Real photos and graded decisions are in the folder that BGVISION_SHARED names."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the command line does.

import numpy as np

from bgvision.vision.reading import Layout

SAMPLE = Path(__file__).parents[1] / "sample_images" / "seat.jpg"
BGVISION = [sys.executable, "-m", "bgvision"]


def shared() -> Path:
    if "BGVISION_SHARED" not in os.environ:
        sys.exit("This benchmark needs the measuring data; set BGVISION_SHARED to its folder.")
    return Path(os.environ["BGVISION_SHARED"])


def real_photos(occluded: bool = False) -> list[tuple[Path, dict[str, Any]]]:
    truths = json.loads((shared() / "photos" / "truth.json").read_text())
    return [(shared() / "photos" / t["file"], t) for t in truths if occluded or "occluded" not in t["tags"]]


def graded_plays() -> list[dict[str, Any]]:
    rows = map(json.loads, (shared() / "engine" / "decisions.jsonl").read_text().splitlines())
    return [row for row in rows if "losses" in row]


def is_exact(layout: Layout | None, truth: dict[str, Any], any_half_turn: bool = False) -> bool:
    """As the photo scorer judges: a sideways photo may be turned either way, and close colours may swap."""
    views = [(truth["top"], truth["bottom"], truth["bar"]["light"], truth["bar"]["dark"])]
    if any_half_turn or "sideways" in truth["tags"]:
        views += [(bottom[::-1], top[::-1], light, dark) for top, bottom, light, dark in views]
    if "close-colours" in truth["tags"]:
        views += [([-n for n in top], [-n for n in bottom], dark, light) for top, bottom, light, dark in views]
    return layout in [Layout(tuple(top), tuple(bottom), light, dark) for top, bottom, light, dark in views]


def with_interval(values: Sequence[float] | np.ndarray, digits: int = 1) -> str:
    """The mean and its 95% interval."""
    return f"{np.mean(values):.{digits}f} ± {1.96 * np.std(values) / np.sqrt(len(values)):.{digits}f}"


def share(hits: Sequence[bool] | np.ndarray) -> str:
    return f"{int(np.sum(hits))} of {len(hits)} ({np.mean(hits):.1%})" if len(hits) else "none"


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headings, ["---"] * len(headings)):
        print("| " + " | ".join(row) + " |")
    for cells in rows:
        print("| " + " | ".join(map(str, cells)) + " |", flush=True)


@dataclass(frozen=True)
class Cost:
    wall_seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process."""


def cost_of(command: Sequence[str | Path]) -> Cost:
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[:4]} failed.")
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
