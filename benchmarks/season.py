"""The CPU time and the memory to review a season on one core, beside gnubg's 2-ply `analyse match`."""

import argparse
import random
import shutil
import sys
import tempfile
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from common import BGVISION, Cost, cost_of, print_table

from bgvision.engine.worth.cube_choices import doubled_equity
from bgvision.game.files.writing import match_text
from bgvision.game.match import SEATS, Game, Match, Rules
from bgvision.game.moves import Move
from bgvision.game.replay import Replay, opening_state
from bgvision.game.state import GameState

if TYPE_CHECKING:
    from bgvision.engine.neural import NeuralEngine

MISJUDGEMENT = (0.02, 0.05)
"""The spread of the noise in each player's equities, so that they err as people do."""
HEADINGS = ("Program", "Matches", "Turns", "CPU s", "CPU ms a turn", "Peak MB")
GNUBG_SETTINGS = """\
set analysis chequerplay evaluation plies 2
set analysis cubedecision evaluation plies 2
set threads 1
set confirm new off
"""


def played_game(engine: "NeuralEngine", start: GameState, chance: random.Random) -> Game:
    replay = Replay(replace(start, turn=chance.choice(SEATS)))
    while replay.winner is None:
        state, spread = replay.state, MISJUDGEMENT[replay.player]
        cube = engine.cube_action(replace(state, offer=None), 0) if replay.turns else None
        if cube and state.offer:
            (replay.take if chance.gauss(cube.double_take, 3 * spread) < cube.double_pass else replay.drop)()
        elif cube and chance.gauss(doubled_equity(cube), spread) > cube.no_double + spread:
            replay.double()
        else:
            first, second = chance.choices(range(1, 7), k=2) if replay.turns else chance.sample(range(1, 7), 2)
            ranked = engine.rank_moves(replace(state, dice=(first, second)), 0)
            best = max(ranked, key=lambda move: chance.gauss(move.equity, spread), default=None)
            replay.play((first, second), best.move if best else Move((), state.position))
    return replay.game()


def played_match(length: int, seed: int, games: int = 0) -> Match:
    """The engine against itself, to `length` points, or for money over so many `games`."""
    from bgvision.engine.neural import NeuralEngine

    engine, chance, match = NeuralEngine(), random.Random(seed), Match(("Light", "Dark"), Rules(length))
    while max(match.score) < length or len(match.games) < games:
        game = played_game(engine, opening_state(match.rules, match.score, match.games), chance)
        match = replace(match, games=(*match.games, game))
    return replace(match, comments=("Played by bgvision's engine, with noise added to its judgement.",))


def saved_season(folder: Path, matches: Sequence[Match]) -> list[Path]:
    folder.mkdir()
    paths = [folder / f"{number}.mat" for number in range(len(matches))]
    for path, match in zip(paths, matches, strict=True):
        path.write_text(match_text(match, "mat"), encoding="utf-8")
    return paths


def row(program: str, matches: Sequence[Match], cost: Cost) -> tuple[object, ...]:
    turns = sum(len(game.turns) for match in matches for game in match.games)
    times = f"{cost.cpu_seconds:.1f}", f"{1000 * cost.cpu_seconds / turns:.1f}"
    return program, len(matches), turns, *times, f"{cost.megabytes:.0f}"


def main(folder: Path, length: int, count: int, sample: int | None) -> None:
    if not shutil.which("gnubg"):
        sys.exit("This benchmark needs GNU Backgammon's `gnubg` on the PATH.")
    # A child's peak memory starts at its parent's, so the engine stays out of this process.
    with ProcessPoolExecutor(1) as pool:
        matches = list(pool.map(played_match, [length] * count, range(count)))
    paths, few = saved_season(folder / "season", matches), sample or max(1, count // 10)
    compared = sample or count
    commands = "".join(f"import mat {path}\nanalyse match\n" for path in paths[:compared])
    (folder / "commands").write_text(GNUBG_SETTINGS + commands)
    review = [*BGVISION, "review", "--no-cache", "--jobs", "1", "--player", "Light", "--record", folder / "record.html"]
    cost_of([*review, paths[0]])  # Compiles the engine.
    ours = {size: cost_of([*review, *paths[:size]]) for size in (few, count)}
    theirs = cost_of(["gnubg", "-t", "-q", "-r", "-c", folder / "commands"])
    rows = [row("bgvision", matches[:size], cost) for size, cost in ours.items()]
    print_table(HEADINGS, [*rows, row("gnubg, 2-ply", matches[:compared], theirs)])
    ratio = ours[compared].cpu_seconds / theirs.cpu_seconds
    growth = (ours[count].megabytes - ours[few].megabytes) / max(1, count - few)
    print(f"\n{ratio:.2f} of gnubg's CPU time on {compared} matches. Each further match takes {growth:.2f} MB.")
    if ratio > 1 / 3:
        sys.exit("The review took more than a third of gnubg's CPU time.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=7, help="of each match")
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--sample", type=int, help="compare with gnubg on only the first so many")
    arguments = parser.parse_args()
    if not 0 <= (arguments.sample or 0) <= arguments.matches:
        parser.error("The sample must be among the matches; give a number from 1 to --matches.")
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), arguments.length, arguments.matches, arguments.sample)
