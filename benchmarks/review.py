"""The CPU time to review a 7-point match, beside gnubg's 2-ply `analyse match`, and memory for ten times the games."""

import argparse
import random
import shutil
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from common import BGVISION, Cost, cost_of, print_table

from bgvision.engine.cube_choices import doubled_equity
from bgvision.game.files.mat.writer import mat_text
from bgvision.game.match import SEATS, Game, Match, Rules
from bgvision.game.moves import Move
from bgvision.game.replay import Replay, opening_state
from bgvision.game.state import GameState

if TYPE_CHECKING:
    from bgvision.engine.neural import NeuralEngine

MISJUDGEMENT = (0.02, 0.05)
"""The spread of the noise in each player's equities, so that they err as people do."""
GNUBG_COMMANDS = """\
set analysis chequerplay evaluation plies 2
set analysis cubedecision evaluation plies 2
import mat {path}
analyse match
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


def saved(match: Match, path: Path) -> Path:
    path.write_text(mat_text(match), encoding="utf-8")
    return path


def row(program: str, match: Match, cost: Cost) -> tuple[object, ...]:
    turns = sum(len(game.turns) for game in match.games)
    return (
        program,
        len(match.games),
        turns,
        *(f"{n:.1f}" for n in (cost.wall_seconds, cost.cpu_seconds, cost.megabytes)),
    )


def main(folder: Path, length: int, games: int) -> None:
    if not shutil.which("gnubg"):
        sys.exit("This benchmark needs GNU Backgammon's `gnubg` on the PATH.")
    # A child's peak memory starts at its parent's, so the engine stays out of this process.
    with ProcessPoolExecutor(1) as pool:
        match, warm_up, *sessions = pool.map(played_match, (length, 1, 0, 0), (0, 0, 1, 1), (0, 0, games, 10 * games))
    path = saved(match, folder / "match.mat")
    (folder / "commands").write_text(GNUBG_COMMANDS.format(path=path))
    cost_of([*BGVISION, "review", saved(warm_up, folder / "compile.mat")])
    ours, theirs = cost_of([*BGVISION, "review", path]), cost_of(["gnubg", "-t", "-q", "-r", "-c", folder / "commands"])
    command = [*BGVISION, "review", "--json", "--report", folder / "review.html"]
    short, long = (cost_of([*command, saved(session, folder / "session.mat")]) for session in sessions)
    rows = [row("bgvision", match, ours), row("gnubg, 2-ply", match, theirs)]
    rows += [row("bgvision, with the page", *pair) for pair in zip(sessions, (short, long), strict=True)]
    print_table(("Program", "Games", "Turns", "Wall s", "CPU s", "Peak MB"), rows)
    print(f"\nEach further game takes {(long.megabytes - short.megabytes) / (9 * games):.2f} MB.")
    if ours.cpu_seconds >= theirs.cpu_seconds:
        sys.exit("The review took more CPU time than gnubg's.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--length", type=int, default=7, help="of the timed match")
    parser.add_argument("--games", type=int, default=4, help="in the shorter session")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        main(Path(name), arguments.length, arguments.games)
