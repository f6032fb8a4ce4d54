"""CPU time of a checker play at the default depth, beside gnubg's 2-ply `hint` on the same positions."""

import resource
import sys
import time

from common import graded_plays, print_table, with_interval

import numpy as np
from engine_common import ask_gnubg, flags

import bgvision

MOST_RATIO, MOST_MEGABYTES = 0.3, 300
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
    for xgid in (plays[1]["xgid"], "XGID=-AA-------------------aa--:0:0:1:21:0:0:0:0:10"):
        bgvision.hint(xgid, models=arguments.models)  # Loads the kernels of the search, and of short bear-offs.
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
    ratio, megabytes = sum(ours) / sum(theirs), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"Ratio: {ratio:.2f}. Peak memory: {megabytes:.0f} MB.")
    if ratio > MOST_RATIO or megabytes > MOST_MEGABYTES:
        sys.exit(f"The ratio must be at most {MOST_RATIO}, and the memory {MOST_MEGABYTES} MB.")
