"""CPU time of a checker play at the default depth, beside gnubg's 2-ply `hint` on the same positions."""

import json
import os
import resource
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from common import graded_plays, print_table, with_interval

import bgvision

SCRIPT = """
import json, time, gnubg
gnubg.command("set display off")
for setting in ("plies 2", "prune on"):
    gnubg.command("set evaluation chequerplay evaluation " + setting)
seconds = []
for gnubg_id in {ids}:
    gnubg.command("set gnubgid " + gnubg_id)
    began = time.process_time()
    gnubg.command("hint")
    seconds.append(time.process_time() - began)
json.dump(seconds, open("seconds.json", "w"))
"""


def gnubg_seconds(ids: list[str]) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script.py").write_text(SCRIPT.format(ids=ids))
        program = shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games") or "gnubg"
        subprocess.run(
            [program, "-t", "-q", "-r", "-p", "script.py"], cwd=folder, input=b"", capture_output=True, check=True
        )
        return json.loads(Path(folder, "seconds.json").read_text())


if __name__ == "__main__":
    plays, ours, ids = graded_plays(), [], []
    bgvision.hint(plays[1]["xgid"])
    for row in plays[::4]:
        began = time.process_time()
        ids.append(str(bgvision.hint(row["xgid"]).gnubg_id))
        ours.append(time.process_time() - began)
    rows = [
        ("bgvision", with_interval(1000 * np.array(ours))),
        ("gnubg", with_interval(1000 * np.array(gnubg_seconds(ids)))),
    ]
    print_table((f"{len(ids)} plays", "CPU ms each"), rows)
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
