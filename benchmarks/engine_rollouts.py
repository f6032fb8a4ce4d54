"""Our cube rollouts against another engine's equities, and their games a core-second beside gnubg's.

gnubg rolls out the same positions with its raw net, a live cube and variance reduction. Each of our games also plays
the doubled branch, which gnubg's don't.
"""

import json
import sys
import time

from common import print_table, shared

import numpy as np
from engine_common import ask_gnubg, flags

from bgvision.engine.advice import Probabilities
from bgvision.engine.neural import NeuralEngine
from bgvision.game.gnubg_id import to_gnubg_id
from bgvision.game.ids import parse_id

MOST_ERROR, LEAST_SPEEDUP = 0.02, 6
SCRIPT = """
for setting in ("trials {games}", "chequerplay plies 0", "cubedecision plies 0", "varredn on", "cubeful on"):
    gnubg.command("set rollout " + setting)
gnubg.command("set gnubgid {gnubg_id}")
answer = seconds("rollout")
"""


def cubeless(p: Probabilities) -> float:
    return 2 * p.win - 1 + p.win_gammon + p.win_backgammon - p.lose_gammon - p.lose_backgammon


if __name__ == "__main__":
    arguments = flags(__doc__, lines=30, games=576, gnubg_games=36, seed=0)
    engine, errors, ours, theirs = NeuralEngine(arguments.models), [], 0.0, 0.0
    for line in (shared() / "engine" / "rollouts.jsonl").read_text().splitlines()[: arguments.lines]:
        position = json.loads(line)["positions"][0]
        state = parse_id(position["xgid"])
        action = engine.cube_action(state, 2)
        engine.roll_out_cube(state, action, 2)  # Loads the kernels.
        began = time.process_time()
        rolled = engine.roll_out_cube(state, action, arguments.games, arguments.seed)
        ours += time.process_time() - began
        theirs += ask_gnubg(SCRIPT.format(games=arguments.gnubg_games, gnubg_id=to_gnubg_id(state)))
        errors.append([cubeless(answer.probabilities) - position["equity"] for answer in (rolled, action)])
    error, searched = np.sqrt(np.mean(np.square(errors), 0))
    rates = len(errors) * arguments.games / ours, len(errors) * arguments.gnubg_games / theirs
    print(f"Root mean square error on {len(errors)} positions: {error:.4f} rolled out, {searched:.4f} at depth 2")
    print_table(("Rollout", "Games a core-second"), [("bgvision", f"{rates[0]:.0f}"), ("gnubg", f"{rates[1]:.0f}")])
    if error > MOST_ERROR or rates[0] < LEAST_SPEEDUP * rates[1]:
        sys.exit(f"The error must be at most {MOST_ERROR}, and the speed {LEAST_SPEEDUP} times gnubg's.")
