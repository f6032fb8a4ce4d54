"""Folders of rendered scenes, written in shards so that rendering resumes."""

from pathlib import Path

from tqdm import tqdm

from bgvision.training.examples import Example, load_examples, save_examples
from bgvision.training.render.emphasis import Emphasis
from bgvision.training.render.scene import render_board, render_dice, render_no_board

SHARD = 50
BOARD_MIX = (Emphasis.RIM, *[Emphasis.NONE] * 3, Emphasis.PILES, Emphasis.RIM, *[Emphasis.NONE] * 6)
"""Training boards take these in turn."""
CLOSE_PIXELS = 480_000
UNSEEN_SEEDS = 1_000_000_000
"""Seeds from here on are for measuring, and never trained on."""


def _training_board(seed: int) -> Example:
    return render_board(seed, emphasis=BOARD_MIX[seed % len(BOARD_MIX)])


def _close_piles(seed: int) -> Example:
    return render_board(seed, CLOSE_PIXELS, obstacles=False, emphasis=Emphasis.PILES)


RENDERERS = {"board": _training_board, "piles": _close_piles, "dice": render_dice, "empty": render_no_board}


def render_scenes(folder: Path, kind: str, count: int, first_seed: int = 0) -> None:
    with tqdm(total=count, desc=f"Rendering {kind} scenes", unit="scene", mininterval=2) as progress:
        for start in range(first_seed, first_seed + count, SHARD):
            path, seeds = folder / f"{kind}-{start:010}.npz", range(start, min(start + SHARD, first_seed + count))
            if not path.exists():
                save_examples(path, [RENDERERS[kind](seed) for seed in seeds])
            progress.update(len(seeds))


def load_scenes(folder: Path, kind: str) -> list[Example]:
    return [example for path in sorted(folder.glob(f"{kind}-*.npz")) for example in load_examples(path)]
