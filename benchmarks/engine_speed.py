"""CPU time of a checker play at the default depth, beside gnubg's 2-ply `hint` on the same positions."""

import resource
import time

import numpy as np
from common import graded_plays, print_table, with_interval
from engine_common import ask_gnubg, flags

import bgvision

ROUNDS = 5
"""The two programs take turns, so that a change in the machine's load falls on both."""
SCRIPT = """
for setting in ("plies 2", "prune on"):
    gnubg.command("set evaluation chequerplay evaluation " + setting)
answer = []
for gnubg_id in {ids}:
    gnubg.command("set gnubgid " + gnubg_id)
    answer.append(seconds("hint"))
"""

if __name__ == "__main__":
    arguments, plays = flags(__doc__, every=4), graded_plays()
    bgvision.hint(plays[1]["xgid"], models=arguments.models)
    bgvision.hint("XGID=-AA-------------------aa--:0:0:1:21:0:0:0:0:10", models=arguments.models)
    ours, theirs = [], []
    for turn in range(ROUNDS):
        ids = []
        for row in plays[:: arguments.every][turn::ROUNDS]:
            began = time.process_time()
            ids.append(str(bgvision.hint(row["xgid"], models=arguments.models).gnubg_id))
            ours.append(time.process_time() - began)
        theirs += ask_gnubg(SCRIPT.format(ids=ids))
    rows = [(name, with_interval(1000 * np.array(times))) for name, times in (("bgvision", ours), ("gnubg", theirs))]
    print_table((f"{len(ours)} plays", "CPU ms each"), rows)
    print(f"Ratio: {sum(ours) / sum(theirs):.2f}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
