"""Folders of rendered scenes, written in shards so that rendering resumes."""

from pathlib import Path

import numpy as np
from numpy.random import Generator
from tqdm import tqdm

from bgvision.render.emphasis import Emphasis
from bgvision.render.examples import Example, load_examples, save_examples
from bgvision.render.flat.picture import render_flat
from bgvision.render.scene import PIXELS, render_board, render_dice, render_no_board
from bgvision.render.spoiling import spoiled
from bgvision.render.trays import render_trays

SHARD = 50
SCENES = {
    Emphasis.NONE: 0.3,
    Emphasis.RIM: 0.1,
    Emphasis.TALL: 0.24,
    Emphasis.PILES: 0.08,
    Emphasis.BEAR_OFF: 0.07,
    Emphasis.BEAR_OFF | Emphasis.TALL: 0.15,
    Emphasis.TOWERS: 0.03,
    Emphasis.FAR: 0.03,
}
EXTRAS = {
    Emphasis.ODD_SET: 0.22,
    Emphasis.PAINTED: 0.17,
    Emphasis.PLAIN: 0.12,
    Emphasis.BAR: 0.25,
    Emphasis.CUBE: 0.4,
    Emphasis.MISCOUNT: 0.4,
}
"""A training board is one of `SCENES`, and has each of these, with these chances."""
SPOILED_SHARE = 0.14
FIRST_CLOSE_UP_SEED = 100_000_000
"""Close-ups of stacks and of dice show other boards than the ordinary scenes do."""
UNSEEN_SEEDS = 1_000_000_000
"""Seeds from here on are for measuring, and never trained on."""


def random_emphasis(rng: Generator) -> Emphasis:
    emphasis = list(SCENES)[rng.choice(len(SCENES), p=list(SCENES.values()))]
    for extra, chance in EXTRAS.items():
        if rng.random() < chance:
            emphasis |= extra
    if not emphasis & Emphasis.BEAR_OFF and rng.random() < 0.8:  # Spare checkers seldom lie beside a full board.
        emphasis &= ~Emphasis.MISCOUNT
    return emphasis & ~(Emphasis.BAR | Emphasis.MISCOUNT) if Emphasis.TOWERS in emphasis else emphasis


def sometimes_spoiled(rng: Generator, example: Example) -> Example:
    return spoiled(rng, example) if rng.random() < SPOILED_SHARE else example


def _training_board(seed: int) -> Example:
    rng = np.random.default_rng([4, seed])
    pixels = int(PIXELS * 2 ** rng.uniform(-0.3, 0.8))
    return sometimes_spoiled(rng, render_board(seed, pixels, emphasis=random_emphasis(rng)))


def _stacks(seed: int) -> Example:
    """Sharp and full of piles, since an ordinary board has too few to learn their heights from."""
    rng = np.random.default_rng([7, seed])
    emphasis = random_emphasis(rng) & (Emphasis.ODD_SET | Emphasis.PAINTED | Emphasis.PLAIN | Emphasis.CUBE)
    pixels = int(PIXELS * 2 ** rng.uniform(0.4, 1.6))
    return render_board(FIRST_CLOSE_UP_SEED + seed, pixels, obstacles=False, emphasis=emphasis | Emphasis.PILES)


def _rolls(seed: int) -> Example:
    rng = np.random.default_rng([16, seed])
    emphasis = random_emphasis(rng) & (Emphasis.ODD_SET | Emphasis.PAINTED | Emphasis.RIM | Emphasis.CUBE)
    pixels = int(PIXELS * 2 ** rng.uniform(0.4, 1.5))
    return render_board(2 * FIRST_CLOSE_UP_SEED + seed, pixels, emphasis=emphasis | Emphasis.ROLLS)


def _close_dice(seed: int) -> Example:
    if seed % 5 >= 3:
        return render_flat(FIRST_CLOSE_UP_SEED + seed, rolls=9)
    return render_dice(seed)


RENDERERS = {
    "board": _training_board,
    "stacks": _stacks,
    "trays": render_trays,
    "flat": render_flat,
    "dice": _close_dice,
    "rolls": _rolls,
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


def calibration_scene(seed: int) -> Example:
    """A legal board in full view. Half are of the hard cases, and one in ten is drawn."""
    rng = np.random.default_rng([6, seed])
    if seed % 10 == 0:
        return render_flat(seed)
    emphasis = random_emphasis(rng) & ~(Emphasis.PILES | Emphasis.MISCOUNT) if seed % 2 else Emphasis.NONE
    pixels = int(PIXELS * 2 ** rng.uniform(0, 1))
    return sometimes_spoiled(rng, render_board(seed, pixels, obstacles=False, emphasis=emphasis))
