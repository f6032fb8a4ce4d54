"""The CPU time of each stage on a 12 MP JPEG, beside Pillow's full decode, and the wall time of whole commands."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from common import BGVISION, SAMPLE, cost_of, print_table, with_interval

import cv2
import numpy as np
from PIL import Image

from bgvision.vision.graph.counting.evidence import gather_evidence
from bgvision.vision.graph.counting.strips import count_strips
from bgvision.vision.graph.dice import read_dice
from bgvision.vision.graph.numerals import point_numbering
from bgvision.vision.graph.outline import find_outline
from bgvision.vision.graph.stages import THRESHOLD
from bgvision.vision.graph.views import Pyramid
from bgvision.vision.graph.windows import scan_board
from bgvision.vision.models import load_models
from bgvision.vision.photo import load_photo
from bgvision.vision.reader import reading_of, run_stages

REPEATS = 40


def phone_photo(path: Path) -> None:
    """The sample at 12 MP, with sensor noise, so that the file is of a phone's size."""
    pixels = np.asarray(Image.open(SAMPLE).resize((4032, 3024))) + np.random.default_rng(0).integers(
        -5, 6, (3024, 4032, 1), np.int16
    )
    Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).save(path, quality=92)


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def measure(path: Path) -> None:
    models = load_models()
    done = run_stages(load_photo(path), models)
    photo, halves, board = done.pyramid, done.fit.halves, done.board
    stages = {
        "Pillow's full decode": lambda: Image.open(path).load(),
        "Load at half size": lambda: load_photo(path),
        "Outline": lambda: find_outline(Pyramid(done.photo.rgb), models.outline),
        "Windows": lambda: scan_board(photo, models.checkers, halves),
        "Clusters": lambda: gather_evidence(board.scan, halves, THRESHOLD),
        "Strips": lambda: count_strips(photo, models.strips, halves),
        "Dice": lambda: read_dice(photo, models, board.scan, halves, board.evidence),
        "Point numbers": lambda: point_numbering(photo, models.numerals, halves),
        "Whole reading": lambda: reading_of(run_stages(load_photo(path), models)),
    }
    print(f"The photo is {path.stat().st_size / 1e6:.1f} MB.")
    # The stages take turns, so that a busy spell on the machine slows them all alike.
    times = np.array([list(map(milliseconds, stages.values())) for _ in range(REPEATS)]).T.tolist()
    print_table(("Stage", "CPU ms"), zip(stages, (with_interval(row, 0) for row in times), strict=True))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    with tempfile.TemporaryDirectory() as folder:
        phone_photo(photo_path := Path(folder, "photo.jpg"))
        for arguments in (["--help"], ["analyze", photo_path]):
            costs = [cost_of([*BGVISION, *arguments]) for _ in range(4)][1:]
            walls = with_interval([cost.wall_seconds for cost in costs], 2)
            print(f"bgvision {arguments[0]}: {walls} s")
        print(f"Peak memory of analyze: at most {costs[-1].megabytes:.0f} MB")
        measure(photo_path)
