"""Time and memory for a folder of 50 photos and one of 500."""

import shutil
import tempfile
from pathlib import Path

from common import BGVISION, SAMPLE, cost_of, print_table


def measure(count: int) -> tuple[object, ...]:
    with tempfile.TemporaryDirectory() as folder:
        for number in range(count):
            shutil.copy(SAMPLE, Path(folder, f"{number}.jpg"))
        cost = cost_of([*BGVISION, "analyze", "--json", "--no-hint", folder])
    return count, f"{cost.wall_seconds:.1f}", f"{cost.cpu_seconds:.1f}", f"{cost.megabytes:.0f}"


if __name__ == "__main__":
    print_table(("Photos", "Wall s", "CPU s", "Largest process, MB"), map(measure, (50, 500)))
