"""What the engine's benchmarks share: their flags, and questions for GNU Backgammon."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

PREAMBLE = """
import json, time, gnubg
def seconds(command):
    began = time.process_time()
    gnubg.command(command)
    return time.process_time() - began
for setting in ("display off", "threads 1"):
    gnubg.command("set " + setting)
"""


def flags(description: str | None, **counts: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--models", type=Path, help="a models folder to measure instead of the shipped net")
    for name, default in counts.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=default, help=f"default {default}")
    return parser.parse_args()


def ask_gnubg(script: str) -> Any:
    """What the script leaves in `answer`. It may call `seconds(command)` for a command's CPU time."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "script.py").write_text(f'{PREAMBLE}{script}\nwith open("out", "w") as f: json.dump(answer, f)\n')
        program = shutil.which("gnubg", path=os.environ["PATH"] + ":/usr/games") or "gnubg"
        command = [program, "-t", "-q", "-r", "-p", "script.py"]
        subprocess.run(command, cwd=folder, input=b"", capture_output=True, check=True)
        return json.loads(Path(folder, "out").read_text())
