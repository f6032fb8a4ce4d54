"""Thousandths of a point lost on the graded decisions at each depth, with intervals. Usage: [DEPTH...]"""

import json
import sys

from common import print_table, shared, with_interval

import bgvision


def losses(depth: int) -> tuple[str, str]:
    plays, cubes = [], []
    for row in map(json.loads, (shared() / "engine" / "decisions.jsonl").read_text().splitlines()):
        answer = bgvision.hint(row["xgid"], depth=depth)
        if action := answer.cube_action:
            doubled = min(row["double_take"], row["double_pass"])
            doublers = max(row["no_double"], doubled) - (doubled if action.double else row["no_double"])
            cubes.append(1000 * (doublers + row["double_take" if action.take else "double_pass"] - doubled))
        else:
            plays.append(1000 * row["losses"][answer.moves[0].xgid[5:31]])
    return with_interval(plays, 2), with_interval(cubes, 2)


if __name__ == "__main__":
    print_table(("Depth", "Plays", "Cube"), ((depth, *losses(int(depth))) for depth in sys.argv[1:] or "012"))
