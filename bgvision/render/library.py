"""Folders of rendered scenes, written in shards so that rendering resumes."""

from pathlib import Path

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from bgvision.render.emphasis import Emphasis
from bgvision.render.examples import Example, load_examples, save_examples
from bgvision.render.flat.picture import render_flat
from bgvision.render.scene import render_board, render_dice, render_no_board
from bgvision.render.spoiling import spoiled

SHARD = 50
SCENES = {
    Emphasis.NONE: 0.5,
    Emphasis.RIM: 0.16,
    Emphasis.TALL: 0.12,
    Emphasis.PILES: 0.05,
    Emphasis.BEAR_OFF | Emphasis.TALL: 0.08,
    Emphasis.TOWERS: 0.04,
    Emphasis.FAR: 0.05,
}
EXTRAS = {Emphasis.ODD_SET: 0.3, Emphasis.PAINTED: 0.2, Emphasis.PLAIN: 0.1, Emphasis.BAR: 0.2, Emphasis.CUBE: 0.4}
"""A training board is one of `SCENES`, and has each of these, with these chances."""
SPOILED_SHARE = 0.14
CLOSE_PIXELS = 480_000
UNSEEN_SEEDS = 1_000_000_000
"""Seeds from here on are for measuring, and never trained on."""


def random_emphasis(rng: Generator) -> Emphasis:
    emphasis = list(SCENES)[rng.choice(len(SCENES), p=list(SCENES.values()))]
    for extra, chance in EXTRAS.items():
        if rng.random() < chance:
            emphasis |= extra
    return emphasis & ~Emphasis.BAR if Emphasis.TOWERS in emphasis else emphasis


def sometimes_spoiled(rng: Generator, example: Example) -> Example:
    return spoiled(rng, example) if rng.random() < SPOILED_SHARE else example


def _training_board(seed: int) -> Example:
    rng = np.random.default_rng([4, seed])
    return sometimes_spoiled(rng, render_board(seed, emphasis=random_emphasis(rng)))


def _close_piles(seed: int) -> Example:
    extra = (Emphasis.ODD_SET, *[Emphasis.NONE] * 11)[seed % 12]
    return render_board(seed, CLOSE_PIXELS, obstacles=False, emphasis=Emphasis.PILES | extra)


def _close_dice(seed: int) -> Example:
    return sometimes_spoiled(np.random.default_rng([5, seed]), render_dice(seed))


RENDERERS = {
    "board": _training_board,
    "flat": render_flat,
    "piles": _close_piles,
    "dice": _close_dice,
    "empty": render_no_board,
}


def render_scenes(folder: Path, kind: str, count: int, first_seed: int = 0) -> None:
    with tqdm(total=count, desc=f"Rendering {kind} scenes", unit="scene", mininterval=2) as progress:
        for start in range(first_seed, first_seed + count, SHARD):
            path, seeds = folder / f"{kind}-{start:010}.npz", range(start, min(start + SHARD, first_seed + count))
            if not path.exists():
                save_examples(path, [RENDERERS[kind](seed) for seed in seeds])
            progress.update(len(seeds))


def load_scenes(folder: Path, kind: str) -> list[Example]:
    return [example for path in sorted(folder.glob(f"{kind}-*.npz")) for example in load_examples(path)]
